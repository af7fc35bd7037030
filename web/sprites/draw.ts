// Draws a sprite on a plain canvas, as a HUD does.

import type { Point } from "../scene/format";
import { clamp } from "../stage/geometry";
import { tinted } from "./pixels";
import type { Look, Sprite } from "./sprite";

export interface Placement extends Look {
  /** Where the origin goes, in the context's units. */
  position: Point;
  /** Times the sprite's own `scale`. A negative one mirrors. */
  scale?: number | Point;
  /** Degrees clockwise about the position. */
  rotation?: number;
  /** "#rrggbb". */
  tint?: string;
  alpha?: number;
  /** Takes the origin's place: [0, 0] is the top left, and [1, 1] the bottom right. */
  anchor?: Point;
}

/** An image keeps its copies in this many tints. */
const KEPT_TINTS = 16;

const tints = new WeakMap<HTMLCanvasElement, Map<string, HTMLCanvasElement>>();

export function drawSprite(
  context: CanvasRenderingContext2D,
  sprite: Sprite,
  placement: Placement,
): void {
  const { position, scale = 1, rotation = 0, tint, alpha = 1, anchor, region } = placement;
  const { image, offset, size } = sprite.cut(placement);
  const [across, down] = typeof scale === "number" ? [scale, scale] : scale;
  context.save();
  context.translate(...position);
  context.rotate((rotation * Math.PI) / 180);
  context.scale(across * sprite.scale, down * sprite.scale);
  if (anchor) {
    const [[x, y], [width, height]] = [sprite.regionOrigin(region), sprite.regionSize(region)];
    context.translate(x - anchor[0] * width, y - anchor[1] * height);
  }
  context.globalAlpha *= clamp(alpha, 0, 1);
  context.imageSmoothingEnabled = sprite.description.filter === "linear";
  if (sprite.description.blend === "additive") context.globalCompositeOperation = "lighter";
  context.drawImage(tint ? tintOf(image, tint) : image, ...offset, ...size);
  context.restore();
}

function tintOf(image: HTMLCanvasElement, color: string): HTMLCanvasElement {
  const kept = tints.get(image) ?? new Map<string, HTMLCanvasElement>();
  const copy = kept.get(color) ?? tinted(image, color);
  if (kept.size === KEPT_TINTS && !kept.has(color)) kept.clear();
  tints.set(image, kept.set(color, copy));
  return copy;
}
