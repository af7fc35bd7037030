// What rays of light meet in the fixed world. Parts that move cast no shadows.

import type { BakedLevel, Triple } from "../level/baked";
import { CONTENTS } from "../physics/contents";
import type { Physics, Trace } from "../physics/physics";
import { along, between, lengthOf, NOTHING, spreadDirections } from "./vectors";

/** A torch may stand this deep in its wall. */
const LAMP_SLACK = 2;
const MOST_PROBES = 64;
const PROBE_WAYS = spreadDirections(128);

export class Rays {
  private readonly far: number;
  /** Around a sealed level there is nothing to see. Around an open one, there is sky. */
  private readonly sealed: boolean;

  constructor(
    private readonly physics: Physics,
    { clip, mins, maxs, objects }: BakedLevel,
  ) {
    physics.setLevel(clip);
    this.far = lengthOf(between(mins, maxs)) + 1;
    const probes = objects
      .filter(({ keys, part }) => part === 0 && keys.classname?.startsWith("info_"))
      .map(({ origin }) => origin)
      .filter((origin) => !this.isBuried(origin))
      .slice(0, MOST_PROBES);
    const leaks = (probe: Triple) => PROBE_WAYS.some((way) => this.escapes(probe, way));
    this.sealed = probes.length > 0 && !probes.some(leaks);
  }

  isBuried(point: Triple): boolean {
    return (this.physics.contents(point) & CONTENTS.opaque) !== 0;
  }

  /** Whether a point is outside a sealed level, to judge by looking one way from it. */
  isOutside(point: Triple, way: Triple): boolean {
    return this.sealed && this.escapes(point, way);
  }

  /** How much of the way is free, from 0 to 1. */
  reach(from: Triple, to: Triple, mask: number = CONTENTS.opaque): number {
    return this.physics.reach(from[0], from[1], from[2], to[0], to[1], to[2], mask);
  }

  seesLamp(point: Triple, lamp: Triple): boolean {
    return (1 - this.reach(point, lamp)) * lengthOf(between(point, lamp)) <= LAMP_SLACK;
  }

  /** What stops the view that way, or null if that is the sky. */
  look(point: Triple, way: Triple): Trace | null {
    const end = along(point, way, this.far);
    const trace = this.physics.trace(point, end, NOTHING, NOTHING, CONTENTS.opaque);
    return (trace.fraction === 1 ? !this.sealed : trace.contents & CONTENTS.sky) ? null : trace;
  }

  private escapes(point: Triple, way: Triple): boolean {
    return this.reach(point, along(point, way, this.far), CONTENTS.solid) === 1;
  }
}
