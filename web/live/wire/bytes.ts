// Reads and writes the notation of docs/formats.md.

/** The longest varint that the server writes. */
const VARINT_BYTES = 10;

export class DamagedBytes extends Error {}

/** Throws `DamagedBytes` rather than read past the end. */
export class ByteReader {
  private place = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get ended(): boolean {
    return this.place === this.bytes.length;
  }

  byte(): number {
    const byte = this.bytes[this.place++];
    if (byte === undefined) throw new DamagedBytes("it is cut short");
    return byte;
  }

  /** Exact up to 2⁵³, so it cannot use the bit operators, which keep only 32 bits. */
  varint(): number {
    let value = 0;
    for (let index = 0; index < VARINT_BYTES; index++) {
      const byte = this.byte();
      value += (byte & 0x7f) * 128 ** index;
      if (byte < 0x80) return value;
    }
    throw new DamagedBytes("a number in it has no end");
  }

  /** Reads a varint of any length, for one of its bits. */
  hasBit(bit: number): boolean {
    let isSet = false;
    for (let first = 0, byte = 0x80; byte >= 0x80; first += 7) {
      byte = this.byte();
      if (bit >= first && bit < first + 7) isSet = ((byte >> (bit - first)) & 1) === 1;
    }
    return isSet;
  }

  signed(): number {
    return unzigzag(this.varint());
  }

  bounded(most: number): number {
    const value = this.varint();
    if (value > most) throw new DamagedBytes("a count in it is too large");
    return value;
  }

  /** Of things that take at least a byte each. */
  count(): number {
    return this.bounded(this.bytes.length - this.place);
  }

  double(): number {
    const { buffer, byteOffset } = this.take(8);
    return new DataView(buffer, byteOffset).getFloat64(0, true);
  }

  sized(): Uint8Array {
    return this.take(this.varint());
  }

  private take(size: number): Uint8Array {
    if (size > this.bytes.length - this.place) throw new DamagedBytes("it is cut short");
    this.place += size;
    return this.bytes.subarray(this.place - size, this.place);
  }
}

export function unzigzag(value: number): number {
  return value % 2 ? -(value + 1) / 2 : value / 2;
}

export function varint(value: number): number[] {
  return value < 128 ? [value] : [0x80 | (value % 128), ...varint(Math.floor(value / 128))];
}

export function joinBytes(head: ArrayLike<number>, tail: Uint8Array): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(head.length + tail.length);
  joined.set(head);
  joined.set(tail, head.length);
  return joined;
}

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export function textOf(bytes: Uint8Array | undefined): string {
  return bytes?.length ? UTF8.decode(bytes) : "";
}
