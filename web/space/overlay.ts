// A 3D scene's `hud` items, on a flat stage over the picture. PixiJS is loaded once there is one.

import { EMPTY_SCENE, type Scene } from "../scene/scene";
import { hudOf } from "../scene/spatial";
import type { SpriteStore } from "../sprites/store";
import type { LocateAsset } from "../stage/pictures";
import type { Stage } from "../stage/stage";

export class Overlay {
  readonly element = Object.assign(document.createElement("div"), { className: "space-hud" });
  private creation: Promise<void> | null = null;
  private stage: Stage | null = null;
  private shown = EMPTY_SCENE;
  private failed = false;
  private readonly drawings = new MutationObserver(() => this.onLoad());

  constructor(
    private readonly locateAsset: LocateAsset,
    private readonly sprites: SpriteStore,
    private readonly onLoad: () => void,
  ) {}

  get loading(): boolean {
    return this.creation !== null && !this.failed && this.element.dataset.tick === undefined;
  }

  show(scene: Scene, tick: number, tickRate: number): void {
    const hud = hudOf(scene);
    if (hud.items.length > 0) this.creation ??= this.create();
    if (!this.stage) return;
    if (!isSame(hud, this.shown)) this.shown = hud;
    this.stage.tickRate = tickRate;
    this.stage.show(this.shown, tick);
    this.drawings.takeRecords(); // Only what the stage draws by itself is news.
  }

  destroy(): void {
    this.drawings.disconnect();
    this.creation?.then(() => this.stage?.destroy());
  }

  private async create(): Promise<void> {
    this.drawings.observe(this.element, { attributeFilter: ["data-tick"] });
    try {
      const { Stage } = await import("../stage/stage");
      this.stage = await Stage.create(this.element, this.locateAsset, this.sprites);
    } catch (error) {
      console.error(error);
      this.failed = true;
    }
    this.onLoad();
  }
}

/** The stage draws nothing anew for a scene that it already has. */
function isSame(one: Scene, other: Scene): boolean {
  return (
    one.assets === other.assets &&
    String(one.grid) === String(other.grid) &&
    one.items.length === other.items.length &&
    one.items.every((item, index) => item === other.items[index])
  );
}
