// Opens the packed frames of a 3D replay, a chapter at a time. docs/viewer.md has their layout.

import { unzlibSync } from "fflate";
import { ByteReader, textOf } from "../live/wire/bytes";
import { BLANK_SCENE, readChanges } from "../live/wire/changes";
import { readCues } from "../live/wire/cues";
import { SceneMaker } from "../live/wire/scenes";
import { sceneBetween } from "../scene/between";
import type { Cue } from "../scene/format";
import { recall } from "../scene/recall";
import { EMPTY_SCENE, type Scene, SceneBuilder } from "../scene/scene";
import { spatialLevelOf } from "../scene/spatial";
import { bytesOfBase64 } from "../sprites/media";
import type { Film } from "./film";
import type { Frame, Packed } from "./format";
import { type Layers, readLayers, sharing } from "./layers";

interface PackedFrame {
  cues: Uint8Array;
  /** It was not drawn. */
  still: boolean;
  /** None, if they are those of the frame before. */
  views: Uint8Array[];
  actions: Uint8Array;
}

/** Enough for the playhead's chapter, and those on either side. */
const KEPT_CHAPTERS = 3;
/** Enough for both ends of a tween, whichever way it runs. */
const KEPT_SCENES = 6;

export class Chapters {
  /** All that the match ever named. */
  readonly assets: Scene["assets"];
  private readonly opened = new Map<number, PackedFrame[]>();

  constructor(
    private readonly packed: Packed,
    private readonly viewCount: number,
  ) {
    const builder = new SceneBuilder();
    builder.apply({ index: 0, cues: packed.cues, changes: [] });
    this.assets = builder.snapshot().assets;
  }

  /** The number of a frame's chapter, and its place there. */
  locate(index: number): [chapter: number, place: number] {
    const { length, chapters } = this.packed;
    const chapter = Math.min(Math.floor(index / length), chapters.length - 1);
    return [chapter, Math.min(index - chapter * length, this.open(chapter).length - 1)];
  }

  open(chapter: number): PackedFrame[] {
    return recall(this.opened, chapter, KEPT_CHAPTERS, () => this.read(chapter));
  }

  frameAt(index: number): PackedFrame | undefined {
    const [chapter, place] = this.locate(index);
    return this.open(chapter)[place];
  }

  /** The nearest frame that was drawn, from this one on in a direction. */
  findDrawn(index: number, direction: 1 | -1): number | undefined {
    for (let at = index; at >= 0; at += direction) {
      const [chapter, place] = this.locate(at);
      if (chapter * this.packed.length + place !== at) return undefined;
      if (!this.open(chapter)[place]?.still) return at;
    }
    return undefined;
  }

  actionsAt(index: number): Frame["actions"] {
    return JSON.parse(`[${textOf(this.frameAt(index)?.actions)}]`);
  }

  private read(chapter: number): PackedFrame[] {
    const reader = new ByteReader(unzlibSync(bytesOfBase64(this.packed.chapters[chapter] ?? "")));
    const frames: PackedFrame[] = [];
    while (!reader.ended) {
      const [cues, still] = [reader.sized(), reader.byte() !== 0];
      const length = still && frames.length > 0 ? 0 : this.viewCount;
      const views = Array.from({ length }, () => reader.sized());
      frames.push({ cues, still, views, actions: reader.sized() });
    }
    return frames;
  }
}

export class PackedFilm implements Film {
  private readonly maker = new SceneMaker();
  /** By chapter, its scenes as far as they have been asked for. */
  private readonly decoded = new Map<number, Layers[]>();
  private readonly scenes = new Map<number, Scene>();

  /** `stream` is the view's place among those that the replay holds. */
  constructor(
    private readonly chapters: Chapters,
    private readonly stream: number,
  ) {}

  sceneAt(index: number): Scene {
    return recall(this.scenes, index, KEPT_SCENES, () =>
      this.chapters.frameAt(index)?.still ? this.glide(index) : this.build(index),
    );
  }

  cuesAt(index: number): readonly Cue[] {
    return readCues(this.chapters.frameAt(index)?.cues ?? new Uint8Array(), this.stream);
  }

  /** A frame that was not drawn lies on the way between two that were. */
  private glide(index: number): Scene {
    const [first, last] = [this.chapters.findDrawn(index, -1), this.chapters.findDrawn(index, 1)];
    if (first === undefined || last === undefined) return this.build(index);
    const [from, to] = [this.sceneAt(first), this.sceneAt(last)];
    const staysInLevel = spatialLevelOf(from) === spatialLevelOf(to);
    return staysInLevel ? sceneBetween(from, to, (index - first) / (last - first)) : from;
  }

  private build(index: number): Scene {
    const [chapter, place] = this.chapters.locate(index);
    const decoded = recall(this.decoded, chapter, KEPT_CHAPTERS, () => []);
    for (const { views } of this.chapters.open(chapter).slice(decoded.length, place + 1)) {
      decoded.push(this.follow(decoded.at(-1) ?? sharing(BLANK_SCENE), views));
    }
    const wire = decoded[place]?.whole;
    return wire ? this.maker.sceneOf(wire, this.chapters.assets) : EMPTY_SCENE;
  }

  private follow(before: Layers, views: readonly Uint8Array[]): Layers {
    const [first, own] = [views[0], this.stream > 0 ? views[this.stream] : undefined];
    if (!first) return before;
    const spectator = readChanges(new ByteReader(first), before.spectator);
    return own ? readLayers(new ByteReader(own), before, spectator) : sharing(spectator);
  }
}
