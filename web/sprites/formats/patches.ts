// What APNG, GIF and WebP share: each frame is a patch on the one before.
//
// A browser gives a page only the first frame of an animation, unless it has ImageDecoder, which
// plain HTTP lacks. So each patch is wrapped as a still file of its own, for the browser to decode.

import type { Box, SpriteDescription } from "../description";
import type { Bytes } from "../media";
import { blank, contextOf, copyOf } from "../pixels";

export interface Patch {
  file: Bytes;
  box: Box;
  /** It takes the place of what is in its box, where otherwise it is laid over that. */
  replaces: boolean;
  /** What becomes of its box before the next. */
  disposal: "keep" | "clear" | "restore";
}

/** Takes no more patches than the engine counted frames, so both ignore the same loose ends. */
export async function compose(
  patches: Iterable<Patch>,
  { size, frames }: SpriteDescription,
): Promise<HTMLCanvasElement[]> {
  const images: HTMLCanvasElement[] = [];
  let base = blank(...size);
  for (const { file, box, replaces, disposal } of patches) {
    const image = copyOf(base);
    const still = await createImageBitmap(new Blob([file]));
    if (replaces) contextOf(image).clearRect(...box);
    contextOf(image).drawImage(still, box[0], box[1]);
    still.close();
    if (images.push(image) === frames.length) break;

    if (disposal === "keep") base = image;
    if (disposal === "clear") {
      base = copyOf(image);
      contextOf(base).clearRect(...box);
    }
  }
  return images;
}
