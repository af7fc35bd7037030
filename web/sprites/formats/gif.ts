// Splits a GIF into patches.

import type { Bytes } from "../media";
import { join, littleBytes, Reader } from "../reader";
import type { Patch } from "./patches";

const EXTENSION = 0x21;
const GRAPHIC_CONTROL = 0xf9;
const IMAGE = 0x2c;
const TRAILER = 0x3b;
const DISPOSALS = ["keep", "keep", "clear", "restore"] as const;

export function* gifPatches(file: Bytes): Generator<Patch> {
  const reader = new Reader(file).skip(10);
  const screenFlags = reader.byte();
  const screen = join([screenFlags], reader.bytes(2), colorTable(reader, screenFlags));
  let control: Bytes | null = null;
  for (let kind = reader.byte(); kind !== TRAILER; kind = reader.byte()) {
    if (kind === EXTENSION) {
      const [label, content] = [reader.byte(), blocks(reader)];
      if (label === GRAPHIC_CONTROL) control = content;
    } else if (kind === IMAGE) {
      yield patchOf(reader, screen, control);
      control = null;
    }
  }
}

function patchOf(reader: Reader, screen: Bytes, control: Bytes | null): Patch {
  const box = [reader.little(2), reader.little(2), reader.little(2), reader.little(2)] as const;
  const size = join(littleBytes(box[2], 2), littleBytes(box[3], 2));
  const flags = reader.byte();
  const pixels = join(colorTable(reader, flags), reader.bytes(1), blocks(reader));
  const preamble = control ? join([EXTENSION, GRAPHIC_CONTROL], control) : [];
  const image = join([IMAGE, 0, 0, 0, 0], size, [flags], pixels);
  return {
    file: join("GIF89a", size, screen, preamble, image, [TRAILER]),
    box,
    replaces: false,
    disposal: DISPOSALS[((control?.[1] ?? 0) >> 2) & 7] ?? "keep",
  };
}

function colorTable(reader: Reader, flags: number): Bytes {
  return reader.bytes(flags & 0x80 ? 3 * (2 << (flags & 7)) : 0);
}

/** A run of blocks as it is written: with their sizes, and the empty one that ends it. */
function blocks(reader: Reader): Bytes {
  const start = reader.position;
  for (let size = reader.byte(); size > 0; size = reader.byte()) reader.skip(size);
  return reader.since(start);
}
