// Turns a batch's faces into vertices. Each carries all that its shader needs of its material.

import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Vector3,
} from "three";
import { type BakedLevel, LIGHTMAP_VERTICES, VERTEX } from "./baked";
import type { Batch, Face } from "./batches";
import type { Illumination } from "./illumination";

/** Each attribute's first float, and how many it has. shaders.ts says what they hold. */
const ATTRIBUTES = {
  position: [0, 3],
  normal: [3, 3],
  places: [6, 4],
  light: [10, 4],
  layers: [14, 4],
  motion: [18, 4],
  body: [22, 3],
} as const;
const STRIDE = 25;
const NOWHERE = { firstLayer: 0, share: [1, 1], pixels: [1, 1] } as const;

export class BatchGeometry {
  readonly geometry: BufferGeometry;
  private readonly indices: BufferAttribute;
  /** Each face's triangles, in the order drawn. */
  private readonly runs: { middle: Vector3; indices: number[]; distance: number }[] = [];

  constructor({ style, faces }: Batch, level: BakedLevel, illumination: Illumination) {
    const count = faces.reduce((sum, face) => sum + face.vertexCount, 0);
    const floats = new Float32Array(count * STRIDE);
    let first = 0;
    for (const face of faces) {
      writeVertices(floats.subarray(first * STRIDE), face, level, illumination);
      this.runs.push({ middle: face.middle, indices: indicesOf(face, level, first), distance: 0 });
      first += face.vertexCount;
    }
    this.geometry = style.moves ? new InstancedBufferGeometry() : new BufferGeometry();
    const buffer = new InterleavedBuffer(floats, STRIDE);
    for (const [name, [offset, size]] of Object.entries(ATTRIBUTES)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    }
    this.indices = new BufferAttribute(new Uint32Array(this.runs.flatMap((run) => run.indices)), 1);
    this.geometry.setIndex(this.indices);
  }

  /** Puts the farthest face first. */
  sortFrom(eye: Vector3): void {
    for (const run of this.runs) run.distance = run.middle.distanceToSquared(eye);
    this.runs.sort((one, other) => other.distance - one.distance);
    let at = 0;
    for (const { indices } of this.runs) {
      this.indices.array.set(indices, at);
      at += indices.length;
    }
    this.indices.needsUpdate = true;
  }
}

/** The back of a face with two sides is the same triangles, turned over. */
function indicesOf({ firstIndex, indexCount, look }: Face, level: BakedLevel, first: number) {
  const own = level.indices.subarray(firstIndex, firstIndex + indexCount);
  const front = Array.from(own, (index) => first + index);
  return look.twoSided ? front.concat(front.toReversed()) : front;
}

function writeVertices(out: Float32Array, face: Face, level: BakedLevel, light: Illumination) {
  const { vertices } = level;
  const colors = new Uint8Array(vertices.buffer, vertices.byteOffset, vertices.byteLength);
  const { share, pixels } = face.placement ?? NOWHERE;
  const [across, down] = level.inPixels ? [share[0] / pixels[0], share[1] / pixels[1]] : share;
  const constants = constantsOf(face);
  for (let index = 0; index < face.vertexCount; index++) {
    const [from, to] = [(face.firstVertex + index) * VERTEX.size, index * STRIDE];
    const read = (offset: number) => vertices[from + offset] ?? 0;
    const color = (channel: number) => (colors[(from + VERTEX.color) * 4 + channel] ?? 0) / 128;
    out.set(vertices.subarray(from, from + VERTEX.picture), to);
    const places = [
      read(VERTEX.picture) * across,
      read(VERTEX.picture + 1) * down,
      ...light.placeOf(face, read(VERTEX.lightmap), read(VERTEX.lightmap + 1)),
    ];
    out.set(places, to + ATTRIBUTES.places[0]);
    out.set(lightOf(face, color), to + ATTRIBUTES.light[0]);
    out.set(constants, to + ATTRIBUTES.layers[0]);
    out[to + ATTRIBUTES.body[0]] = (face.look.opacity * color(3) * 128) / 255;
  }
}

function lightOf({ look, lightmap }: Face, color: (channel: number) => number): number[] {
  if (look.unlit) return [1, 1, 1, 0];
  return lightmap === LIGHTMAP_VERTICES ? [color(0), color(1), color(2), 0] : [0, 0, 0, 255 / 128];
}

/** The attributes `layers`, `motion` and `body`. */
function constantsOf({ look, placement, part }: Face): number[] {
  const { firstLayer, share } = placement ?? NOWHERE;
  const frameCount = Math.max(look.frames.length, 1);
  return [
    ...[firstLayer, frameCount, look.frameRate, look.glow ? firstLayer + frameCount : -1],
    ...[look.scroll[0] * share[0], look.scroll[1] * share[1], ...(look.liquid ? share : [0, 0])],
    ...[look.opacity, look.kind === "added" || look.kind === "brightened" ? 0 : 1, part],
  ];
}
