// Loads a game's pictures, and rasterises each at the size it is shown.
// They only ever pass through an <img>, where an SVG's scripts and links are dead.

import { CanvasSource, Texture } from "pixi.js";
import { loadImage } from "../sprites/media";
import { drawPlaceholder } from "../sprites/placeholder";
import { LARGEST_TEXTURE } from "./figure";
import { clamp } from "./geometry";

/** Where an asset can be loaded from, if there is such an asset. */
export type LocateAsset = (assetPath: string) => string | undefined;

type Picture = HTMLImageElement | "loading" | "missing";

/** Textures that are not on show are kept until they hold this many pixels between them. */
const SPARE_PIXELS = 8_000_000;

export class Pictures {
  private readonly pictures = new Map<string, Picture>();
  private readonly textures = new Map<string, Texture>();
  private readonly onShow = new Set<Texture>();

  constructor(
    private readonly locate: LocateAsset,
    private readonly onLoad: () => void,
  ) {}

  get loading(): boolean {
    return [...this.pictures.values()].includes("loading");
  }

  /** The first call begins to load it. */
  image(assetPath: string): Picture {
    return this.pictures.get(assetPath) ?? this.load(assetPath);
  }

  /** Empty while the picture loads, and a placeholder if it cannot. Valid until the next sweep. */
  texture(assetPath: string, width: number, height: number): Texture {
    const picture = this.image(assetPath);
    if (picture === "loading") return Texture.EMPTY;

    const [columns, rows] = [texturePixels(width), texturePixels(height)];
    const key = `${columns}×${rows} ${assetPath}`;
    const texture = this.textures.get(key) ?? rasterise(picture, columns, rows);
    this.textures.set(key, texture);
    this.onShow.add(texture);
    return texture;
  }

  /** Call after each drawing: frees textures that it did not ask for, if there are too many. */
  sweep(): void {
    const spare = [...this.textures].filter(([, texture]) => !this.onShow.has(texture));
    this.onShow.clear();
    const pixels = spare.reduce((sum, [, texture]) => sum + texture.width * texture.height, 0);
    if (pixels <= SPARE_PIXELS) return;
    for (const [key, texture] of spare) {
      texture.destroy(true);
      this.textures.delete(key);
    }
  }

  destroy(): void {
    for (const texture of this.textures.values()) texture.destroy(true);
    this.textures.clear();
  }

  private load(assetPath: string): Picture {
    const address = this.locate(assetPath);
    const picture = address ? "loading" : "missing";
    this.pictures.set(assetPath, picture);
    if (address) {
      decode(address).then((loaded) => {
        this.pictures.set(assetPath, loaded);
        this.onLoad();
      });
    }
    return picture;
  }
}

function decode(address: string): Promise<Picture> {
  return loadImage(address).catch(() => "missing");
}

function texturePixels(length: number): number {
  return clamp(Math.round(length), 1, LARGEST_TEXTURE);
}

function rasterise(picture: HTMLImageElement | "missing", width: number, height: number): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) return Texture.EMPTY;
  if (picture === "missing") {
    drawPlaceholder(context, width, height);
  } else {
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, width, height);
  }
  return new Texture({ source: new CanvasSource({ resource: canvas }) });
}
