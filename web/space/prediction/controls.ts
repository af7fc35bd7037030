// What a player holds down, as one action for each command.

import type { Action } from "../../scene/format";
import { clamp } from "../../stage/geometry";
import { MOST_PITCH, type MovementCommand } from "../physics/motion";

/** Angles are whole parts of a degree, this many, whose few bits pack well in a replay. */
const ANGLE_PARTS = 128;

export class Controls {
  pitch = 0;
  yaw = 0;
  private held: Action = {};
  /** What has been pressed since the last command, and may have been let go already. */
  private pressed: Action = {};

  set(action: Action): void {
    for (const [field, value] of Object.entries(action)) {
      if (value && !this.held[field]) this.pressed[field] = value;
    }
    this.held = { ...action };
  }

  take(): Action & MovementCommand {
    const action = { ...this.held };
    for (const [field, value] of Object.entries(this.pressed)) action[field] ||= value;
    this.pressed = {};
    return {
      ...action,
      forward: within(Number(action.forward ?? 0), 1),
      side: within(Number(action.side ?? 0), 1),
      yaw: rounded(this.yaw - 360 * Math.round(this.yaw / 360)),
      pitch: rounded(within(this.pitch, MOST_PITCH)),
      jump: Boolean(action.jump),
      crouch: Boolean(action.crouch),
    };
  }
}

function within(value: number, most: number): number {
  return clamp(value, -most, most);
}

function rounded(degrees: number): number {
  return Math.round(degrees * ANGLE_PARTS) / ANGLE_PARTS;
}
