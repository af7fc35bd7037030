// Writes an action as protobuf. Its types are checked here, as nothing has checked them before a
// bot runs; its ranges are checked by Fray.

import { allocate, type Bytes, utf8Size } from "./node.ts";

/** Writes whatever the bot put in a field, without a tag or a size. */
export type Write = (output: Writer, value: unknown) => void;

type Fields = Readonly<Record<string, unknown>>;

/** Room is left before a message, for a transport to fill in. */
export const HEADER_SIZE = 5;
export const MESSAGE = 0; // The flag of a frame that holds protobuf.
export const PASS = 1; // The flag of one that holds the reason for passing a turn.

const MAX_SIZE = 1 << 20; // Of a message, as Fray has it.
const MAX_DEPTH = 64; // Twice what Fray takes, which words that limit itself.
const LONGEST_QUOTE = 120;
const LONGEST_VARINT = 10;
const SIZED = 2; // The wire type of what has a size.

/** A value does not fit its field. The message follows the action's name: ".path[1].x: ...". */
export class Mistake extends Error {}

function shorten(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}

function quote(text: string): string {
  return JSON.stringify(shorten(text));
}

/** "Object", "Array", "Promise" and so on. An instance of the bot's own class is an "Object". */
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "bigint") return shorten(`${value}n`);
  if (Object(value) !== value) return shorten(String(value));
  const kind = kindOf(value);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

export class Writer {
  bytes: Bytes = allocate(1024);
  size = HEADER_SIZE;
  private readonly path: (string | number)[] = [];

  /** Starts a new message. */
  clear(): this {
    this.size = HEADER_SIZE;
    if (this.path.length > 0) this.path.length = 0;
    return this;
  }

  /** Makes room for more bytes. */
  reserve(more: number): void {
    const needed = this.size + more;
    if (needed > this.bytes.length) {
      this.checkSize(this.size);
      const larger = allocate(2 * needed);
      larger.set(this.bytes);
      this.bytes = larger;
    }
  }

  checkSize(size: number): void {
    if (size > HEADER_SIZE + MAX_SIZE) {
      throw new Mistake(`: it is larger than ${MAX_SIZE >> 20} MiB`);
    }
  }

  /** A number of 32 bits. A negative one is widened to 64, as protobuf has it. */
  varint(value: number): void {
    this.reserve(LONGEST_VARINT);
    const last = value < 0 ? this.size + LONGEST_VARINT - 1 : 0;
    let rest = value;
    for (; rest >= 0x80 || this.size < last; rest >>= 7) this.bytes[this.size++] = rest | 0x80;
    this.bytes[this.size++] = value < 0 ? 1 : rest;
  }

  fail(problem: string): never {
    const steps = this.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
    throw new Mistake(`${steps.join("")}: ${problem}`);
  }

  mismatch(expected: string, value: unknown): never {
    return this.fail(`expected ${expected}, got ${describe(value)}`);
  }

  /** Checks that a value is a record with none but the given fields. */
  record(value: unknown, type: string, names: readonly string[]): Fields {
    if (Object.prototype.toString.call(value) !== "[object Object]") this.mismatch(type, value);
    if (this.path.length > MAX_DEPTH) {
      this.path.length = 1;
      this.fail("it holds itself, or is nested too deeply");
    }
    for (const name of Object.keys(value as Fields)) {
      if (!names.includes(name)) {
        const known = names.length > 0 ? `only ${shorten(names.join(", "))}` : "nor any other";
        this.fail(`${type} has no field ${quote(name)}, ${known}`);
      }
    }
    return value as Fields;
  }

  /** Writes a zero too, so that Fray never takes it for a field left out. */
  field(record: Fields, name: string, tag: number, write: Write): void {
    if (name in record) this.tagged(name, tag, write, record[name]);
  }

  optional(record: Fields, name: string, tag: number, write: Write): void {
    const value = record[name];
    if (value !== undefined && value !== null) this.tagged(name, tag, write, value);
  }

  repeated(record: Fields, name: string, tag: number, write: Write): void {
    if (name in record) {
      this.path.push(name);
      this.items(record[name], tag, write);
      this.path.pop();
    }
  }

  items(list: unknown, tag: number, write: Write): void {
    if (!Array.isArray(list)) this.mismatch("an Array", list);
    for (let place = 0; place < list.length; place++) this.tagged(place, tag, write, list[place]);
  }

  tagged(step: string | number, tag: number, write: Write, value: unknown): void {
    this.path.push(step);
    this.varint(tag);
    if ((tag & 7) === SIZED) this.sized(write, value);
    else write(this, value);
    this.path.pop();
  }

  /** Leaves one byte for the size, and moves the value along if that proves too few. */
  private sized(write: Write, value: unknown): void {
    this.varint(0);
    const start = this.size;
    write(this, value);
    const size = this.size - start;
    let extra = 0;
    for (let rest = size; rest >= 0x80; rest >>= 7) extra++;
    if (extra > 0) {
      this.reserve(extra);
      this.bytes.copyWithin(start + extra, start, this.size);
    }
    this.size = start - 1;
    this.varint(size);
    this.size += size;
  }
}

export function bool(output: Writer, value: unknown): void {
  if (typeof value !== "boolean") output.mismatch("bool", value);
  output.varint(value ? 1 : 0);
}

export function int(output: Writer, value: unknown): void {
  if (typeof value !== "number" || (value | 0) !== value) {
    output.mismatch(Number.isInteger(value) ? "int of 32 bits" : "int", value);
  }
  output.varint(value);
}

export function float(output: Writer, value: unknown): void {
  if (typeof value !== "number" || !Number.isFinite(value)) output.mismatch("float", value);
  output.reserve(8);
  output.size = output.bytes.writeDoubleLE(value, output.size);
}

export function string(output: Writer, value: unknown): void {
  if (typeof value !== "string") output.mismatch("string", value);
  if (/\p{Surrogate}/u.test(value)) output.mismatch("valid Unicode", value);
  text(output, value);
}

/** Half of a surrogate pair becomes U+FFFD. */
export function text(output: Writer, value: string): void {
  const size = utf8Size(value);
  output.checkSize(output.size + size);
  output.reserve(size);
  output.size += output.bytes.write(value, output.size);
}

export function choice(output: Writer, value: unknown, type: string, values: readonly string[]) {
  const place = values.indexOf(value as string);
  if (place < 0) output.mismatch(`${type} (${shorten(values.map(quote).join(", "))})`, value);
  output.varint(place);
}
