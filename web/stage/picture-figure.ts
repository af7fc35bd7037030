// A picture, stretched over its box.

import { Sprite } from "pixi.js";
import type { Figure, Surroundings } from "./figure";
import { paintOf } from "./paint";
import type { Pose } from "./transition";

export class PictureFigure implements Figure {
  readonly view = new Sprite({ anchor: 0.5 });

  update(pose: Pose, { scale, pictures }: Surroundings): void {
    const { color, alpha } = paintOf(pose);
    const { assetPath = "", size, fullSize = size } = pose;
    this.view.texture = pictures.texture(assetPath, fullSize[0] * scale, fullSize[1] * scale);
    this.view.setSize(size[0] * scale, size[1] * scale);
    this.view.tint = color;
    this.view.alpha = alpha;
  }
}
