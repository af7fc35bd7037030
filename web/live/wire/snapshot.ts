// The live socket's binary messages, which docs/snapshots.md describes.

import { Inflate } from "fflate";
import type { Action, Asset, Cue } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { ByteReader, DamagedBytes, joinBytes, varint } from "./bytes";
import { BLANK_SCENE, readChanges } from "./changes";
import { readCues } from "./cues";
import { SceneMaker } from "./scenes";

export const PROTOCOL = 1;

const [WHOLE, HAS_SCORES, HAS_CUES, SQUEEZED, NEW_STREAM] = [1, 2, 4, 8, 16];
/** What the server leaves off each squeezed message. */
const FLUSH_END = Uint8Array.of(0, 0, 0xff, 0xff);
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
  private stream: Inflate | undefined;
  private readonly maker: SceneMaker;

  constructor(private readonly assetRoot: string) {
    this.maker = new SceneMaker(assetRoot);
  }

  decode(bytes: Uint8Array): Snapshot {
    const [flags, body] = [new ByteReader(bytes).byte(), bytes.subarray(1)];
    if (flags & NEW_STREAM) this.stream = new Inflate();
    const reader = new ByteReader(flags & SQUEEZED ? this.inflate(body) : body);
    const tick = reader.varint();
    const whole = (flags & WHOLE) !== 0;
    if (flags & HAS_SCORES) {
      this.scores = Array.from({ length: reader.count() }, () => reader.double());
    }
    const cues = flags & HAS_CUES ? readCues(reader.sized()) : [];
    this.wire = readChanges(reader, whole ? BLANK_SCENE : this.wire);
    if (!reader.ended) throw new DamagedBytes("it goes on after its end");
    this.noteAssets(cues);
    const scene = this.maker.sceneOf(this.wire, this.assets);
    return { tick, whole, scene, scores: this.scores, cues };
  }

  private inflate(squeezed: Uint8Array): Uint8Array {
    if (!this.stream) throw new DamagedBytes("it goes on with a stream that has not begun");
    let body: Uint8Array = new Uint8Array();
    this.stream.ondata = (part) => {
      body = joinBytes(body, part);
    };
    this.stream.push(joinBytes(squeezed, FLUSH_END));
    return body;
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
