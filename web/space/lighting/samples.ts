// Where a chart's light is measured. A luxel that lies in a wall, or behind one, would be black and
// make a seam, so it is measured at the nearest place that can be seen.

import type { BakedLevel, Triple } from "../level/baked";
import { type Chart, cornersOf, type Flat, flatten, pointAt, trianglesOf } from "./charts";
import type { Rays } from "./rays";
import { ownerOf } from "./sources";
import { along, between, lengthOf, NOTHING } from "./vectors";

/** From the surface, and from any wall beside it. */
const CLEARANCE = 0.5;
/** In luxels. One that is further from its surface is never shown. */
const MARGIN = 1.42;
const NUDGES: Flat[] = [0.125, 0.45].flatMap((far): Flat[] => [
  [far, 0],
  [-far, 0],
  [0, far],
  [0, -far],
  [far, far],
  [-far, far],
  [far, -far],
  [-far, -far],
]);

/** A point in the world for each luxel, row by row; or null where there is none. */
export type Samples = (Triple | null)[];

export function samplesOf(chart: Chart, level: BakedLevel, rays: Rays): Samples {
  const corners = cornersOf(level, chart.surface).map((corner) => flatten(chart, corner));
  const triangles = trianglesOf(level, chart.surface, corners);
  const shift = along(ownerOf(level, chart.surface)?.origin ?? NOTHING, chart.normal, CLEARANCE);
  const lifted = { ...chart, corner: along(chart.corner, shift, 1) };
  return Array.from({ length: chart.width * chart.height }, (_, index) => {
    const luxel: Flat = [index % chart.width, Math.floor(index / chart.width)];
    const nearest = nearestOn(triangles, luxel);
    const anchor = nearest && openPointNear(lifted, nearest, rays);
    return anchor && advance(anchor, pointAt(lifted, luxel), rays);
  });
}

function openPointNear(chart: Chart, [column, row]: Flat, rays: Rays): Triple | null {
  const point = pointAt(chart, [column, row]);
  const isBuried = rays.isBuried(point);
  if (!isBuried && !rays.isOutside(point, chart.normal)) return point;
  for (const [right, down] of isBuried ? NUDGES : []) {
    const nudged = pointAt(chart, [column + right, row + down]);
    if (!rays.isBuried(nudged) && !rays.isOutside(nudged, chart.normal)) return nudged;
  }
  return null;
}

/** As far as it can go. Where a floor goes on, both its surfaces so come to the same point. */
function advance(from: Triple, to: Triple, rays: Rays): Triple {
  const way = between(from, to);
  const length = lengthOf(way);
  if (length < CLEARANCE) return from;
  const share = rays.reach(from, to);
  return share === 1 ? to : along(from, way, Math.max(share - CLEARANCE / length, 0));
}

function nearestOn(triangles: [Flat, Flat, Flat][], point: Flat): Flat | null {
  if (triangles.some((triangle) => holds(triangle, point))) return point;
  let nearest: Flat | null = null;
  let least = MARGIN ** 2;
  for (const [a, b, c] of triangles) {
    for (const near of [footOn(a, b, point), footOn(b, c, point), footOn(c, a, point)]) {
      const square = (near[0] - point[0]) ** 2 + (near[1] - point[1]) ** 2;
      if (square < least) [nearest, least] = [near, square];
    }
  }
  return nearest;
}

function holds([a, b, c]: [Flat, Flat, Flat], point: Flat): boolean {
  const side = (from: Flat, to: Flat) =>
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
  return side(a, b) * side(b, c) > 0 && side(b, c) * side(c, a) > 0;
}

/** The nearest point of an edge. */
function footOn(from: Flat, to: Flat, point: Flat): Flat {
  const right = to[0] - from[0];
  const down = to[1] - from[1];
  const run = (point[0] - from[0]) * right + (point[1] - from[1]) * down;
  const share = Math.min(Math.max(run / (right * right + down * down) || 0, 0), 1);
  return [from[0] + right * share, from[1] + down * share];
}
