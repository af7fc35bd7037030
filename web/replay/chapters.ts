// Opens the packed frames of a 3D replay, a chapter at a time. docs/viewer.md has their layout.

import { unzlibSync } from "fflate";
import { ByteReader, textOf } from "../live/wire/bytes";
import { BLANK_SCENE, readChanges, type WireScene } from "../live/wire/changes";
import { SceneMaker } from "../live/wire/scenes";
import type { Cue } from "../scene/format";
import { EMPTY_SCENE, type Scene, SceneBuilder } from "../scene/scene";
import { bytesOfBase64 } from "../sprites/media";
import type { Film } from "./film";
import type { Frame, Packed } from "./format";

interface PackedFrame {
  views: { changes: Uint8Array; cues: Uint8Array }[];
  actions: Uint8Array;
}

/** Enough for the playhead's chapter, and those on either side. */
const KEPT_CHAPTERS = 3;
/** Enough for both ends of a tween, whichever way it runs. */
const KEPT_SCENES = 4;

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

  actionsAt(index: number): Frame["actions"] {
    return JSON.parse(`[${textOf(this.frameAt(index)?.actions)}]`);
  }

  private read(chapter: number): PackedFrame[] {
    const reader = new ByteReader(unzlibSync(bytesOfBase64(this.packed.chapters[chapter] ?? "")));
    const readView = () => ({ changes: reader.sized(), cues: reader.sized() });
    const frames: PackedFrame[] = [];
    while (!reader.ended) {
      const views = Array.from({ length: this.viewCount }, readView);
      frames.push({ views, actions: reader.sized() });
    }
    return frames;
  }
}

export class PackedFilm implements Film {
  private readonly maker = new SceneMaker();
  /** By chapter, its scenes as far as they have been asked for. */
  private readonly decoded = new Map<number, WireScene[]>();
  private readonly scenes = new Map<number, Scene>();

  /** `stream` is the view's place among those that the replay holds. */
  constructor(
    private readonly chapters: Chapters,
    private readonly stream: number,
  ) {}

  sceneAt(index: number): Scene {
    return recall(this.scenes, index, KEPT_SCENES, () => this.build(index));
  }

  cuesAt(index: number): readonly Cue[] {
    return JSON.parse(textOf(this.chapters.frameAt(index)?.views[this.stream]?.cues) || "[]");
  }

  private build(index: number): Scene {
    const [chapter, place] = this.chapters.locate(index);
    const wires = recall(this.decoded, chapter, KEPT_CHAPTERS, () => []);
    for (const { views } of this.chapters.open(chapter).slice(wires.length, place + 1)) {
      const reader = new ByteReader(views[this.stream]?.changes ?? new Uint8Array());
      wires.push(readChanges(reader, wires.at(-1) ?? BLANK_SCENE));
    }
    const wire = wires[place];
    return wire ? this.maker.sceneOf(wire, this.chapters.assets) : EMPTY_SCENE;
  }
}

/** Keeps the values that were most recently asked for. */
function recall<Value>(kept: Map<number, Value>, key: number, most: number, make: () => Value) {
  const value = kept.get(key) ?? make();
  kept.delete(key);
  kept.set(key, value);
  for (const stale of [...kept.keys()].slice(0, -most)) kept.delete(stale);
  return value;
}
