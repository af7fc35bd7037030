// Sums on points, directions and colours. The Worker does without three.js.

import type { Triple } from "../level/baked";

export { along } from "../cameras/angles";

export const NOTHING: Triple = [0, 0, 0];
export const UP: Triple = [0, 0, 1];

export function dot(first: Triple, second: Triple): number {
  return first[0] * second[0] + first[1] * second[1] + first[2] * second[2];
}

export function cross([a, b, c]: Triple, [x, y, z]: Triple): Triple {
  return [b * z - c * y, c * x - a * z, a * y - b * x];
}

export function times(vector: Triple, factor: number): Triple {
  return [vector[0] * factor, vector[1] * factor, vector[2] * factor];
}

export function between(from: Triple, to: Triple): Triple {
  return [to[0] - from[0], to[1] - from[1], to[2] - from[2]];
}

export function lengthOf(vector: Triple): number {
  return Math.sqrt(dot(vector, vector));
}

export function unit(vector: Triple): Triple {
  return times(vector, 1 / (lengthOf(vector) || 1));
}

/** So many directions, spread evenly over the sphere. */
export function spreadDirections(count: number): Triple[] {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return Array.from({ length: count }, (_, index) => {
    const z = 1 - (2 * index + 1) / count;
    const radius = Math.sqrt(1 - z * z);
    return [radius * Math.cos(index * goldenAngle), radius * Math.sin(index * goldenAngle), z];
  });
}
