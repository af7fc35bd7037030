// A seat on a server, kept through broken connections.

import { Call, LinkError } from "./call.ts";
import type { Result } from "./client.ts";
import { Reader } from "./decode.ts";
import * as encode from "./encode.ts";
import { allocate, type Bytes, fail, nowMs, printAtOnce, sleep } from "./node.ts";
import { findServer } from "./server.ts";
import type { Transport } from "./transport.ts";

const PASS_TAG = (2047 << 3) | 2; // On a server, a pass is an action with only its reason.
const GAME_FAULT = "a fault in the game: see the match's page"; // The only abort that has no reason.
const PATIENCE_S = 30; // How long a lost server is called again.
const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 1000;

function asPass({ bytes, size }: encode.Writer): encode.Writer {
  const action = new encode.Writer();
  action.tagged("pass", PASS_TAG, encode.string, bytes.toString("utf8", encode.HEADER_SIZE, size));
  return action;
}

/** Plays one match. */
export class RemoteTransport implements Transport {
  readonly input = new Reader(allocate(0));
  end = 0;
  private readonly server = findServer();
  private call: Call | undefined;
  private wasSeated = false;
  private lostAt: number | undefined;
  private isOver = false;

  constructor() {
    printAtOnce();
  }

  /** The first message is not sent, as opening a call joins. */
  exchange(flag: number, message: encode.Writer): boolean {
    if (this.isOver) return false;
    const action = flag === encode.PASS ? asPass(message) : message;
    this.call?.send(action.bytes, action.size);
    this.input.bytes = this.awaitTurn();
    this.input.at = 0;
    this.end = this.input.bytes.length;
    return true;
  }

  reportMiss(reason: string): void {
    console.error(`Missed a turn: ${reason}`);
  }

  finish(seat: number, { end, reason, ranks, scores }: Result): void {
    this.isOver = true;
    this.hangUp();
    const why = reason ? ` (${reason})` : "";
    const [rank, score] = [ranks[seat - 1], scores[seat - 1]];
    const standing = `ranks ${rank} of ${ranks.length}, with a score of ${score}`;
    if (end === "aborted") console.error(`The match was aborted (${reason || GAME_FAULT}).`);
    else console.error(`The match is over${why}: seat ${seat} ${standing}.`);
  }

  /** A new call repeats an open turn, so the answer that the old one was owed is dropped. */
  private awaitTurn(): Bytes {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        if (!this.call) {
          this.call = new Call(this.server);
          this.greet(...this.call.awaitSeat());
        }
        return this.call.receive();
      } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        if (!this.wasSeated) fail(error.message);
      }
      this.hangUp();
      this.bearLoss();
      sleep(pause);
    }
  }

  private greet(seat: string, hasEnded: boolean): void {
    if (hasEnded && !this.wasSeated) {
      console.error(
        "The match of this token has ended already; another match needs another token.",
      );
      return;
    }
    const waiting = this.wasSeated ? "" : "; waiting for the match";
    console.error(`Connected to ${this.server.address} as seat ${seat}${waiting}.`);
    this.wasSeated = true;
    this.lostAt = undefined;
  }

  private bearLoss(): void {
    if (this.lostAt === undefined) {
      this.lostAt = nowMs();
      console.error("The connection broke; trying again.");
    } else if (nowMs() - this.lostAt > 1000 * PATIENCE_S) {
      fail(`The server at ${this.server.address} has been gone for ${PATIENCE_S} seconds.`);
    }
  }

  private hangUp(): void {
    this.call?.close();
    this.call = undefined;
  }
}
