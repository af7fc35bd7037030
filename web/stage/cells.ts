// Finds clickable rects that touch, which would look like one slab if they were given no edge.

import type { Item } from "../scene/format";
import { TOLERANCE } from "./geometry";

export function touchingCells(items: readonly Item[]): Set<string> {
  const cells = items
    .filter((item) => item.shape === "rect" && item.action && !item.stroke)
    .sort((one, other) => one.position[0] - other.position[0]);

  // Sweep from left to right, comparing each cell only with those that reach as far as it.
  const touching = new Set<string>();
  let reaching: Item[] = [];
  for (const cell of cells) {
    reaching = reaching.filter((other) => meet(cell, other, 0));
    for (const other of reaching) {
      if (meet(cell, other, 1)) touching.add(cell.id).add(other.id);
    }
    reaching.push(cell);
  }
  return touching;
}

function meet(one: Item, other: Item, axis: 0 | 1): boolean {
  return (
    one.position[axis] <= other.position[axis] + other.size[axis] + TOLERANCE &&
    other.position[axis] <= one.position[axis] + one.size[axis] + TOLERANCE
  );
}
