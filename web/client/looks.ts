// Between what a module says of a thing's look, and the stage's items.

import type { Item, Point } from "../scene/format";
import type { Entity, EntityStart, Figure, Look, SpritePose, Vector } from "./contract";
import type { Poses } from "./entities";

export const FLAT_POSES: Poses<Pick<Entity<unknown>, "position" | "rotation" | "look">> = {
  ofItem: (item, tickRate) => ({
    position: vectorOf(item.position),
    rotation: item.rotation ?? 0,
    look: lookOf(item, tickRate),
  }),
  copy: ({ position, rotation = 0, look }: EntityStart<unknown>) => ({
    position: { ...position },
    rotation,
    look: look ?? null,
  }),
  draw(id, { position, rotation, look }, tickRate, mirrored) {
    if (!look) return [];
    if (look.kind === "scene") {
      return mirrored ? [{ ...mirrored, position: pointOf(position), rotation }] : [];
    }
    const { hud, action, partial } = mirrored ?? {};
    return [{ ...itemOf(id, { ...look, position, rotation }, tickRate), hud, action, partial }];
  },
};

export function vectorOf([x, y]: Point): Vector {
  return { x, y };
}

export function pointOf({ x, y }: Vector): Point {
  return [x, y];
}

export function scaleOf({ scale = 1 }: SpritePose): Point {
  return typeof scale === "number" ? [scale, scale] : pointOf(scale);
}

function lookOf(item: Item, tickRate: number): Look | { kind: "scene" } | null {
  const { type, shape, layer, color, opacity, stroke } = item;
  const [paint, size] = [{ layer, color, opacity }, vectorOf(item.size)];
  if (type === "sprite") {
    const { asset = "", sequence, region, frame, since = 0 } = item;
    const pose = { scale: size, sequence, region, frame, since: since / tickRate };
    return { kind: "sprite", sprite: asset, ...pose, ...paint };
  }
  if (type === "text") {
    return { kind: "text", size, text: item.text ?? "", align: item.align, ...paint };
  }
  if (shape === "rect") return { kind: "rect", size, radius: item.radius, stroke, ...paint };
  if (shape === "circle") return { kind: "circle", size, stroke, ...paint };
  return type === "area" ? null : { kind: "scene" };
}

export function itemOf(id: string, figure: Figure, tickRate: number): Item {
  const { layer = 0, color, opacity, rotation } = figure;
  const common = { id, position: pointOf(figure.position), layer, color, opacity, rotation };
  if (figure.kind === "sprite") {
    const { sprite, sequence, region, frame, since = 0 } = figure;
    const pose = { size: scaleOf(figure), sequence, region, frame, since: since * tickRate };
    return { ...common, type: "sprite", asset: sprite, ...pose };
  }
  const size = pointOf(figure.size);
  if (figure.kind === "text") {
    const align = figure.align === "center" ? undefined : figure.align;
    return { ...common, type: "text", size, text: figure.text, align };
  }
  const radius = figure.kind === "rect" ? figure.radius : undefined;
  return { ...common, type: "shape", shape: figure.kind, size, radius, stroke: figure.stroke };
}
