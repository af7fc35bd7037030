// A sprite in three dimensions: which way it faces, and which of its views shows.

import { Vector3 } from "three";
import type { Item } from "../../scene/format";
import { positionOf } from "../../scene/spatial";
import type { SpriteDescription } from "../../sprites/description";
import type { Sprite } from "../../sprites/sprite";
import { RADIANS_IN_A_DEGREE } from "../eye";
import type { Card } from "./cards";
import { type Moment, rgbaOf, timingOf, turnOf } from "./moment";

/** The picture's right and up. `way` leads from the eye to the sprite. */
type Orientation = (item: Item, way: Vector3, moment: Moment) => [right: Vector3, up: Vector3];

const UPRIGHT = new Vector3(0, 0, 1);

const ORIENTATIONS: Record<SpriteDescription["orientation"], Orientation> = {
  parallel: (_item, _way, { right, up }) => [right, up],
  parallelUpright: (_item, _way, moment) => upright(moment.up.clone().cross(moment.right), moment),
  facingUpright: (_item, way, moment) => upright(way, moment),
  oriented: (item) => {
    const turn = turnOf(item);
    return [new Vector3(0, -1, 0).applyQuaternion(turn), UPRIGHT.clone().applyQuaternion(turn)];
  },
  parallelOriented: ({ roll = 0 }, _way, { right, up }) => {
    const forward = up.clone().cross(right);
    const rolled = (axis: Vector3) =>
      axis.clone().applyAxisAngle(forward, roll * RADIANS_IN_A_DEGREE);
    return [rolled(right), rolled(up)];
  },
};

/** Seen from straight above, it has no side to turn to. */
function upright(forward: Vector3, { right }: Moment): [Vector3, Vector3] {
  const across = forward.clone().cross(UPRIGHT);
  return [across.lengthSq() > 1e-9 ? across.normalize() : right, UPRIGHT];
}

export function spriteCard(item: Item, sprite: Sprite, moment: Moment): Card {
  const { sequence, region, frame, rotation = 0 } = item;
  const { orientation, filter, blend } = sprite.description;
  const origin = new Vector3(...positionOf(item));
  const way = origin.clone().sub(moment.eye);
  const viewAngle = Math.atan2(-way.y, -way.x) / RADIANS_IN_A_DEGREE - rotation;
  const { image, offset, size } = sprite.cut({
    ...timingOf(item, moment),
    sequence,
    region,
    frame,
    viewAngle,
  });

  const [right, up] = ORIENTATIONS[orientation](item, way, moment);
  const pixelRight = right.clone().multiplyScalar(sprite.scale * item.size[0]);
  const pixelUp = up.clone().multiplyScalar(sprite.scale * item.size[1]);
  return {
    centre: origin
      .addScaledVector(pixelRight, offset[0] + size[0] / 2)
      .addScaledVector(pixelUp, -offset[1] - size[1] / 2),
    right: pixelRight.multiplyScalar(size[0] / 2),
    up: pixelUp.multiplyScalar(size[1] / 2),
    fill: filter,
    image,
    color: rgbaOf(item),
    blend,
  };
}
