// The models that need no file: a box, and what stands for a model that is missing.

import { BoxGeometry } from "three";
import { contextOf } from "../../sprites/pixels";
import { placeholder, UNKNOWN_SPRITE } from "../../sprites/placeholder";
import { type BakedModel, type ModelDescription, VERTEX_BYTES } from "./baked";
import { Model } from "./model";

/** The same as `fray_model` gives a game for a model that is missing. */
const PLACEHOLDER_SIDE = 32;
const CHECKS = "checks";

/** White, and one unit wide about its origin. */
export function unitBox(): Model {
  return new Model("box", describe(1, null), bakeCube(), new Map());
}

export function placeholderModel(): Model {
  const { image } = placeholder(CHECKS).cut();
  const checks = contextOf(image).getImageData(0, 0, image.width, image.height);
  return new Model("", describe(PLACEHOLDER_SIDE, CHECKS), bakeCube(), new Map([[CHECKS, checks]]));
}

function describe(side: number, picture: string | null): ModelDescription {
  const half = side / 2;
  const coats = [{ skin: 0, picture, glow: null, ms: 0 }];
  return {
    ...UNKNOWN_SPRITE,
    baked: "",
    vertexCount: 24,
    mins: [-half, -half, -half],
    maxs: [half, half, half],
    surfaces: [{ indexCount: 36, blended: false, coats }],
  };
}

function bakeCube(): BakedModel {
  const box = new BoxGeometry();
  const [position, normal] = [box.getAttribute("position"), box.getAttribute("normal")];
  const places = box.getAttribute("uv");
  const vertices = new Uint8Array(position.count * VERTEX_BYTES);
  const poses: number[] = [];
  for (let vertex = 0; vertex < position.count; vertex++) {
    const start = vertex * VERTEX_BYTES;
    new Float32Array(vertices.buffer, start).set([places.getX(vertex), places.getY(vertex)]);
    vertices.set([255, 255, 255, 255, 0, 0, 0, 255], start + 8);
    const share = (axis: number) => (position.getComponent(vertex, axis) + 0.5) * 0xffff;
    const folded = (axis: number) =>
      normal.getZ(vertex) < 0 ? 255 : Math.round((normal.getComponent(vertex, axis) + 1) * 127.5);
    poses.push(share(0), share(1), share(2), folded(0) | (folded(1) << 8));
  }
  return {
    vertices,
    poses: Uint16Array.from(poses),
    indices: Uint32Array.from(box.index?.array ?? []),
  };
}
