// A seat in a match.

import { readPlayerState, SCHEMA_FINGERPRINT, writePlayerAction } from "./codec.ts";
import * as decode from "./decode.ts";
import * as encode from "./encode.ts";
import type { PlayerAction, PlayerState } from "./messages.ts";
import { exit, nowMs } from "./node.ts";
import type { Transport } from "./transport.ts";

/** How a match ended. */
export interface Result {
  end: "finished" | "tick_limit" | "aborted";
  /** The game's own words, if it gave any. */
  reason: string;
  /** In seat order: a bot's own is `scores[client.seat - 1]`. */
  scores: number[];
  /** In seat order, from 1. Equal scores share a rank. */
  ranks: number[];
}

/** One seat in one match. Get it from `connect`. */
export interface Client {
  /** What the seat sees now. After an aborted match, what it saw last. */
  readonly state: PlayerState;
  readonly tick: number;
  /** From 1. */
  readonly seat: number;
  /** Whether the match is over. */
  readonly done: boolean;
  /** Comes with `done`. */
  readonly result: Result | undefined;
  /** The time allowed for this turn; 0 is no limit. */
  readonly timeMs: number;
  /** What the seat may still run over by, in all of this match. */
  readonly bankMs: number;
  /** What the seat's previous turn was charged. */
  readonly usedMs: number;
  /** Why the seat's previous turn was a miss; empty if it was not. */
  readonly lastMiss: string;

  /** What remains of `timeMs` since the bot read this turn; `Infinity` without a limit. */
  timeLeftMs(): number;

  /**
   * Plays an action, and waits until the seat is asked again or the match is over. It needs no
   * `await`. An action that breaks its declaration is a miss, whose reason comes in `lastMiss`.
   */
  doAction(action: PlayerAction): PlayerState;

  /** Misses this turn on purpose, and waits as `doAction` does. */
  passTurn(reason?: string): PlayerState;
}

// The tags of a JoinRequest's field, of a Turn's, and of a Result's.
const SCHEMA = 0x0a;
const TICK = 0x08;
const STATE = 0x12;
const DONE = 0x18;
const SEAT = 0x20;
const TIME_MS = 0x28;
const LAST_MISS = 0x32;
const RESULT = 0x3a;
const BANK_MS = 0x40;
const USED_MS = 0x48;
const END = 0x0a;
const REASON = 0x12;
const SCORES = 0x1a;
const RANKS = 0x22;

const LONGEST_REASON = 1000;

function readResult(input: decode.Reader): Result {
  const end = input.extent();
  const result = {
    end: (input.has(END, end) ? decode.string(input) : "aborted") as Result["end"],
    reason: input.has(REASON, end) ? decode.string(input) : "",
    scores: input.packed(SCORES, end, decode.float),
    ranks: input.packed(RANKS, end, decode.int),
  };
  input.at = end; // The rest is from a later Fray.
  return result;
}

const output = new encode.Writer();

class Seat implements Client {
  state = decode.blank(readPlayerState);
  tick = 0;
  seat = 0;
  done = false;
  result: Result | undefined = undefined;
  timeMs = 0;
  bankMs = 0;
  usedMs = 0;
  lastMiss = "";
  #askedAt = 0;
  readonly #transport: Transport;

  constructor(transport: Transport) {
    this.#transport = transport;
    this.#takeTurn();
  }

  timeLeftMs(): number {
    return this.timeMs === 0 ? Infinity : Math.max(0, this.timeMs - (nowMs() - this.#askedAt));
  }

  doAction(action: PlayerAction): PlayerState {
    try {
      writePlayerAction(output.clear(), action);
      output.checkSize(output.size);
    } catch (error) {
      if (error instanceof encode.Mistake) return this.passTurn(`PlayerAction${error.message}`);
      throw error;
    }
    return this.#answer(encode.MESSAGE);
  }

  passTurn(reason = "the bot passed"): PlayerState {
    encode.text(output.clear(), String(reason).slice(0, LONGEST_REASON));
    return this.#answer(encode.PASS);
  }

  #answer(flag: number): PlayerState {
    if (this.done) throw new Error("the match is over: check client.done before each action");
    if (!this.#transport.exchange(flag, output)) exit(0); // Fray stopped, and has said why itself.
    this.#takeTurn();
    return this.state;
  }

  #takeTurn(): void {
    const { input, end } = this.#transport;
    this.#askedAt = nowMs();
    this.tick = input.has(TICK, end) ? input.varint() : 0;
    if (input.has(STATE, end)) this.state = readPlayerState(input);
    this.done = input.has(DONE, end) && decode.bool(input);
    this.seat = input.has(SEAT, end) ? input.varint() : 0;
    this.timeMs = input.has(TIME_MS, end) ? input.varint() : 0;
    const miss = input.has(LAST_MISS, end) ? decode.string(input) : "";
    if (miss && miss !== this.lastMiss) this.#transport.reportMiss?.(miss);
    this.lastMiss = miss;
    this.result = input.has(RESULT, end) ? readResult(input) : undefined;
    this.bankMs = input.has(BANK_MS, end) ? input.varint() : 0;
    this.usedMs = input.has(USED_MS, end) ? input.varint() : 0; // The rest is from a later Fray.
    if (this.result) this.#transport.finish?.(this.seat, this.result);
  }
}

/** Joins the next match and waits for its first turn, if a match follows. */
export function join(transport: Transport): Client | undefined {
  output.clear().tagged("schema", SCHEMA, encode.string, SCHEMA_FINGERPRINT);
  return transport.exchange(encode.MESSAGE, output) ? new Seat(transport) : undefined;
}
