// The solid things near a player, and how those that move take it along.

import type { Triple } from "../../scene/spatial";
import { along } from "../cameras/angles";
import { RADIANS_IN_A_DEGREE } from "../eye";
import type { Obstacle } from "../physics/physics";

export interface Pose {
  origin: Triple;
  angles: Triple;
}

/** Only a pusher moves. One that has a goal stops there. */
interface Course {
  velocity: Triple;
  spin: Triple;
  goal?: Triple;
  goalAngles?: Triple;
}

/** `item` is the id of what shows a part. */
export type Solid = Obstacle & Pose & Course & { item?: string };

export function isMoving({ velocity, spin }: Solid): boolean {
  return [...velocity, ...spin].some((axis) => axis !== 0);
}

function toward(start: Triple, rate: Triple, seconds: number, goal?: Triple): Triple {
  const arrives = goal && Math.hypot(...along(goal, start, -1)) <= Math.hypot(...rate) * seconds;
  return arrives ? goal : along(start, rate, seconds);
}

export function movedOn(solid: Solid, seconds: number): Solid {
  const { origin, velocity, goal, angles, spin, goalAngles } = solid;
  return {
    ...solid,
    origin: toward(origin, velocity, seconds, goal),
    angles: toward(angles, spin, seconds, goalAngles),
  };
}

/** Where a point goes that is fixed to something. Of its angles, only the yaw counts. */
export function carried(point: Triple, from: Pose, to: Pose): Triple {
  const [x, y, z] = along(point, from.origin, -1);
  const turn = (to.angles[1] - from.angles[1]) * RADIANS_IN_A_DEGREE;
  const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
  return along(to.origin, [x * cosine - y * sine, x * sine + y * cosine, z], 1);
}
