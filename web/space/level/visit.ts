// One level's stay on the stage: it is fetched, built, lit, and at last freed.

import type { Object3D } from "three";
import { type Asset, mediaPath } from "../../scene/format";
import { loadBytes } from "../../sprites/media";
import type { LocateAsset } from "../../stage/pictures";
import type { Physics } from "../physics/physics";
import { type BakedLevel, readBakedLevel, type Triple } from "./baked";
import { loadPictures } from "./pictures";
import { Scenery } from "./scenery";

interface Host {
  world: Object3D;
  physics: Physics;
  locateAsset: LocateAsset;
  /** What is near it is lit first. */
  eye(): Triple;
  onProgress(): void;
  /** It can be drawn, is all lit, or has failed. */
  onChange(): void;
  /** Some more of it is lit. */
  onLight(): void;
}

/** The part of `progress` that the baked file stands for. The rest is its pictures. */
const FILE_SHARE = 0.2;

export class LevelVisit {
  level: BakedLevel | null = null;
  scenery: Scenery | null = null;
  progress = 0;
  failure: string | null = null;
  /** It is still being loaded or lit. */
  busy = true;
  readonly ready: Promise<void>;
  private readonly lifetime = new AbortController();

  constructor(
    private asset: Asset,
    private readonly host: Host,
  ) {
    this.ready = this.load().catch((error) => {
      const cause = error instanceof Error ? error.message : error;
      this.failure = `The level “${asset.name}” cannot be shown: ${cause}.`;
    });
    this.ready.then(() => this.light());
  }

  /** A level that has been edited keeps its name, but not its files' addresses. */
  isTo(asset: Asset): boolean {
    if (asset !== this.asset && JSON.stringify(asset) !== JSON.stringify(this.asset)) return false;
    this.asset = asset;
    return true;
  }

  end(): void {
    this.lifetime.abort();
    this.scenery?.destroy();
    this.scenery = null;
  }

  private async load(): Promise<void> {
    const { signal } = this.lifetime;
    const { baked } = (this.asset.description ?? {}) as { baked?: string };
    if (!baked) throw new Error("the game has no such level, or cannot read it");
    const bytes = await loadBytes(this.locate(baked));
    signal.throwIfAborted();
    const level = readBakedLevel(bytes.buffer);
    this.host.physics.setLevel(level.clip);
    this.level = level;
    this.advance(0);
    const pictures = await loadPictures(level, this.locate, this.advance);
    signal.throwIfAborted();
    this.scenery = new Scenery(level, pictures, this.host.physics);
    this.host.world.add(this.scenery.view);
  }

  private async light(): Promise<void> {
    const { host, lifetime } = this;
    if (lifetime.signal.aborted) return;
    this.progress = 1;
    host.onChange();
    await this.scenery?.illumination.compute(host.eye(), host.onLight);
    this.busy = false;
    if (!lifetime.signal.aborted) host.onChange();
  }

  private readonly locate = (file: string): string => {
    const address = this.host.locateAsset(mediaPath(this.asset, file));
    if (!address) throw new Error(`there is no copy of '${file}'`);
    return address;
  };

  private readonly advance = (shareOfPictures: number): void => {
    this.lifetime.signal.throwIfAborted();
    this.progress = FILE_SHARE + (1 - FILE_SHARE) * shareOfPictures;
    this.host.onProgress();
  };
}
