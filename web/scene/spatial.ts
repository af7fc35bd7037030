// What a 3D scene's items say, in three dimensions.

import type { Item, Place, Size } from "./format";
import type { Scene } from "./scene";

export type Triple = readonly [x: number, y: number, z: number];

/** The name of the level of a 3D scene. A 2D scene has none. */
export function spatialLevelOf({ items }: Pick<Scene, "items">): string | undefined {
  return items.find(({ type, frame }) => type === "part" && frame === 0)?.asset;
}

/** For a 3D scene that sets none. */
const HUD_GRID: Size = [16, 9];

/** The flat scene that lies over a 3D one. */
export function hudOf({ items, grid, assets }: Scene): Scene {
  return {
    items: items.filter(({ hud }) => hud),
    grid: grid ?? HUD_GRID,
    assets,
    background: null,
  };
}

export function positionOf({ position, z = 0 }: Item): Triple {
  return [position[0], position[1], z];
}

/** Pitch, yaw and roll, in degrees. */
export function anglesOf({ pitch = 0, rotation = 0, roll = 0 }: Item): Triple {
  return [pitch, rotation, roll];
}

export function tripleOf([x, y, z = 0]: Place): Triple {
  return [x, y, z];
}

/** Whether an item shows the entity with this id. A player that is a box has a second for that. */
export function isOf(item: Item, id: string | undefined): boolean {
  return id !== undefined && (item.id === id || item.id === `${id}#box`);
}
