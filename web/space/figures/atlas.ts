// One texture for the pictures of all sprites and labels, so that they can share a draw call.

import { DataTexture, LinearFilter } from "three";
import type { Box } from "../../sprites/description";
import { contextOf } from "../../sprites/pixels";
import { premultiplied, resized } from "../pixels";

export const ATLAS_SIDE = 2048;
/** A larger picture is shrunk to this. */
const LARGEST_SIDE = 512;

export class Atlas {
  private readonly pixels = new Uint8Array(ATLAS_SIDE * ATLAS_SIDE * 4);
  readonly texture = Object.assign(new DataTexture(this.pixels, ATLAS_SIDE, ATLAS_SIDE), {
    minFilter: LinearFilter,
    magFilter: LinearFilter,
  });
  private boxes = new WeakMap<HTMLCanvasElement, Box>();
  private largestSide = LARGEST_SIDE;
  /** Pictures are laid in rows. This is the free part of the last. */
  private shelf = { x: 0, y: 0, height: 0 };

  /** Once it is full, it starts afresh with only these, made as small as that takes. */
  admit(images: readonly HTMLCanvasElement[]): void {
    const allFit = () => images.every((image) => this.boxes.has(image) || this.add(image));
    for (let side = LARGEST_SIDE; !allFit() && side >= 1; side /= 2) {
      this.boxes = new WeakMap();
      this.shelf = { x: 0, y: 0, height: 0 };
      this.largestSide = side;
    }
  }

  /** In pixels. */
  boxOf(image: HTMLCanvasElement): Box | undefined {
    return this.boxes.get(image);
  }

  private add(image: HTMLCanvasElement): boolean {
    const scale = Math.min(1, this.largestSide / Math.max(image.width, image.height));
    const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
    if (this.shelf.x + width > ATLAS_SIDE) {
      this.shelf = { x: 0, y: this.shelf.y + this.shelf.height, height: 0 };
    }
    const { x, y } = this.shelf;
    if (y + height > ATLAS_SIDE) return false;
    this.shelf = { x: x + width, y, height: Math.max(this.shelf.height, height) };
    this.boxes.set(image, [x, y, width, height]);
    const whole = contextOf(image).getImageData(0, 0, image.width, image.height);
    this.write(premultiplied(resized(whole, width, height, true)), x, y);
    return true;
  }

  private write({ data, width, height }: ImageData, x: number, y: number): void {
    for (let row = 0; row < height; row++) {
      const start = ((y + row) * ATLAS_SIDE + x) * 4;
      this.pixels.set(data.subarray(row * width * 4, (row + 1) * width * 4), start);
      this.texture.addUpdateRange(start, width * 4);
    }
    this.texture.needsUpdate = true;
  }
}
