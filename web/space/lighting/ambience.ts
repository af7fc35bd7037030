// The light from all around, on one chart. Each measurement takes many rays, but that light changes
// slowly, so most luxels get theirs from the corners of a block.

import type { Triple } from "../level/baked";
import type { Chart } from "./charts";
import type { Samples } from "./samples";
import { along, between, lengthOf, NOTHING } from "./vectors";

/** In luxels along a side. */
const LARGEST_BLOCK = 8;
const SMALLEST_BLOCK = 3;
/** A block is split if its corners differ by more: this much light, and this share of their own. */
const TOLERANCE = { light: 6, share: 0.2 };

type Block = readonly [left: number, top: number, right: number, bottom: number];

export function ambienceOf(
  { width, height }: Chart,
  samples: Samples,
  measure: (sample: Triple) => Triple,
): Triple[] {
  const lights: Triple[] = samples.map(() => NOTHING);
  const measured = new Map<number, Triple>();

  function at(column: number, row: number): Triple | null {
    const index = row * width + column;
    const sample = samples[index];
    if (sample && !measured.has(index)) measured.set(index, measure(sample));
    return measured.get(index) ?? null;
  }

  function fill(block: Block): void {
    const [left, top, right, bottom] = block;
    const size = Math.max(right - left, bottom - top);
    const corners =
      size > LARGEST_BLOCK
        ? []
        : [at(left, top), at(right, top), at(left, bottom), at(right, bottom)];
    if (size > LARGEST_BLOCK || (size > SMALLEST_BLOCK && !agree(corners))) {
      for (const half of halvesOf(block)) fill(half);
      return;
    }
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const blended = blend(
          corners,
          (column - left) / (right - left),
          (row - top) / (bottom - top),
        );
        lights[row * width + column] = blended ?? at(column, row) ?? NOTHING;
      }
    }
  }

  fill([0, 0, width - 1, height - 1]);
  return lights;
}

function halvesOf([left, top, right, bottom]: Block): Block[] {
  const [column, row] = [(left + right) >> 1, (top + bottom) >> 1];
  const isWide = right - left > bottom - top;
  return [
    [left, top, isWide ? column : right, isWide ? bottom : row],
    [isWide ? column : left, isWide ? top : row, right, bottom],
  ];
}

function agree([first, ...others]: (Triple | null)[]): boolean {
  if (!first) return false;
  const most = TOLERANCE.light + TOLERANCE.share * lengthOf(first);
  return others.every((other) => other && lengthOf(between(first, other)) <= most);
}

/** Of those corners that have light. */
function blend(corners: (Triple | null)[], right: number, down: number): Triple | null {
  let [sum, total] = [NOTHING, 0];
  for (const [index, corner] of corners.entries()) {
    const weight = (index & 1 ? right : 1 - right) * (index & 2 ? down : 1 - down);
    if (corner) [sum, total] = [along(sum, corner, weight), total + weight];
  }
  return total > 0 ? along(NOTHING, sum, 1 / total) : null;
}
