// How a line gets from one tick's points to the next's.

import type { Item, Point } from "../scene/format";
import { add, mixPoints, samePoint, subtract, withoutRepeats } from "./geometry";

/** A line's points part of the way through a tick. */
type LineMotion = (progress: number) => readonly Point[];

/** Null if the points stay as they are, or can only jump. They are relative to the position. */
export function lineMotion(from: Item, to: Item): LineMotion | null {
  if (!from.points || !to.points) return null;
  const slide = snakeMotion(
    from.points.map((point) => add(point, from.position)),
    to.points.map((point) => add(point, to.position)),
  );
  if (!slide) return pointByPoint(from.points, to.points);
  return (progress) => {
    const position = mixPoints(from.position, to.position, progress);
    return slide(progress).map((point) => subtract(point, position));
  };
}

/** A snake has a new head, followed by the front of its old body. It slides along its own path. */
function snakeMotion(from: Point[], to: Point[]): LineMotion | null {
  const oldBody = withoutRepeats(from);
  const [head, ...rest] = withoutRepeats(to);
  const follows = rest.every((point, index) => samePoint(point, oldBody[index]));
  const collapses = rest.length === 0 && to.length > 1;
  if (!head || oldBody.length === 0 || !follows || collapses) return null;

  const path = [head, ...oldBody];
  const dropped = oldBody.length - rest.length;
  return (progress) => section(path, 1 - progress, oldBody.length - dropped * progress);
}

/** The part of a path between two fractional indices. */
function section(path: Point[], start: number, end: number): Point[] {
  const pointAt = (place: number): Point[] => {
    const before = path[Math.floor(place)];
    const after = path[Math.ceil(place)];
    return before && after ? [mixPoints(before, after, place % 1)] : [];
  };
  return [...pointAt(start), ...path.slice(Math.ceil(start), Math.ceil(end)), ...pointAt(end)];
}

function pointByPoint(from: readonly Point[], to: readonly Point[]): LineMotion | null {
  if (from.length !== to.length) return null;
  if (from.every((point, index) => samePoint(point, to[index]))) return null;
  return (progress) => from.map((point, index) => mixPoints(point, to[index] ?? point, progress));
}
