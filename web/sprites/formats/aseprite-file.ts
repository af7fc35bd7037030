// Reads the layers and cels of an Aseprite file. The engine has read its tags, slices and times.

import { unzlibSync } from "fflate";
import type { Point, Size } from "../../scene/format";
import type { Bytes } from "../media";
import { Reader } from "../reader";

export interface Layer {
  /** It is visible, as are the groups around it, and it is not only there to trace from. */
  shown: boolean;
  background: boolean;
  blendMode: number;
  /** From 0 to 1. */
  opacity: number;
  tileset: number;
}

export interface Cel {
  layer: number;
  position: Point;
  opacity: number;
  /** How many layers it is moved up, in this frame. */
  lift: number;
  /** In pixels, or in tiles. */
  size: Size;
  content: Bytes;
  tiling?: Tiling;
}

/** How many bytes a tile takes in a cel, and which of their bits say what. */
export interface Tiling {
  bytes: number;
  id: number;
  flipX: number;
  flipY: number;
  flipDiagonal: number;
}

export interface Tileset {
  tileSize: Size;
  /** The tiles, one below another. */
  pixels: Bytes;
}

export interface Frame {
  cels: Cel[];
  /** Red, green, blue and alpha. */
  palette: number[][];
}

const CHUNKS = { oldPalette: 4, layer: 0x2004, cel: 0x2005, palette: 0x2019, tileset: 0x2023 };
const CELS = { raw: 0, linked: 1, compressed: 2, tiles: 3 };
const LAYER = { visible: 1, background: 8, reference: 64 };
const TILEMAP_LAYER = 2;
const TILESET = { external: 1, embedded: 2 };

export class AsepriteFile {
  readonly bytesPerPixel: number;
  readonly transparentIndex: number;
  readonly layers: Layer[] = [];
  readonly tilesets = new Map<number, Tileset>();
  readonly frames: Frame[] = [];

  private readonly layersFade: boolean;
  /** For each depth of nesting, whether the latest layer there is shown. */
  private readonly shownAt: boolean[] = [];
  private hasNewPalette = false;

  constructor(file: Bytes) {
    const reader = new Reader(file);
    const header = reader.part(128);
    const frameCount = header.skip(6).little(2);
    this.bytesPerPixel = header.skip(4).little(2) / 8;
    this.layersFade = (header.little(4) & 1) !== 0;
    this.transparentIndex = header.skip(10).byte();
    while (this.frames.length < frameCount) this.readFrame(reader.part(reader.little(4) - 4));
  }

  private readFrame(reader: Reader): void {
    const frame: Frame = { cels: [], palette: [...(this.frames.at(-1)?.palette ?? [])] };
    const shortCount = reader.skip(2).little(2);
    for (let left = reader.skip(4).little(4) || shortCount; left > 0; left--) {
      const chunk = reader.part(reader.little(4) - 4);
      const type = chunk.little(2);
      if (type === CHUNKS.layer) this.readLayer(chunk);
      else if (type === CHUNKS.cel) this.readCel(chunk, frame);
      else if (type === CHUNKS.tileset) this.readTileset(chunk);
      else if (type === CHUNKS.palette) this.readPalette(chunk, frame);
      else if (type === CHUNKS.oldPalette && !this.hasNewPalette) readOldPalette(chunk, frame);
    }
    this.frames.push(frame);
  }

  private readLayer(chunk: Reader): void {
    const [flags, kind, depth] = [chunk.little(2), chunk.little(2), chunk.little(2)];
    const [blendMode, opacity] = [chunk.skip(4).little(2), chunk.byte() / 255];
    chunk.skip(3).skip(chunk.little(2));
    const visible = (flags & (LAYER.visible | LAYER.reference)) === LAYER.visible;
    const shown = visible && (this.shownAt[depth - 1] ?? true);
    this.shownAt[depth] = shown;
    this.layers.push({
      shown,
      background: (flags & LAYER.background) !== 0,
      blendMode,
      opacity: this.layersFade ? opacity : 1,
      tileset: kind === TILEMAP_LAYER ? chunk.little(4) : -1,
    });
  }

  private readCel(chunk: Reader, { cels }: Frame): void {
    const layer = chunk.little(2);
    const position: Point = [chunk.signed16(), chunk.signed16()];
    const [opacity, kind, lift] = [chunk.byte() / 255, chunk.little(2), chunk.signed16()];
    chunk.skip(5);
    if (kind === CELS.linked) {
      const original = this.frames[chunk.little(2)]?.cels.find((cel) => cel.layer === layer);
      if (original) cels.push({ ...original, position, opacity, lift });
    } else if (kind <= CELS.tiles && this.layers[layer]?.shown) {
      const size: Size = [chunk.little(2), chunk.little(2)];
      const tiling = kind === CELS.tiles ? readTiling(chunk) : undefined;
      const length = size[0] * size[1] * (tiling?.bytes ?? this.bytesPerPixel);
      const content = kind === CELS.raw ? chunk.bytes(length) : inflate(chunk.bytes(), length);
      cels.push({ layer, position, opacity, lift, size, content, tiling });
    }
  }

  private readTileset(chunk: Reader): void {
    const [id, flags, count] = [chunk.little(4), chunk.little(4), chunk.little(4)];
    const tileSize: Size = [chunk.little(2), chunk.little(2)];
    chunk.skip(16).skip(chunk.little(2));
    if (flags & TILESET.external) chunk.skip(8);
    if (!(flags & TILESET.embedded)) return;
    const length = tileSize[0] * tileSize[1] * count * this.bytesPerPixel;
    this.tilesets.set(id, { tileSize, pixels: inflate(chunk.bytes(chunk.little(4)), length) });
  }

  private readPalette(chunk: Reader, { palette }: Frame): void {
    const [first, last] = [chunk.skip(4).little(4), chunk.little(4)];
    chunk.skip(8);
    for (let index = first; index <= Math.min(last, 255); index++) {
      const named = chunk.little(2) & 1;
      palette[index] = [...chunk.bytes(4)];
      if (named) chunk.skip(chunk.little(2));
    }
    this.hasNewPalette = true;
  }
}

function readOldPalette(chunk: Reader, { palette }: Frame): void {
  let index = 0;
  for (let runs = chunk.little(2); runs > 0; runs--) {
    index += chunk.byte();
    for (let left = chunk.byte() || 256; left > 0; left--) {
      palette[index++] = [...chunk.bytes(3), 255];
    }
  }
}

function readTiling(chunk: Reader): Tiling {
  const bytes = chunk.little(2) / 8;
  const [id, flipX, flipY] = [chunk.little(4), chunk.little(4), chunk.little(4)];
  const flipDiagonal = chunk.little(4);
  chunk.skip(10);
  return { bytes, id, flipX, flipY, flipDiagonal };
}

function inflate(packed: Bytes, length: number): Bytes {
  return unzlibSync(packed, { out: new Uint8Array(length) }) as Bytes;
}
