// The live socket's binary messages, which docs/snapshots.md describes.

import type { Action, Asset, Cue } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { ByteReader, DamagedBytes, joinBytes, textOf, varint } from "./bytes";
import { BLANK_SCENE, readChanges } from "./changes";
import { SceneMaker } from "./scenes";

export const PROTOCOL = 1;

const [WHOLE, HAS_SCORES, HAS_CUES] = [1, 2, 4];
const [ACKNOWLEDGEMENT, ACTION, HELD_ACTION] = [1, 2, 3];

/** The match after `tick` steps. */
export interface Snapshot {
  tick: number;
  /** It does not follow from the one before: ticks may have been skipped. */
  whole: boolean;
  scene: Scene;
  scores: readonly number[];
  cues: readonly Cue[];
}

/** Decodes one socket's snapshots, in order. It throws on one that is damaged. */
export class SnapshotDecoder {
  private wire = BLANK_SCENE;
  private scores: readonly number[] = [];
  private assets: ReadonlyMap<string, Asset> = new Map();
  private readonly maker: SceneMaker;

  constructor(private readonly assetRoot: string) {
    this.maker = new SceneMaker(assetRoot);
  }

  decode(bytes: Uint8Array): Snapshot {
    const reader = new ByteReader(bytes);
    const [flags, tick] = [reader.byte(), reader.varint()];
    const whole = (flags & WHOLE) !== 0;
    if (flags & HAS_SCORES) {
      this.scores = Array.from({ length: reader.count() }, () => reader.double());
    }
    const cues: Cue[] = flags & HAS_CUES ? JSON.parse(textOf(reader.sized())) : [];
    this.wire = readChanges(reader, whole ? BLANK_SCENE : this.wire);
    if (!reader.ended) throw new DamagedBytes("it goes on after its end");
    this.noteAssets(cues);
    const scene = this.maker.sceneOf(this.wire, this.assets);
    return { tick, whole, scene, scores: this.scores, cues };
  }

  private noteAssets(cues: readonly Cue[]): void {
    const named = cues.flatMap((cue): [string, Asset][] =>
      cue.type === "asset" && !this.assets.has(cue.name)
        ? [[cue.name, { ...cue.data, name: cue.name, root: this.assetRoot }]]
        : [],
    );
    if (named.length > 0) this.assets = new Map([...this.assets, ...named]);
  }
}

/** `received` counts the snapshots that have come on this socket. */
export function acknowledgement(received: number): Uint8Array<ArrayBuffer> {
  return Uint8Array.of(ACKNOWLEDGEMENT, ...varint(received));
}

export function actionMessage(
  received: number,
  seenTick: number,
  action: Action,
  held: boolean,
): Uint8Array<ArrayBuffer> {
  const head = [held ? HELD_ACTION : ACTION, ...varint(received), ...varint(seenTick)];
  return joinBytes(head, new TextEncoder().encode(JSON.stringify(action)));
}
