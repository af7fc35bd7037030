// The two ways to play: a function for each turn, or a loop of the bot's own.

import { type Client, join } from "./client.ts";
import type { PlayerAction, PlayerState } from "./messages.ts";
import { exit } from "./node.ts";
import { openTransport, type Transport } from "./transport.ts";

/** A turn missed on purpose. Get it from `pass`. */
export class Pass {
  readonly #reason: string | undefined;

  constructor(reason: string | undefined) {
    this.#reason = reason;
  }

  static play(client: Client, answer: PlayerAction | Pass): void {
    if (answer instanceof Pass) client.passTurn(answer.#reason);
    else client.doAction(answer);
  }
}

/** For a function given to `run` to return instead of an action: the turn is a miss. */
export function pass(reason?: string): Pass {
  return new Pass(reason);
}

type Answer = PlayerAction | Pass;

/** Each may be async. */
export interface Hooks {
  /** Called before a match's first turn, on that turn's time. */
  onStart?: (client: Client) => unknown;
  /** Called after a match's last turn, when `client.result` has come. */
  onEnd?: (client: Client) => unknown;
}

let transport: Transport | undefined;
let latest: Client | undefined;

function joinNext(): Client | undefined {
  if (latest && !latest.done) {
    throw new Error("this bot is in a match already: use currentClient()");
  }
  transport ??= openTransport();
  const client = join(transport);
  latest = client ?? latest;
  return client;
}

/** Joins the next match, and waits for the first turn. If no match follows, the bot exits. */
export function connect(): Client {
  return joinNext() ?? exit(0);
}

/** The client of the match being played. */
export function currentClient(): Client {
  if (!latest) throw new Error("there is no match yet: call run() or connect() first");
  return latest;
}

function isPromise(answer: unknown): answer is PromiseLike<unknown> {
  return typeof (answer as { then?: unknown } | null | undefined)?.then === "function";
}

/**
 * Plays each turn with `choose`, which may be async. The promise settles when no match follows.
 */
export async function run(
  choose: (state: PlayerState, client: Client) => Answer | PromiseLike<Answer>,
  hooks: Hooks = {},
): Promise<void> {
  await undefined; // So that what a bot defines below its call to `run` is there for `choose`.
  for (let client = joinNext(); client; client = joinNext()) {
    await hooks.onStart?.(client);
    while (!client.done) {
      const { state } = client;
      const chosen = choose(state, client);
      const answer = isPromise(chosen) ? await chosen : chosen;
      // Else `choose` has answered through the client.
      if (client.state === state && !client.done) Pass.play(client, answer);
    }
    await hooks.onEnd?.(client);
  }
}
