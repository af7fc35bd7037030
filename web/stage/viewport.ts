// Which part of the scene is shown, and how large.

import type { Item, Point, Size } from "../scene/format";
import { add, subtract } from "./geometry";
import { lineWidth } from "./line-figure";

export interface Viewport {
  /** The place in the scene that is at the canvas's top left. */
  origin: Point;
  /** Device pixels to a cell. */
  scale: number;
  /** Of the canvas, in device pixels. */
  size: Size;
}

/** Cells of at least this many pixels are whole pixels wide, which keeps every edge sharp. */
const SMALLEST_SNAPPED_CELL = 16;

/** The part of the scene that is shown: the grid, or without one all that is drawn. */
export function shownArea(
  grid: Size | null,
  items: readonly Item[],
): [origin: Point, extent: Size] {
  return grid ? [[0, 0], grid] : bounds(items.filter((item) => item.type !== "area"));
}

/** Fits the shown area into `room` device pixels. */
export function fitViewport(grid: Size | null, items: readonly Item[], room: Size): Viewport {
  const [origin, extent] = shownArea(grid, items);
  const fit = Math.min(room[0] / extent[0], room[1] / extent[1]);
  const scale = grid && fit >= SMALLEST_SNAPPED_CELL ? Math.floor(fit) : fit;
  const pixels = (cells: number) => Math.max(1, Math.round(cells * scale));
  return { origin, scale, size: [pixels(extent[0]), pixels(extent[1])] };
}

function bounds(items: readonly Item[]): [origin: Point, extent: Size] {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of items.flatMap(extremes)) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  const hasArea = right > left && bottom > top;
  return [hasArea ? [left, top] : [0, 0], hasArea ? [right - left, bottom - top] : [1, 1]];
}

function extremes(item: Item): Point[] {
  if (item.shape !== "line") return [item.position, add(item.position, item.size)];
  const reach: Point = [lineWidth(item) / 2, lineWidth(item) / 2];
  return (item.points ?? [])
    .map((point) => add(point, item.position))
    .flatMap((point) => [subtract(point, reach), add(point, reach)]);
}
