// Where a sound is, as a listener hears it.

import type { Place, Point, Size } from "../scene/format";
import type { Triple } from "../scene/spatial";

export interface Listener {
  position: Place;
  /** The direction of its right ear, of length 1. */
  right: Place;
  /** Nearer sounds are at full volume. Beyond, one that is twice as far is half as loud. */
  reach: number;
}

export interface Placement {
  /** From -1, only on the left, to 1. */
  pan: number;
  gain: number;
}

/** A sound in one ear alone is tiring. */
const WIDEST_PAN = 0.8;
/** In a 3D level's units, of which a player is 56 tall. */
const SPATIAL_REACH = 200;

/** Somebody who looks at this part of a flat scene. */
export function listenerOf([left, top]: Point, [width, height]: Size): Listener {
  const position: Place = [left + width / 2, top + height / 2];
  return { position, right: [1, 0], reach: Math.max(width, height) / 2 };
}

/** Somebody who looks into a 3D scene. */
export function listenerAt({ position, angles }: { position: Triple; angles: Triple }): Listener {
  const yaw = (angles[1] * Math.PI) / 180;
  return { position, right: [Math.sin(yaw), -Math.cos(yaw)], reach: SPATIAL_REACH };
}

/** Without a listener or a position, a sound is in the middle and at full volume. */
export function place(listener: Listener | null, position: Place | undefined): Placement {
  const unplaced = { pan: 0, gain: 1 };
  if (!listener || !position) return unplaced;
  const offset = [0, 1, 2].map((axis) => (position[axis] ?? 0) - (listener.position[axis] ?? 0));
  const rightward = offset.reduce((sum, part, axis) => sum + part * (listener.right[axis] ?? 0), 0);
  const distance = Math.max(Math.hypot(...offset), listener.reach);
  const placed = { pan: (WIDEST_PAN * rightward) / distance, gain: listener.reach / distance };
  return Number.isFinite(placed.pan + placed.gain) ? placed : unplaced;
}
