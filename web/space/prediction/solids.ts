// The solid things near a player, and how those that move take it along.

import type { Triple } from "../../scene/spatial";
import type { Obstacle } from "../physics/physics";

export interface Pose {
  origin: Triple;
  angles: Triple;
}

/** Only a pusher has a velocity or a spin. `item` is the id of what shows a part. */
export type Solid = Obstacle & Pose & { velocity: Triple; spin: Triple; item?: string };

/** `start` plus so many times `step`. */
export function along([x, y, z]: Triple, step: Triple, count: number): Triple {
  return [x + step[0] * count, y + step[1] * count, z + step[2] * count];
}

export function isMoving({ velocity, spin }: Solid): boolean {
  return [...velocity, ...spin].some((axis) => axis !== 0);
}

export function movedOn(solid: Solid, seconds: number): Solid {
  const { origin, velocity, angles, spin } = solid;
  return {
    ...solid,
    origin: along(origin, velocity, seconds),
    angles: along(angles, spin, seconds),
  };
}

/** Where a point goes that is fixed to something. Of its angles, only the yaw counts. */
export function carried(point: Triple, from: Pose, to: Pose): Triple {
  const [x, y, z] = along(point, from.origin, -1);
  const turn = ((to.angles[1] - from.angles[1]) * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
  return along(to.origin, [x * cosine - y * sine, x * sine + y * cosine, z], 1);
}
