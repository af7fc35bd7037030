// Draws 3D scenes into an element. It knows no clock, replay or framework: it shows what it is
// given. Import it only on demand, as it brings three.js and the WebAssembly.

import { Scene as World } from "three";
import type { Burst, Point } from "../scene/format";
import type { Scene } from "../scene/scene";
import { spatialLevelOf } from "../scene/spatial";
import { SpriteStore } from "../sprites/store";
import type { LocateAsset } from "../stage/pictures";
import type { Eye } from "./eye";
import { Figures } from "./figures/figures";
import { Lens } from "./lens";
import type { BakedLevel, Triple } from "./level/baked";
import { LevelVisit } from "./level/visit";
import { Overlay } from "./overlay";
import { Physics } from "./physics/physics";
import { Signboard } from "./signboard";

interface Showing {
  scene: Scene;
  tick: number;
  eye: Eye;
}

const VOID = "#000000";
const CONTEXT_LOST = "The browser has taken 3D drawing away. If it stays away, reload the page.";
const plainLight = (): Triple => [1, 1, 1];

export class SpaceStage {
  /** Ticks a second, by which all plays. With 0, a tick counts as a second. */
  tickRate = 0;
  /** Hears that `level`, `progress` or `failure` has changed. */
  onChange = () => {};

  private readonly frame = Object.assign(document.createElement("div"), { className: "space" });
  private readonly world = new World();
  private readonly signboard = new Signboard();
  private readonly overlay: Overlay;
  private readonly figures: Figures;
  private readonly resizes = new ResizeObserver(() => this.resize());
  private visit: LevelVisit | null = null;
  private showing: Showing | null = null;
  private request = 0;
  private stale = false;
  private destroyed = false;
  private waiting: (() => void)[] = [];

  /** Fills `element`, which must be positioned. It rejects with a sentence for the viewer. */
  static async create(
    element: HTMLElement,
    locateAsset: LocateAsset,
    sprites = new SpriteStore(locateAsset),
  ): Promise<SpaceStage> {
    const physics = await Physics.load();
    return new SpaceStage(element, new Lens(), physics, locateAsset, sprites);
  }

  private constructor(
    private readonly element: HTMLElement,
    private readonly lens: Lens,
    /** It holds the fixed part of `level`. */
    readonly physics: Physics,
    private readonly locateAsset: LocateAsset,
    readonly sprites: SpriteStore,
  ) {
    this.overlay = new Overlay(locateAsset, sprites, this.redraw);
    this.figures = new Figures(locateAsset, sprites, this.redraw);
    this.world.add(this.figures.view);
    lens.canvas.addEventListener("webglcontextlost", this.changed);
    lens.canvas.addEventListener("webglcontextrestored", this.changed);
    this.frame.append(lens.canvas, this.overlay.element, this.signboard.element);
    element.prepend(this.frame);
    this.resize();
    this.resizes.observe(this.frame);
  }

  get canvas(): HTMLCanvasElement {
    return this.lens.canvas;
  }

  /** A CSS grid, whose one cell is the scene's grid once there is a `hud` item. */
  get hud(): HTMLElement {
    return this.overlay.element;
  }

  /** That of the scene on show, once it has been read. Its pictures may still be on their way. */
  get level(): BakedLevel | null {
    return this.visit?.level ?? null;
  }

  /** Settles once the level of the scene on show can be drawn, or has failed. It never rejects. */
  get ready(): Promise<void> {
    return this.visit?.ready ?? Promise.resolve();
  }

  /** How far it is to `ready`, from 0 to 1. */
  get progress(): number {
    return this.visit?.progress ?? 0;
  }

  /** Why there is no picture, in a sentence. The stage shows it. */
  get failure(): string | null {
    return this.lens.lost ? CONTEXT_LOST : (this.visit?.failure ?? null);
  }

  /** Of the latest drawing, without the HUD. */
  get drawCalls(): number {
    return this.lens.drawCalls;
  }

  /** Draws at once. The element gets `data-tick` while all of a whole tick is on show, and lit. */
  show(scene: Scene, tick: number, eye: Eye): void {
    if (this.destroyed) return;
    this.showing = { scene, tick, eye };
    this.enter(scene, eye);
    this.draw();
  }

  burst(burst: Burst, tick = this.showing?.tick ?? 0): void {
    this.figures.burst(burst, tick);
  }

  clearBursts(): void {
    this.figures.clearBursts();
  }

  /** In CSS pixels from the element's top left, or null for a point behind the eye. */
  project(point: Triple): Point | null {
    return this.lens.project(point);
  }

  /** Settles once the scene on show has been drawn with nothing left to load or to light. */
  settled(): Promise<void> {
    if (this.showing && !this.busy && !this.stale) return Promise.resolve();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** A copy of what is on show, without the HUD, on a canvas that needs no WebGL. */
  photograph(): HTMLCanvasElement {
    this.draw(); // WebGL keeps a drawing only until the screen has shown it.
    const { width, height } = this.canvas;
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    copy.getContext("2d")?.drawImage(this.canvas, 0, 0);
    return copy;
  }

  destroy(): void {
    this.destroyed = true;
    cancelAnimationFrame(this.request);
    this.resizes.disconnect();
    this.visit?.end();
    this.figures.destroy();
    this.overlay.destroy();
    this.lens.destroy();
    this.frame.remove();
    delete this.element.dataset.tick;
  }

  private get busy(): boolean {
    return Boolean(this.visit?.busy) || this.figures.loading || this.overlay.loading;
  }

  /** Frees the level that was on show, if the scene's is another or has been made anew. */
  private enter(scene: Scene, eye: Eye): void {
    const name = spatialLevelOf(scene);
    const asset = name ? scene.assets.get(name) : undefined;
    if (asset ? this.visit?.isTo(asset) : !this.visit) return;
    this.visit?.end();
    this.visit = asset
      ? new LevelVisit(asset, {
          world: this.world,
          physics: this.physics,
          locateAsset: this.locateAsset,
          eye: () => (this.showing?.eye ?? eye).position,
          onProgress: this.report,
          onChange: this.changed,
          onLight: this.redrawLater,
        })
      : null;
    this.report();
  }

  private resize(): void {
    this.lens.resize(this.frame.clientWidth, this.frame.clientHeight);
    this.draw();
  }

  private readonly changed = (): void => {
    this.report();
    this.redraw();
  };

  private readonly report = (): void => {
    if (this.destroyed) return;
    const { failure, progress, visit } = this;
    if (failure) this.signboard.showFailure(failure);
    else if (visit && !visit.scenery) this.signboard.showProgress("Loading the level", progress);
    else this.signboard.clear();
    this.onChange();
  };

  private readonly redraw = (): void => {
    this.stale = true;
    queueMicrotask(() => this.stale && this.draw());
  };

  /** It costs nothing if the stage is being shown something every frame. */
  private readonly redrawLater = (): void => {
    this.request ||= requestAnimationFrame(() => this.draw());
  };

  private draw(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.stale = false;
    if (this.destroyed || !this.showing) return;
    const { scene, tick, eye } = this.showing;
    const scenery = this.visit?.scenery;
    this.lens.aim(eye);
    const { figures, tickRate } = this;
    const lightAt = scenery?.illumination.lightAt ?? plainLight;
    figures.show(scene, tick, this.lens.camera, lightAt, { tickRate, hidden: eye.hidden });
    scenery?.arrange({ scene, eye, seconds: tick / (tickRate || 1), lights: figures.lights });
    this.lens.draw(this.world, scene.background?.slice(0, VOID.length) ?? VOID);
    this.overlay.show(scene, tick, this.tickRate);
    this.publish(tick);
  }

  private publish(tick: number): void {
    const { dataset } = this.element;
    dataset.drawCalls = String(this.drawCalls);
    if (this.busy || !Number.isInteger(tick)) delete dataset.tick;
    else dataset.tick = String(tick);
    if (!this.busy) for (const resolve of this.waiting.splice(0)) resolve();
  }
}
