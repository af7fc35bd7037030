// The frames of a Quake sprite, whose pixels are places in a palette.

import type { SpriteDescription } from "../description";
import type { Bytes } from "../media";
import { channelsOf, paint } from "../pixels";
import { Reader } from "../reader";

const TRANSPARENT = 255;

export function quakeFrames(
  file: Bytes,
  { size, frames, palette }: SpriteDescription,
): HTMLCanvasElement[] {
  const colors = Array.from({ length: 256 }, (_, index) => [
    ...(palette ? channelsOf(palette.slice(index * 6, index * 6 + 6)) : greyOf(index)),
    index === TRANSPARENT ? 0 : 255,
  ]);
  return frames.map(({ box: [, , width, height] = [0, 0, ...size], start = 0 }) => {
    const indices = new Reader(file).skip(start).bytes(width * height);
    return paint(width, height, (pixel) => colors[indices[pixel] ?? TRANSPARENT] ?? []);
  });
}

/** Quake's palettes are ramps of 16: eight that lighten, six that darken, then fire and lights. */
function greyOf(index: number): number[] {
  const [ramp, place] = [index >> 4, index & 15];
  const level = ramp < 8 || ramp === 14 ? place : ramp < 14 ? 15 - place : 15;
  return [level * 17, level * 17, level * 17];
}
