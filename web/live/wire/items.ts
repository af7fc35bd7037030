// Turns an item of the binary encoding into the one that the JSON encoding would have given.

import { type Item, mediaPath, type Point } from "../../scene/format";
import { DamagedBytes, textOf } from "./bytes";
import { UNIT, type WireItem } from "./changes";

type Kind = (wire: WireItem, assetRoot: string) => Pick<Item, "type"> & Partial<Item>;

const KINDS: Kind[] = [
  () => ({ type: "area" }),
  () => ({ type: "shape", shape: "rect" }),
  () => ({ type: "shape", shape: "circle" }),
  ({ points }) => ({ type: "shape", shape: "line", points: points.map((axes) => vector(...axes)) }),
  ({ content }, root) => ({ type: "object", assetPath: mediaPath({ root }, textOf(content)) }),
  ({ content }) => ({ type: "text", text: textOf(content) }),
  ({ content }) => ({ type: "sprite", asset: textOf(content) }),
  ({ content }) => ({ type: "tiles", asset: textOf(content) }),
];

const ALIGNMENTS = [undefined, "left", "right"] as const;
const WHITE = -1;

export function itemOf(wire: WireItem, assetRoot: string): Item {
  const kind = KINDS[wire.kind];
  if (!kind) throw new DamagedBytes("an item is of an unknown kind");
  const details = Object.entries(detailsOf(wire)).filter(([, value]) => value !== undefined);
  return {
    id: textOf(wire.id),
    position: vector(wire.x, wire.y, wire.z),
    size: vector(wire.width, wire.height, wire.depth),
    layer: wire.layer,
    ...kind(wire, assetRoot),
    ...Object.fromEntries(details),
  };
}

/** Each is undefined when it has its default. */
function detailsOf(wire: WireItem): Partial<Item> & { pitch?: number; roll?: number } {
  const measure = (thousandths: number) => thousandths / UNIT || undefined;
  return {
    rotation: measure(wire.rotation),
    pitch: measure(wire.pitch),
    roll: measure(wire.roll),
    radius: measure(wire.radius),
    stroke: measure(wire.stroke),
    color: wire.color === WHITE ? undefined : colorOf(wire.color),
    opacity: wire.transparency ? (UNIT - wire.transparency) / UNIT : undefined,
    align: ALIGNMENTS[wire.align],
    sequence: textOf(wire.sequence) || undefined,
    region: textOf(wire.region) || undefined,
    class: textOf(wire.class) || undefined,
    data: json(wire.data),
    frame: wire.frame > 0 ? wire.frame - 1 : undefined,
    since: wire.since || undefined,
    hud: wire.hud ? true : undefined,
    action: json(wire.action),
    partial: wire.partial && wire.action.length > 0 ? true : undefined,
  };
}

/** A native game writes its own JSON, and one bad item is no reason to lose the picture. */
function json(bytes: Uint8Array): Record<string, unknown> | undefined {
  try {
    return bytes.length > 0 ? JSON.parse(textOf(bytes)) : undefined;
  } catch {
    return undefined;
  }
}

/** As in JSON, it has a third number only where a scene has depth. */
export function vector(x: number, y: number, z = 0): Point {
  const axes: Point = [x / UNIT, y / UNIT];
  return z ? Object.assign(axes, { 2: z / UNIT }) : axes;
}

export function colorOf(rgba: number): string {
  return `#${(rgba >>> 0).toString(16).padStart(8, "0").replace(/ff$/, "")}`;
}
