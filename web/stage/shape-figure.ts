// Rects and circles, filled or outlined.

import { Graphics } from "pixi.js";
import { type Figure, Inputs, type Surroundings } from "./figure";
import { contrasting, paintOf } from "./paint";
import type { Pose } from "./transition";

const HAIRLINE_ALPHA = 0.16;

export class ShapeFigure implements Figure {
  readonly view = new Graphics();
  private readonly inputs = new Inputs();

  update(pose: Pose, { scale, touchingCells }: Surroundings): void {
    const { color, alpha } = paintOf(pose);
    const [width, height] = [pose.size[0] * scale, pose.size[1] * scale];
    const radius = (pose.radius ?? 0) * scale;
    const stroke = (pose.stroke ?? 0) * scale;
    const edged = touchingCells.has(pose.id);
    this.view.alpha = alpha;
    if (!this.inputs.changed([pose.shape, color, width, height, radius, stroke, edged])) return;

    const trace = (inset: number): Graphics => {
      const [x, y] = [width / 2 - inset, height / 2 - inset];
      if (pose.shape === "circle") return this.view.ellipse(0, 0, x, y);
      if (radius > inset) return this.view.roundRect(-x, -y, 2 * x, 2 * y, radius - inset);
      return this.view.rect(-x, -y, 2 * x, 2 * y);
    };

    this.view.clear();
    const hollow = stroke > 0 && 2 * stroke < Math.min(width, height);
    if (hollow) trace(stroke / 2).stroke({ color, width: stroke });
    else trace(0).fill(color);
    if (edged) trace(0.5).stroke({ color: contrasting(color), alpha: HAIRLINE_ALPHA, width: 1 });
  }
}
