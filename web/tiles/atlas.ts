// A level's tiles: where each is in its picture, which frame it shows, and its pixels.

import type { Size } from "../scene/format";
import { blank, contextOf, keyOut, tinted } from "../sprites/pixels";
import { drawPlaceholder } from "../sprites/placeholder";
import type { Animation, Cutout, LevelDescription, Tileset } from "./format";

export interface Tile {
  tileset: Tileset;
  cutout: Cutout;
  animation: Animation | undefined;
}

const NO_TINT = "#ffffff";
const PLACEHOLDER_SIZE = 32;
/** A larger cutout is kept at this size, in pixels each way. */
const LARGEST_CUTOUT = 8192;

export class Atlas {
  private readonly tiles: Tile[];
  /** By tint, then by cutout. */
  private readonly images = new Map<string, Map<Cutout, HTMLCanvasElement>>();
  readonly placeholder = blank(PLACEHOLDER_SIZE, PLACEHOLDER_SIZE);

  /** `pictures` are the description's, with null for each that is missing. */
  constructor(
    readonly level: LevelDescription,
    private readonly pictures: readonly (HTMLImageElement | null)[],
  ) {
    drawPlaceholder(contextOf(this.placeholder), PLACEHOLDER_SIZE, PLACEHOLDER_SIZE);
    this.tiles = [];
    for (const tileset of level.tilesets) {
      for (const cutout of cutoutsOf(tileset)) {
        this.tiles.push({ tileset, cutout, animation: tileset.animations[this.tiles.length + 1] });
      }
    }
  }

  tile(number: number): Tile | undefined {
    return this.tiles[number - 1];
  }

  /** The tile whose picture this one shows at a moment. A frame of no duration lasts for ever. */
  frameOf(tile: Tile, seconds: number): Tile {
    if (!tile.animation) return tile;
    const lengths = tile.animation.map(([, milliseconds]) => milliseconds || Infinity);
    const total = lengths.reduce((sum, length) => sum + length);
    let left = Math.max(Math.round(seconds * 1000), 0) % total;
    const index = lengths.findIndex((length) => {
      left -= length;
      return left < 0;
    });
    return this.tile(tile.animation[index]?.[0] ?? 0) ?? tile;
  }

  /** On a canvas of its own, so that no scaling can blend in its neighbours. */
  image(cutout: Cutout, tint = NO_TINT): HTMLCanvasElement {
    const images = this.images.get(tint) ?? new Map<Cutout, HTMLCanvasElement>();
    const image =
      images.get(cutout) ??
      (tint === NO_TINT ? this.cut(cutout) : tinted(this.image(cutout), tint));
    this.images.set(tint, images.set(cutout, image));
    return image;
  }

  private cut([index, x, y, width, height]: Cutout): HTMLCanvasElement {
    const picture = this.pictures[index];
    if (!picture) return this.placeholder;
    const image = blank(Math.min(width, LARGEST_CUTOUT), Math.min(height, LARGEST_CUTOUT));
    contextOf(image).drawImage(picture, x, y, width, height, 0, 0, image.width, image.height);
    const transparent = this.level.pictures[index]?.transparent;
    if (transparent) keyOut(image, transparent);
    return image;
  }
}

function cutoutsOf({ cutouts, count, columns, spacing }: Tileset): readonly Cutout[] {
  if (columns === 0 || !cutouts[0]) return cutouts;
  const [picture, left, top, width, height] = cutouts[0];
  return Array.from({ length: count }, (_, id) => [
    picture,
    left + (id % columns) * (width + spacing),
    top + Math.floor(id / columns) * (height + spacing),
    width,
    height,
  ]);
}

/** How much of a box a tile fills. It stands in the middle. */
export function fitted({ tileset, cutout: [, , , width, height] }: Tile, box: Size): Size {
  if (!tileset.keeps_aspect) return box;
  const scale = Math.min(box[0] / width, box[1] / height);
  return [width * scale, height * scale];
}
