// A stick and buttons over the picture, for a touch screen. A drag anywhere else looks about.

import { type PointerEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { useStore } from "../../live/store";
import type { Bindings, Control } from "./bindings";
import "./touch.css";

export interface Thumbs {
  /** Each is from -1 to 1. */
  lean(forward: number, side: number): void;
  hold(control: Control): void;
  letGo(control: Control): void;
}

interface Props {
  bindings: Bindings;
  thumbs: Thumbs;
  /** A camera has only the stick. */
  buttons: boolean;
}

/** The stick is at its end this far out, as a share of its radius. */
const FULL_LEAN = 0.7;

export function TouchControls({ bindings, thumbs, buttons }: Props) {
  const { controls, touchable } = useStore(bindings);
  const games = controls.filter(({ own, name }) => own && (touchable?.includes(name) ?? true));
  const [chief, ...others] = [
    ...games.filter(({ keys }) => keys.includes("Mouse1")),
    ...games.filter(({ keys }) => !keys.includes("Mouse1")),
  ];
  const button = (control: Control | undefined, label = control?.label) =>
    control && <Pad key={control.name} {...{ control, label, thumbs }} />;
  return (
    <div className="touch-controls">
      <Stick thumbs={thumbs} />
      {buttons && (
        <>
          <div className="other-pads">{others.map((control) => button(control))}</div>
          <div className="chief-pads">
            {button(bindings.named("crouch"), "Crouch")}
            {button(bindings.named("jump"), "Jump")}
            {button(chief)}
          </div>
        </>
      )}
    </div>
  );
}

function Stick({ thumbs }: { thumbs: Thumbs }) {
  const [[across, down], setLean] = useState([0, 0] as [number, number]);
  const lean = (x: number, y: number) => {
    setLean([x, y]);
    thumbs.lean(-y, x);
  };
  const grip = useGrip(() => lean(0, 0));
  const follow = ({ currentTarget, clientX, clientY }: PointerEvent) => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const radius = width / 2;
    const [x, y] = [clientX - left - radius, clientY - top - radius];
    const length = Math.max(Math.hypot(x, y), FULL_LEAN * radius);
    lean(x / length, y / length);
  };
  return (
    <div
      className="stick"
      role="img"
      aria-label="Stick"
      onPointerDown={(event) => {
        grip.take(event);
        follow(event);
      }}
      onPointerMove={(event) => event.buttons && follow(event)}
      onLostPointerCapture={grip.release}
    >
      <span style={{ translate: `${60 * across}% ${60 * down}%` }} />
    </div>
  );
}

function Pad({ control, label, thumbs }: { control: Control; label?: string; thumbs: Thumbs }) {
  const grip = useGrip(() => thumbs.letGo(control));
  return (
    <button
      type="button"
      tabIndex={-1}
      onPointerDown={(event) => {
        grip.take(event);
        thumbs.hold(control);
      }}
      onLostPointerCapture={grip.release}
      onMouseDown={(event) => event.preventDefault()}
      onContextMenu={(event) => event.preventDefault()}
    >
      {label}
    </button>
  );
}

/** A control that leaves the page, as while a level loads, will never hear its finger lift. */
function useGrip(onRelease: () => void) {
  const held = useRef(false);
  const take = ({ currentTarget, pointerId }: PointerEvent) => {
    currentTarget.setPointerCapture(pointerId);
    held.current = true;
  };
  const release = () => {
    if (held.current) onRelease();
    held.current = false;
  };
  const leave = useEffectEvent(release);
  useEffect(() => () => leave(), []);
  return { take, release };
}
