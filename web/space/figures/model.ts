// A model on the graphics card. All its copies that wear one picture take one draw call.

import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type IUniform,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  RGBAIntegerFormat,
  Sphere,
  type Texture,
  UnsignedShortType,
  Vector3,
} from "three";
import type { Item } from "../../scene/format";
import { Timeline, type Timing } from "../../sprites/timeline";
import {
  type BakedModel,
  type Coat,
  type ModelDescription,
  POSE_WORDS,
  type Surface,
  VERTEX_BYTES,
} from "./baked";
import { Instances } from "./instances";
import { MODEL_FIELDS, modelMaterial, POSES_WIDTH } from "./model-material";

/** Two frames, and the share of the second. */
export type Passage = readonly [first: number, second: number, share: number];

export interface Wearing {
  skin: number;
  seconds: number;
  faded: boolean;
  mirrored: boolean;
}

export class Model {
  readonly view = new Group();
  /** Around all of its frames. */
  readonly ball: Sphere;
  private readonly poses: Texture;
  private readonly uniforms: Record<string, IUniform>;
  private readonly textures = new Map<string, Texture>();
  private readonly white = plainTexture(255);
  private readonly black = plainTexture(0);
  private readonly whole: Timeline;
  private readonly timelines: Map<string, Timeline>;
  /** For each coat, those of its four finishes that have been needed. */
  private readonly batches = new Map<Coat, Instances[]>();

  /** A placeholder has no name. */
  constructor(
    private readonly name: string,
    readonly description: ModelDescription,
    private readonly baked: BakedModel,
    pictures: ReadonlyMap<string, ImageData>,
  ) {
    const { whole, sequences, frames, filter } = description;
    const [mins, maxs] = [new Vector3(...description.mins), new Vector3(...description.maxs)];
    this.ball = new Box3(mins, maxs).getBoundingSphere(new Sphere());
    this.poses = posesTexture(baked.poses);
    this.uniforms = { poses: { value: this.poses }, mins: { value: mins }, maxs: { value: maxs } };
    for (const [file, pixels] of pictures) this.textures.set(file, skinTexture(pixels, filter));
    this.whole = new Timeline(whole, frames);
    this.timelines = new Map(sequences.map((each) => [each.name, new Timeline(each, frames)]));
  }

  passageAt({ sequence, frame }: Pick<Item, "sequence" | "frame">, timing: Timing): Passage {
    const timeline = sequence ? this.timelineOf(sequence) : this.whole;
    const [step, next, share] =
      frame === undefined
        ? timeline.passageAt(timeline.elapsed(timing, this.description.phase))
        : [frame, frame, 0];
    return [timeline.frameOf(step, 0), timeline.frameOf(next, 0), share];
  }

  /** Adds a copy, whose numbers are those of `MODEL_FIELDS`. */
  add(numbers: readonly number[], wearing: Wearing): void {
    let firstIndex = 0;
    for (const surface of this.description.surfaces) {
      this.batchFor(surface, firstIndex, wearing)?.add(numbers);
      firstIndex += surface.indexCount;
    }
  }

  /** Shows the copies that have been added since the last time. */
  show(): void {
    for (const batches of this.batches.values()) for (const batch of batches) batch?.show();
  }

  destroy(): void {
    this.view.removeFromParent();
    for (const batch of [...this.batches.values()].flat()) batch.destroy();
    for (const texture of [this.poses, this.white, this.black, ...this.textures.values()]) {
      texture.dispose();
    }
  }

  private timelineOf(sequence: string): Timeline {
    if (!this.timelines.has(sequence)) {
      if (this.name) console.warn(`The model '${this.name}' has no sequence '${sequence}'.`);
      this.timelines.set(sequence, this.whole);
    }
    return this.timelines.get(sequence) ?? this.whole;
  }

  private batchFor(surface: Surface, firstIndex: number, wearing: Wearing): Instances | undefined {
    const coat = coatOf(surface, wearing);
    if (!coat) return undefined;
    const [blended, mirrored] = [surface.blended || wearing.faded, wearing.mirrored];
    const batches = this.batches.get(coat) ?? [];
    const finish = Number(blended) + 2 * Number(mirrored);
    if (batches[finish]) return batches[finish];

    const picture = this.textures.get(coat.picture ?? "") ?? this.white;
    const glowing = this.textures.get(coat.glow ?? "") ?? this.black;
    const material = modelMaterial(this.uniforms, { picture, glowing, blended, mirrored });
    const batch = new Instances(shapeOf(this.baked), material, MODEL_FIELDS);
    batch.mesh.geometry.setDrawRange(firstIndex, surface.indexCount);
    batches[finish] = batch;
    this.batches.set(coat, batches);
    this.view.add(batch.mesh);
    return batch;
  }
}

/** A skin that the model lacks counts as its first. */
function coatOf({ coats }: Surface, { skin, seconds }: Wearing): Coat | undefined {
  if (coats.length === 1) return coats[0];
  const worn = coats.some((coat) => coat.skin === skin) ? skin : 0;
  const group = coats.filter((coat) => coat.skin === worn);
  let left = (seconds * 1000) % group.reduce((sum, { ms }) => sum + ms, 0);
  for (const coat of group) {
    left -= coat.ms;
    if (left < 0) return coat;
  }
  return group[0];
}

function shapeOf({ vertices, indices }: BakedModel): BufferGeometry {
  const floats = new InterleavedBuffer(new Float32Array(vertices.buffer), VERTEX_BYTES / 4);
  const bytes = new InterleavedBuffer(vertices, VERTEX_BYTES);
  return new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute("place", new InterleavedBufferAttribute(floats, 2, 0))
    .setAttribute("paint", new InterleavedBufferAttribute(bytes, 4, 8, true))
    .setAttribute("glow", new InterleavedBufferAttribute(bytes, 4, 12, true));
}

function posesTexture(poses: Uint16Array): Texture {
  const rows = Math.ceil(poses.length / POSE_WORDS / POSES_WIDTH);
  const padded = new Uint16Array(rows * POSES_WIDTH * POSE_WORDS);
  padded.set(poses);
  const texture = new DataTexture(padded, POSES_WIDTH, rows, RGBAIntegerFormat, UnsignedShortType);
  return Object.assign(texture, { needsUpdate: true });
}

function skinTexture(
  { data, width, height }: ImageData,
  filter: ModelDescription["filter"],
): Texture {
  return Object.assign(new DataTexture(data, width, height), {
    magFilter: filter === "nearest" ? NearestFilter : LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

function plainTexture(grey: number): Texture {
  return Object.assign(new DataTexture(Uint8Array.of(grey, grey, grey, 255)), {
    needsUpdate: true,
  });
}
