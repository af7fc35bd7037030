// What a replay or a broadcast needs of whatever shows it, in two dimensions or three.

import type { Cue } from "../scene/format";
import type { Scene } from "../scene/scene";

export interface Display {
  tickRate: number;
  show(scene: Scene, tick: number): void;
  showBetween(from: Scene, to: Scene, progress: number, tick: number): void;
  /** Takes the cues of a tick that has just been passed. */
  witness?(cues: readonly Cue[], tick: number): void;
  /** Drops what lingers of those cues, as the next tick will not follow from the last. */
  forget?(): void;
}

/** Keeps a display showing something. Returns the function that stops it. */
export type Drive = (display: Display) => () => void;
