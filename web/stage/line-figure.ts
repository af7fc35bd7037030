// Lines, with round caps and joins.

import { AlphaFilter, Graphics } from "pixi.js";
import type { Item, Point } from "../scene/format";
import { type Figure, Inputs, type Surroundings } from "./figure";
import { corners } from "./geometry";
import { paintOf } from "./paint";
import type { Pose } from "./transition";

const DEFAULT_WIDTH = 0.1;

export function lineWidth(line: Item): number {
  return line.stroke || DEFAULT_WIDTH;
}

export class LineFigure implements Figure {
  readonly view = new Graphics();
  private readonly inputs = new Inputs();
  private fade: AlphaFilter | null = null;

  update(pose: Pose, { scale, canFilter }: Surroundings): void {
    const { color, alpha } = paintOf(pose);
    const width = lineWidth(pose) * scale;
    if (canFilter) this.fadeWhole(alpha);
    else this.view.alpha = alpha;
    if (!this.inputs.changed([pose.points, pose.size, color, width, scale])) return;

    const points = corners(pose.points ?? []).map(
      ([x, y]): Point => [(x - pose.size[0] / 2) * scale, (y - pose.size[1] / 2) * scale],
    );
    if (canFilter || points.length < 2) this.trace(points, width, color);
    else this.stroke(points, width, color);
  }

  /** A plain canvas makes its own joins, and fades one stroke as a whole. */
  private stroke(points: Point[], width: number, color: number): void {
    this.view.clear().poly(points.flat(), false);
    this.view.stroke({ color, width, cap: "round", join: "round" });
  }

  /** Bars and discs, because PixiJS's own joins break on a segment shorter than it is wide. */
  private trace(points: Point[], width: number, color: number): void {
    this.view.clear();
    points.forEach((point, index) => {
      const next = points[index + 1];
      this.view.circle(...point, width / 2).fill(color);
      if (!next) return;
      this.view.moveTo(...point).lineTo(...next);
      this.view.stroke({ color, width });
    });
  }

  /** Fades the finished line as a whole, so that its parts do not show where they overlap. */
  private fadeWhole(alpha: number): void {
    if (alpha < 1) {
      this.fade ??= new AlphaFilter({ alpha, antialias: "inherit" });
      this.fade.alpha = alpha;
      this.view.filters = this.fade;
    } else if (this.fade) {
      this.view.filters = null;
      this.fade = null;
    }
  }
}
