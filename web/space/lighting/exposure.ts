// From light as mappers count it to the bytes of a lightmap, where 128 leaves a picture as it is.

import type { Triple } from "../level/baked";
import { FULL_LIGHT } from "./lamp";

export const PLAIN_BYTE = 128;

/** Below 1 it lifts the shadows, as players of Quake do with their screens. */
const GAMMA = 0.6;
/** Nothing is quite black. */
const DARKEST = 14;

/** What is too bright keeps its colour. */
export function expose(light: Triple, least: Triple): Triple {
  const byte = (channel: 0 | 1 | 2) =>
    PLAIN_BYTE * (Math.max(light[channel], least[channel], DARKEST) / FULL_LIGHT) ** GAMMA;
  const [red, green, blue] = [byte(0), byte(1), byte(2)];
  const scale = Math.min(1, 255 / Math.max(red, green, blue));
  return [Math.round(red * scale), Math.round(green * scale), Math.round(blue * scale)];
}
