// Charts: each surface's lattice of luxels, which are the pixels of its light, and its place in the
// atlas.

import {
  type BakedLevel,
  LIGHTMAP_COMPUTED,
  type Surface,
  type Triple,
  VERTEX,
} from "../level/baked";
import { along, cross, dot, NOTHING, times, UP, unit } from "./vectors";

/** In units. Levels and surfaces that are very large get multiples of it. */
const FINEST_STEP = 16;
const MOST_LUXELS_ALONG = 256;
const MOST_LUXELS = 1 << 21;
const ATLAS_WIDTHS = [512, 1024, 2048, 4096];

/** Surfaces in one plane have the same lattice, so their light meets without a seam. */
export interface Chart {
  surface: Surface;
  normal: Triple;
  /** The directions of its rows and of its columns. */
  across: Triple;
  down: Triple;
  /** Its first luxel, from its part's origin. */
  corner: Triple;
  step: number;
  width: number;
  height: number;
  /** Its place in the atlas. */
  left: number;
  top: number;
}

export interface Layout {
  charts: Chart[];
  width: number;
  height: number;
}

export type Flat = readonly [column: number, row: number];

export function vertexOf(
  { vertices }: BakedLevel,
  index: number,
  member = VERTEX.position,
): Triple {
  const at = index * VERTEX.size + member;
  return [vertices[at] ?? 0, vertices[at + 1] ?? 0, vertices[at + 2] ?? 0];
}

export function cornersOf(level: BakedLevel, { firstVertex, vertexCount }: Surface): Triple[] {
  return Array.from({ length: vertexCount }, (_, index) => vertexOf(level, firstVertex + index));
}

/** Each triangle's three corners, from a list of the surface's own. */
export function trianglesOf<T>(level: BakedLevel, surface: Surface, corners: T[]): [T, T, T][] {
  const corner = (index: number) => corners[level.indices[surface.firstIndex + index] ?? 0] as T;
  return Array.from({ length: surface.indexCount / 3 }, (_, index) => [
    corner(index * 3),
    corner(index * 3 + 1),
    corner(index * 3 + 2),
  ]);
}

export function flatten({ across, down, corner, step }: Chart, point: Triple): Flat {
  const own = along(point, corner, -1);
  return [dot(own, across) / step, dot(own, down) / step];
}

export function pointAt({ across, down, corner, step }: Chart, [column, row]: Flat): Triple {
  return along(along(corner, across, column * step), down, row * step);
}

export function chartOf(level: BakedLevel, surface: Surface, step: number): Chart {
  const corners = cornersOf(level, surface);
  const normal = vertexOf(level, surface.firstVertex, VERTEX.normal);
  const across = unit(cross(Math.abs(normal[2]) > 0.99 ? [0, 1, 0] : UP, normal));
  const down = cross(across, normal);
  const [left, width] = spanOf(corners, across, step);
  const [top, height] = spanOf(corners, down, step);
  if (Math.max(width, height) > MOST_LUXELS_ALONG) return chartOf(level, surface, step * 2);
  const foot = times(normal, dot(normal, corners[0] ?? NOTHING));
  const corner = along(along(foot, across, left * step), down, top * step);
  return { surface, normal, across, down, corner, step, width, height, left: 0, top: 0 };
}

function spanOf(corners: Triple[], way: Triple, step: number): [first: number, count: number] {
  const slack = 0.01;
  let [first, last] = [Infinity, -Infinity];
  for (const corner of corners) {
    first = Math.min(first, Math.floor(dot(corner, way) / step + slack));
    last = Math.max(last, Math.ceil(dot(corner, way) / step - slack));
  }
  return [first, Math.max(last - first, 1) + 1];
}

export function layOut(level: BakedLevel): Layout {
  const surfaces = level.surfaces.filter(({ lightmap }) => lightmap === LIGHTMAP_COMPUTED);
  for (let step = FINEST_STEP; ; step *= 2) {
    const charts = surfaces.map((surface) => chartOf(level, surface, step));
    const area = charts.reduce((sum, { width, height }) => sum + width * height, 0);
    // No step makes a chart smaller than two by two, or three by three if it lies across an axis.
    if (area <= Math.max(MOST_LUXELS, charts.length * 9)) return pack(charts, area);
  }
}

/** In rows, the tallest first. */
function pack(charts: Chart[], area: number): Layout {
  const width = ATLAS_WIDTHS.find((side) => side * side >= area) ?? Math.max(...ATLAS_WIDTHS);
  let [left, top, height] = [0, 0, 1];
  for (const chart of charts.sort((first, second) => second.height - first.height)) {
    if (left + chart.width > width) [left, top] = [0, height];
    chart.left = left;
    chart.top = top;
    left += chart.width;
    height = Math.max(height, top + chart.height);
  }
  return { charts, width, height };
}

/** Gives each charted vertex its place in the atlas, from 0 to 1. */
export function placeVertices({ charts, width, height }: Layout, level: BakedLevel): void {
  for (const chart of charts) {
    for (const [index, corner] of cornersOf(level, chart.surface).entries()) {
      const [column, row] = flatten(chart, corner);
      const at = (chart.surface.firstVertex + index) * VERTEX.size + VERTEX.lightmap;
      level.vertices[at] = (chart.left + column + 0.5) / width;
      level.vertices[at + 1] = (chart.top + row + 0.5) / height;
    }
  }
}
