// Circles as balls, lines as beams, and text as labels. Each faces the eye.

import { Vector3 } from "three";
import type { Item } from "../../scene/format";
import { positionOf, tripleOf } from "../../scene/spatial";
import type { Card } from "./cards";
import { type Moment, rgbaOf } from "./moment";

const USUAL_BEAM_WIDTH = 2;

export function ballCard(item: Item, moment: Moment): Card {
  const [width] = item.size;
  return { ...facing(item, width, width, moment), fill: "disc", blend: "alphaTest" };
}

/** As large as fits the item's width, and its depth or else its height. */
export function labelCard(item: Item, image: HTMLCanvasElement, moment: Moment): Card {
  const scale = Math.min(item.size[0] / image.width, (item.depth ?? item.size[1]) / image.height);
  const card = facing(item, image.width * scale, image.height * scale, moment);
  return { ...card, fill: "linear", image, blend: "alpha" };
}

export function beamCards(item: Item, { eye }: Moment): Card[] {
  const origin = new Vector3(...positionOf(item));
  const points = (item.points ?? []).map((point) => new Vector3(...tripleOf(point)).add(origin));
  return points.flatMap((end, index): Card[] => {
    const start = points[index - 1];
    if (!start) return [];
    const centre = start.clone().lerp(end, 0.5);
    const right = end.clone().sub(centre);
    const up = centre
      .clone()
      .sub(eye)
      .cross(right)
      .setLength((item.stroke ?? USUAL_BEAM_WIDTH) / 2);
    return [{ centre, right, up, fill: "beam", color: rgbaOf(item), blend: "additive" }];
  });
}

/** In the middle of the item's box. One without depth is no box, and is centred on its position. */
function facing(item: Item, width: number, height: number, { right, up }: Moment) {
  const box = item.depth ? new Vector3(...item.size, item.depth) : new Vector3();
  return {
    centre: new Vector3(...positionOf(item)).addScaledVector(box, 0.5),
    right: right.clone().multiplyScalar(width / 2),
    up: up.clone().multiplyScalar(height / 2),
    color: rgbaOf(item),
  };
}
