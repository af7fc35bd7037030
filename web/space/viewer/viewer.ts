// Shows 3D scenes to somebody who only watches: a stage, seen through cameras of their choosing.

import { Survey } from "../../live/space/survey";
import type { Shot } from "../../replay/address";
import { sceneBetween } from "../../scene/between";
import type { Cue } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { spatialLevelOf } from "../../scene/spatial";
import type { Display } from "../../stage/display";
import type { LocateAsset } from "../../stage/pictures";
import { Cameras } from "../cameras/cameras";
import { tuning } from "../controls/tuning";
import type { Eye } from "../eye";
import type { BakedLevel } from "../level/baked";
import { SpaceStage } from "../stage";

export class SpaceViewer implements Display {
  tickRate = 0;
  readonly cameras = new Cameras();
  /** Hears where each picture was seen from. */
  onEye: ((eye: Eye) => void) | undefined;

  private readonly survey: Survey;
  private shown: { scene: Scene; tick: number } | null = null;
  private level: BakedLevel | null = null;
  private shot: Shot = {};
  private request = 0;

  /** It rejects with a sentence for the viewer. */
  static async create(element: HTMLElement, locateAsset: LocateAsset): Promise<SpaceViewer> {
    return new SpaceViewer(await SpaceStage.create(element, locateAsset));
  }

  private constructor(readonly stage: SpaceStage) {
    this.survey = new Survey(stage.physics);
    stage.onChange = () => this.followLevel();
    this.cameras.subscribe(() => this.draw());
  }

  show(scene: Scene, tick: number): void {
    this.shown = { scene, tick };
    this.draw();
  }

  showBetween(from: Scene, to: Scene, progress: number, tick: number): void {
    const staysInLevel = spatialLevelOf(from) === spatialLevelOf(to);
    this.show(staysInLevel ? sceneBetween(from, to, progress) : from, tick);
  }

  witness(cues: readonly Cue[], tick: number): void {
    for (const cue of cues) {
      if (cue.type === "particles") this.stage.burst(cue.data, tick);
    }
  }

  forget(): void {
    this.stage.clearBursts();
  }

  /** What the shot leaves out stays as it is. */
  frame(shot: Shot): void {
    this.shot = shot;
    if (shot.follow) this.cameras.follow(shot.follow);
    if (shot.camera) this.cameras.setMode(shot.camera);
    if (shot.eye) this.cameras.place(shot.eye);
  }

  /** For a camera that is being moved. It costs nothing while the match is playing. */
  readonly redraw = (): void => {
    this.request ||= requestAnimationFrame(() => this.draw());
  };

  destroy(): void {
    cancelAnimationFrame(this.request);
    this.shown = null;
    this.stage.destroy();
  }

  private followLevel(): void {
    const { level } = this.stage;
    if (!level || level === this.level) return;
    this.level = level;
    this.survey.setLevel(level.clip);
    this.cameras.setLevel(level, this.survey.sweep);
    if (this.shot.eye) this.cameras.place(this.shot.eye);
    this.draw();
  }

  private draw(): void {
    cancelAnimationFrame(this.request);
    this.request = 0;
    if (!this.shown) return;
    this.survey.scene = this.shown.scene;
    const eye = this.cameras.eye(this.shown.scene, tuning.state.fieldOfView);
    this.stage.tickRate = this.tickRate;
    this.stage.show(this.shown.scene, this.shown.tick, eye);
    this.onEye?.(eye);
  }
}
