// Turns an item of the binary encoding into the one that the JSON encoding would have given.

import { type Item, mediaPath, type Point } from "../../scene/format";
import { DamagedBytes, textOf } from "./bytes";
import { UNIT, type WireItem } from "./changes";

type Kind = (wire: WireItem, assetRoot?: string) => Pick<Item, "type"> & Partial<Item>;

const KINDS: Kind[] = [
  () => ({ type: "area" }),
  () => ({ type: "shape", shape: "rect" }),
  () => ({ type: "shape", shape: "circle" }),
  ({ points }) => ({ type: "shape", shape: "line", points: points.map((axes) => vector(...axes)) }),
  ({ content }, root) => ({ type: "object", assetPath: mediaPath({ root }, textOf(content)) }),
  ({ content }) => ({ type: "text", text: textOf(content) }),
  ({ content }) => ({ type: "sprite", asset: textOf(content) }),
  ({ content }) => ({ type: "tiles", asset: textOf(content) }),
  ({ content }) => ({ type: "part", asset: textOf(content) }),
  ({ content }) => ({ type: "model", asset: textOf(content) }),
  () => ({ type: "light" }),
];

const ALIGNMENTS = [undefined, "left", "right"] as const;
const [ALIGN_MASK, PARTIAL, HUD] = [3, 4, 8];
const WHITE = -1;

export function itemOf(wire: WireItem, assetRoot?: string): Item {
  const kind = KINDS[wire.kind];
  if (!kind) throw new DamagedBytes("an item is of an unknown kind");
  const content = kind(wire, assetRoot);
  const details = Object.entries(detailsOf(wire, content.type)).filter(
    ([, value]) => value !== undefined,
  );
  return {
    id: textOf(wire.id),
    position: vector(wire.x, wire.y),
    size: vector(wire.width, wire.height),
    layer: wire.layer,
    ...content,
    ...Object.fromEntries(details),
  };
}

/** Each is undefined when it has its default. */
function detailsOf(wire: WireItem, type: Item["type"]): Partial<Item> {
  const measure = (thousandths: number) => thousandths / UNIT || undefined;
  const shines = type === "sprite" || type === "part" || type === "model";
  return {
    z: measure(wire.z),
    depth: measure(wire.depth),
    rotation: measure(wire.rotation),
    pitch: measure(wire.pitch),
    roll: measure(wire.roll),
    [shines ? "light" : "radius"]: measure(wire.radius),
    ...(type === "model" ? { skin: wire.stroke || undefined } : { stroke: measure(wire.stroke) }),
    color: wire.color === WHITE ? undefined : colorOf(wire.color),
    opacity: wire.transparency ? (UNIT - wire.transparency) / UNIT : undefined,
    align: ALIGNMENTS[wire.flags & ALIGN_MASK],
    sequence: textOf(wire.sequence) || undefined,
    region: textOf(wire.region) || undefined,
    class: textOf(wire.class) || undefined,
    data: json(wire.data),
    frame: wire.frame > 0 ? wire.frame - 1 : undefined,
    since: wire.since || undefined,
    warps: wire.warps || undefined,
    seat: wire.seat || undefined,
    eye: measure(wire.eye),
    hud: wire.flags & HUD ? true : undefined,
    action: json(wire.action),
    partial: wire.flags & PARTIAL && wire.action.length > 0 ? true : undefined,
  };
}

/** A native game writes its own JSON, and one bad item is no reason to lose the picture. */
export function json(bytes: Uint8Array): Record<string, unknown> | undefined {
  try {
    return bytes.length > 0 ? JSON.parse(textOf(bytes)) : undefined;
  } catch {
    return undefined;
  }
}

/** As in JSON, a line's point has a third number only where it is not 0. */
export function vector(x: number, y: number, z = 0): Point {
  const axes: Point = [x / UNIT, y / UNIT];
  return z ? Object.assign(axes, { 2: z / UNIT }) : axes;
}

export function colorOf(rgba: number): string {
  return `#${(rgba >>> 0).toString(16).padStart(8, "0").replace(/ff$/, "")}`;
}
