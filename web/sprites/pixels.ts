// Work on canvases and their pixels.

import type { Box } from "./description";

/** A pixel passes the alpha test if it is at least this opaque. */
const ALPHA_THRESHOLD = 128;

/** A transparent canvas, of at least one pixel: an empty one cannot be drawn. */
export function blank(width: number, height: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.round(width), 1);
  canvas.height = Math.max(Math.round(height), 1);
  return canvas;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser has no room for another canvas");
  return context;
}

export function copyOf(image: HTMLCanvasElement): HTMLCanvasElement {
  const copy = blank(image.width, image.height);
  contextOf(copy).drawImage(image, 0, 0);
  return copy;
}

/** The image itself, if the box is all of it. */
export function crop(image: HTMLCanvasElement, [x, y, width, height]: Box): HTMLCanvasElement {
  if (x === 0 && y === 0 && width === image.width && height === image.height) return image;
  const part = blank(width, height);
  if (width > 0 && height > 0) contextOf(part).drawImage(image, -x, -y);
  return part;
}

/** `colorAt` gives red, green, blue and alpha for each pixel, counted along the rows. */
export function paint(
  width: number,
  height: number,
  colorAt: (pixel: number) => ArrayLike<number>,
): HTMLCanvasElement {
  const rgba = new Uint8Array(width * height * 4);
  for (let pixel = 0; pixel < width * height; pixel++) rgba.set(colorAt(pixel), pixel * 4);
  return canvasOf(width, height, rgba);
}

export function canvasOf(width: number, height: number, rgba: Uint8Array): HTMLCanvasElement {
  const canvas = blank(width, height);
  const pixels = new ImageData(canvas.width, canvas.height);
  pixels.data.set(rgba);
  contextOf(canvas).putImageData(pixels, 0, 0);
  return canvas;
}

/** The channels of "rrggbb" or "#rrggbb". */
export function channelsOf(color: string): [red: number, green: number, blue: number] {
  const number = Number.parseInt(color.replace("#", "").slice(0, 6), 16);
  return [number >> 16, (number >> 8) & 0xff, number & 0xff];
}

/** Clears each pixel whose channels are all within `tolerance`, of 255, of the colour's. */
export function keyOut(image: HTMLCanvasElement, color: string, tolerance = 0): void {
  const key = channelsOf(color);
  changeAlpha(image, (data, at) =>
    key.every((wanted, channel) => Math.abs((data[at + channel] ?? 0) - wanted) <= tolerance)
      ? 0
      : (data[at + 3] ?? 0),
  );
}

/** Makes each pixel opaque or clear. */
export function testAlpha(image: HTMLCanvasElement): void {
  changeAlpha(image, (data, at) => ((data[at + 3] ?? 0) < ALPHA_THRESHOLD ? 0 : 255));
}

/**
 * Makes each pixel as clear as it can be and still add the same light. A canvas is laid over its
 * page's background, and cannot add to that, so opaque black would show there.
 */
export function clearDarkness(image: HTMLCanvasElement): void {
  changeAlpha(image, (data, at) => {
    const brightest = Math.max(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0);
    for (let channel = at; channel < at + 3; channel++) {
      data[channel] = ((data[channel] ?? 0) * 255) / (brightest || 1);
    }
    return ((data[at + 3] ?? 0) * brightest) / 255;
  });
}

function changeAlpha(
  image: HTMLCanvasElement,
  alphaAt: (data: Uint8ClampedArray, at: number) => number,
): void {
  const context = contextOf(image);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  for (let at = 0; at < pixels.data.length; at += 4) pixels.data[at + 3] = alphaAt(pixels.data, at);
  context.putImageData(pixels, 0, 0);
}

/** A copy with each channel multiplied by the colour's. */
export function tinted(image: HTMLCanvasElement, color: string): HTMLCanvasElement {
  const factors = [...channelsOf(color), 255];
  const pixels = contextOf(image).getImageData(0, 0, image.width, image.height);
  pixels.data.forEach((value, at, data) => {
    data[at] = (value * (factors[at % 4] ?? 0)) / 255;
  });
  const copy = blank(image.width, image.height);
  contextOf(copy).putImageData(pixels, 0, 0);
  return copy;
}
