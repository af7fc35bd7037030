// A 3D level as the server has baked it. docs/formats.md has the layout.

import type { Triple } from "../../scene/spatial";

export type { Triple };

/** A layer of a sky, laid over its box and the layers before it. */
export interface Cloud {
  /** Without one, it is white. */
  picture: string | null;
  kind: "solid" | "blended" | "added" | "multiplied";
  scale: readonly [number, number];
  scroll: readonly [number, number];
  tint: Triple;
}

export interface Material {
  name: string;
  kind: "solid" | "cutout" | "blended" | "added" | "multiplied" | "brightened" | "sky";
  /** Each picture is one of the level's media. With none, a grid is shown. */
  frames: readonly string[];
  frameRate: number;
  /** Added to the lit picture. */
  glow: string | null;
  /** Empty, or toward +x, -x, +y, -y, +z and -z. */
  skyBox: readonly string[];
  clouds: readonly Cloud[];
  /** In pictures a second. */
  scroll: readonly [number, number];
  opacity: number;
  twoSided: boolean;
  unlit: boolean;
  liquid: boolean;
}

/** A light, an `info_` entity, a `target_position`, or the owner of a part. */
export interface LevelObject {
  origin: Triple;
  part: number;
  keys: Readonly<Record<string, string>>;
}

interface Heading {
  mins: Triple;
  maxs: Triple;
  /** Whether places in pictures are in pixels, rather than in whole pictures. */
  inPixels: boolean;
  gridOrigin: Triple;
  gridStep: Triple;
  gridCounts: Triple;
  world: Readonly<Record<string, string>>;
  objects: readonly LevelObject[];
  materials: readonly Material[];
}

/** Triangles, counter-clockwise from the front. Its indices count from its first vertex. */
export interface Surface {
  part: number;
  material: number;
  /** One of the level's, or one of the two below. */
  lightmap: number;
  firstVertex: number;
  vertexCount: number;
  firstIndex: number;
  indexCount: number;
}

export const LIGHTMAP_VERTICES = -1;
export const LIGHTMAP_COMPUTED = -2;
export const LIGHTMAP_SIDE = 128;
export const LIGHTMAP_BYTES = LIGHTMAP_SIDE * LIGHTMAP_SIDE * 3;

/** Where each part of a vertex lies, in floats. The colour is four bytes. */
export const VERTEX = { position: 0, normal: 3, picture: 6, lightmap: 8, color: 10, size: 11 };

/** What the physics module takes, as it is. */
export interface Clip {
  parts: Uint8Array;
  nodes: Uint8Array;
  planes: Uint8Array;
}

export interface BakedLevel extends Heading {
  clip: Clip;
  surfaces: readonly Surface[];
  vertices: Float32Array;
  indices: Uint32Array;
  /** Squares of red, green and blue, where 128 leaves a picture as it is. */
  lightmaps: Uint8Array;
  /** The same for each point of the grid: x varies first, then y, then z. */
  grid: Uint8Array;
}

const MAGIC = 0x564c5246;
const VERSION = 1;
const SURFACE_SIZE = 7;
const DAMAGED = "its file is damaged";

export function readBakedLevel(file: ArrayBuffer): BakedLevel {
  const view = new DataView(file);
  if (file.byteLength < 8 || view.getUint32(0, true) !== MAGIC) throw new Error("it is no level");
  if (view.getUint32(4, true) !== VERSION) throw new Error("a later version of Fray baked it");
  let offset = 8;
  const section = (unit = 1) => {
    const size = offset + 4 <= file.byteLength ? view.getUint32(offset, true) : Infinity;
    if (offset + 4 + size > file.byteLength) throw new Error("its file is cut short");
    if (size % unit !== 0) throw new Error(DAMAGED);
    const bytes = new Uint8Array(file, offset + 4, size);
    offset += 4 + Math.ceil(bytes.length / 4) * 4;
    return bytes;
  };
  const words = (bytes: Uint8Array) => [file, bytes.byteOffset, bytes.length / 4] as const;
  const level = {
    ...headingOf(section()),
    clip: { parts: section(), nodes: section(), planes: section() },
    surfaces: surfacesOf(new Int32Array(...words(section(4 * SURFACE_SIZE)))),
    vertices: new Float32Array(...words(section(4 * VERTEX.size))),
    indices: new Uint32Array(...words(section(4))),
    lightmaps: section(LIGHTMAP_BYTES),
    grid: section(3),
  };
  if (!level.surfaces.every((surface) => isWithin(level, surface))) throw new Error(DAMAGED);
  return level;
}

function headingOf(bytes: Uint8Array): Heading {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Error(DAMAGED);
  }
}

function isWithin(level: BakedLevel, surface: Surface): boolean {
  const { part, material, lightmap, firstVertex, vertexCount, firstIndex, indexCount } = surface;
  const fits = (first: number, count: number, total: number) =>
    first >= 0 && count >= 0 && first + count <= total;
  return (
    fits(part, 1, level.clip.parts.length) &&
    fits(material, 1, level.materials.length) &&
    lightmap < level.lightmaps.length / LIGHTMAP_BYTES &&
    fits(firstVertex, vertexCount, level.vertices.length / VERTEX.size) &&
    fits(firstIndex, indexCount, level.indices.length) &&
    level.indices.subarray(firstIndex, firstIndex + indexCount).every((at) => at < vertexCount)
  );
}

function surfacesOf(words: Int32Array): Surface[] {
  return Array.from({ length: words.length / SURFACE_SIZE }, (_, index) => {
    const word = (place: number) => words[index * SURFACE_SIZE + place] ?? 0;
    return {
      part: word(0),
      material: word(1),
      lightmap: word(2),
      firstVertex: word(3),
      vertexCount: word(4),
      firstIndex: word(5),
      indexCount: word(6),
    };
  });
}
