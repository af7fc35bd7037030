/**
 * Plays a Fray game. The game's own types are in `messages.ts`, and can be imported from here.
 *
 * Either give `run` a function from a `PlayerState` to a `PlayerAction`, or keep the loop yourself:
 *
 *     const client = connect();
 *     let state = client.state;
 *     while (!client.done) {
 *       state = client.doAction(choose(state));
 *     }
 *
 * @module
 */

export type { Client, Result } from "./client.ts";
export type { Draft } from "./draft.ts";
export * from "./messages.ts";
export { connect, currentClient, type Hooks, type Pass, pass, run } from "./play.ts";
