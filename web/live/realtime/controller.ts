// What input goes to when no menu, console or chat is open.

import type { Point } from "../../scene/format";
import type { Sight } from "./sights";

/** The mouse or a finger, at one moment. */
export interface Touch {
  /** On the HUD, in the scene's units. */
  screen: Point;
  /** It is not a mouse. */
  finger: boolean;
  /** What was on the screen then. */
  sight: Sight;
}

export interface Key {
  key: string;
  code: string;
  repeat: boolean;
}

export interface KeyUser {
  /** Returns whether the key is one of its own. */
  keyDown(key: Key, sight: Sight): boolean;
  keyUp(key: Key): void;
  /** Input is going elsewhere, so it will not hear the release of what is down. */
  releaseAll(): void;
}

export interface Controller extends KeyUser {
  pointerDown(touch: Touch): void;
  pointerMove(touch: Touch): void;
  pointerUp(touch: Touch): void;
  /** Called many times a second, however seldom the screen is drawn. */
  pulse(now: number): void;
}
