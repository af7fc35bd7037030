// A match's sprites, sounds and pictures: loads them ahead, and finds them by name.

import { type Asset, mediaPath, type SoundData } from "../../scene/format";
import { Mixer } from "../../sound/mixer";
import type { Sprite } from "../../sprites/sprite";
import { SpriteStore } from "../../sprites/store";
import { locateAsset } from "../connection";

export class Assets {
  readonly sprites = new SpriteStore(locateAsset);
  readonly mixer = new Mixer(locateAsset);
  private known: ReadonlyMap<string, Asset> = new Map();
  private readonly loads = new Map<string, Promise<unknown>>();
  private loaded = 0;

  constructor(private readonly onProgress: (share: number) => void) {}

  /** The share of those known that has loaded or failed. */
  get progress(): number {
    return this.loaded / (this.loads.size || 1);
  }

  /** Starts to load those that are new. */
  follow(assets: ReadonlyMap<string, Asset>): void {
    if (assets === this.known) return;
    this.known = assets;
    for (const asset of assets.values()) {
      if (this.loads.has(asset.name)) continue;
      const count = () => {
        this.loaded += 1;
        this.onProgress(this.progress);
      };
      this.loads.set(asset.name, this.load(asset).then(count));
    }
  }

  /** Settles once each that is known now has loaded or failed. */
  async settled(): Promise<void> {
    await Promise.all(this.loads.values());
  }

  has(name: string): boolean {
    return this.known.has(name);
  }

  /** Nothing while it loads, and a placeholder if the game never named it. */
  sprite(name: string): Sprite | undefined {
    const asset = this.known.get(name);
    const missing: Asset = { name, kind: "sprite", media: [], missing: true };
    return this.sprites.peek(asset?.kind === "sprite" ? asset : missing);
  }

  play(name: string, how: Partial<SoundData>): void {
    this.mixer.play(name, this.known, how);
  }

  private load(asset: Asset): Promise<unknown> {
    if (asset.kind === "sprite") return this.sprites.load(asset);
    if (asset.kind === "sound") return this.mixer.load(asset);
    // A 3D level is large, so its stage loads it, and counts its parts.
    if (asset.kind === "level" && "baked" in Object(asset.description)) return Promise.resolve();
    // The stage then finds these in the browser's cache, and reports any that fail.
    const addresses = asset.media.flatMap((file) => locateAsset(mediaPath(asset, file)) ?? []);
    return Promise.allSettled(addresses.map(async (address) => (await fetch(address)).blob()));
  }
}
