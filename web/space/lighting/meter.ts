// Measures the light at single points: straight from its sources, and from all around.

import type { Triple } from "../level/baked";
import { FULL_LIGHT, slantOf, strengthAt } from "./lamp";
import type { Rays } from "./rays";
import type { Sources } from "./sources";
import { along, dot, lengthOf, NOTHING, spreadDirections, times } from "./vectors";

export const SKY_SLANT_SHARE = 0.5;

/** The same for every surface, so that neighbours agree. */
export const FINE_WAYS = spreadDirections(96);
export const COARSE_WAYS = spreadDirections(14);

/** Walls pass on light in patches of this size, each as bright as where it was first looked at. */
const PATCH_SIZE = 96;

export class Meter {
  /** Whether any light comes from all around. */
  readonly hasAmbience: boolean;
  private readonly patches = new Map<number, Triple>();

  constructor(
    private readonly sources: Sources,
    private readonly rays: Rays,
  ) {
    const { reflectance, upperSky, lowerSky } = sources;
    this.hasAmbience = reflectance + lengthOf(upperSky) + lengthOf(lowerSky) > 0;
  }

  direct(point: Triple, normal: Triple | null): Triple {
    let sum = NOTHING;
    for (const lamp of this.sources.lamps) {
      const strength = strengthAt(lamp, point, normal);
      if (strength && this.rays.seesLamp(point, lamp.origin))
        sum = along(sum, lamp.color, strength);
    }
    for (const { way, light } of this.sources.suns) {
      const slant = slantOf(way, normal, SKY_SLANT_SHARE);
      if (slant && !this.rays.look(point, way)) sum = along(sum, light, slant);
    }
    return sum;
  }

  /** From the sky, and unless `onlySky`, from the walls in sight. */
  ambient(point: Triple, normal: Triple | null, ways: Triple[], onlySky = false): Triple {
    const { upperSky, lowerSky, reflectance } = this.sources;
    const bounces = reflectance > 0 && !onlySky;
    let sum = NOTHING;
    for (const way of ways) {
      const sky = way[2] > 0 ? upperSky : lowerSky;
      const slant = slantOf(way, normal, SKY_SLANT_SHARE);
      if (slant === 0 || (!bounces && dot(sky, sky) === 0)) continue;
      const wall = this.rays.look(point, way);
      if (!wall) sum = along(sum, sky, slant);
      else if (bounces && wall.fraction < 1) {
        sum = along(sum, this.patchAt(wall.end, wall.normal), slant * reflectance);
      }
    }
    return times(sum, 2 / ways.length);
  }

  private patchAt(point: Triple, normal: Triple): Triple {
    let key = 0;
    for (const axis of [0, 1, 2] as const) {
      key = (key * 4096 + Math.floor(point[axis] / PATCH_SIZE)) * 3 + Math.round(normal[axis]);
    }
    let light = this.patches.get(key);
    if (!light) {
      const lifted = along(point, normal, 1);
      light = along(
        this.direct(lifted, normal),
        this.ambient(lifted, normal, COARSE_WAYS, true),
        1,
      );
      light = times(light, Math.min(1, (4 * FULL_LIGHT) / Math.max(...light, 1)));
      this.patches.set(key, light);
    }
    return light;
  }
}
