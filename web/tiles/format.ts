// What the engine says of a level. Lengths are the map's pixels, which are scene units.

import type { Asset, Point, Size } from "../scene/format";

export interface LevelDescription {
  cell_size: Size;
  parallax_origin: Point;
  order: "right-down" | "right-up" | "left-down" | "left-up";
  /** `transparent` is a colour that is not drawn, or empty. */
  pictures: readonly { file: string; transparent: string }[];
  /** Tiles are numbered from 1, through all the tilesets. */
  tilesets: readonly Tileset[];
  layers: readonly Layer[];
}

export type Cutout = readonly [
  picture: number,
  x: number,
  y: number,
  width: number,
  height: number,
];
export type Animation = readonly (readonly [tile: number, milliseconds: number])[];

export interface Tileset {
  count: number;
  /** With columns, only the first tile's cutout is given, and the others follow it in a grid. */
  cutouts: readonly Cutout[];
  columns: number;
  spacing: number;
  /** Moves each tile from its cell. */
  offset: Point;
  fills_cell: boolean;
  keeps_aspect: boolean;
  animations: Readonly<Record<number, Animation>>;
}

/** 0 is empty. Any other is a tile's number times `CELL_TILE`, plus its flips. */
export type Cell = number;
export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL, CELL_TILE] = [1, 2, 4, 8];

export type Layer = TileLayer | ObjectLayer | PictureLayer;

interface Look {
  /** "#rrggbbaa": its tint and opacity. */
  color: string;
  offset: Point;
  parallax: Point;
}

export interface TileLayer extends Look {
  kind: "tiles";
  /** The column and row of its first cell. */
  first: Point;
  columns: number;
  rows: number;
  /** Row by row. A negative number repeats the cell before it so many times more. */
  cells: readonly number[];
}

export interface ObjectLayer extends Look {
  kind: "objects";
  /** From the bottom up. */
  objects: readonly Scenery[];
}

export interface PictureLayer extends Look {
  kind: "picture";
  cutout: Cutout;
  repeat_x: boolean;
  repeat_y: boolean;
}

/** Placed as an item is. It has a cell or lettering. */
export interface Scenery {
  position: Point;
  size: Size;
  rotation?: number;
  opacity?: number;
  cell?: Cell;
  lettering?: Lettering;
}

export interface Lettering {
  text: string;
  font: string;
  size: number;
  color: string;
  across: "left" | "center" | "right";
  down: "top" | "center" | "bottom";
  wrap: boolean;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  strikeout: boolean;
  kerning: boolean;
}

export function levelOf(asset: Asset | undefined): LevelDescription | undefined {
  return asset?.kind === "level" ? (asset.description as LevelDescription | undefined) : undefined;
}

/** An item's region is a tile's number, then "x" and "y" for its flips. */
export function cellOfRegion(region: string): Cell {
  const [, tile = 0, x, y] = /^(\d{1,7})(x?)(y?)$/.exec(region) ?? [];
  return Number(tile) * CELL_TILE + (x ? FLIP_X : 0) + (y ? FLIP_Y : 0);
}

export function tileOf(cell: Cell): number {
  return Math.floor(cell / CELL_TILE);
}
