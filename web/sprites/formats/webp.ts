// Splits an animated WebP into patches.

import type { Bytes } from "../media";
import { join, littleBytes, Reader } from "../reader";
import type { Patch } from "./patches";

const HAS_ALPHA = 0x10;
const CLEARS = 1;
const REPLACES = 2;

export function* webpPatches(file: Bytes): Generator<Patch> {
  const reader = new Reader(file).skip(12);
  while (reader.left > 0) {
    const [type, size] = [reader.tag(), reader.little(4)];
    const content = reader.part(size);
    if (type === "ANMF") yield patchOf(content);
    reader.skip(size % 2);
  }
}

function patchOf(frame: Reader): Patch {
  const [x, y] = [frame.little(3) * 2, frame.little(3) * 2];
  const [width, height] = [frame.little(3) + 1, frame.little(3) + 1];
  const flags = frame.skip(3).byte();
  const header = join([HAS_ALPHA, 0, 0, 0], littleBytes(width - 1, 3), littleBytes(height - 1, 3));
  return {
    file: chunk("RIFF", join("WEBP", chunk("VP8X", header), frame.bytes())),
    box: [x, y, width, height],
    replaces: (flags & REPLACES) !== 0,
    disposal: flags & CLEARS ? "clear" : "keep",
  };
}

function chunk(type: string, content: Bytes): Bytes {
  return join(type, littleBytes(content.length, 4), content);
}
