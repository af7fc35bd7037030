// What a seat's scene tells its predictor, in the unseen items that docs/snapshots.md describes.

import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { anglesOf, positionOf, type Triple } from "../../scene/spatial";
import type { MovementRules, Stride } from "../physics/motion";
import type { Solid } from "./solids";

const SELF_ID = "@self";
const SOLID_PREFIX = "@solid";
const PAUSE_UNIT = 256;
const STILL: Triple = [0, 0, 0];

/** The game's latest turn of the view. It holds for commands that had not yet seen its tick. */
export type Turn = readonly [tick: number, pitch: number, yaw: number];

interface SelfData extends MovementRules {
  /** Of the player's own item. */
  id: string;
  warps: number;
  turn: Turn;
  ground: number;
}

export interface Bearings extends SelfData {
  /** The number of the last command that has run. */
  sequence: number;
  /** Null while commands do not move the player. */
  stride: Stride | null;
  solids: Solid[];
}

export function bearingsOf({ items }: Scene): Bearings | null {
  const self = items.find(({ id }) => id === SELF_ID);
  if (!self) return null;
  const data = self.data as unknown as SelfData;
  const solids = items.filter(({ id }) => id.startsWith(SOLID_PREFIX)).map(solidOf);
  return { ...data, sequence: self.since ?? 0, stride: strideOf(self, data.ground), solids };
}

function strideOf(self: Item, ground: number): Stride | null {
  if (self.frame === undefined) return null;
  return {
    origin: positionOf(self),
    velocity: [self.size[0], self.size[1], self.depth ?? 0],
    flags: self.frame % PAUSE_UNIT,
    pause: Math.floor(self.frame / PAUSE_UNIT),
    ground,
    stepHeight: 0,
    immersion: 0,
  };
}

function solidOf(item: Item): Solid {
  const id = Number(item.id.slice(SOLID_PREFIX.length));
  const place = { origin: positionOf(item), angles: anglesOf(item) };
  return { id, ...place, velocity: STILL, spin: STILL, ...item.data } as Solid;
}
