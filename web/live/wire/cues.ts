// Reads a list of cues in binary, as docs/formats.md describes it.

import type { Cue } from "../../scene/format";
import { ByteReader, DamagedBytes, textOf } from "./bytes";
import { readDifference, UNIT } from "./changes";
import { json, vector } from "./items";

const TYPES = ["asset", "option", "player", "level", "event", "sound", "particles"] as const;

type Figure = (next: () => number) => unknown;

const measure: Figure = (next) => next() / UNIT;
const place: Figure = (next) => vector(next(), next(), next());

/** In the order of their bits. */
const FIGURES = Object.entries<Figure>({
  volume: measure,
  pitch: measure,
  position: place,
  maker: measure,
  trail: place,
  velocity: place,
  spread: measure,
  gravity: measure,
  count: measure,
  size: measure,
  life: measure,
  color: (next) => `#${(next() >>> 0).toString(16).padStart(8, "0")}`,
  glowing: () => true,
});

/** Those that are for a seat's view, or for the spectator's. */
export function readCues(bytes: Uint8Array, view = 0): Cue[] {
  const reader = new ByteReader(bytes);
  const cues: Cue[] = [];
  while (!reader.ended) {
    const type = TYPES[reader.varint()];
    if (!type) throw new DamagedBytes("a cue is of an unknown type");
    const [seat, name, data] = [reader.varint(), reader.sized(), reader.sized()];
    const hasFigures = type === "sound" || type === "particles";
    const isMissed = hasFigures && reader.hasBit(view - 1);
    if (isMissed || (seat !== 0 && seat !== view)) continue;
    const content = hasFigures ? readFigures(new ByteReader(data)) : (json(data) ?? null);
    cues.push({ type, name: textOf(name), data: content } as Cue);
  }
  return cues;
}

function readFigures(reader: ByteReader): Record<string, unknown> {
  const given = reader.varint();
  const next = () => readDifference(reader, 0);
  return Object.fromEntries(
    FIGURES.filter((_, bit) => (given >> bit) & 1).map(([name, read]) => [name, read(next)]),
  );
}
