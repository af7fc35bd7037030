// Pictures as pixels, with the top row first and colours that are not multiplied by their alpha.

import { TGALoader } from "three/addons/loaders/TGALoader.js";
import { loadBytes, loadImage } from "../sprites/media";

/** `name` is the file's, and tells a TGA from what a browser can read. */
export async function loadPixels(address: string, name: string): Promise<ImageData> {
  if (/\.tga$/i.test(name)) {
    const { data, width, height } = new TGALoader().parse((await loadBytes(address)).buffer);
    if (!data || !width || !height) throw new Error("it holds no picture");
    return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer), width, height);
  }
  const image = await loadImage(address);
  return drawn(image, image.width, image.height, false);
}

export function resized(pixels: ImageData, width: number, height: number, smooth: boolean) {
  if (pixels.width === width && pixels.height === height) return pixels;
  const context = contextOf(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return drawn(context.canvas, width, height, smooth);
}

/** A copy whose alpha is ignored. */
export function opaque({ data, width, height }: ImageData): ImageData {
  const copy = data.slice();
  for (let alpha = 3; alpha < copy.length; alpha += 4) copy[alpha] = 255;
  return new ImageData(copy, width, height);
}

/** A copy that can be filtered without the colour of its holes leaking out. */
export function premultiplied({ data, width, height }: ImageData): ImageData {
  const copy = data.slice();
  for (let at = 0; at < copy.length; at += 4) {
    const share = (copy[at + 3] ?? 0) / 255;
    for (let channel = at; share < 1 && channel < at + 3; channel++) {
      copy[channel] = (copy[channel] ?? 0) * share;
    }
  }
  return new ImageData(copy, width, height);
}

/** The colour at each place is red, green, blue and alpha. */
export function painted(
  width: number,
  height: number,
  colorAt: (x: number, y: number) => ArrayLike<number>,
): ImageData {
  const pixels = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    pixels.data.set(colorAt(at % width, Math.floor(at / width)), at * 4);
  }
  return pixels;
}

function drawn(source: CanvasImageSource, width: number, height: number, smooth: boolean) {
  const context = contextOf(width, height);
  context.imageSmoothingEnabled = smooth;
  context.imageSmoothingQuality = "medium";
  context.drawImage(source, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser has no room for a picture");
  return context;
}
