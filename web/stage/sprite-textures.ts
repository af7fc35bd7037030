// The sprites that a stage draws, and the textures of their frames.

import { CanvasSource, Texture } from "pixi.js";
import type { Asset } from "../scene/format";
import type { SpriteDescription } from "../sprites/description";
import type { Sprite } from "../sprites/sprite";
import type { SpriteStore } from "../sprites/store";

export class SpriteTextures {
  private readonly awaited = new Set<Promise<Sprite>>();
  private readonly textures = new Map<HTMLCanvasElement, Texture>();

  constructor(
    private readonly store: SpriteStore,
    private readonly onLoad: () => void,
  ) {}

  /** Whether a drawing has had to leave one out. */
  get loading(): boolean {
    return this.awaited.size > 0;
  }

  peek(asset: Asset): Sprite | undefined {
    const sprite = this.store.peek(asset);
    if (!sprite) this.waitFor(this.store.load(asset));
    return sprite;
  }

  texture(image: HTMLCanvasElement, filter: SpriteDescription["filter"]): Texture {
    let texture = this.textures.get(image);
    if (!texture) {
      const source = {
        resource: image,
        scaleMode: filter,
        autoGenerateMipmaps: filter === "linear",
      };
      texture = new Texture({ source: new CanvasSource(source) });
      this.textures.set(image, texture);
    }
    return texture;
  }

  destroy(): void {
    for (const texture of this.textures.values()) texture.destroy(true);
    this.textures.clear();
  }

  private waitFor(load: Promise<Sprite>): void {
    if (this.awaited.has(load)) return;
    this.awaited.add(load);
    load.then(() => {
      this.awaited.delete(load);
      this.onLoad();
    });
  }
}
