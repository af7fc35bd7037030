// Draws a 3D session's frames: the world on the stage, and the HUD over it.

import { CanvasHud } from "../../client/hud";
import { type SpaceComposition, SpaceInstance } from "../../client/space/instance";
import type { Point, Size } from "../../scene/format";
import type { Triple } from "../../scene/spatial";
import { listenerAt } from "../../sound/space";
import { tuning } from "../../space/controls/tuning";
import { type Eye, RADIANS_IN_A_DEGREE } from "../../space/eye";
import { settings } from "../realtime/settings";
import type { Space } from "./space";
import { drawCrosshair, drawNames } from "./stock-hud";

/** In the HUD's units. */
const SHORTER_SIDE = 480;
/** In degrees. */
const WIDEST_VIEW = 179;

const breadthOf = ({ fieldOfView }: Eye) =>
  Math.tan((Math.min(fieldOfView, WIDEST_VIEW) / 2) * RADIANS_IN_A_DEGREE);

export class SpaceProjector {
  /** The screen's canvas for the HUD, while there is a screen. */
  private hud: CanvasHud | null = null;
  /** Of the HUD, with its strip. */
  private size: Size = [SHORTER_SIDE, SHORTER_SIDE];
  /** The HUD's units to a CSS pixel. */
  private pixel = 1;
  private canvas: HTMLCanvasElement | null = null;

  constructor(private readonly space: Space) {}

  drawOn(canvas: HTMLCanvasElement): this {
    const [context, { assets }] = [canvas.getContext("2d"), this.space.session];
    this.canvas = canvas;
    this.hud = context && new CanvasHud(context, (name) => assets.sprite(name));
    return this;
  }

  /** From the world to the HUD, by the latest frame's view. */
  readonly project = (point: Triple): Point | null => {
    const place = this.space.stage?.project(point);
    return place ? [place[0] * this.pixel, place[1] * this.pixel] : null;
  };

  draw(): void {
    const { world, session } = this.space;
    const now = performance.now();
    world.advance(now);
    this.measure();
    if (session.state.stage === "playing") {
      this.drawFrame(now);
    } else if (this.hud) {
      this.hud.begin({ extent: this.size, strip: 0, seconds: world.time });
      session.instance?.drawLoading(this.hud, session.state.progress);
    }
  }

  private measure(): void {
    const [width, height] = [this.canvas?.clientWidth || 1, this.canvas?.clientHeight || 1];
    this.pixel = SHORTER_SIDE / Math.min(width, height);
    this.size = [width * this.pixel, height * this.pixel];
  }

  private drawFrame(now: number): void {
    const { world, session, meter } = this.space;
    const instance = session.instance instanceof SpaceInstance ? session.instance : null;
    const [tick, hudIsOn] = [world.seenTick, settings.state.hud];
    const plain = this.compose(now, hudIsOn);
    const own = instance?.compose(plain.scene, plain.eye, hudIsOn);
    const shown =
      (own && instance?.guard("what it drew", () => this.show(own))) ?? this.show(plain);

    this.space.helm.zoom = Math.max(breadthOf(plain.eye) / breadthOf(shown.eye), 1);
    session.assets.mixer.listener = listenerAt(shown.eye);
    this.drawHud(shown, instance, hudIsOn);
    session.sights.add({ ...session.sights.latest, tick }, performance.now());
    meter.drew(now);
  }

  /** The frame of a game without a module. */
  private compose(now: number, hudIsOn: boolean): SpaceComposition {
    const { cameras, survey } = this.space;
    const whole = this.space.foresee(now);
    const scene = hudIsOn ? whole : { ...whole, items: whole.items.filter(({ hud }) => !hud) };
    survey.scene = scene;
    return { scene, eye: cameras.eye(scene, tuning.state.fieldOfView), strip: 0, blend: null };
  }

  private show(composition: SpaceComposition): SpaceComposition {
    const { element, stage, world } = this.space;
    const strip = Math.min(composition.strip, this.size[1] / 2);
    element.style.bottom = `${strip / this.pixel}px`;
    stage?.show(composition.scene, world.tick, composition.eye);
    return { ...composition, strip };
  }

  private drawHud(shown: SpaceComposition, instance: SpaceInstance | null, isOn: boolean): void {
    const { hud, space, project } = this;
    const { scene, eye, strip, blend } = shown;
    if (!hud) return;
    const extent: Size = [this.size[0], this.size[1] - strip];
    const middle: Point = [extent[0] / 2, extent[1] / 2];
    hud.begin({ extent, strip, seconds: space.world.time });
    if (blend) hud.rect(0, 0, ...extent, { color: blend });
    if (isOn && !instance?.hides("Names")) drawNames(hud, space, project, scene, eye);
    if (isOn && !instance?.hides("Crosshair")) drawCrosshair(hud, space, project, middle);
    instance?.draw(hud, isOn);
  }
}
