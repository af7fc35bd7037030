// What was on the screen when. Input that waited behind a slow drawing was aimed at an earlier one.

import type { Point, Size } from "../../scene/format";
import { EMPTY_SCENE, type Scene } from "../../scene/scene";
import type { View } from "../../stage/camera";

export interface Sight {
  tick: number;
  scene: Scene;
  view: View;
  /** Of the picture, without the HUD's strip. */
  extent: Size;
}

const NOTHING: Sight = {
  tick: 0,
  scene: EMPTY_SCENE,
  view: { position: [0, 0], zoom: 1 },
  extent: [1, 1],
};
const REMEMBERED = 16;

export class Sights {
  private readonly drawn: { at: number; sight: Sight }[] = [];

  get latest(): Sight {
    return this.drawn.at(-1)?.sight ?? NOTHING;
  }

  /** `at` is when its drawing was finished, by `performance.now`. */
  add(sight: Sight, at: number): void {
    if (this.drawn.push({ at, sight }) > REMEMBERED) this.drawn.shift();
  }

  /** For an event's `timeStamp`. */
  at(time: number): Sight {
    return (this.drawn.findLast(({ at }) => at <= time) ?? this.drawn[0])?.sight ?? NOTHING;
  }
}

export function toWorld([x, y]: Point, { position, zoom }: View): Point {
  return [position[0] + x / zoom, position[1] + y / zoom];
}

export function toScreen([x, y]: Point, { position, zoom }: View): Point {
  return [(x - position[0]) * zoom, (y - position[1]) * zoom];
}
