// What the engine says of a sprite, with its settings merged in. Lengths are in its own pixels.

import type { Asset, Point, Size } from "../scene/format";

export type Box = readonly [x: number, y: number, width: number, height: number];

export interface SpriteDescription {
  /** How the one file of its media is decoded. A picture is any still that a browser shows. */
  format: "picture" | "svg" | "apng" | "gif" | "webp" | "aseprite" | "quake";
  /** Of an untrimmed frame. */
  size: Size;
  origin: Point;
  scale: number;
  blend: "alphaTest" | "alpha" | "additive";
  filter: "linear" | "nearest";
  colorKey?: { color: string; tolerance: number };
  /** Only a view in three dimensions heeds it. */
  orientation: "parallel" | "parallelUpright" | "facingUpright" | "oriented" | "parallelOriented";
  phase: "spawn" | "global" | "random";
  frames: readonly FrameDescription[];
  /** What plays when no sequence is named. */
  whole: Sequence;
  sequences: readonly Sequence[];
  regions: readonly Region[];
  /** Of a sheet: the size of its picture. */
  sheetSize?: Size;
  /** Of a Quake sprite: 256 colours, as "rrggbb" each, if the game has them. */
  palette?: string;
}

export interface FrameDescription {
  ms: number;
  /** The part of the untrimmed frame that has pixels, if not all of it. */
  box?: Box;
  /** In a sheet: where those pixels are, and whether they lie turned clockwise. */
  place?: Point;
  rotated?: true;
  /** In a Quake sprite: the byte at which they start. */
  start?: number;
}

export interface Sequence {
  name: string;
  from: number;
  to: number;
  direction: "forward" | "reverse" | "pingpong" | "pingpongReverse";
  /** How many passes it makes, or 0 for ever. There and back are two. */
  repeat: number;
  /** 0 if each frame keeps its own time. */
  fps: number;
  /** Its frames are this many runs of one length: the front view, then counter-clockwise. */
  rotations: number;
  /** In seconds, or null if it never ends. */
  duration: number | null;
}

export interface Region {
  name: string;
  box: Box;
  /** From the box's top left. */
  origin: Point;
}

/** There is none for a sprite that is missing. */
export function descriptionOf(asset: Asset | undefined): SpriteDescription | undefined {
  return asset?.kind === "sprite"
    ? (asset.description as SpriteDescription | undefined)
    : undefined;
}

/** The whole frame, if there is no region of that name. */
export function regionOf({ regions, size, origin }: SpriteDescription, name?: string): Region {
  return (
    regions.find((region) => region.name === name) ?? { name: "", box: [0, 0, ...size], origin }
  );
}
