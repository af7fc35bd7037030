// Flattens the layers of an Aseprite file into frames.

import type { Size } from "../../scene/format";
import type { SpriteDescription } from "../description";
import type { Bytes } from "../media";
import { blank, canvasOf, contextOf, paint } from "../pixels";
import { Reader } from "../reader";
import { AsepriteFile, type Cel, type Frame, type Tileset, type Tiling } from "./aseprite-file";

type Painter = (size: Size, pixels: Bytes) => HTMLCanvasElement;

/** By Aseprite's number. A canvas has none for the last two, subtract and divide. */
const BLEND_MODES: GlobalCompositeOperation[] = [
  "source-over",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "color-dodge",
  "color-burn",
  "hard-light",
  "soft-light",
  "difference",
  "exclusion",
  "hue",
  "saturation",
  "color",
  "luminosity",
  "lighter",
];
const CLEAR = [0, 0, 0, 0];

export function asepriteFrames(bytes: Bytes, { size }: SpriteDescription): HTMLCanvasElement[] {
  const file = new AsepriteFile(bytes);
  return file.frames.map((frame) => {
    const image = blank(...size);
    for (const cel of frame.cels.toSorted(lowerFirst)) drawCel(contextOf(image), file, frame, cel);
    return image;
  });
}

function lowerFirst(one: Cel, other: Cel): number {
  return one.layer + one.lift - (other.layer + other.lift) || one.lift - other.lift;
}

function drawCel(context: CanvasRenderingContext2D, file: AsepriteFile, frame: Frame, cel: Cel) {
  const layer = file.layers[cel.layer];
  if (!layer) return;
  const painter = painterFor(file, frame, layer.background);
  const tileset = file.tilesets.get(layer.tileset);
  const image = cel.tiling
    ? tileset && layTiles(cel, cel.tiling, tileset, file.bytesPerPixel, painter)
    : painter(cel.size, cel.content);
  context.globalAlpha = cel.opacity * layer.opacity;
  context.globalCompositeOperation = BLEND_MODES[layer.blendMode] ?? "source-over";
  if (image) context.drawImage(image, ...cel.position);
}

/** Pixels are colours, greys or places in the palette. A background has no transparent place. */
function painterFor(file: AsepriteFile, { palette }: Frame, background: boolean): Painter {
  const { bytesPerPixel, transparentIndex } = file;
  if (bytesPerPixel === 4) return (size, pixels) => canvasOf(...size, pixels);
  return (size, pixels) =>
    paint(...size, (pixel) => {
      const at = pixel * bytesPerPixel;
      const value = pixels[at] ?? 0;
      if (bytesPerPixel === 2) return [value, value, value, pixels[at + 1] ?? 0];
      return value === transparentIndex && !background ? CLEAR : (palette[value] ?? CLEAR);
    });
}

function layTiles(
  { size: [columns, rows], content }: Cel,
  tiling: Tiling,
  { tileSize, pixels }: Tileset,
  bytesPerPixel: number,
  painter: Painter,
): HTMLCanvasElement {
  const [width, height] = tileSize;
  const strip = painter([width, pixels.length / bytesPerPixel / width], pixels);
  const image = blank(columns * width, rows * height);
  const context = contextOf(image);
  const reader = new Reader(content);
  for (let cell = 0; cell < columns * rows; cell++) {
    const tile = reader.little(tiling.bytes);
    const [x, y] = [(cell % columns) + 0.5, Math.floor(cell / columns) + 0.5];
    const [across, down] = [tile & tiling.flipX ? -1 : 1, tile & tiling.flipY ? -1 : 1];
    context.setTransform(across, 0, 0, down, x * width, y * height);
    if (tile & tiling.flipDiagonal) context.transform(0, 1, 1, 0, 0, 0);
    const top = (tile & tiling.id) * height;
    context.drawImage(strip, 0, top, width, height, -width / 2, -height / 2, width, height);
  }
  return image;
}
