// The light at a point, from the eight points of a level's grid around it.

import type { BakedLevel, Triple } from "./baked";

export type LightGrid = Pick<BakedLevel, "gridOrigin" | "gridStep" | "gridCounts" | "grid">;

const PLAIN: Triple = [1, 1, 1];
/** So that nobody is invisible in a dark corner. */
const DIMMEST = 0.25;

/** Red, green and blue, where 1 leaves a picture as it is. */
export function lightInGrid(lights: LightGrid, point: Triple): Triple {
  if (lights.grid.length === 0) return PLAIN;
  let [red, green, blue, total] = [0, 0, 0, 0];
  for (let corner = 0; corner < 8; corner++) {
    const [index, weight] = cornerOf(lights, point, corner);
    const [r = 0, g = 0, b = 0] = lights.grid.subarray(index * 3, index * 3 + 3);
    if (r + g + b === 0) continue; // It is inside a wall.
    red += r * weight;
    green += g * weight;
    blue += b * weight;
    total += weight;
  }
  const mean = (sum: number) => Math.max(sum / (128 * total) || 0, DIMMEST);
  return [mean(red), mean(green), mean(blue)];
}

/** Each bit of `corner` chooses the next point along an axis. */
function cornerOf(lights: LightGrid, point: Triple, corner: number): [number, weight: number] {
  let [index, weight] = [0, 1];
  for (const axis of [2, 1, 0] as const) {
    const last = lights.gridCounts[axis] - 1;
    const steps = (point[axis] - lights.gridOrigin[axis]) / lights.gridStep[axis];
    const place = Math.min(Math.max(steps || 0, 0), last);
    const next = (corner >> axis) & 1;
    index = index * (last + 1) + Math.min(Math.floor(place) + next, last);
    weight *= next ? place % 1 : 1 - (place % 1);
  }
  return [index, weight];
}
