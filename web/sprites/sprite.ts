// A loaded sprite: its frames, and the choice among them.

import type { Point, Size } from "../scene/format";
import { type Box, type Region, regionOf, type SpriteDescription } from "./description";
import { crop } from "./pixels";
import { Timeline, type Timing } from "./timeline";

/** What to show of a sprite. An unknown sequence or region counts as none. */
export interface Look extends Timing {
  /** A name or an index. */
  sequence?: string | number;
  region?: string;
  /** A still frame from 0, within the sequence. Without one, it plays. */
  frame?: number;
  /** Degrees counter-clockwise from its front to the viewer, for a sequence with rotations. */
  viewAngle?: number;
}

/** A picture to draw. The same look gives the same object, so it can be a key. */
export interface Cut {
  /** All of it is drawn: sharing one would let a filter smear its neighbours in. */
  image: HTMLCanvasElement;
  /** From the origin to the image's top left, in the sprite's pixels. */
  offset: Point;
  /** In the sprite's pixels. The image of an SVG has more. */
  size: Size;
}

export class Sprite {
  private readonly whole: Timeline;
  private readonly timelines: Timeline[];
  private readonly cuts = new Map<string, Cut>();
  private readonly unknownNames = new Set<string>();

  constructor(
    readonly name: string,
    readonly description: SpriteDescription,
    private readonly images: readonly HTMLCanvasElement[],
    /** It could not be loaded, and this is a placeholder. */
    readonly missing = false,
  ) {
    const { whole, sequences, frames } = description;
    this.whole = new Timeline(whole, frames);
    this.timelines = sequences.map((sequence) => new Timeline(sequence, frames));
  }

  get size(): Size {
    return this.description.size;
  }

  get scale(): number {
    return this.description.scale;
  }

  get frameCount(): number {
    return this.description.frames.length;
  }

  /** From 0, or -1 if there is no such sequence. */
  sequenceIndex(name: string): number {
    return this.description.sequences.findIndex((sequence) => sequence.name === name);
  }

  /** In seconds: Infinity if it loops, 0 if it is still or unknown. With none, the whole's. */
  sequenceDuration(sequence?: string | number): number {
    const timeline = sequence === undefined ? this.whole : this.timelineOf(sequence);
    return timeline ? (timeline.sequence.duration ?? Infinity) : 0;
  }

  regionSize(region?: string): Size {
    const [, , width, height] = regionOf(this.description, region).box;
    return [width, height];
  }

  /** From the top left of the region, or of the untrimmed frame. */
  regionOrigin(region?: string): Point {
    return regionOf(this.description, region).origin;
  }

  /** Whether it may look different at another time. */
  plays({ sequence, frame }: Look): boolean {
    return frame === undefined && (this.timelineOf(sequence) ?? this.whole).length > 1;
  }

  /** Counted from the sprite's first frame. */
  frameAt(look: Look): number {
    const timeline = this.timelineOf(look.sequence) ?? this.whole;
    const step = look.frame ?? timeline.stepAt(timeline.elapsed(look, this.description.phase));
    return timeline.frameOf(step, look.viewAngle ?? 0);
  }

  cut(look: Look = {}): Cut {
    const [frame, region] = [this.frameAt(look), regionOf(this.description, look.region)];
    if (look.sequence && !this.timelineOf(look.sequence)) this.lacks(`sequence '${look.sequence}'`);
    if (look.region && !region.name) this.lacks(`region '${look.region}'`);
    const key = `${frame} ${region.name}`;
    const cut = this.cuts.get(key) ?? this.makeCut(frame, region);
    this.cuts.set(key, cut);
    return cut;
  }

  private lacks(part: string): void {
    if (this.missing || this.unknownNames.has(part)) return;
    this.unknownNames.add(part);
    console.warn(`The sprite '${this.name}' has no ${part}.`);
  }

  private timelineOf(sequence: Look["sequence"]): Timeline | undefined {
    return this.timelines[
      typeof sequence === "string" ? this.sequenceIndex(sequence) : (sequence ?? -1)
    ];
  }

  private makeCut(frame: number, { box, origin }: Region): Cut {
    const filled = this.description.frames[frame]?.box ?? [0, 0, ...this.size];
    const [x, y, width, height] = overlap(filled, box);
    const image = this.images[frame];
    if (!image) throw new RangeError(`there is no frame ${frame}`);
    const density = image.width / (filled[2] || 1);
    const [left, top] = [(x - filled[0]) * density, (y - filled[1]) * density];
    return {
      image: crop(image, [left, top, width * density, height * density]),
      offset: [x - box[0] - origin[0], y - box[1] - origin[1]],
      size: [width, height],
    };
  }
}

function overlap(one: Box, other: Box): Box {
  const [left, top] = [Math.max(one[0], other[0]), Math.max(one[1], other[1])];
  const right = Math.min(one[0] + one[2], other[0] + other[2]);
  const bottom = Math.min(one[1] + one[3], other[1] + other[3]);
  return [left, top, Math.max(right - left, 0), Math.max(bottom - top, 0)];
}
