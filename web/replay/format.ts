// A replay, as `fray replay export` embeds it in the page.

import type { Action, Cue, SceneUpdate } from "../scene/format";

export interface Replay {
  game: Game;
  /** Null in a replay that was derived for one viewer. */
  seed: string | null;
  options: Record<string, unknown>;
  /** By seat. Team 0 means that there are no teams. */
  players: { name: string; team: number }[];
  /** From an item's `assetPath` to a data: URL. */
  assets: Record<string, string>;
  /** In order of tick, not always from 0. A badly damaged file has none. */
  frames: Frame[];
  /** Each has one update for each frame. */
  streams: SceneUpdate[][];
  /** The index in `streams` of each view: the spectator's, then each seat's. */
  streamOf: number[];
  /** The views that the replay holds, if not all of them. */
  views?: number[];
  /** Of a 3D match, in place of what `streams` and the frames' actions would hold. */
  packed?: Packed;
  result: Result | null;
  /** A sentence, when the file was cut or damaged. */
  damage: string | null;
}

export interface Packed {
  /** The frames in each chapter but the last. */
  length: number;
  /** Those that last, of the whole match. */
  cues: Cue[];
  /** Each is deflated, in base 64. */
  chapters: string[];
}

export interface Game {
  name: string;
  author: string;
  version: string;
  /** 0 for a game in lock-step. */
  tickRate: number;
  /** By seat. There may be too few. */
  colors: string[];
}

/** The match after `tick` steps, and what the players did on seeing it. */
export interface Frame {
  tick: number;
  scores: number[];
  actions: { seat: number; action: Action }[];
  misses: { seat: number; reason: string }[];
  /** Seat 0 is the game itself. */
  logs: { seat: number; text: string }[];
}

export interface Result {
  end: "finished" | "tick_limit" | "aborted";
  reason: string;
  ticks: number;
  /** Null in a derived replay. */
  hash: string | null;
  players: Standing[];
}

export interface Standing {
  score: number;
  rank: number;
  missed: number;
  outcome: "win" | "draw" | "loss";
}

/** A view is a seat's number, or this. */
export const SPECTATOR = 0;
