// Reads a binary file from front to back, and throws at its end.

import type { Bytes } from "./media";

export class Reader {
  private next = 0;

  constructor(private readonly whole: Bytes) {}

  get position(): number {
    return this.next;
  }

  get left(): number {
    return this.whole.length - this.next;
  }

  bytes(count = this.left): Bytes {
    if (count < 0 || count > this.left) throw new Error("its file is cut short");
    this.next += count;
    return this.whole.subarray(this.next - count, this.next);
  }

  skip(count: number): this {
    this.bytes(count);
    return this;
  }

  /** All that was read after `position` had this value. */
  since(start: number): Bytes {
    return this.whole.subarray(start, this.next);
  }

  /** A reader of only the next bytes. */
  part(count: number): Reader {
    return new Reader(this.bytes(count));
  }

  byte(): number {
    return this.little(1);
  }

  /** An unsigned number of so many bytes, the lowest first. */
  little(count: number): number {
    return this.bytes(count).reduceRight((number, byte) => number * 256 + byte, 0);
  }

  big(count: number): number {
    return this.bytes(count).reduce((number, byte) => number * 256 + byte, 0);
  }

  signed16(): number {
    return (this.little(2) << 16) >> 16;
  }

  /** The four letters that name a chunk. */
  tag(): string {
    return String.fromCharCode(...this.bytes(4));
  }
}

export function littleBytes(number: number, count: number): number[] {
  return Array.from({ length: count }, (_, place) => (number >>> (8 * place)) & 0xff);
}

/** Joins bytes, and text in ASCII. */
export function join(...parts: (ArrayLike<number> | string)[]): Bytes {
  const joined = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let next = 0;
  for (const part of parts) {
    joined.set(typeof part === "string" ? new TextEncoder().encode(part) : part, next);
    next += part.length;
  }
  return joined;
}
