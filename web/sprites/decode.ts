// Turns a sprite's file into one image for each frame.

import type { SpriteDescription } from "./description";
import { apngPatches } from "./formats/apng";
import { asepriteFrames } from "./formats/aseprite";
import { gifPatches } from "./formats/gif";
import { compose } from "./formats/patches";
import { pictureFrames } from "./formats/picture";
import { quakeFrames } from "./formats/quake";
import { webpPatches } from "./formats/webp";
import { loadBytes, loadImage } from "./media";
import { clearDarkness, keyOut, testAlpha } from "./pixels";

type Decoder = (address: string, sprite: SpriteDescription) => Promise<HTMLCanvasElement[]>;

const DECODERS: Record<SpriteDescription["format"], Decoder> = {
  picture: async (address, sprite) => pictureFrames(await loadImage(address), sprite),
  svg: async (address, sprite) => pictureFrames(await loadImage(address), sprite),
  apng: async (address, sprite) => compose(apngPatches(await loadBytes(address)), sprite),
  gif: async (address, sprite) => compose(gifPatches(await loadBytes(address)), sprite),
  webp: async (address, sprite) => compose(webpPatches(await loadBytes(address)), sprite),
  aseprite: async (address, sprite) => asepriteFrames(await loadBytes(address), sprite),
  quake: async (address, sprite) => quakeFrames(await loadBytes(address), sprite),
};

/** The settings that change pixels are applied here, once. */
export const decode: Decoder = async (address, sprite) => {
  const { format, frames, colorKey, blend } = sprite;
  const images = await DECODERS[format](address, sprite);
  if (images.length !== frames.length) {
    throw new Error(`its file has ${images.length} frames, not ${frames.length}`);
  }
  for (const image of images) {
    if (colorKey) keyOut(image, colorKey.color, colorKey.tolerance);
    if (blend === "alphaTest") testAlpha(image);
    if (blend === "additive") clearDarkness(image);
  }
  return images;
};
