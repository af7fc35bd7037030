// Runs a script of scene changes, as docs/formats.md describes it.

import { type ByteReader, DamagedBytes, joinBytes, unzigzag } from "./bytes";

/** An item's parts after its points, in the order of their bits. */
const TEXTS = ["content", "id", "action", "sequence", "region", "class", "data"] as const;
// biome-ignore format: a table
const NUMBERS = [
  "x", "y", "rotation", "width", "color", "height", "transparency", "z", "pitch", "frame", "since",
  "layer", "kind", "radius", "stroke", "flags", "depth", "roll", "warps", "eye", "seat",
] as const;

/** Lengths and angles are whole numbers of these parts of one. */
export const UNIT = 1000;
const MOST_ITEMS = 1 << 16;
const [KEEP, EDIT, ADD] = [0, 1, 2];

export type WirePoint = readonly [x: number, y: number, z: number];

/** Texts stay bytes, as a change may keep the first half of a character. */
export type WireItem = { points: readonly WirePoint[] } & {
  [Name in (typeof TEXTS)[number]]: Uint8Array;
} & { [Name in (typeof NUMBERS)[number]]: number };

/** It shares unchanged items with the scene before it. */
export interface WireScene {
  columns: number;
  rows: number;
  background: number;
  items: WireItem[];
}

export const BLANK_SCENE: WireScene = { columns: 0, rows: 0, background: 0, items: [] };

const BLANK_ITEM: WireItem = Object.fromEntries([
  ["points", []],
  ...TEXTS.map((name) => [name, new Uint8Array()]),
  ...NUMBERS.map((name) => [name, 0]),
]);

export function readChanges(reader: ByteReader, before: WireScene): WireScene {
  const after: WireScene = { ...before, items: [] };
  let cursor = 0;
  const nextOld = () => before.items[cursor++] ?? damaged("it names an item that is not there");

  for (;;) {
    const word = reader.varint();
    const [operation, operand] = [word % 4, Math.floor(word / 4)];
    if (operation === KEEP) {
      const count = operand || before.items.length - cursor;
      for (let kept = 0; kept < count; kept++) after.items.push(nextOld());
    } else if (operation === EDIT) {
      after.items.push(readItem(reader, nextOld(), operand));
    } else if (operation === ADD) {
      after.items.push(readItem(reader, after.items.at(-1) ?? BLANK_ITEM, operand));
    } else if (operand === 0) {
      after.columns = readDifference(reader, after.columns);
      after.rows = readDifference(reader, after.rows);
      after.background = readDifference(reader, after.background);
    } else {
      cursor += unzigzag(operand);
      if (cursor < 0 || cursor > before.items.length) damaged("it seeks outside the scene");
    }
    if (after.items.length > MOST_ITEMS) damaged("it has too many items");
    if (word === KEEP) return after;
  }
}

function readItem(reader: ByteReader, like: WireItem, parts: number): WireItem {
  let left = parts;
  const changed = () => {
    const bit = left % 2;
    left = (left - bit) / 2;
    return bit === 1;
  };
  const item = { ...like };
  if (changed()) item.points = readPoints(reader, like.points);
  for (const name of TEXTS) {
    if (changed()) item[name] = readText(reader, like[name]);
  }
  for (const name of NUMBERS) {
    if (changed()) item[name] = readDifference(reader, like[name]);
  }
  return left === 0 ? item : damaged("an item has an unknown part");
}

export function readDifference(reader: ByteReader, before: number): number {
  const coded = reader.signed();
  if (coded & 1) return (before + Math.floor(coded / 2)) | 0;
  return (before + Math.imul(Math.floor(coded / 4), coded & 2 ? UNIT / 8 : UNIT)) | 0;
}

function readText(reader: ByteReader, before: Uint8Array): Uint8Array {
  return joinBytes(before.subarray(0, reader.bounded(before.length)), reader.sized());
}

function readPoints(reader: ByteReader, before: readonly WirePoint[]): WirePoint[] {
  const head = reader.bounded(2 * before.length + 1);
  const appended = reader.count();
  const points = before.slice(0, before.length - (head >> 1));
  if (head & 1) points.unshift(readPoint(reader, before[0]));
  for (let count = 0; count < appended; count++) points.push(readPoint(reader, points.at(-1)));
  return points;
}

function readPoint(reader: ByteReader, [x, y, z]: WirePoint = [0, 0, 0]): WirePoint {
  return [readDifference(reader, x), readDifference(reader, y), readDifference(reader, z)];
}

function damaged(reason: string): never {
  throw new DamagedBytes(reason);
}
