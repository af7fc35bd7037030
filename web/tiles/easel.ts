// One square of a layer, painted in device pixels.
//
// The edges of whatever is upright fall on whole pixels, so neighbours meet without a seam at any
// scale.

import type { Point, Size } from "../scene/format";
import { blank, contextOf } from "../sprites/pixels";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from "./format";

/** In the layer's own lengths. It turns about its centre. */
export interface Box {
  position: Point;
  size: Size;
  rotation?: number | undefined;
}

/** The side of a square, in device pixels. */
export const PATCH = 512;

export class Easel {
  /** Null until something has been painted. */
  canvas: HTMLCanvasElement | null = null;
  /** The part of the layer that it covers. */
  readonly from: Point;
  readonly to: Point;

  constructor(
    readonly corner: Point,
    readonly scale: number,
  ) {
    this.from = [corner[0] / scale, corner[1] / scale];
    this.to = [(corner[0] + PATCH) / scale, (corner[1] + PATCH) / scale];
  }

  clear(): void {
    if (this.canvas) contextOf(this.canvas).clearRect(0, 0, PATCH, PATCH);
  }

  meets({ position, size, rotation }: Box): boolean {
    const meetsAlong = (axis: 0 | 1) => {
      const centre = position[axis] + size[axis] / 2;
      const reach = (rotation ? Math.hypot(...size) : size[axis]) / 2;
      return centre + reach > this.from[axis] && centre - reach < this.to[axis];
    };
    return meetsAlong(0) && meetsAlong(1);
  }

  /** Stretches an image over a box. */
  stamp(image: HTMLCanvasElement, box: Box, flips: number, alpha: number): void {
    this.paintIn(box, alpha, (context, size) => {
      context.scale(flips & FLIP_X ? -1 : 1, flips & FLIP_Y ? -1 : 1);
      if (flips & FLIP_DIAGONAL) context.transform(0, 1, 1, 0, 0, 0);
      const [width, height] = flips & FLIP_DIAGONAL ? [size[1], size[0]] : size;
      context.imageSmoothingEnabled = width < image.width || height < image.height;
      context.drawImage(image, -width / 2, -height / 2, width, height);
    });
  }

  /** Fills an upright box with copies of an image, one of which lies at the layer's origin. */
  cover(image: HTMLCanvasElement, each: Size, box: Box, alpha: number): void {
    this.paintIn(box, alpha, (context, [width, height]) => {
      const pattern = context.createPattern(image, "repeat");
      if (!pattern) return;
      const { e: x, f: y } = context.getTransform();
      const [across, down] = [each[0] / image.width, each[1] / image.height];
      const origin = [-this.corner[0] - x, -this.corner[1] - y];
      pattern.setTransform(
        new DOMMatrix([across * this.scale, 0, 0, down * this.scale, ...origin]),
      );
      context.imageSmoothingEnabled = across * this.scale < 1;
      context.fillStyle = pattern;
      context.fillRect(-width / 2, -height / 2, width, height);
    });
  }

  /** `paint` works in device pixels about the box's centre, and is given its size in them. */
  paintIn(
    { position, size, rotation = 0 }: Box,
    alpha: number,
    paint: (context: CanvasRenderingContext2D, size: Size) => void,
  ): void {
    const edge = (length: number, axis: 0 | 1) =>
      (rotation ? length * this.scale : Math.round(length * this.scale)) - this.corner[axis];
    const [left, top] = [edge(position[0], 0), edge(position[1], 1)];
    const [right, bottom] = [edge(position[0] + size[0], 0), edge(position[1] + size[1], 1)];
    if (right <= left || bottom <= top) return;
    this.canvas ??= blank(PATCH, PATCH);
    const context = contextOf(this.canvas);
    context.save();
    context.globalAlpha = alpha;
    context.imageSmoothingQuality = "medium";
    context.translate((left + right) / 2, (top + bottom) / 2);
    context.rotate((rotation * Math.PI) / 180);
    paint(context, [right - left, bottom - top]);
    context.restore();
  }
}
