// Where a 3D picture is seen from. It needs neither a page nor three.js.

import type { Triple } from "./level/baked";

export interface Eye {
  position: Triple;
  /** In degrees: pitch (positive looks down), yaw (to the left) and roll. */
  angles: Triple;
  /** In degrees, across a picture of 4 by 3. A wider one shows more. */
  fieldOfView: number;
  /** The id of an item that is not drawn: whoever's eye this is. */
  hidden?: string | undefined;
}

export interface Axes {
  forward: Triple;
  right: Triple;
  up: Triple;
}

export const RADIANS_IN_A_DEGREE = Math.PI / 180;

export function axesOf([pitch, yaw, roll]: Triple): Axes {
  const [sinPitch, cosPitch] = sineAndCosine(pitch);
  const [sinYaw, cosYaw] = sineAndCosine(yaw);
  const [sinRoll, cosRoll] = sineAndCosine(roll);
  const rolled = (rightward: number, upward: number): Triple => [
    rightward * sinYaw + upward * sinPitch * cosYaw,
    -rightward * cosYaw + upward * sinPitch * sinYaw,
    upward * cosPitch,
  ];
  return {
    forward: [cosPitch * cosYaw, cosPitch * sinYaw, -sinPitch],
    right: rolled(cosRoll, -sinRoll),
    up: rolled(sinRoll, cosRoll),
  };
}

function sineAndCosine(degrees: number): [number, number] {
  return [Math.sin(degrees * RADIANS_IN_A_DEGREE), Math.cos(degrees * RADIANS_IN_A_DEGREE)];
}
