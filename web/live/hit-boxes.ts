// The places in a scene that take a click, and the way from one to another by arrow keys.

import type { Action, Item, Point, Size } from "../scene/format";
import type { Scene } from "../scene/scene";
import { boxed } from "../sprites/bounds";
import { add, mixPoints, subtract, TOLERANCE } from "../stage/geometry";
import { lineWidth } from "../stage/line-figure";

/** A box, in cells. A line has one for each of its segments, and any other item one. */
export interface Target {
  key: string;
  item: Item;
  action: Action;
  centre: Point;
  size: Size;
  /** Degrees clockwise about the centre. */
  rotation: number;
}

/** From the bottom up. */
export function targetsOf(scene: Scene): Target[] {
  return scene.items
    .filter((item) => item.action)
    .sort((one, other) => Number(one.hud ?? 0) - Number(other.hud ?? 0) || one.layer - other.layer)
    .flatMap((item) =>
      boxesOf(boxed(item, scene.assets)).map((box, index) => ({
        ...box,
        key: `${index} ${item.id}`,
        item,
        action: item.action ?? {},
      })),
    );
}

function boxesOf(item: Item): Pick<Target, "centre" | "size" | "rotation">[] {
  const { position, size, rotation = 0, points = [] } = item;
  const centre = add(position, [size[0] / 2, size[1] / 2]);
  if (item.shape !== "line") return [{ centre, size, rotation }];

  const path = points.map((point) => turned(add(position, point), centre, rotation));
  return path.slice(0, Math.max(path.length - 1, 1)).map((from, index) => {
    const to = path[index + 1] ?? from;
    const [across, down] = subtract(to, from);
    return {
      centre: mixPoints(from, to, 0.5),
      size: [Math.hypot(across, down) + lineWidth(item), lineWidth(item)],
      rotation: (Math.atan2(down, across) * 180) / Math.PI,
    };
  });
}

function turned(point: Point, centre: Point, degrees: number): Point {
  const [x, y] = subtract(point, centre);
  const angle = (degrees * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  return add(centre, [x * cosine - y * sine, x * sine + y * cosine]);
}

/** The topmost one under a pointer, whose place is given both in the world and on the HUD. */
export function targetAt(scene: Scene, world: Point, screen: Point): Target | undefined {
  return targetsOf(scene).findLast(({ item, centre, size, rotation }) => {
    const [x, y] = subtract(turned(item.hud ? screen : world, centre, -rotation), centre);
    const [across, down] = [Math.abs((2 * x) / size[0]), Math.abs((2 * y) / size[1])];
    return (item.shape === "circle" ? Math.hypot(across, down) : Math.max(across, down)) <= 1;
  });
}

/** Of those that are equally near, the topmost. */
export function nearest(targets: readonly Target[], place: Point): Target | undefined {
  return cheapest(targets, ({ centre }) => Math.hypot(...subtract(centre, place)));
}

/** The next target that way, where straight on counts for more than near. */
export function neighbour(targets: readonly Target[], from: Point, way: Point): Target | undefined {
  return cheapest(targets, ({ centre }) => {
    const [x, y] = subtract(centre, from);
    const ahead = x * way[0] + y * way[1];
    return ahead > TOLERANCE ? ahead + 3 * Math.abs(x * way[1] - y * way[0]) : Infinity;
  });
}

function cheapest(targets: readonly Target[], costOf: (target: Target) => number) {
  let [best, least]: [Target | undefined, number] = [undefined, Number.MAX_VALUE];
  for (const target of targets) {
    const cost = costOf(target);
    if (cost <= least) [best, least] = [target, cost];
  }
  return best;
}
