// What every figure of one frame is drawn by.

import { Euler, type Frustum, Quaternion, type Vector3 } from "three";
import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { anglesOf, type Triple } from "../../scene/spatial";
import type { Timing } from "../../sprites/timeline";
import { paintOf } from "../../stage/paint";
import { RADIANS_IN_A_DEGREE } from "../eye";

export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

export interface Light {
  position: Triple;
  radius: number;
  color: Triple;
}

export interface Moment {
  assets: Scene["assets"];
  seconds: number;
  tickSeconds: number;
  eye: Vector3;
  /** The picture's own directions. */
  right: Vector3;
  up: Vector3;
  frustum: Frustum;
  /** The level's own light, where 1 leaves a colour as it is. */
  lightAt(point: Triple): Triple;
  lights: readonly Light[];
}

/** Each channel is from 0 to 1. */
export function rgbaOf(item: Pick<Item, "color" | "opacity">): Rgba {
  const { color, alpha } = paintOf(item);
  return [(color >> 16) / 255, ((color >> 8) & 0xff) / 255, (color & 0xff) / 255, alpha];
}

export function timingOf(
  { id, since = 0 }: Item,
  { seconds, tickSeconds }: Moment,
): Required<Timing> {
  return { id, seconds, since: since * tickSeconds };
}

/** A player looks up and down without leaning. */
export function turnOf(item: Item): Quaternion {
  const [pitch = 0, yaw, roll] = anglesOf(item).map((degrees) => degrees * RADIANS_IN_A_DEGREE);
  return new Quaternion().setFromEuler(new Euler(roll, item.seat ? 0 : pitch, yaw, "ZYX"));
}
