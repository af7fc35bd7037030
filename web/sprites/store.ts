// Loads each sprite once. One that is missing or broken becomes a placeholder.

import { type Asset, mediaPath } from "../scene/format";
import type { LocateAsset } from "../stage/pictures";
import { decode } from "./decode";
import { descriptionOf } from "./description";
import { placeholder } from "./placeholder";
import { Sprite } from "./sprite";

export class SpriteStore {
  private readonly loads = new Map<string, Promise<Sprite>>();
  private readonly loaded = new Map<string, Sprite>();

  constructor(private readonly locate: LocateAsset) {}

  /** It never rejects. */
  load(asset: Asset): Promise<Sprite> {
    const key = keyOf(asset);
    const load =
      this.loads.get(key) ??
      this.read(asset).then((sprite) => {
        this.loaded.set(key, sprite);
        return sprite;
      });
    this.loads.set(key, load);
    return load;
  }

  /** The sprite if it has loaded. If not, it starts to. */
  peek(asset: Asset): Sprite | undefined {
    const sprite = this.loaded.get(keyOf(asset));
    if (!sprite) this.load(asset);
    return sprite;
  }

  private async read(asset: Asset): Promise<Sprite> {
    const description = descriptionOf(asset);
    try {
      const [file] = asset.media;
      if (!description || !file) throw new Error("the game has no such sprite, or cannot read it");
      const address = this.locate(mediaPath(asset, file));
      if (!address) throw new Error(`there is no copy of '${file}'`);
      return new Sprite(asset.name, description, await decode(address, description));
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      console.warn(`A placeholder is drawn for the sprite '${asset.name}': ${cause}`);
      return placeholder(asset.name, description);
    }
  }
}

/** One store may serve several games, whose roots differ. */
function keyOf({ root = "", name }: Asset): string {
  return root + name;
}
