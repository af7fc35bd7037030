// Draws a session's frames: the world on the stage, and the module's HUD over it.

import { type Composition, FlatInstance } from "../../client/flat";
import { CanvasHud } from "../../client/hud";
import type { Point, Size } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { listenerOf } from "../../sound/space";
import { boxed } from "../../sprites/bounds";
import { cameraOf } from "../../stage/camera";
import type { Stage } from "../../stage/stage";
import { shownArea } from "../../stage/viewport";
import type { Session } from "./session";
import { settings } from "./settings";
import type { World } from "./world";

export interface Surfaces {
  /** It lays out the picture and the HUD's strip, by the variables that are set on it. */
  frame: HTMLElement;
  stage: Stage;
  /** Null for a game without a module. */
  hud: HTMLCanvasElement | null;
}

export class Projector {
  private readonly hud: CanvasHud | null;
  private layout = "";

  constructor(
    private readonly session: Session,
    private readonly surfaces: Surfaces,
  ) {
    const context = surfaces.hud?.getContext("2d");
    this.hud = context ? new CanvasHud(context, (name) => session.assets.sprite(name)) : null;
  }

  draw(): void {
    const { world, state } = this.session;
    if (!world || state.stage === "connecting") return;
    world.advance(performance.now());
    if (state.stage === "loading") this.drawLoading(world);
    else this.drawFrame(world);
  }

  /** The stage is covered meanwhile, but gives the HUD its size. */
  private drawLoading(world: World): void {
    const { scene } = world.snapshot;
    const [, extent] = areaOf(scene);
    this.layOut(extent, 0);
    this.surfaces.stage.show(scene, world.tick);
    this.hud?.begin({ extent, strip: 0, seconds: world.time });
    if (this.hud) this.session.instance?.drawLoading(this.hud, this.session.state.progress);
  }

  private drawFrame(world: World): void {
    const { sights, assets } = this.session;
    const instance = this.session.instance instanceof FlatInstance ? this.session.instance : null;
    const [tick, hudIsOn] = [world.seenTick, settings.state.hud];
    const plain = this.compose(world.scene(), hudIsOn);
    const free = this.session.focus.state.controller === "camera" ? this.freeView(plain) : null;
    const own = instance?.compose(plain.scene, plain.view, free, hudIsOn);
    const shown = own && instance?.guard("what it drew", () => this.show(own, world));
    const { scene, view, strip, blend, extent } =
      shown ?? this.show({ ...plain, view: free ?? plain.view }, world);

    assets.mixer.listener = listenerOf(view.position, [
      extent[0] / view.zoom,
      extent[1] / view.zoom,
    ]);
    this.surfaces.frame.dataset.cursor = instance?.hidesCursor && hudIsOn && !free ? "own" : "";
    if (this.hud) {
      this.hud.begin({ extent, strip, seconds: world.time });
      if (blend) this.hud.rect(0, 0, ...extent, { color: blend });
      instance?.draw(this.hud, hudIsOn);
    }
    sights.add({ tick, scene, view, extent }, performance.now());
  }

  /** The frame of a game without a module. */
  private compose(whole: Scene, hudIsOn: boolean): Composition {
    const scene = hudIsOn ? whole : { ...whole, items: whole.items.filter(({ hud }) => !hud) };
    const position = cameraOf(scene)?.position ?? areaOf(scene)[0];
    return { scene, view: { position, zoom: 1 }, strip: 0, blend: null };
  }

  private freeView({ view }: Composition): Composition["view"] {
    return this.session.camera.view ?? view;
  }

  private show(composition: Composition, world: World): Composition & { extent: Size } {
    const { scene, view, strip } = composition;
    const { stage } = this.surfaces;
    const [, extent] = areaOf(scene);
    this.layOut(extent, strip);
    stage.tickRate = world.tickRate;
    stage.steer(view);
    stage.show(scene, world.tick);
    return { ...composition, extent };
  }

  private layOut([columns, rows]: Size, strip: number): void {
    const layout = { "--columns": columns, "--rows": rows, "--strip": strip };
    if (JSON.stringify(layout) === this.layout) return;
    this.layout = JSON.stringify(layout);
    for (const [name, value] of Object.entries(layout)) {
      this.surfaces.frame.style.setProperty(name, String(value));
    }
  }
}

function areaOf({ grid, items, assets }: Scene): [origin: Point, extent: Size] {
  return shownArea(grid, grid ? [] : items.map((item) => boxed(item, assets)));
}
