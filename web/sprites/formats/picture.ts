// The frames of a still picture, or of a sheet.

import type { SpriteDescription } from "../description";
import { blank, contextOf } from "../pixels";

/** An SVG is rasterised once, enlarged until a frame is about this many pixels long. */
const SVG_PIXELS = 512;
const LARGEST_ENLARGEMENT = 8;
/** It is enlarged less if its frames would have more pixels than this between them. */
const SVG_BUDGET = 16_000_000;

export function pictureFrames(
  picture: HTMLImageElement,
  { format, size, sheetSize = size, frames }: SpriteDescription,
): HTMLCanvasElement[] {
  const wanted = Math.min(Math.ceil(SVG_PIXELS / Math.max(...size)), LARGEST_ENLARGEMENT);
  const affordable = Math.floor(Math.sqrt(SVG_BUDGET / (size[0] * size[1] * frames.length)));
  const density = format === "svg" ? Math.max(Math.min(wanted, affordable), 1) : 1;
  return frames.map(({ box: [, , width, height] = [0, 0, ...size], place = [0, 0], rotated }) => {
    const image = blank(width * density, height * density);
    const context = contextOf(image);
    context.scale(density, density);
    if (rotated) context.transform(0, -1, 1, 0, 0, height);
    context.drawImage(picture, -place[0], -place[1], ...sheetSize);
    return image;
  });
}
