// An item's colour and opacity, in the form that PixiJS takes.

import type { Item } from "../scene/format";
import { clamp } from "./geometry";

export interface Paint {
  color: number;
  alpha: number;
}

export function paintOf({
  color = "#ffffff",
  opacity = 1,
}: Pick<Item, "color" | "opacity">): Paint {
  const alpha = Number.parseInt(color.slice(7, 9) || "ff", 16) / 255;
  return {
    color: Number.parseInt(color.slice(1, 7), 16),
    alpha: alpha * clamp(opacity, 0, 1),
  };
}

/** White for a dark colour, black for a light one. */
export function contrasting(color: number): number {
  const brightness = 0.3 * (color >> 16) + 0.59 * ((color >> 8) & 0xff) + 0.11 * (color & 0xff);
  return brightness < 128 ? 0xffffff : 0x000000;
}
