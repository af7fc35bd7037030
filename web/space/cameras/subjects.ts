// The players that a camera can follow, and the two ways of following one.

import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { axesOf } from "../eye";
import type { Triple } from "../level/baked";
import { along } from "./angles";

/** A place and a way of looking. */
export interface Gaze {
  position: Triple;
  angles: Triple;
}

/** Its position is its eye's. */
export interface Subject extends Gaze {
  id: string;
  seat: number;
}

/** The share of the way, from 0 to 1, that a box of this half size can go through the level. */
export type Sweep = (start: Triple, end: Triple, halfSize: number) => number;

const [CHASE_DISTANCE, CHASE_HEIGHT] = [112, 20];
/** Keeps the corners of the picture out of a wall. */
const CAMERA_HALF_SIZE = 6;
/** Nearer than this, the camera would be inside the player. */
const NEAREST_CHASE = 28;

/** In the order of their seats. */
export function subjectsOf({ items }: Scene): Subject[] {
  return items
    .filter(({ seat }) => seat)
    .map(subjectOf)
    .sort((one, other) => one.seat - other.seat);
}

export function subjectOf(item: Item): Subject {
  const { id, seat = 0, position, z = 0, eye = 0, pitch = 0, rotation = 0 } = item;
  return { id, seat, position: [...position, z + eye], angles: [pitch, rotation, 0] };
}

/** Through its eyes, so it is itself hidden. */
export function firstPerson({ id, position, angles }: Subject): Gaze & { hidden?: string } {
  return { position, angles, hidden: id };
}

/** From behind and a little above, as far back as the walls allow. */
export function chase(subject: Subject, sweep: Sweep): Gaze & { hidden?: string } {
  const { id, position, angles } = subject;
  const { forward, up } = axesOf(angles);
  const way = along(along([0, 0, 0], forward, -CHASE_DISTANCE), up, CHASE_HEIGHT);
  const share = sweep(position, along(position, way, 1), CAMERA_HALF_SIZE);
  const hidden = share * CHASE_DISTANCE < NEAREST_CHASE ? id : undefined;
  return { position: along(position, way, share), angles, hidden };
}
