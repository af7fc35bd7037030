// Follows how each player in sight moves, and plays its steps, jumps, landings and splashes.

import type { Frame, Vector3 } from "fray-client";
import { soundOf } from "./guns";
import { approach, between, jitter, lengthOf, times, ZERO } from "./maths";
import type { Body, Engine } from "./types";
import { isAlive, type Watch } from "./watch";

export interface Gait {
  position: Vector3;
  velocity: Vector3;
  grounded: boolean;
  wet: boolean;
  /** Counts steps, with a fraction. */
  stride: number;
  /** From 0, at rest or in the air, to 1 at a run. It changes smoothly. */
  pace: number;
  /** The fastest that it has fallen since it last stood. */
  fall: number;
  landing: { at: number; speed: number };
}

const STEP_LENGTH = 108;
const [QUIET_SPEED, RUNNING_SPEED] = [160, 320];
/** Upward speeds: anything faster is a pad's or a blast's. */
const [SLOWEST_JUMP, FASTEST_JUMP] = [60, 400];
const SOFTEST_LANDING = 200;
/** Anything faster has teleported. */
const FASTEST = 4000;

export class Gaits {
  private gaits = new Map<number, Gait>();

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
  ) {}

  /** The subject's. */
  get own(): Gait | undefined {
    return this.gaits.get(this.watch.subject);
  }

  advance({ elapsed }: Frame): void {
    if (elapsed === 0) return;
    const bodies = this.engine.entities("player").filter(isAlive);
    this.gaits = new Map(bodies.map((body) => [body.seat, this.follow(body, elapsed)]));
  }

  private follow(body: Body, elapsed: number): Gait {
    const { position, look, seat } = body;
    const old = this.gaits.get(seat);
    const motion = seat === this.engine.seat ? this.engine.motion : null;
    const seen = times(between(old?.position ?? position, position), 1 / elapsed);
    const velocity = motion?.velocity ?? (lengthOf(seen) < FASTEST ? seen : ZERO);
    const wet = this.engine.liquidAt(position) !== null;
    const grounded = motion?.grounded ?? (look?.kind === "model" && look.sequence !== "leap");
    const speed = grounded && !wet ? Math.hypot(velocity.x, velocity.y) : 0;
    const gait = {
      position,
      velocity,
      grounded,
      wet,
      stride: (old?.stride ?? 0) + (speed * elapsed) / STEP_LENGTH,
      pace: approach(old?.pace ?? 0, Math.min(speed / RUNNING_SPEED, 1), 9, elapsed),
      fall: grounded || wet ? 0 : Math.max(old?.fall ?? 0, -velocity.z),
      landing: old?.landing ?? { at: -Infinity, speed: 0 },
    };
    if (old) this.sound(gait, old, speed, seat === this.watch.subject ? 0.6 : 1);
    return gait;
  }

  private sound(gait: Gait, old: Gait, speed: number, loudness: number): void {
    const { position, velocity, grounded, wet, stride } = gait;
    const play = (name: string, volume: number) =>
      this.engine.playSound(soundOf(name), {
        position,
        volume: volume * loudness,
        pitch: 1 + jitter(0.06),
      });
    if (wet !== old.wet) {
      if (wet) play("splash", 1);
    } else if (grounded && old.fall > SOFTEST_LANDING) {
      gait.landing = { at: this.engine.time, speed: old.fall };
      play("land", Math.min(old.fall / 600, 1));
    } else if (!grounded && old.grounded) {
      if (velocity.z > SLOWEST_JUMP && velocity.z < FASTEST_JUMP) play("jump", 1);
    } else if (speed > QUIET_SPEED && Math.floor(stride) > Math.floor(old.stride)) {
      play(`step${1 + (Math.floor(stride) % 2)}`, 1);
    }
  }
}
