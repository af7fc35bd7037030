// Vectors, easing and chance.

import type { Angles, Vector3 } from "fray-client";

export const ZERO: Vector3 = { x: 0, y: 0, z: 0 };
export const UP: Vector3 = { x: 0, y: 0, z: 1 };
export const RADIANS = Math.PI / 180;

/** `start` plus so many times `step`. */
export function along(start: Vector3, step: Vector3, count = 1): Vector3 {
  return { x: start.x + step.x * count, y: start.y + step.y * count, z: start.z + step.z * count };
}

export const between = (start: Vector3, end: Vector3) => along(end, start, -1);
export const times = (vector: Vector3, factor: number) => along(ZERO, vector, factor);
export const dot = (one: Vector3, other: Vector3) =>
  one.x * other.x + one.y * other.y + one.z * other.z;
export const lengthOf = ({ x, y, z }: Vector3) => Math.hypot(x, y, z);
export const distance = (start: Vector3, end: Vector3) => lengthOf(between(start, end));
export const unit = (vector: Vector3) => times(vector, 1 / (lengthOf(vector) || 1));

export interface Axes {
  forward: Vector3;
  right: Vector3;
  up: Vector3;
}

/** `offset` is forward, left and up. */
export function placeFrom(origin: Vector3, axes: Axes, { x, y, z }: Vector3): Vector3 {
  return along(along(along(origin, axes.forward, x), axes.right, -y), axes.up, z);
}

export function anglesToward({ x, y, z }: Vector3): Angles {
  const pitch = -Math.atan2(z, Math.hypot(x, y)) / RADIANS;
  return { pitch, yaw: Math.atan2(y, x) / RADIANS, roll: 0 };
}

/** The shorter way round, from -180 to 180. */
export const turnBetween = (from: number, to: number) =>
  to - from - 360 * Math.round((to - from) / 360);

export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

/** Most of the way to `goal` in 1 / `rate` seconds, at any frame rate. */
export const approach = (value: number, goal: number, rate: number, seconds: number) =>
  goal + (value - goal) * Math.exp(-rate * seconds);

/** 1 at an age of 0, and 0 from the end of its life on. */
export const waning = (age: number, life: number) => clamp(1 - age / life, 0, 1);

export const jitter = (most: number) => most * (2 * Math.random() - 1);
export const shaken = ({ x, y, z }: Vector3, most: number): Vector3 => ({
  x: x + jitter(most),
  y: y + jitter(most),
  z: z + jitter(most),
});
