// What stands for a picture that cannot be shown.

import type { SpriteDescription } from "./description";
import { blank, contextOf } from "./pixels";
import { Sprite } from "./sprite";

/** The same as `fray_sprite` gives a game for a sprite that is missing. */
export const UNKNOWN_SPRITE: SpriteDescription = {
  format: "picture",
  size: [32, 32],
  origin: [16, 16],
  scale: 1,
  blend: "alpha",
  filter: "nearest",
  orientation: "parallel",
  phase: "spawn",
  frames: [{ ms: 100 }],
  whole: {
    name: "",
    from: 0,
    to: 0,
    direction: "forward",
    repeat: 0,
    fps: 0,
    rotations: 1,
    duration: 0,
  },
  sequences: [],
  regions: [],
};

/** It keeps the sizes and timings of a sprite that was described, but whose pixels are lost. */
export function placeholder(name: string, description = UNKNOWN_SPRITE): Sprite {
  const image = blank(...description.size);
  drawPlaceholder(contextOf(image), image.width, image.height);
  const frames = description.frames.map(({ ms }) => ({ ms }));
  const images = frames.map(() => image);
  return new Sprite(name, { ...description, frames, blend: "alpha" }, images, true);
}

/** The magenta and black checks that have always meant a missing texture. */
export function drawPlaceholder(
  context: CanvasRenderingContext2D,
  width: number,
  height: number,
): void {
  context.fillStyle = "#1a1020";
  context.fillRect(0, 0, width, height);
  context.fillStyle = "#d946ef";
  context.fillRect(0, 0, width / 2, height / 2);
  context.fillRect(width / 2, height / 2, width / 2, height / 2);
}
