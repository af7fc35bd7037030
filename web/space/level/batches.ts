// Sorts a level's surfaces into the few batches that are its draw calls.

import { Box3, Vector3 } from "three";
import { type BakedLevel, type Material, type Surface, VERTEX } from "./baked";
import { isTranslucent, type Placement, type Sheet } from "./sheets";

/** A surface, with what it takes to draw it. Only a sky has no placement. */
export interface Face extends Surface {
  look: Material;
  placement: Placement | undefined;
  middle: Vector3;
}

/** A plain surface has one picture, at rest, and so the cheapest shader. */
export type Pass = "plain" | "lively" | "cutout" | "blended" | "multiplied";

export type Style = { moves: boolean } & ({ sky: Material } | { pass: Pass; sheet: Sheet });

export interface Batch {
  /** Batches that look alike share this object. */
  style: Style;
  faces: Face[];
}

/** Large batches are split by place, to be culled and sorted, until there are this many in all. */
const ENOUGH_BATCHES = 64;
/** A batch of fewer triangles costs less than its draw call. */
const FEWEST_TO_SPLIT = 400;
/** Any more are drawn as the first. */
const MOST_SKIES = 8;

export function batchesOf(level: BakedLevel, placements: Map<Material, Placement>): Batch[] {
  const skies = skiesOf(level);
  const batches: Batch[] = [];
  for (const surface of level.surfaces) {
    const look = level.materials[surface.material];
    if (!look || surface.indexCount === 0) continue;
    const placement = placements.get(look);
    const moves = surface.part > 0;
    const style: Style = placement
      ? { moves, pass: passOf(look), sheet: placement.sheet }
      : { moves, sky: skies.get(look) ?? look };
    const batch = batches.find((other) => sameStyle(other.style, style)) ?? { style, faces: [] };
    if (batch.faces.length === 0) batches.push(batch);
    batch.faces.push({ ...surface, look, placement, middle: middleOf(level, surface) });
  }
  return splitByPlace(batches);
}

export function isLayered(style: Style): boolean {
  return "pass" in style && (style.pass === "blended" || style.pass === "multiplied");
}

function passOf(material: Material): Pass {
  const { kind, glow, liquid } = material;
  if (kind === "multiplied" || kind === "brightened") return "multiplied";
  if (isTranslucent(material)) return "blended";
  if (kind === "cutout") return kind;
  return glow || liquid ? "lively" : "plain";
}

function sameStyle(one: Style, other: Style): boolean {
  if (one.moves !== other.moves) return false;
  if ("sky" in one) return "sky" in other && one.sky === other.sky;
  return "pass" in other && one.pass === other.pass && one.sheet === other.sheet;
}

/** From each sky to the one that is drawn for it. */
function skiesOf({ materials }: BakedLevel): Map<Material, Material> {
  const skies = materials.filter(({ kind }) => kind === "sky");
  return new Map(skies.map((sky, index) => [sky, index < MOST_SKIES ? sky : (skies[0] ?? sky)]));
}

function middleOf({ vertices }: BakedLevel, { firstVertex, vertexCount }: Surface): Vector3 {
  const [sum, corner] = [new Vector3(), new Vector3()];
  for (let vertex = firstVertex; vertex < firstVertex + vertexCount; vertex++) {
    sum.add(corner.fromArray(vertices, vertex * VERTEX.size + VERTEX.position));
  }
  return sum.divideScalar(vertexCount);
}

function splitByPlace(batches: Batch[]): Batch[] {
  const weigh = (batch: Batch) => {
    const { style, faces } = batch;
    const whole = style.moves || isLayered(style) || faces.length < 2;
    const triangles = faces.reduce((sum, { indexCount }) => sum + indexCount / 3, 0);
    return { batch, weight: whole ? 0 : triangles };
  };
  const weighed = batches.map(weigh);
  while (weighed.length < ENOUGH_BATCHES) {
    const [heaviest] = weighed.sort((one, other) => other.weight - one.weight);
    if (!heaviest || heaviest.weight < FEWEST_TO_SPLIT) break;
    weighed.splice(0, 1, ...halvesOf(heaviest.batch).map(weigh));
  }
  return weighed.map(({ batch }) => batch);
}

function halvesOf({ style, faces }: Batch): Batch[] {
  const size = new Box3().setFromPoints(faces.map(({ middle }) => middle)).getSize(new Vector3());
  const axis = size.toArray().indexOf(Math.max(...size));
  const sorted = faces.toSorted(
    (one, other) => one.middle.getComponent(axis) - other.middle.getComponent(axis),
  );
  const half = sorted.length >> 1;
  return [sorted.slice(0, half), sorted.slice(half)].map((some) => ({ style, faces: some }));
}
