// A sprite, at the frame that the time on show calls for.

import { Sprite } from "pixi.js";
import type { Size } from "../scene/format";
import { UNKNOWN_SPRITE } from "../sprites/placeholder";
import type { Figure, Surroundings } from "./figure";
import { clamp } from "./geometry";
import { paintOf } from "./paint";
import type { Pose } from "./transition";

/** Nothing says how large a missing sprite is, so it is kept to these shares of the canvas. */
const PLACEHOLDER_SHARE = { least: 1 / 40, most: 1 / 10 };

export class SpriteFigure implements Figure {
  readonly view = new Sprite();
  readonly atPosition = true;
  animated = false;

  update(pose: Pose, surroundings: Surroundings): void {
    const { assets, sprites, seconds, tickSeconds, scale, viewport } = surroundings;
    const { id, asset: name = "", sequence, region, frame, since = 0, size } = pose;
    const asset = assets.get(name) ?? { kind: "sprite", name, media: [] };
    const sprite = sprites.peek(asset);
    const look = { id, sequence, region, frame, seconds, since: since * tickSeconds };
    this.view.visible = false;
    this.animated = sprite?.plays(look) ?? false;
    if (!sprite) return;

    const {
      image,
      offset,
      size: [width, height],
    } = sprite.cut(look);
    const { color, alpha } = paintOf(pose);
    this.view.visible = width > 0 && height > 0;
    if (!this.view.visible) return;
    this.view.texture = sprites.texture(image, sprite.description.filter);
    this.view.anchor.set(-offset[0] / width, -offset[1] / height);
    this.view.blendMode = sprite.description.blend === "additive" ? "add" : "normal";
    this.view.tint = color;
    this.view.alpha = alpha;

    const texel = (sprite.scale * scale * width) / image.width;
    if (asset.description) this.view.scale.set(size[0] * texel, size[1] * texel);
    else this.view.scale = placeholderScale(Math.abs(size[0]) * texel, viewport.size);
  }
}

function placeholderScale(wanted: number, canvas: Size): number {
  const filling = Math.min(...canvas) / UNKNOWN_SPRITE.size[0];
  const { least, most } = PLACEHOLDER_SHARE;
  return clamp(wanted, filling * least, filling * most);
}
