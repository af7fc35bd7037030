// From light as mappers count it to the bytes of a lightmap, where 128 leaves a picture as it is.

import type { Triple } from "../level/baked";
import { FULL_LIGHT } from "./lamp";
import { dot } from "./vectors";

export const PLAIN_BYTE = 128;

/** Below 1 it lifts the shadows, as players of Quake do with their screens. */
const GAMMA = 0.6;
/** Nothing is quite black, and shapes can be made out in a shadow: what faces this way gets more. */
const GLIMMER = { light: 11, way: [1.5, 2.5, 4] as Triple };

/** What is too bright keeps its colour. */
export function expose(light: Triple, least: Triple, normal: Triple): Triple {
  const glimmer = GLIMMER.light + dot(normal, GLIMMER.way);
  const byte = (channel: 0 | 1 | 2) =>
    PLAIN_BYTE * ((Math.max(light[channel], least[channel], 0) + glimmer) / FULL_LIGHT) ** GAMMA;
  const [red, green, blue] = [byte(0), byte(1), byte(2)];
  const scale = Math.min(1, 255 / Math.max(red, green, blue));
  return [Math.round(red * scale), Math.round(green * scale), Math.round(blue * scale)];
}
