// The scene at any moment between two others.

import { mix, mixDegrees } from "../stage/geometry";
import { move, type Pose } from "../stage/transition";
import type { Item, Place } from "./format";
import type { Scene } from "./scene";

type Glide = (progress: number) => Pose;

const SPATIAL_LENGTHS = ["z", "depth", "eye", "light"] as const;
const SPATIAL_ANGLES = ["pitch", "roll"] as const;

/** For each item of a scene, its way to the scene that last followed it. */
const ways = new WeakMap<Scene, { to: Scene; glides: Glide[] }>();

/** Items glide. All else, such as their coming and going, waits until `to` is shown. */
export function sceneBetween(from: Scene, to: Scene, progress: number): Scene {
  let way = ways.get(from);
  if (way?.to !== to) {
    const goals = new Map(to.items.map((item) => [item.id, item]));
    way = { to, glides: from.items.map((item) => glideOf(item, goals.get(item.id))) };
    ways.set(from, way);
  }
  return { ...from, items: way.glides.map((glide) => glide(progress)) };
}

function glideOf(item: Item, goal: Item | undefined): Glide {
  if (!goal || goal === item || goal.type !== item.type || goal.warps !== item.warps) {
    return () => item;
  }
  const motion = move(item, goal);
  const flat: Glide = (progress) => {
    const pose = motion.poseAt(progress);
    if (pose === goal) return item;
    const { position, size, rotation, opacity, points, fullSize } = pose;
    return { ...item, position, size, rotation, opacity, points, fullSize };
  };
  return withDepth(flat, item, goal);
}

/** Adds what only a 3D scene has. */
function withDepth(flat: Glide, item: Item, goal: Item): Glide {
  const differs = (name: keyof Item) => item[name] !== goal[name];
  const lengths: ((typeof SPATIAL_LENGTHS)[number] | "radius")[] = SPATIAL_LENGTHS.filter(differs);
  if (item.type === "light" && differs("radius")) lengths.push("radius");
  const angles = SPATIAL_ANGLES.filter(differs);
  const isBeam = [item, goal].some(({ points }) => points?.some((point) => point.length > 2));
  if (lengths.length + angles.length === 0 && !isBeam) return flat;

  return (progress) => {
    const pose = { ...flat(progress) };
    for (const name of lengths) pose[name] = mix(item[name] ?? 0, goal[name] ?? 0, progress);
    for (const name of angles) pose[name] = mixDegrees(item[name] ?? 0, goal[name] ?? 0, progress);
    if (isBeam) pose.points = mixPaths(item.points ?? [], goal.points ?? [], progress);
    return pose;
  };
}

function mixPaths(from: readonly Place[], to: readonly Place[], progress: number): Item["points"] {
  return from.map((point, index) => {
    const goal = (from.length === to.length && to[index]) || point;
    const along = (axis: 0 | 1 | 2) => mix(point[axis] ?? 0, goal[axis] ?? 0, progress);
    return Object.assign([along(0), along(1)] as const, { 2: along(2) });
  });
}
