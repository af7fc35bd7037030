// One tile of a level, stretched over its box.

import { Sprite } from "pixi.js";
import { fitted } from "../tiles/atlas";
import { cellOfRegion, FLIP_X, FLIP_Y, tileOf } from "../tiles/format";
import { atlasOf } from "./atlases";
import type { Figure, Surroundings } from "./figure";
import { paintOf } from "./paint";
import type { Pose } from "./transition";

export class TileFigure implements Figure {
  readonly view = new Sprite({ anchor: 0.5 });
  animated = false;

  update(pose: Pose, { assets, pictures, sprites, seconds, scale }: Surroundings): void {
    const atlas = atlasOf(assets.get(pose.asset ?? ""), pictures);
    this.view.visible = atlas !== null;
    if (!atlas) return;

    const cell = cellOfRegion(pose.region ?? "");
    const tile = atlas.tile(tileOf(cell));
    const frame = tile && atlas.frameOf(tile, seconds);
    const image = frame ? atlas.image(frame.cutout) : atlas.placeholder;
    const [width, height] = frame ? fitted(frame, pose.size) : pose.size;
    const [across, down] = [(width * scale) / image.width, (height * scale) / image.height];
    const { color, alpha } = paintOf(pose);
    this.animated = tile?.animation !== undefined;
    this.view.texture = sprites.texture(image, Math.abs(across) < 1 ? "linear" : "nearest");
    this.view.scale.set(cell & FLIP_X ? -across : across, cell & FLIP_Y ? -down : down);
    this.view.tint = color;
    this.view.alpha = alpha;
  }
}
