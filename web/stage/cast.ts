// The figures on the stage: one for each item on show, kept from one drawing to the next.

import { Container } from "pixi.js";
import type { Item } from "../scene/format";
import type { Figure, Surroundings } from "./figure";
import { LayerFigure } from "./layer-figure";
import { LineFigure } from "./line-figure";
import { PictureFigure } from "./picture-figure";
import { ShapeFigure } from "./shape-figure";
import { SpriteFigure } from "./sprite-figure";
import { TextFigure } from "./text-figure";
import { TileFigure } from "./tile-figure";
import type { Pose } from "./transition";

export class Cast {
  readonly view = new Container({ sortableChildren: true });
  private figures = new Map<string, Figure>();

  get animated(): boolean {
    return [...this.figures.values()].some((figure) => figure.animated);
  }

  /** Shows exactly these poses, the first at the bottom. */
  arrange(poses: readonly Pose[], surroundings: Surroundings): void {
    const { origin, scale } = surroundings.viewport;
    this.view.position.set(-origin[0] * scale, -origin[1] * scale);
    const dismissed = this.figures;
    this.figures = new Map();
    poses.forEach((pose, depth) => {
      const figure = this.figureFor(pose, dismissed);
      this.figures.set(pose.id, figure);
      figure.update(pose, surroundings);
      place(figure, pose, depth, scale);
    });
    for (const figure of dismissed.values()) figure.view.destroy();
  }

  /** Takes the item's old figure out of `available` if it is still the right kind. */
  private figureFor(item: Item, available: Map<string, Figure>): Figure {
    const Kind = figureKind(item);
    const old = available.get(item.id);
    if (old instanceof Kind) {
      available.delete(item.id);
      return old;
    }
    const figure = new Kind();
    this.view.addChild(figure.view);
    return figure;
  }
}

function figureKind(item: Item): new () => Figure {
  if (item.type === "object") return PictureFigure;
  if (item.type === "sprite") return SpriteFigure;
  if (item.type === "tiles") return item.region ? TileFigure : LayerFigure;
  if (item.type === "text") return TextFigure;
  return item.shape === "line" ? LineFigure : ShapeFigure;
}

function place({ view, atPosition }: Figure, pose: Pose, depth: number, scale: number): void {
  const { position, size, rotation = 0 } = pose;
  const [width, height] = atPosition ? [0, 0] : size;
  view.position.set((position[0] + width / 2) * scale, (position[1] + height / 2) * scale);
  view.angle = rotation;
  view.zIndex = depth;
}
