// The little arithmetic that cameras need.

import { clamp } from "../../stage/geometry";
import type { Triple } from "../level/baked";
import { MOST_PITCH } from "../physics/motion";

/** `start` plus so many times `step`. */
export function along(start: Triple, step: Triple, count: number): Triple {
  return [start[0] + step[0] * count, start[1] + step[1] * count, start[2] + step[2] * count];
}

/** The pitch stops short of straight up or down, and the yaw stays within ±180. */
export function turned([pitch, yaw]: Triple, down: number, left: number): Triple {
  const level = clamp(pitch + down, -MOST_PITCH, MOST_PITCH);
  return [level, yaw + left - 360 * Math.round((yaw + left) / 360), 0];
}

/** The angles that look along a direction. */
export function anglesOf([x, y, z]: Triple): Triple {
  const degrees = 180 / Math.PI;
  return [Math.atan2(-z, Math.hypot(x, y)) * degrees, Math.atan2(y, x) * degrees, 0];
}
