// The items that take a click, as unseen buttons over the picture. The browser finds the topmost
// one. For the keyboard they are one stop, with a cursor that the arrow keys move.

import { type CSSProperties, type KeyboardEvent, useId, useMemo, useState } from "react";
import type { Action, Item, Point, Size } from "../scene/format";
import type { Scene } from "../scene/scene";
import { boxed } from "../sprites/bounds";
import { add, subtract } from "../stage/geometry";
import { shownArea } from "../stage/viewport";
import { describe, mayBeLegal } from "./actions";
import { nearest, neighbour, type Target, targetsOf } from "./hit-boxes";

interface Props {
  scene: Scene;
  /** Whether a click would play now. */
  open: boolean;
  legal: Action[] | null | undefined;
  /** The partial items whose fields have been set aside. */
  picked: readonly Item[];
  onPick: (item: Item) => void;
}

const WAYS: Record<string, Point> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

export function Targets({ scene, open, legal, picked, onPick }: Props) {
  const id = useId();
  const targets = useMemo(() => targetsOf(scene), [scene]);
  const [origin, extent] = shownArea(
    scene.grid,
    scene.items.map((item) => boxed(item, scene.assets)),
  );
  // A place rather than a target, as targets come and go.
  const [place, setPlace] = useState<Point | null>(null);
  const cursor = nearest(targets, place ?? add(origin, [extent[0] / 2, extent[1] / 2]));
  if (!cursor) return null;

  const onKeyDown = (event: KeyboardEvent) => {
    const way = WAYS[event.key];
    const pressed = event.key === "Enter" || event.key === " ";
    if ((!way && !pressed) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    setPlace(((way && neighbour(targets, cursor.centre, way)) ?? cursor).centre);
    if (pressed && !event.repeat) onPick(cursor.item);
  };

  return (
    <div
      className="targets"
      role="listbox"
      aria-multiselectable
      aria-label="Moves: choose with the arrow keys, and play with Enter"
      aria-activedescendant={`${id}-${targets.indexOf(cursor)}`}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => event.preventDefault()}
    >
      {targets.map((target, index) => (
        <button
          key={target.key}
          id={`${id}-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          className={target === cursor ? "target cursor" : "target"}
          style={boxOf(target, origin, extent)}
          data-shape={target.item.shape}
          data-playable={open && mayBeLegal(target.action, legal)}
          aria-label={describe(target.action)}
          aria-disabled={!open}
          aria-selected={picked.some((item) => item.id === target.item.id)}
          onClick={() => onPick(target.item)}
        />
      ))}
    </div>
  );
}

/** The stage keeps the camera in variables, so that a box follows it as it glides. */
function boxOf(target: Target, origin: Point, extent: Size): CSSProperties {
  const { item, centre, size, rotation } = target;
  const corner = subtract(centre, add(origin, [size[0] / 2, size[1] / 2]));
  const share = (length: number, axis: 0 | 1, shift = "0") =>
    item.hud
      ? `${(100 * length) / extent[axis]}%`
      : `calc((${length / extent[axis]} - ${shift}) * var(--view-zoom, 1) * 100%)`;
  return {
    left: share(corner[0], 0, "var(--view-x, 0)"),
    top: share(corner[1], 1, "var(--view-y, 0)"),
    width: share(size[0], 0),
    height: share(size[1], 1),
    rotate: rotation ? `${rotation}deg` : undefined,
  };
}
