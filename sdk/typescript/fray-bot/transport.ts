// How messages reach Fray: as frames on the socket that it gives to a bot it starts, or else
// through a server.

import type { Result } from "./client.ts";
import { GAME_NAME } from "./codec.ts";
import { Reader } from "./decode.ts";
import { HEADER_SIZE, type Writer } from "./encode.ts";
import { allocate, fail, inherited, printAtOnce, readSome, setting, writeAll } from "./node.ts";
import { RemoteTransport } from "./remote.ts";

/** A transport blocks, as a bot has nothing to do between its turns. */
export interface Transport {
  /** Sends a frame, and waits for a Turn. Returns false once Fray has hung up. */
  exchange(flag: number, message: Writer): boolean;
  /** The Turn that came: from where this reader stands up to `end`. */
  readonly input: Reader;
  readonly end: number;
  /** For a miss whose reason is not that of the turn before. */
  reportMiss?(reason: string): void;
  /** After a match's last turn. */
  finish?(seat: number, result: Result): void;
}

/** Costs one system call each way for a turn of ordinary size. */
class SocketTransport implements Transport {
  readonly input = new Reader(allocate(1 << 16));
  end = 0;
  private filled = 0;
  private readonly descriptor: number;
  private readonly answers: number;

  constructor(descriptor: number) {
    this.descriptor = descriptor;
    // The pipe is quicker, but a wrapper around the bot may not have passed it on.
    this.answers = inherited("FRAY_ANSWER_FD", "isFIFO") ?? descriptor;
  }

  exchange(flag: number, message: Writer): boolean {
    message.bytes[0] = flag;
    message.bytes.writeUInt32BE(message.size - HEADER_SIZE, 1);
    writeAll(this.answers, message.bytes, message.size);

    // A slow bot may have read several turns at once.
    if (this.filled > this.end) this.input.bytes.copyWithin(0, this.end, this.filled);
    this.filled -= this.end;
    this.end = 0;
    if (!this.fill(HEADER_SIZE)) return false;
    const end = HEADER_SIZE + this.input.bytes.readUInt32BE(1);
    if (!this.fill(end)) return false;
    this.input.at = HEADER_SIZE;
    this.end = end;
    return true;
  }

  private fill(size: number): boolean {
    if (size > this.input.bytes.length) {
      const larger = allocate(2 * size);
      larger.set(this.input.bytes);
      this.input.bytes = larger;
    }
    while (this.filled < size) {
      const more = readSome(this.descriptor, this.input.bytes, this.filled);
      if (more === 0) return false;
      this.filled += more;
    }
    return true;
  }
}

const descriptor = inherited("FRAY_FD", "isSocket");
if (descriptor !== undefined) printAtOnce();

export function openTransport(): Transport {
  if (descriptor !== undefined) return new SocketTransport(descriptor);
  if (setting("SERVER_NAME")) return new RemoteTransport();
  return fail(
    "This is a bot: set SERVER_NAME and FRAY_TOKEN to play on a server, or try:\n" +
      `    fray match ${GAME_NAME} main.ts house`,
  );
}
