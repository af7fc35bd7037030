// Paints a layer of any kind on easels.

import type { Point, Size } from "../scene/format";
import { type Atlas, fitted, type Tile } from "./atlas";
import type { Box, Easel } from "./easel";
import {
  type Cell,
  FLIP_DIAGONAL,
  type Layer,
  type ObjectLayer,
  type PictureLayer,
  type TileLayer,
  tileOf,
} from "./format";
import { letter } from "./lettering";

/** The animated tiles on an easel, each with the frame that it was painted with. */
export type Frames = Map<Tile, Tile>;

interface Sitting {
  easel: Easel;
  seconds: number;
  frames: Frames;
}

export class Painter {
  private readonly tint: string;
  private readonly alpha: number;
  private readonly cells: Uint32Array;
  /** How far a tile may reach out of its cell. */
  private readonly reach: number;

  constructor(
    readonly atlas: Atlas,
    readonly layer: Layer,
  ) {
    this.tint = layer.color.slice(0, 7);
    this.alpha = Number.parseInt(layer.color.slice(7), 16) / 255;
    this.cells = layer.kind === "tiles" ? unpack(layer) : new Uint32Array();
    this.reach = [...new Set(layer.kind === "tiles" ? layer.cells : [])]
      .map((cell) => this.boxOf(cell, 0, 0))
      .flatMap((box) => (box ? [...box.position, ...box.size] : []))
      .reduce((most, length) => Math.max(most, 2 * Math.abs(length)), 0);
  }

  paint(easel: Easel, seconds: number): Frames {
    const sitting = { easel, seconds, frames: new Map() };
    if (this.layer.kind === "tiles") this.paintCells(this.layer, sitting);
    else if (this.layer.kind === "objects") this.paintObjects(this.layer, sitting);
    else this.paintPicture(this.layer, easel);
    return sitting.frames;
  }

  private paintCells({ first, columns, rows }: TileLayer, sitting: Sitting): void {
    const { cell_size, order } = this.atlas.level;
    const placesAlong = (axis: 0 | 1, count: number, backwards: boolean) => {
      const placeOf = (length: number) => Math.floor(length / cell_size[axis]) - first[axis];
      const from = Math.max(placeOf(sitting.easel.from[axis] - this.reach), 0);
      const to = Math.min(placeOf(sitting.easel.to[axis] + this.reach), count - 1);
      return Array.from({ length: to - from + 1 }, (_, at) => (backwards ? to - at : from + at));
    };
    const across = placesAlong(0, columns, order.startsWith("left"));
    for (const row of placesAlong(1, rows, order.endsWith("up"))) {
      for (const column of across) {
        const cell = this.cells[row * columns + column] ?? 0;
        const box = this.boxOf(cell, first[0] + column, first[1] + row);
        if (box) this.paintTile(cell, box, this.alpha, sitting);
      }
    }
  }

  /** A tile stands on its cell's bottom left corner, whatever its size. */
  private boxOf(cell: Cell, column: number, row: number): Box | undefined {
    const tile = this.atlas.tile(tileOf(cell));
    if (!tile) return undefined;
    const { cell_size } = this.atlas.level;
    const [, , , naturalWidth, naturalHeight] = tile.cutout;
    const { fills_cell, offset } = tile.tileset;
    const [width, height] = fills_cell ? cell_size : [naturalWidth, naturalHeight];
    const size: Size = cell & FLIP_DIAGONAL ? [height, width] : [width, height];
    const position: Point = [
      column * cell_size[0] + (offset[0] * width) / naturalWidth,
      (row + 1) * cell_size[1] - size[1] + (offset[1] * height) / naturalHeight,
    ];
    return { position, size };
  }

  private paintTile(cell: Cell, box: Box, alpha: number, sitting: Sitting): void {
    const { easel, seconds, frames } = sitting;
    const tile = this.atlas.tile(tileOf(cell));
    if (!tile || !easel.meets(box)) return;
    const frame = frames.get(tile) ?? this.atlas.frameOf(tile, seconds);
    if (tile.animation) frames.set(tile, frame);
    easel.stamp(this.atlas.image(frame.cutout, this.tint), filled(frame, cell, box), cell, alpha);
  }

  private paintObjects({ objects }: ObjectLayer, sitting: Sitting): void {
    for (const object of objects) {
      const { cell = 0, lettering, opacity = 1 } = object;
      if (lettering) letter(sitting.easel, object, lettering, this.alpha * opacity);
      else this.paintTile(cell, object, this.alpha * opacity, sitting);
    }
  }

  private paintPicture({ cutout, repeat_x, repeat_y }: PictureLayer, easel: Easel): void {
    const [, , , width, height] = cutout;
    const [left, right] = repeat_x ? [easel.from[0], easel.to[0]] : [0, width];
    const [top, bottom] = repeat_y ? [easel.from[1], easel.to[1]] : [0, height];
    const box: Box = { position: [left, top], size: [right - left, bottom - top] };
    if (!easel.meets(box)) return;
    const image = this.atlas.image(cutout, this.tint);
    if (repeat_x || repeat_y) easel.cover(image, [width, height], box, this.alpha);
    else easel.stamp(image, box, 0, this.alpha);
  }
}

function unpack({ cells, columns, rows }: TileLayer): Uint32Array {
  const whole = new Uint32Array(columns * rows);
  let at = 0;
  for (const number of cells) {
    const count = number < 0 ? -number : 1;
    whole.fill(number < 0 ? (whole[at - 1] ?? 0) : number, at, at + count);
    at += count;
  }
  return whole;
}

/** The part of its box that a tile fills. */
function filled(tile: Tile, cell: Cell, box: Box): Box {
  const turned = ([x, y]: Size): Size => (cell & FLIP_DIAGONAL ? [y, x] : [x, y]);
  const size = turned(fitted(tile, turned(box.size)));
  const inset = (axis: 0 | 1) => box.position[axis] + (box.size[axis] - size[axis]) / 2;
  return { position: [inset(0), inset(1)], size, rotation: box.rotation };
}
