// The way from one scene to the next: where each item is at any moment between them.

import type { Item, Point, Size } from "../scene/format";
import type { Scene } from "../scene/scene";
import { cameraOf } from "./camera";
import { mix, mixDegrees, mixPoints, samePoint } from "./geometry";
import { lineMotion } from "./line-motion";

/** An item at one moment. One that is not moving has the same pose object at every moment. */
export interface Pose extends Item {
  /** While it grows or shrinks, its largest size: it is rasterised once, at that size. */
  fullSize?: Size;
}

export interface Motion {
  item: Item;
  poseAt(progress: number): Pose;
}

/** The part of a tick that a new item takes to appear. */
const FADE_IN = 0.35;

/** The last three show only in 3D. */
const UNSEEN = new Set<Item["type"]>(["area", "part", "model", "light"]);

export class Transition {
  /** From the bottom up. */
  private readonly motions: Motion[];
  private readonly camera: Motion | null;

  constructor(
    readonly from: Scene,
    readonly to: Scene,
  ) {
    const before = new Map(from.items.map((item) => [item.id, item]));
    const leaving = leavingItems(from, to);
    const leavingAfter = (id: string | null) => (leaving.get(id) ?? []).map(fadeOut);
    const motions = to.items.flatMap((item) => {
      const old = before.get(item.id);
      return [old ? move(old, item) : fadeIn(item), ...leavingAfter(item.id)];
    });
    this.motions = [...leavingAfter(null), ...motions]
      .filter(({ item }) => !UNSEEN.has(item.type))
      .sort((one, other) => one.item.layer - other.item.layer);
    const camera = cameraOf(to);
    this.camera = camera ? move(before.get(camera.id) ?? camera, camera) : null;
  }

  /** The top left of what is shown, if the scene has a camera. */
  cameraAt(progress: number): Point | undefined {
    return this.camera?.poseAt(progress).position;
  }

  posesAt(progress: number): Pose[] {
    return this.motions.map((motion) => motion.poseAt(progress));
  }
}

/** Removed items keep their place as they fade: each is listed under the survivor it followed. */
function leavingItems(from: Scene, to: Scene): Map<string | null, Item[]> {
  const survivors = new Set(to.items.map((item) => item.id));
  const leaving = new Map<string | null, Item[]>();
  let followers: Item[] = [];
  leaving.set(null, followers);
  for (const item of from.items) {
    if (survivors.has(item.id)) {
      followers = [];
      leaving.set(item.id, followers);
    } else {
      followers.push(item);
    }
  }
  return leaving;
}

function fadeIn(item: Item): Motion {
  return { item, poseAt: (progress) => faded(item, progress / FADE_IN) };
}

function fadeOut(item: Item): Motion {
  return { item, poseAt: (progress) => faded(item, 1 - progress) };
}

function faded(item: Item, share: number): Pose {
  return share >= 1 ? item : { ...item, opacity: (item.opacity ?? 1) * share };
}

/** What cannot be mixed, such as text or a picture, changes as the move begins. */
export function move(from: Item, to: Item): Motion {
  if (from.warps !== to.warps) return { item: to, poseAt: () => to };
  const pointsAt = from === to ? null : lineMotion(from, to);
  if (!pointsAt && samePlacement(from, to)) return { item: to, poseAt: () => to };

  const fullSize: Size = [Math.max(from.size[0], to.size[0]), Math.max(from.size[1], to.size[1])];
  // A sprite that is mirrored flips at once, and does not shrink through nothing.
  const facing = (axis: 0 | 1) => Math.abs(from.size[axis]) * (to.size[axis] < 0 ? -1 : 1);
  const fromSize: Size = [facing(0), facing(1)];
  const poseAt = (progress: number): Pose => ({
    ...to,
    position: mixPoints(from.position, to.position, progress),
    size: mixPoints(fromSize, to.size, progress),
    rotation: mixDegrees(from.rotation ?? 0, to.rotation ?? 0, progress),
    opacity: mix(from.opacity ?? 1, to.opacity ?? 1, progress),
    points: pointsAt?.(progress) ?? to.points,
    fullSize,
  });
  return { item: to, poseAt };
}

function samePlacement(one: Item, other: Item): boolean {
  return (
    samePoint(one.position, other.position) &&
    samePoint(one.size, other.size) &&
    one.rotation === other.rotation &&
    one.opacity === other.opacity
  );
}
