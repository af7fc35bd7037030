// Gathers a level's pictures into a few texture arrays, so that one draw call covers many materials.
//
// A sheet's layers are squares of one size. A smaller picture is repeated to fill its layer, so it
// wraps and mipmaps just as a texture of its own would.

import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  MathUtils,
  NearestFilter,
  NearestMipmapNearestFilter,
  RepeatWrapping,
  type Texture,
} from "three";
import type { Size } from "../../scene/format";
import { hasGraphicsCard } from "../../stage/graphics-card";
import { opaque, premultiplied, resized } from "../pixels";
import type { BakedLevel, Material } from "./baked";
import type { Pictures } from "./pictures";

export interface Sheet {
  texture: DataArrayTexture;
  /** Its pixels are meant to be seen as squares. */
  crisp: boolean;
}

/** Where a material's pictures lie: its frames in order, and then its glow. */
export interface Placement {
  sheet: Sheet;
  firstLayer: number;
  /** The part of a layer that one picture takes. */
  share: Size;
  /** Of its first picture, as it was loaded. */
  pixels: Size;
}

/** The pictures of all the materials that look alike. */
interface Stack {
  materials: Material[];
  pictures: ImageData[];
  /** The size of each picture in its layer: powers of two. */
  cell: Size;
  translucent: boolean;
}

const [LEAST_SIDE, LARGEST_CRISP_SIDE, LARGEST_TRANSLUCENT_SIDE] = [64, 256, 512];
const LARGEST_SIDE = { card: 1024, software: 512 };
/** The largest pictures are halved until a level's sheets hold no more than this. */
const MOST_TEXELS = 48 << 20;
/** What every WebGL 2 allows. */
const MOST_LAYERS = 256;
const ANISOTROPY = 8;

export function isTranslucent({ kind, opacity }: Material): boolean {
  return (kind !== "solid" && kind !== "cutout") || opacity < 1;
}

export function placeMaterials(level: BakedLevel, pictures: Pictures): Map<Material, Placement> {
  const stacks = stacksOf(level, pictures);
  let largest = LARGEST_SIDE[hasGraphicsCard() ? "card" : "software"];
  while (largest > LEAST_SIDE && texelsOf(shelve(stacks, largest)) > MOST_TEXELS) largest /= 2;
  return new Map(shelve(stacks, largest).flatMap((shelf) => fill(shelf, level.inPixels)));
}

/** Repeats and mipmaps a texture, as finely as the machine can afford. */
export function setFiltering(texture: Texture, crisp: boolean): void {
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.generateMipmaps = true;
  if (hasGraphicsCard()) {
    // Anisotropy needs linear filters, so there it is the shader that keeps pixels square.
    texture.magFilter = LinearFilter;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.anisotropy = ANISOTROPY;
  } else {
    texture.magFilter = crisp ? NearestFilter : LinearFilter;
    texture.minFilter = crisp ? NearestMipmapNearestFilter : LinearMipmapNearestFilter;
  }
  texture.needsUpdate = true;
}

function stacksOf({ materials, inPixels }: BakedLevel, load: Pictures): Stack[] {
  const stacks = new Map<string, Stack>();
  for (const material of materials.filter(({ kind }) => kind !== "sky")) {
    const { frames, glow, kind } = material;
    const translucent = isTranslucent(material);
    const key = JSON.stringify([frames, glow, kind, translucent]);
    const names = [frames[0], ...frames.slice(1), ...(glow ? [glow] : [])];
    const pictures = names.map(load);
    const length = (axis: "width" | "height") =>
      cellLength(Math.max(...pictures.map((each) => each[axis])), inPixels);
    const cell: Size = [length("width"), length("height")];
    const stack = stacks.get(key) ?? { materials: [], pictures, cell, translucent };
    stack.materials.push(material);
    stacks.set(key, stack);
  }
  return [...stacks.values()];
}

/** Square pixels are stretched well beyond their size, or they would come out visibly uneven. */
function cellLength(length: number, crisp: boolean): number {
  if (MathUtils.isPowerOfTwo(length)) return length;
  const above = MathUtils.ceilPowerOfTwo(length);
  return crisp && above < LARGEST_CRISP_SIDE ? 2 * above : above;
}

interface Shelf {
  side: number;
  layerCount: number;
  stacks: Stack[];
}

/** All that is translucent shares a sheet, so that one draw call can take it from back to front. */
function shelve(stacks: Stack[], largest: number): Shelf[] {
  const longest = (some: Stack[]) => Math.max(LEAST_SIDE, ...some.flatMap(({ cell }) => cell));
  const translucent = longest(stacks.filter((stack) => stack.translucent));
  const shelves: Shelf[] = [];
  for (const stack of stacks) {
    const wanted = stack.translucent
      ? Math.min(translucent, LARGEST_TRANSLUCENT_SIDE)
      : longest([stack]);
    const side = Math.min(wanted, largest);
    const fits = (shelf: Shelf) =>
      shelf.side === side && shelf.layerCount + stack.pictures.length <= MOST_LAYERS;
    const shelf = shelves.find(fits) ?? { side, layerCount: 0, stacks: [] };
    if (shelf.layerCount === 0) shelves.push(shelf);
    shelf.stacks.push(stack);
    shelf.layerCount += stack.pictures.length;
  }
  return shelves;
}

function texelsOf(shelves: Shelf[]): number {
  return shelves.reduce((sum, { side, layerCount }) => sum + side * side * layerCount, 0);
}

function fill({ side, layerCount, stacks }: Shelf, inPixels: boolean): [Material, Placement][] {
  const texels = new Uint8Array(side * side * 4 * layerCount);
  const texture = new DataArrayTexture(texels, side, side, layerCount);
  const sheet = { texture, crisp: inPixels && side <= LARGEST_CRISP_SIDE };
  setFiltering(texture, sheet.crisp);
  let layer = 0;
  return stacks.flatMap(({ materials, pictures, cell }) => {
    const [width, height] = [Math.min(cell[0], side), Math.min(cell[1], side)];
    const placement: Placement = {
      sheet,
      firstLayer: layer,
      share: [width / side, height / side],
      pixels: [pictures[0]?.width ?? width, pictures[0]?.height ?? height],
    };
    for (const [index, picture] of pictures.entries()) {
      const glows = materials[0]?.glow && index === pictures.length - 1;
      const solid = materials[0]?.kind === "solid" && !glows;
      const fitted = resized(solid ? opaque(picture) : picture, width, height, !sheet.crisp);
      tile(solid ? fitted : premultiplied(fitted), texels.subarray(side * side * 4 * layer), side);
      layer += 1;
    }
    return materials.map((material): [Material, Placement] => [material, placement]);
  });
}

function tile({ data, width, height }: ImageData, layer: Uint8Array, side: number): void {
  for (let y = 0; y < side; y++) {
    const start = (y % height) * width * 4;
    const row = data.subarray(start, start + width * 4);
    for (let x = 0; x < side; x += width) layer.set(row, (y * side + x) * 4);
  }
}
