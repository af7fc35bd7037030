// Loads each model that a scene names, once. One that is missing or broken becomes a placeholder.

import { Group } from "three";
import { messageOf } from "../../api/request";
import { type Asset, mediaPath } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { loadBytes } from "../../sprites/media";
import type { LocateAsset } from "../../stage/pictures";
import { loadPixels } from "../pixels";
import { type ModelDescription, readBakedModel } from "./baked";
import { placeholderModel, unitBox } from "./cube";
import { Model } from "./model";

interface Entry {
  /** It tells a model from another of the same name. */
  source: string;
  /** Null while it loads. */
  model: Model | null;
}

export class ModelStore {
  readonly view = new Group();
  readonly box = unitBox();
  private readonly placeholder = placeholderModel();
  private readonly entries = new Map<string, Entry>();
  private assets: Scene["assets"] = new Map();

  constructor(
    private readonly locate: LocateAsset,
    private readonly onLoad: () => void,
  ) {
    this.view.add(this.box.view, this.placeholder.view);
  }

  get loading(): boolean {
    return [...this.entries.values()].some(({ model }) => !model);
  }

  get all(): Set<Model> {
    const loaded = [...this.entries.values()].flatMap(({ model }) => model ?? []);
    return new Set([this.box, this.placeholder, ...loaded]);
  }

  /** Starts to load the models that are new, and frees those that are no longer named. */
  follow(assets: Scene["assets"]): void {
    if (assets === this.assets) return;
    this.assets = assets;
    for (const [name, { source, model }] of this.entries) {
      if (source === sourceOf(assets.get(name))) continue;
      if (model !== this.placeholder) model?.destroy();
      this.entries.delete(name);
    }
    for (const { name, kind } of assets.values()) if (kind === "model") this.peek(name);
  }

  /** Null while it loads. */
  peek(name: string): Model | null {
    const known = this.entries.get(name);
    if (known) return known.model;
    const entry: Entry = { source: sourceOf(this.assets.get(name)), model: null };
    this.entries.set(name, entry);
    this.read(name).then((model) => {
      if (this.entries.get(name) !== entry) return;
      entry.model = model;
      this.view.add(model.view);
      this.onLoad();
    });
    return null;
  }

  destroy(): void {
    for (const model of this.all) model.destroy();
    this.entries.clear();
  }

  private async read(name: string): Promise<Model> {
    const asset = this.assets.get(name);
    try {
      if (asset?.kind !== "model" || !asset.description) {
        throw new Error("the game has no such model, or cannot read it");
      }
      const description = asset.description as ModelDescription;
      const [bytes, pictures] = await Promise.all([
        loadBytes(this.addressOf(asset, description.baked)),
        Promise.all(
          asset.media
            .filter((file) => file !== description.baked)
            .map((file) => this.readPicture(asset, file)),
        ),
      ]);
      return new Model(
        name,
        description,
        readBakedModel(bytes.buffer, description),
        new Map(pictures.flat()),
      );
    } catch (error) {
      console.warn(`A placeholder is drawn for the model '${name}': ${messageOf(error)}`);
      return this.placeholder;
    }
  }

  /** A model is still worth seeing without one. */
  private async readPicture(asset: Asset, file: string): Promise<[string, ImageData][]> {
    try {
      return [[file, await loadPixels(this.addressOf(asset, file), file)]];
    } catch (error) {
      console.warn(`The model '${asset.name}' is drawn without '${file}': ${messageOf(error)}`);
      return [];
    }
  }

  private addressOf(asset: Asset, file: string): string {
    const address = this.locate(mediaPath(asset, file));
    if (!address) throw new Error(`there is no copy of '${file}'`);
    return address;
  }
}

function sourceOf(asset: Asset | undefined): string {
  return asset?.media.map((file) => mediaPath(asset, file)).join() ?? "";
}
