// Splits an animated PNG into patches.

import type { Bytes } from "../media";
import { join, littleBytes, Reader } from "../reader";
import type { Patch } from "./patches";

const DISPOSALS = ["keep", "clear", "restore"] as const;
/** The chunks that say what the pixels mean, which every patch needs. */
const SHARED = new Set(["PLTE", "tRNS", "gAMA", "cHRM", "sRGB", "iCCP", "cICP", "sBIT"]);

const CHECKSUM_STEPS = Uint32Array.from({ length: 256 }, (_, byte) => {
  let rest = byte;
  for (let bit = 0; bit < 8; bit++) rest = (rest >>> 1) ^ (rest & 1 ? 0xedb88320 : 0);
  return rest;
});

export function* apngPatches(file: Bytes): Generator<Patch> {
  const reader = new Reader(file);
  const signature = reader.bytes(8);
  const shared: Bytes[] = [];
  const frames: { control: Reader; data: Bytes[] }[] = [];
  let encoding: Bytes = new Uint8Array();
  for (let type = ""; type !== "IEND"; ) {
    const size = reader.big(4);
    type = reader.tag();
    const content = reader.part(size);
    reader.skip(4);
    if (type === "IHDR") encoding = content.skip(8).bytes();
    else if (type === "fcTL") frames.push({ control: content.skip(4), data: [] });
    // With no control before it, this is a still for programs that cannot animate.
    else if (type === "IDAT") frames.at(-1)?.data.push(content.bytes());
    else if (type === "fdAT") frames.at(-1)?.data.push(content.skip(4).bytes());
    else if (SHARED.has(type)) shared.push(chunk(type, content.bytes()));
  }

  for (const { control, data } of frames) {
    const [width, height, x, y] = [control.big(4), control.big(4), control.big(4), control.big(4)];
    const header = chunk("IHDR", join(bigBytes(width), bigBytes(height), encoding));
    yield {
      file: join(signature, header, ...shared, chunk("IDAT", join(...data)), chunk("IEND", [])),
      box: [x, y, width, height],
      disposal: DISPOSALS[control.skip(4).byte()] ?? "keep",
      replaces: control.byte() === 0,
    };
  }
}

function chunk(type: string, content: ArrayLike<number>): Bytes {
  const body = join(type, content);
  const rest = body.reduce(
    (sum, byte) => (sum >>> 8) ^ (CHECKSUM_STEPS[(sum ^ byte) & 0xff] ?? 0),
    -1,
  );
  return join(bigBytes(content.length), body, bigBytes(~rest));
}

function bigBytes(number: number): number[] {
  return littleBytes(number, 4).reverse();
}
