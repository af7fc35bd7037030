// Plays a walker's turns in a match that is not in real time, where nothing is predicted.

import type { Action } from "../../scene/format";
import { Controls } from "../../space/prediction/controls";
import type { Session } from "../realtime/session";

export class Stepper {
  private readonly controls = new Controls();
  private playedAt = -Infinity;

  constructor(private readonly session: Session) {}

  /** Takes all that is held from now on. A press counts even if it ends before the next turn. */
  control(action: Action): void {
    this.controls.set(action);
  }

  look(pitch: number, yaw: number): void {
    this.controls.pitch = pitch;
    this.controls.yaw = yaw;
  }

  /** It waits for no key, or a player would hang in the air. Nor does it outrun the game's rate. */
  advance(now: number): void {
    const { link, match, game, sights } = this.session;
    const beat = Math.max(1000 / game.tick_rate, match.steady ? (match.pace_ms ?? 0) : 0);
    if (!link.canAct || match.paused || now - this.playedAt < beat) return;
    this.playedAt = now;
    link.act(this.controls.take(), sights.latest.tick);
  }
}
