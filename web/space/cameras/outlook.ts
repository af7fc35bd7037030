// Where a camera starts when there is nobody to follow.

import type { BakedLevel, LevelObject, Triple } from "../level/baked";
import { along, anglesOf, turned } from "./angles";
import type { Gaze } from "./subjects";

/** The best first: the mapper's own view of the level, and then wherever players appear. */
const PLACES: [className: RegExp, eyeHeight: number][] = [
  [/^info_(player_)?intermission$/i, 0],
  [/^info_player_deathmatch$/i, 22],
  [/^info_player_/i, 22],
];

export function outlookOf({ objects, mins, maxs }: BakedLevel): Gaze {
  for (const [className, eyeHeight] of PLACES) {
    const place = objects.find(({ keys }) => className.test(keys.classname ?? ""));
    if (!place) continue;
    const position = along(place.origin, [0, 0, 1], eyeHeight);
    return { position, angles: turned(facingOf(place, objects), 0, 0) };
  }
  return { position: along(mins, along(maxs, mins, -1), 0.5), angles: [0, 0, 0] };
}

function facingOf({ origin, keys }: LevelObject, objects: readonly LevelObject[]): Triple {
  const target = keys.target && objects.find((other) => other.keys.targetname === keys.target);
  if (target) return anglesOf(along(target.origin, origin, -1));
  const written = keys.mangle ?? keys.angles ?? `0 ${keys.angle}`;
  const [pitch, yaw] = written.trim().split(/\s+/).map(Number);
  return [pitch || 0, yaw || 0, 0];
}
