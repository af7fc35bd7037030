// The values of an entity's keys, as mappers write them.

import type { LevelObject, Triple } from "../level/baked";
import { times } from "./vectors";

export type Keys = LevelObject["keys"];

const WHITE: Triple = [1, 1, 1];

export function numberIn(text: string | undefined, fallback: number): number {
  const number = Number.parseFloat(text ?? "");
  return Number.isFinite(number) ? number : fallback;
}

export function tripleIn(text: string | undefined): Triple | null {
  const numbers = (text ?? "").trim().split(/\s+/).map(Number);
  const [x = 0, y = 0, z = 0] = numbers;
  return numbers.length >= 3 && numbers.every(Number.isFinite) ? [x, y, z] : null;
}

/** It may be written from 0 to 1, or from 0 to 255. */
export function colorIn(text: string | undefined): Triple {
  const color = tripleIn(text) ?? WHITE;
  return Math.max(...color) > 1 ? times(color, 1 / 255) : color;
}

/** A light's `mangle` is its yaw, and then its pitch, which is negative downward. */
export function directionIn(text: string | undefined): Triple | null {
  const angles = tripleIn(text);
  if (!angles) return null;
  const [yaw, pitch] = times(angles, Math.PI / 180);
  return [Math.cos(yaw) * Math.cos(pitch), Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch)];
}
