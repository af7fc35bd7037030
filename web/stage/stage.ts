// Draws scenes into an element. It knows no clock, replay or framework: it shows what it is given.

import "pixi.js/unsafe-eval"; // Despite its name, this is what lets PixiJS do without eval.
import "pixi.js/filters";
import { Container, type Renderer, RendererType, Ticker } from "pixi.js";
import type { Point, Size } from "../scene/format";
import { EMPTY_SCENE, type Scene } from "../scene/scene";
import { boxed } from "../sprites/bounds";
import { SpriteStore } from "../sprites/store";
import {
  clientToScene,
  publishView,
  sceneToClient,
  seenThrough,
  soundView,
  type View,
} from "./camera";
import { Cast } from "./cast";
import { touchingCells } from "./cells";
import { Inputs } from "./figure";
import { type LocateAsset, Pictures } from "./pictures";
import { createRenderer } from "./renderer";
import { SpriteTextures } from "./sprite-textures";
import { type Pose, Transition } from "./transition";
import { fitViewport, type Viewport } from "./viewport";

/** The camera moves the world, and leaves the HUD where it is. */
export type Plane = "world" | "hud";

const UNDRAWN: Viewport = { origin: [0, 0], scale: 1, size: [1, 1] };

export class Stage {
  /** Ticks a second, by which sprites play. With 0, a tick counts as a second. */
  tickRate = 0;

  private readonly casts = { world: new Cast(), hud: new Cast() };
  private readonly root = new Container({ children: [this.casts.world.view, this.casts.hud.view] });
  private readonly pictures: Pictures;
  private readonly spriteTextures: SpriteTextures;
  private readonly resizes = new ResizeObserver(() => this.draw());
  private drawn = new Inputs();
  private destroyed = false;

  private transition = new Transition(EMPTY_SCENE, EMPTY_SCENE);
  private touchingCells = new Set<string>();
  private progress = 1;
  /** The moment on show, in ticks, and the one that was last drawn. */
  private tick = 0;
  private drawnTick = 0;
  private resting = false;

  private steering: View | null = null;
  /** As they were last drawn. */
  private viewports: Record<Plane, Viewport> = { world: UNDRAWN, hud: UNDRAWN };

  private onFirstPicture = () => {};
  /** Settles once a scene has been drawn with all its pictures. */
  readonly firstPicture = new Promise<void>((resolve) => {
    this.onFirstPicture = resolve;
  });

  /** Adds a canvas to `element`, as large as fits it. */
  static async create(
    element: HTMLElement,
    locateAsset: LocateAsset,
    sprites = new SpriteStore(locateAsset),
  ): Promise<Stage> {
    // PixiJS would wake for every frame, only to tidy up. It gets to do so after each drawing.
    Ticker.system.autoStart = false;
    return new Stage(element, await createRenderer(), locateAsset, sprites);
  }

  private constructor(
    private readonly element: HTMLElement,
    private readonly renderer: Renderer,
    locateAsset: LocateAsset,
    readonly sprites: SpriteStore,
  ) {
    this.spriteTextures = new SpriteTextures(sprites, () => this.redraw());
    this.pictures = new Pictures(locateAsset, () => this.redraw());
    renderer.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    element.append(renderer.canvas);
    this.resizes.observe(element);
  }

  /**
   * Shows a scene at rest, at a tick that may have a fraction. The element gets `data-tick` once all
   * of it has been drawn.
   */
  show(scene: Scene, tick: number): void {
    this.resting = true;
    this.present(scene, scene, 1, tick);
  }

  /** Shows the moment that is `progress`, from 0 to 1, of the way from one scene to the next. */
  showBetween(from: Scene, to: Scene, progress: number, tick: number): void {
    this.resting = false;
    this.present(from, to, progress, tick);
  }

  /** Where the scene itself puts the camera, at the moment on show. */
  get sceneView(): View {
    return {
      position: this.transition.cameraAt(this.progress) ?? this.viewports.hud.origin,
      zoom: 1,
    };
  }

  /** Takes the camera from the scene, or with null gives it back, from the next showing on. */
  steer(view: View | null): void {
    this.steering = view;
  }

  /** The place in the scene that is under a pointer event's `clientX` and `clientY`. */
  toScene(client: Point, plane: Plane = "world"): Point {
    return clientToScene(
      client,
      this.viewports[plane],
      this.renderer.canvas.getBoundingClientRect(),
    );
  }

  toClient(place: Point, plane: Plane = "world"): Point {
    return sceneToClient(
      place,
      this.viewports[plane],
      this.renderer.canvas.getBoundingClientRect(),
    );
  }

  /** A copy of what is on show, without the background, on a canvas that needs no WebGL. */
  photograph(): HTMLCanvasElement {
    this.redraw(); // WebGL keeps a drawing only until the screen has shown it.
    const { width, height } = this.renderer.canvas;
    const copy = Object.assign(document.createElement("canvas"), { width, height });
    copy.getContext("2d")?.drawImage(this.renderer.canvas, 0, 0);
    return copy;
  }

  destroy(): void {
    this.destroyed = true;
    this.resizes.disconnect();
    this.root.destroy({ children: true, context: true });
    this.pictures.destroy();
    this.spriteTextures.destroy();
    this.renderer.destroy({ removeView: true });
  }

  private present(from: Scene, to: Scene, progress: number, tick: number): void {
    if (from !== this.transition.from || to !== this.transition.to) {
      this.transition = new Transition(from, to);
      this.touchingCells = touchingCells(to.items);
      // For layouts in which the stage's height follows from its width.
      this.element.style.setProperty("--grid-ratio", to.grid?.join(" / ") ?? null);
    }
    this.progress = progress;
    this.tick = tick;
    this.draw();
  }

  private redraw(): void {
    this.drawn = new Inputs();
    this.draw();
  }

  private draw(): void {
    if (this.destroyed) return;
    const { grid, background, assets } = this.transition.to;
    const poses = this.transition.posesAt(this.progress);
    const { clientWidth, clientHeight } = this.element;
    const room: Size = [clientWidth * devicePixelRatio, clientHeight * devicePixelRatio];
    const { position, zoom } = this.steering ?? this.sceneView;
    const moved = this.drawn.changed([grid, assets, ...room, ...position, zoom, ...poses]);
    const animated = this.casts.world.animated || this.casts.hud.animated;
    if (moved || (animated && this.tick !== this.drawnTick)) {
      this.aim(fitViewport(grid, grid ? poses : poses.map((pose) => boxed(pose, assets)), room));
      this.render(poses);
    }
    this.renderer.canvas.style.backgroundColor = background ?? "";

    const loading = this.pictures.loading || this.spriteTextures.loading;
    if (!this.resting || loading) delete this.element.dataset.tick;
    else this.element.dataset.tick = String(Math.floor(this.tick));
    if (this.transition.to !== EMPTY_SCENE && !loading) this.onFirstPicture();
  }

  private aim(screen: Viewport): void {
    this.viewports.hud = screen;
    const { sceneView } = this;
    this.viewports.world = seenThrough(screen, soundView(this.steering ?? sceneView, sceneView));
    this.resizeCanvas(screen.size);
    publishView(this.element.style, screen, this.viewports.world);
  }

  private render(poses: Pose[]): void {
    const tickSeconds = 1 / (this.tickRate || 1);
    this.drawnTick = this.tick;
    for (const plane of ["world", "hud"] as const) {
      const viewport = this.viewports[plane];
      this.casts[plane].arrange(
        poses.filter((pose) => (pose.hud ? "hud" : "world") === plane),
        {
          scale: viewport.scale,
          viewport,
          canFilter: this.renderer.type === RendererType.WEBGL,
          pictures: this.pictures,
          sprites: this.spriteTextures,
          assets: this.transition.to.assets,
          seconds: this.tick * tickSeconds,
          tickSeconds,
          touchingCells: this.touchingCells,
        },
      );
    }
    this.renderer.render(this.root);
    this.pictures.sweep();
    Ticker.system.update();
  }

  /** The canvas covers the grid and no more, which is also what clips the scene. */
  private resizeCanvas([width, height]: Size): void {
    const { canvas } = this.renderer;
    if (canvas.width !== width || canvas.height !== height) this.renderer.resize(width, height);
    canvas.style.width = `${width / devicePixelRatio}px`;
    canvas.style.height = `${height / devicePixelRatio}px`;
  }
}
