// Between what a module says of a thing in 3D, and the stage's items.

import type { Item, Place, Point } from "../../scene/format";
import { anglesOf, positionOf, type Triple, tripleOf } from "../../scene/spatial";
import { along } from "../../space/cameras/angles";
import type {
  Angles,
  SpaceEntity,
  SpaceEntityStart,
  SpaceFigure,
  SpaceLook,
  Vector3,
} from "../contract";
import type { Poses } from "../entities";
import { itemOf as flatItemOf } from "../looks";

const UNTURNED: Angles = { pitch: 0, yaw: 0, roll: 0 };

export const toVector = ([x, y, z]: Triple): Vector3 => ({ x, y, z });
export const fromVector = ({ x, y, z }: Vector3): Triple => [x, y, z];
export const toAngles = ([pitch, yaw, roll]: Triple): Angles => ({ pitch, yaw, roll });
export const fromAngles = ({ pitch, yaw, roll } = UNTURNED): Triple => [pitch, yaw, roll];

type Pose = Pick<SpaceEntity<unknown>, "position" | "angles" | "look" | "seat" | "eye">;
type Start = SpaceEntityStart<unknown> & Partial<Pose>;

export const SPACE_POSES: Poses<Pose> = {
  ofItem: (item, tickRate) => ({
    position: toVector(positionOf(item)),
    angles: toAngles(anglesOf(item)),
    look: lookOf(item, tickRate),
    seat: item.seat ?? 0,
    eye: item.eye ?? 0,
  }),
  copy: ({ position, angles = UNTURNED, look, seat = 0, eye = 0 }: Start) => ({
    position: { ...position },
    angles: { ...angles },
    look: look ?? null,
    seat,
    eye,
  }),
  draw(id, { position, angles, look }, tickRate, mirrored) {
    if (!look) return [];
    if (look.kind === "scene")
      return mirrored ? [{ ...mirrored, ...placeOf(position, angles) }] : [];
    const { seat, eye, warps } = mirrored ?? {};
    return [{ ...itemOf(id, { ...look, position, angles }, tickRate), seat, eye, warps }];
  },
};

export function itemOf(id: string, figure: SpaceFigure, tickRate: number): Item {
  const { position, angles, color, opacity } = figure;
  const common = {
    id,
    layer: 0,
    size: [1, 1] as const,
    color,
    opacity,
    ...placeOf(position, angles),
  };
  switch (figure.kind) {
    case "sprite":
      return {
        ...flatItemOf(id, figure, tickRate),
        ...placeOf(position, angles),
        light: figure.light,
      };
    case "model": {
      const { model: asset, scale = 1, sequence, frame, since = 0, skin, light } = figure;
      const size = sizeOf(typeof scale === "number" ? toVector([scale, scale, scale]) : scale);
      const pose = { sequence, frame, since: since * tickRate, skin, light };
      return { ...common, type: "model", asset, ...size, ...pose };
    }
    case "light":
      return { ...common, type: "light", radius: figure.radius };
    case "beam": {
      const way = along(fromVector(figure.end), fromVector(position), -1);
      const line = { points: [[0, 0, 0], way] as Place[] as Point[], stroke: figure.width };
      return { ...common, ...placeOf(position), type: "shape", shape: "line", ...line };
    }
    case "box":
      return { ...common, type: "shape", shape: "rect", ...sizeOf(figure.size) };
    default:
      throw new Error(`there is no look of the kind "${(figure as SpaceFigure).kind}" in 3D`);
  }
}

function placeOf({ x, y, z }: Vector3, { pitch, yaw, roll } = UNTURNED) {
  return { position: [x, y] as const, z, pitch, rotation: yaw, roll };
}

function sizeOf({ x, y, z }: Vector3) {
  return { size: [x, y] as const, depth: z };
}

function lookOf(item: Item, tickRate: number): SpaceLook | { kind: "scene" } | null {
  const { type, shape, color, opacity, asset = "", sequence, frame, light, points } = item;
  const [x, y] = item.size;
  const paint = { color, opacity };
  const pose = { sequence, frame, since: (item.since ?? 0) / tickRate, light, ...paint };
  if (type === "area") return null;
  if (item.hud) return { kind: "scene" };
  if (type === "model") {
    const scale = { x, y, z: item.depth || x };
    return { kind: "model", model: asset, scale, skin: item.skin, ...pose };
  }
  if (type === "sprite") {
    return { kind: "sprite", sprite: asset, scale: { x, y }, region: item.region, ...pose };
  }
  if (type === "light") return { kind: "light", radius: item.radius ?? 0, ...paint };
  if (shape === "rect") return { kind: "box", size: { x, y, z: item.depth ?? 0 }, ...paint };
  const [first, last] = points?.length === 2 ? points.map(tripleOf) : [];
  if (!last || first?.some(Boolean)) return { kind: "scene" };
  const end = toVector(along(positionOf(item), last, 1));
  return { kind: "beam", end, width: item.stroke ?? 1, ...paint };
}
