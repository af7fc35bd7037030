// The little of Node that the SDK uses. Its types are spelled out here, and kept to this module, so
// that a bot checks alike with and without @types/node.

// biome-ignore lint/suspicious/noTsIgnore: it is an error only without @types/node.
// @ts-ignore
import fs from "node:fs";
// biome-ignore lint/suspicious/noTsIgnore: as above.
// @ts-ignore
import modules from "node:module";

export interface Bytes extends Uint8Array {
  toString(encoding?: "utf8" | "latin1", start?: number, end?: number): string;
  write(text: string, at: number): number;
  readDoubleLE(at: number): number;
  writeDoubleLE(value: number, at: number): number;
  readUInt32BE(at: number): number;
  writeUInt32BE(value: number, at: number): number;
}

interface Stream {
  fd: number;
  isTTY?: boolean;
  _handle?: { setBlocking?(blocking: boolean): void };
  _write(chunk: string | Uint8Array, encoding: string, done: () => void): void;
  _writev: unknown;
}

declare const Buffer: {
  alloc(size: number): Bytes;
  byteLength(text: string): number;
  from(text: string, encoding: string): Bytes;
};

declare const process: {
  argv: string[];
  execPath: string;
  env: Record<string, string | undefined>;
  stdout: Stream;
  stderr: Stream;
  exit(status: number): never;
  uptime(): number;
};

const files: {
  fstatSync(descriptor: number): { isSocket(): boolean; isFIFO(): boolean };
  readFileSync(path: string): Bytes;
  readSync(descriptor: number, into: Uint8Array, at: number, size: number, place: null): number;
  writeSync(descriptor: number, from: Uint8Array, at: number, size: number): number;
} = fs;

export function allocate(size: number): Bytes {
  return Buffer.alloc(size);
}

export function utf8Size(text: string): number {
  return Buffer.byteLength(text);
}

export function nowMs(): number {
  return 1000 * process.uptime();
}

export function exit(status: number): never {
  return process.exit(status);
}

/** Ends a bot that cannot play, with a sentence for its author. */
export function fail(sentence: string): never {
  console.error(sentence);
  return exit(1);
}

/** An environment variable, without white space around it. */
export function setting(name: string): string {
  // Windows' `set` and Docker's --env-file keep the quotes.
  return process.env[name]?.replace(/^[\s"']+|[\s"']+$/g, "") ?? "";
}

/** The file that Node was asked to run. */
export function mainScript(): string {
  return process.argv[1] ?? "";
}

export function readFile(path: string): Bytes | undefined {
  try {
    return files.readFileSync(path);
  } catch {
    return undefined;
  }
}

/** One of Node's modules, of which a bot that Fray starts should not pay for the import. */
export function load<Module>(name: string): Module {
  return modules.createRequire(process.execPath)(name);
}

export function sleep(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** The descriptor that a variable names, if it is open and of this kind. */
export function inherited(name: string, kind: "isSocket" | "isFIFO"): number | undefined {
  try {
    const descriptor = Number.parseInt(process.env[name] ?? "", 10);
    return files.fstatSync(descriptor)[kind]() ? descriptor : undefined;
  } catch {
    return undefined;
  }
}

/** After a failed call: true to try it again, and false if the other end has gone. */
function shouldRetry(error: unknown): boolean {
  switch ((error as { code?: string }).code) {
    case "EINTR":
      return true;
    case "EAGAIN":
      sleep(1);
      return true;
    case "EPIPE":
    case "ECONNRESET":
      return false;
    default:
      throw error;
  }
}

/** Waits for some bytes, and returns how many came: none once the other end has gone. */
export function readSome(descriptor: number, into: Uint8Array, at: number): number {
  for (;;) {
    try {
      return files.readSync(descriptor, into, at, into.length - at, null);
    } catch (error) {
      if (!shouldRetry(error)) return 0;
    }
  }
}

/** Returns when the bytes are written, or the other end has gone. */
export function writeAll(descriptor: number, from: Uint8Array, size: number): void {
  for (let sent = 0; sent < size; ) {
    try {
      sent += files.writeSync(descriptor, from, sent, size - sent);
    } catch (error) {
      if (!shouldRetry(error)) return;
    }
  }
}

/**
 * Node queues what a pipe cannot take at once until its event loop turns, which a bot's seldom
 * does. Such prints would come under a later tick, or be lost in a crash.
 */
export function printAtOnce(): void {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.isTTY) continue; // A terminal is written at once already.
    stream._handle?.setBlocking?.(true);
    stream._writev = null;
    stream._write = (chunk, encoding, done) => {
      const bytes = typeof chunk === "string" ? Buffer.from(chunk, encoding) : chunk;
      writeAll(stream.fd, bytes, bytes.length);
      done();
    };
  }
}
