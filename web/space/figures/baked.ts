// A model as the server has baked it. docs/formats.md has the layout.

import type { Triple } from "../../scene/spatial";
import type { SpriteDescription } from "../../sprites/description";

/** One picture of a skin, which lasts so many milliseconds. Each name is one of the media. */
export interface Coat {
  skin: number;
  picture: string | null;
  /** Added to the lit picture. */
  glow: string | null;
  ms: number;
}

/** The next so many of the indices. */
export interface Surface {
  indexCount: number;
  blended: boolean;
  coats: readonly Coat[];
}

export interface ModelDescription
  extends Pick<SpriteDescription, "filter" | "phase" | "frames" | "whole" | "sequences"> {
  /** The medium that holds its arrays. */
  baked: string;
  vertexCount: number;
  /** Around all of its frames. */
  mins: Triple;
  maxs: Triple;
  surfaces: readonly Surface[];
}

/** Two floats for its place in a picture; its colour and opacity; its glow, and its tinting. */
export const VERTEX_BYTES = 16;
/** Its place between `mins` and `maxs`, and its normal on an unfolded octahedron. */
export const POSE_WORDS = 4;

export interface BakedModel {
  vertices: Uint8Array<ArrayBuffer>;
  /** Each vertex in the first frame, then in the second, and so on. */
  poses: Uint16Array;
  indices: Uint32Array;
}

const MAGIC = 0x444d5246;
const VERSION = 1;
const HEADER_BYTES = 8;

export function readBakedModel(file: ArrayBuffer, description: ModelDescription): BakedModel {
  const { vertexCount, frames, surfaces } = description;
  const view = new DataView(file);
  if (file.byteLength < HEADER_BYTES || view.getUint32(0, true) !== MAGIC) {
    throw new Error("it is no model");
  }
  if (view.getUint32(4, true) !== VERSION) throw new Error("a later version of Fray baked it");
  const posesAt = HEADER_BYTES + vertexCount * VERTEX_BYTES;
  const poseWords = vertexCount * frames.length * POSE_WORDS;
  const indicesAt = posesAt + poseWords * 2;
  const indexCount = surfaces.reduce((sum, surface) => sum + surface.indexCount, 0);
  if (file.byteLength !== indicesAt + indexCount * 4)
    throw new Error("its file has the wrong size");
  return {
    vertices: new Uint8Array(file.slice(HEADER_BYTES, posesAt)),
    poses: new Uint16Array(file, posesAt, poseWords),
    indices: new Uint32Array(file, indicesAt, indexCount),
  };
}
