// Loads a level's pictures. One that is missing or broken becomes a grid.

import { loadPixels, painted } from "../pixels";
import type { BakedLevel, Material } from "./baked";

/** It gives the grid for a name that did not load, and for none. */
export type Pictures = (name: string | undefined) => ImageData;

const AT_ONCE = 8;
const [GRID_SIDE, GRID_SQUARE] = [64, 16];

/** `onProgress` hears a share from 0 to 1, and may throw to give up. */
export async function loadPictures(
  { materials }: BakedLevel,
  locate: (name: string) => string,
  onProgress: (share: number) => void,
): Promise<Pictures> {
  const waiting = [...new Set(materials.flatMap(picturesOf))];
  const [total, grid] = [waiting.length, paintGrid()];
  const loaded = new Map<string | undefined, ImageData>();
  const load = async (name: string) => loadPixels(locate(name), name);
  const work = async () => {
    for (let name = waiting.pop(); name !== undefined; name = waiting.pop()) {
      const pixels = await load(name).catch((error: Error) => {
        console.warn(`A grid is drawn for the texture '${name}': ${error.message}`);
        return grid;
      });
      loaded.set(name, pixels);
      onProgress(loaded.size / total);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return (name) => loaded.get(name) ?? grid;
}

function picturesOf({ frames, glow, skyBox, clouds }: Material): string[] {
  return [...frames, glow, ...skyBox, ...clouds.map(({ picture }) => picture)].filter(
    (name) => name !== null,
  );
}

/** Plain enough to play on, and unlike any real texture. */
function paintGrid(): ImageData {
  return painted(GRID_SIDE, GRID_SIDE, (x, y) => {
    if (x === 0 || y === 0) return [255, 160, 48, 255];
    if (x % GRID_SQUARE === 0 || y % GRID_SQUARE === 0) return [184, 184, 192, 255];
    const dark = (Math.floor(x / GRID_SQUARE) + Math.floor(y / GRID_SQUARE)) % 2 === 0;
    return dark ? [96, 96, 104, 255] : [120, 120, 128, 255];
  });
}
