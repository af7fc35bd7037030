// Where a sprite lies in a scene, which its description tells before its pixels have come.

import type { Item } from "../scene/format";
import type { Scene } from "../scene/scene";
import { descriptionOf, regionOf } from "./description";
import { UNKNOWN_SPRITE } from "./placeholder";

/** Gives a sprite a top left corner and a size, as other items have: it turns about their centre. */
export function boxed(item: Item, assets: Scene["assets"]): Item {
  if (item.type !== "sprite") return item;
  const description = descriptionOf(assets.get(item.asset ?? "")) ?? UNKNOWN_SPRITE;
  const { box, origin } = regionOf(description, item.region);
  const [across, down] = [item.size[0] * description.scale, item.size[1] * description.scale];
  const [width, height] = [Math.abs(box[2] * across), Math.abs(box[3] * down)];
  const [x, y] = [(box[2] / 2 - origin[0]) * across, (box[3] / 2 - origin[1]) * down];
  const angle = ((item.rotation ?? 0) * Math.PI) / 180;
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const left = item.position[0] + x * cosine - y * sine - width / 2;
  const top = item.position[1] + x * sine + y * cosine - height / 2;
  return { ...item, position: [left, top], size: [width, height] };
}
