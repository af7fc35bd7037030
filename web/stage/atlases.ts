// Gives a level's atlas, once its pictures have come.

import { type Asset, mediaPath } from "../scene/format";
import { Atlas } from "../tiles/atlas";
import { type LevelDescription, levelOf } from "../tiles/format";
import type { Pictures } from "./pictures";

const atlases = new WeakMap<LevelDescription, Atlas>();

/** What a level that is missing has: no tiles and no layers, but a placeholder. */
const NO_LEVEL: LevelDescription = {
  cell_size: [1, 1],
  parallax_origin: [0, 0],
  order: "right-down",
  pictures: [],
  tilesets: [],
  layers: [],
};

/** Null while it loads. */
export function atlasOf(asset: Asset | undefined, pictures: Pictures): Atlas | null {
  const level = levelOf(asset) ?? NO_LEVEL;
  const known = atlases.get(level);
  if (known) return known;
  const images = level.pictures.map(({ file }) =>
    asset?.media.includes(file) ? pictures.image(mediaPath(asset, file)) : "missing",
  );
  if (images.includes("loading")) return null;
  const atlas = new Atlas(
    level,
    images.map((image) => (typeof image === "string" ? null : image)),
  );
  atlases.set(level, atlas);
  return atlas;
}
