// Arithmetic on numbers, angles and points.

import type { Point } from "../scene/format";

/** Lengths that differ by less than this many cells are equal. */
export const TOLERANCE = 1e-4;

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function mix(from: number, to: number, progress: number): number {
  return from + (to - from) * progress;
}

export function mixPoints(from: Point, to: Point, progress: number): Point {
  return [mix(from[0], to[0], progress), mix(from[1], to[1], progress)];
}

/** Turns the shortest way round. */
export function mixDegrees(from: number, to: number, progress: number): number {
  const turn = to - from;
  return from + (turn - 360 * Math.round(turn / 360)) * progress;
}

export function add(point: Point, offset: Point): Point {
  return [point[0] + offset[0], point[1] + offset[1]];
}

export function subtract(point: Point, origin: Point): Point {
  return [point[0] - origin[0], point[1] - origin[1]];
}

export function samePoint(one: Point, other: Point | undefined): boolean {
  return other !== undefined && Math.hypot(...subtract(one, other)) < TOLERANCE;
}

export function withoutRepeats(points: readonly Point[]): Point[] {
  return points.filter((point, index) => !samePoint(point, points[index - 1]));
}

/** The ends of a path and the points where it turns, which are all it takes to draw it. */
export function corners(path: readonly Point[]): Point[] {
  return withoutRepeats(path).filter((point, index, points) => {
    const before = points[index - 1];
    const after = points[index + 1];
    return !before || !after || heading(before, point) !== heading(point, after);
  });
}

function heading(from: Point, to: Point): number {
  return Math.atan2(to[1] - from[1], to[0] - from[0]);
}
