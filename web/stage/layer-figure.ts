// One layer of a level. Only the part on show is painted, in squares that are then kept, so a
// drawing costs a few sprites however many tiles there are.

import { CanvasSource, Container, Sprite, Texture } from "pixi.js";
import type { Point } from "../scene/format";
import type { Atlas } from "../tiles/atlas";
import { Easel, PATCH } from "../tiles/easel";
import type { Layer } from "../tiles/format";
import { type Frames, Painter } from "../tiles/painter";
import { atlasOf } from "./atlases";
import { extentOf } from "./camera";
import { type Figure, Inputs, type Surroundings } from "./figure";
import { subtract } from "./geometry";
import { paintOf } from "./paint";
import type { Pose } from "./transition";
import type { Viewport } from "./viewport";

/** For a layer that the level lacks: faint checks, everywhere. */
const PLACEHOLDER: Layer = {
  kind: "picture",
  color: "#ffffff60",
  offset: [0, 0],
  parallax: [1, 1],
  cutout: [-1, 0, 0, 32, 32],
  repeat_x: true,
  repeat_y: true,
};

export class LayerFigure implements Figure {
  readonly view = new Container();
  readonly atPosition = true;
  animated = false;

  private readonly patches = new Map<string, Patch>();
  private readonly inputs = new Inputs();
  private painter: Painter | null = null;

  constructor() {
    this.view.on("destroyed", () => this.drop(() => true));
  }

  update(pose: Pose, { assets, pictures, viewport, seconds }: Surroundings): void {
    const atlas = atlasOf(assets.get(pose.asset ?? ""), pictures);
    const layer = atlas?.level.layers[pose.frame ?? 0] ?? PLACEHOLDER;
    if (this.inputs.changed([atlas, layer, viewport.scale])) this.drop(() => true);
    if (!atlas) return;
    if (this.painter?.atlas !== atlas || this.painter.layer !== layer) {
      this.painter = new Painter(atlas, layer);
    }

    // Where the layer's origin is on the canvas, as it should be and as the cast would have it.
    const origin = originOf(atlas, layer, pose.position, viewport);
    const [x, y] = subtract(pose.position, viewport.origin);
    this.view.pivot.set(x * viewport.scale - origin[0], y * viewport.scale - origin[1]);
    const { color, alpha } = paintOf(pose);
    this.view.tint = color;
    this.view.alpha = alpha;
    this.showPatches(this.painter, origin, viewport, seconds);
  }

  /** Those next to the picture are kept, for a camera that goes to and fro. */
  private showPatches(painter: Painter, origin: Point, { size, scale }: Viewport, seconds: number) {
    const [left, top] = [Math.floor(-origin[0] / PATCH), Math.floor(-origin[1] / PATCH)];
    const right = Math.ceil((size[0] - origin[0]) / PATCH);
    const bottom = Math.ceil((size[1] - origin[1]) / PATCH);
    this.drop(({ place: [x, y] }) => x < left - 1 || x > right || y < top - 1 || y > bottom);
    for (const patch of this.patches.values()) patch.sprite.visible = false;

    this.animated = false;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const key = `${column} ${row}`;
        const patch = this.patches.get(key) ?? new Patch([column, row], scale, this.view);
        this.patches.set(key, patch);
        patch.show(painter, seconds);
        this.animated ||= patch.animated;
      }
    }
  }

  private drop(unwanted: (patch: Patch) => boolean): void {
    for (const [key, patch] of this.patches) {
      if (!unwanted(patch)) continue;
      patch.destroy();
      this.patches.delete(key);
    }
  }
}

class Patch {
  readonly sprite = new Sprite();
  private readonly easel: Easel;
  private texture: Texture | null = null;
  private frames: Frames | null = null;

  constructor(
    readonly place: Point,
    scale: number,
    parent: Container,
  ) {
    this.easel = new Easel([place[0] * PATCH, place[1] * PATCH], scale);
    this.sprite.position.set(...this.easel.corner);
    parent.addChild(this.sprite);
  }

  get animated(): boolean {
    return (this.frames?.size ?? 0) > 0;
  }

  show(painter: Painter, seconds: number): void {
    const current =
      this.frames &&
      [...this.frames].every(([tile, frame]) => painter.atlas.frameOf(tile, seconds) === frame);
    if (!current) this.paint(painter, seconds);
    this.sprite.visible = this.texture !== null;
  }

  destroy(): void {
    if (!this.sprite.destroyed) this.sprite.destroy();
    this.texture?.destroy(true);
  }

  /** The texture is a new one, as PixiJS would keep its tinted copies of the old. */
  private paint(painter: Painter, seconds: number): void {
    this.easel.clear();
    this.frames = painter.paint(this.easel, seconds);
    const { canvas } = this.easel;
    if (!canvas) return;
    const old = this.texture;
    const source = new CanvasSource({ resource: canvas, scaleMode: "nearest" });
    this.texture = new Texture({ source });
    this.sprite.texture = this.texture;
    old?.destroy(true);
  }
}

/** A layer with parallax is in its place when the middle of the picture is on the parallax origin. */
function originOf(atlas: Atlas, layer: Layer, position: Point, viewport: Viewport): Point {
  const along = (axis: 0 | 1) => {
    const corner = viewport.origin[axis] - position[axis];
    const middle = corner + extentOf(viewport)[axis] / 2;
    const lag = (1 - layer.parallax[axis]) * (middle - atlas.level.parallax_origin[axis]);
    return Math.round((layer.offset[axis] + lag - corner) * viewport.scale);
  };
  return [along(0), along(1)];
}
