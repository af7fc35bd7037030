// The dynamic lights that fall on a level: those nearest to the eye.

import { Vector3 } from "three";
import type { Triple } from "./baked";

export interface Lamp {
  position: Triple;
  radius: number;
  /** Each from 0 to 1. */
  color: Triple;
}

export const MOST_LAMPS = 8;

export class Lamps {
  readonly uniforms = {
    lampCount: { value: 0 },
    /** A position, and one over the radius. */
    lampPlaces: { value: new Float32Array(MOST_LAMPS * 4) },
    lampColors: { value: new Float32Array(MOST_LAMPS * 3) },
  };

  arrange(lamps: readonly Lamp[], eye: Vector3): void {
    const gap = ({ position, radius }: Lamp) => eye.distanceTo(new Vector3(...position)) - radius;
    const nearest = lamps
      .filter(({ radius }) => radius > 0)
      .sort((one, other) => gap(one) - gap(other))
      .slice(0, MOST_LAMPS);
    const { lampCount, lampPlaces, lampColors } = this.uniforms;
    lampCount.value = nearest.length;
    for (const [index, { position, radius, color }] of nearest.entries()) {
      lampPlaces.value.set([...position, 1 / radius], index * 4);
      lampColors.value.set(color, index * 3);
    }
  }
}
