// What player movement takes and gives, as in src/physics/movement.h.

import type { Triple } from "../level/baked";

export const MOTION = { spectating: 1 << 0, crouched: 1 << 1, grounded: 1 << 2 } as const;
export const MOST_PITCH = 89;

export interface MovementRules {
  style: number;
  options: readonly number[];
}

export interface MovementCommand {
  forward: number;
  side: number;
  yaw: number;
  pitch: number;
  jump: boolean;
  crouch: boolean;
}

/** All that lasts from one command to the next. */
export interface Motion {
  origin: Triple;
  velocity: Triple;
  flags: number;
  pause: number;
}

/** What a command has led to. */
export interface Stride extends Motion {
  /** The id of the obstacle that it stands on, if it is grounded. */
  ground: number;
  stepHeight: number;
  immersion: number;
}
