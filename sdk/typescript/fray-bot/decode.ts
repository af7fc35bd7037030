// Reads a state from protobuf. Fray writes each field at most once, and in order, so a record's
// reader needs no loop over tags: it asks whether each field's tag comes next.

import { allocate, type Bytes } from "./node.ts";

/** Reads what follows a tag. */
export type Read<T> = (input: Reader) => T;

export class Reader {
  bytes: Bytes;
  at = 0;

  constructor(bytes: Bytes) {
    this.bytes = bytes;
  }

  /** The low 32 bits of a varint, unsigned. */
  varint(): number {
    let byte = this.bytes[this.at++] as number;
    if (byte < 0x80) return byte;
    let value = byte & 0x7f;
    for (let shift = 7; byte >= 0x80; shift += 7) {
      byte = this.bytes[this.at++] as number;
      if (shift < 32) value |= (byte & 0x7f) << shift;
    }
    return value >>> 0;
  }

  /** Reads a size, and returns where that many bytes end. */
  extent(): number {
    const size = this.varint();
    return this.at + size;
  }

  /** Steps over a tag, of one byte or two, if it comes next. */
  has(tag: number, end: number): boolean {
    const { bytes, at } = this;
    if (at >= end) return false;
    if (tag < 0x80) {
      if (bytes[at] !== tag) return false;
      this.at = at + 1;
    } else {
      if (bytes[at] !== ((tag & 0x7f) | 0x80) || bytes[at + 1] !== tag >> 7) return false;
      this.at = at + 2;
    }
    return true;
  }

  /** A list whose items each have a tag. */
  repeated<T>(tag: number, end: number, read: Read<T>): T[] {
    const items: T[] = [];
    while (this.has(tag, end)) items.push(read(this));
    return items;
  }

  /** A list whose items follow one tag and one size. */
  packed<T>(tag: number, end: number, read: Read<T>): T[] {
    const items: T[] = [];
    if (this.has(tag, end)) {
      for (const last = this.extent(); this.at < last; ) items.push(read(this));
    }
    return items;
  }
}

export function bool(input: Reader): boolean {
  return input.varint() !== 0;
}

export function int(input: Reader): number {
  return input.varint() | 0;
}

export function float(input: Reader): number {
  input.at += 8;
  return input.bytes.readDoubleLE(input.at - 8);
}

export function string(input: Reader): string {
  const end = input.extent();
  const text = input.bytes.toString("utf8", input.at, end);
  input.at = end;
  return text;
}

export function choice<T>(input: Reader, values: readonly T[]): T {
  return values[input.varint()] as T;
}

/** A record whose fields all have their defaults: what a size of zero reads as. */
export function blank<T>(read: Read<T>): T {
  return read(new Reader(allocate(1)));
}
