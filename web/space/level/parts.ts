// Where a level's moving parts are, as a texture that the shaders read. So all the parts that look
// alike are one draw call, and a part that several items show is drawn as several instances.

import { Color, DataTexture, FloatType, RGBAFormat } from "three";
import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { anglesOf, positionOf, spatialLevelOf } from "../../scene/spatial";
import { axesOf } from "../eye";

/** A pose is its forward, left and up axes, its origin, and its colour with its opacity. */
export const POSE_TEXELS = 5;
export const POSES_IN_A_ROW = 128;
const MOST_COPIES = 64;

export class Parts {
  readonly poses = { value: textureFor(1) };
  /** The most items that show any one part. */
  copies = 0;

  constructor(readonly count: number) {}

  /** A part that no item shows has a pose of zeros, which leaves nothing of it. */
  arrange(scene: Scene, hidden: string | undefined): void {
    const level = spatialLevelOf(scene);
    const shown = new Map<number, number>();
    const placed: [slot: number, item: Item][] = [];
    for (const item of scene.items) {
      const { type, asset, id, frame: part = 0 } = item;
      const copy = shown.get(part) ?? 0;
      if (type !== "part" || asset !== level || id === hidden) continue;
      if (part === 0 || part >= this.count || copy === MOST_COPIES) continue;
      shown.set(part, copy + 1);
      placed.push([copy * this.count + part, item]);
    }
    this.copies = Math.max(0, ...shown.values());
    if (this.copies === 0) return;
    const floats = this.reserve(this.copies * this.count).fill(0);
    for (const [slot, item] of placed) floats.set(poseOf(item), slot * POSE_TEXELS * 4);
    this.poses.value.needsUpdate = true;
  }

  destroy(): void {
    this.poses.value.dispose();
  }

  private reserve(slots: number): Float32Array {
    const rows = Math.ceil(slots / POSES_IN_A_ROW);
    if (rows > this.poses.value.image.height) {
      this.poses.value.dispose();
      this.poses.value = textureFor(rows);
    }
    return this.poses.value.image.data as Float32Array;
  }
}

function textureFor(rows: number): DataTexture {
  const width = POSES_IN_A_ROW * POSE_TEXELS;
  return new DataTexture(new Float32Array(width * rows * 4), width, rows, RGBAFormat, FloatType);
}

function poseOf(item: Item): number[] {
  const { forward, right, up } = axesOf(anglesOf(item));
  const left = right.map((length) => -length);
  const { color = "#ffffff", opacity = 1, light } = item;
  // The colour of a part that shines is its light's.
  const tint = new Color(light ? "#ffffff" : color.slice(0, 7));
  const alpha = Number.parseInt(color.slice(7) || "ff", 16) / 255;
  return [...forward, 0, ...left, 0, ...up, 0, ...positionOf(item), 0, ...tint, opacity * alpha];
}
