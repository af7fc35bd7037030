// The live socket's binary messages, which docs/snapshots.md describes.

import type { Action, Asset, Cue, Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { ByteReader, DamagedBytes, joinBytes, textOf, varint } from "./bytes";
import { BLANK_SCENE, readChanges, type WireItem } from "./changes";
import { colorOf, itemOf, vector } from "./items";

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
  /** An item that has not changed stays the same object, which spares the stage its work. */
  private readonly items = new WeakMap<WireItem, Item>();

  constructor(private readonly assetRoot: string) {}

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
    return { tick, whole, scene: this.scene(), scores: this.scores, cues };
  }

  private noteAssets(cues: readonly Cue[]): void {
    const named = cues.flatMap((cue): [string, Asset][] =>
      cue.type === "asset" && !this.assets.has(cue.name)
        ? [[cue.name, { ...cue.data, name: cue.name, root: this.assetRoot }]]
        : [],
    );
    if (named.length > 0) this.assets = new Map([...this.assets, ...named]);
  }

  private scene(): Scene {
    const { columns, rows, background, items } = this.wire;
    return {
      grid: columns > 0 && rows > 0 ? vector(columns, rows) : null,
      background: background === 0 ? null : colorOf(background),
      items: items.map((wire) => this.itemOf(wire)),
      assets: this.assets,
    };
  }

  private itemOf(wire: WireItem): Item {
    const item = this.items.get(wire) ?? itemOf(wire, this.assetRoot);
    this.items.set(wire, item);
    return item;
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
