// A lamp: one `light` entity, and how much of its light arrives at a point if nothing is between.

import type { LevelObject, Triple } from "../level/baked";
import { colorIn, directionIn, type Keys, numberIn } from "./keys";
import { between, dot, lengthOf, unit } from "./vectors";

/** In the units of the key `light`: this much shows a picture as it is. */
export const FULL_LIGHT = 128;

const USUAL_POWER = 300;
const USUAL_CONE = 40;
/** At this distance, the inverse kinds of falloff give the lamp's own power. */
const UNIT_DISTANCE = 128;
const FAINTEST = 0.5;

interface Falloff {
  at(power: number, distance: number): number;
  /** Where it becomes too faint to count. */
  range(power: number): number;
}

const LINEAR: Falloff = {
  at: (power, distance) => Math.max(power - distance, 0),
  range: (power) => power,
};
const NONE: Falloff = { at: (power) => power, range: () => Infinity };
const squareRange = (power: number) => UNIT_DISTANCE * Math.sqrt(power / FAINTEST);

/** By the key `delay`. */
const FALLOFFS: Falloff[] = [
  LINEAR,
  {
    at: (power, distance) => (power * UNIT_DISTANCE) / (distance + 1),
    range: (power) => (power * UNIT_DISTANCE) / FAINTEST,
  },
  { at: (power, distance) => power * (UNIT_DISTANCE / (distance + 1)) ** 2, range: squareRange },
  NONE,
  NONE,
  { at: (power, distance) => power / (distance / UNIT_DISTANCE + 1) ** 2, range: squareRange },
];

/** The cosines at which a spotlight starts to fade, and has ended. */
interface Cone {
  way: Triple;
  inner: number;
  outer: number;
}

export interface Lamp {
  origin: Triple;
  color: Triple;
  /** A negative one darkens. */
  power: number;
  falloff: Falloff;
  /** Distances count so many times. */
  haste: number;
  range: number;
  /** How much it matters that a surface faces it, from 0 to 1. */
  slantShare: number;
  cone: Cone | null;
}

/** With an `aim`, it is a spotlight. */
export function lampOf(origin: Triple, keys: Keys, aim: Triple | null): Lamp {
  const power = numberIn(keys.light ?? keys._light, 0) || USUAL_POWER;
  const falloff = FALLOFFS[numberIn(keys.delay, 0)] ?? LINEAR;
  const haste = Math.max(numberIn(keys.wait, 0), 0) || 1;
  return {
    origin,
    color: colorIn(keys._color ?? keys.color),
    power,
    falloff,
    haste,
    range: falloff.range(Math.abs(power)) / haste,
    slantShare: numberIn(keys._anglescale ?? keys._anglesense, 0.5),
    cone: aim && coneOf(aim, keys),
  };
}

function coneOf(way: Triple, keys: Keys): Cone {
  const cosine = (degrees: number) => Math.cos((degrees * Math.PI) / 360);
  const whole = Math.max(numberIn(keys.angle, 0), 0) || USUAL_CONE;
  const bright = Math.min(numberIn(keys._softangle, 0) || whole * 0.8, whole * 0.99);
  return { way, inner: cosine(bright), outer: cosine(whole) };
}

export function aimOf(
  { origin, keys }: LevelObject,
  others: readonly LevelObject[],
): Triple | null {
  const target = keys.target && others.find((other) => other.keys.targetname === keys.target);
  return target ? unit(between(origin, target.origin)) : directionIn(keys.mangle);
}

/** Without a normal, it is for a model, which faces every way. */
export function slantOf(way: Triple, normal: Triple | null, share: number): number {
  const cosine = normal ? dot(way, normal) : 0.5;
  return cosine > 0 ? 1 - share + share * cosine : 0;
}

export function strengthAt(lamp: Lamp, point: Triple, normal: Triple | null): number {
  const gap = between(point, lamp.origin);
  const distance = lengthOf(gap);
  if (distance >= lamp.range) return 0;
  const way = unit(gap);
  const strength =
    Math.sign(lamp.power) * lamp.falloff.at(Math.abs(lamp.power), distance * lamp.haste);
  return strength * slantOf(way, normal, lamp.slantShare) * shareOfCone(lamp.cone, way);
}

function shareOfCone(cone: Cone | null, way: Triple): number {
  if (!cone) return 1;
  const share = (-dot(way, cone.way) - cone.outer) / (cone.inner - cone.outer);
  return share > 0 ? Math.min(share, 1) : 0;
}
