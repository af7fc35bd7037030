// A session's 3D half: the stage, the cameras, the controls and prediction. Import it only on demand.

import { messageOf } from "../../api/request";
import type { Registration } from "../../client/module";
import { SpaceInstance } from "../../client/space/instance";
import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { isOf, positionOf, spatialLevelOf, type Triple } from "../../scene/spatial";
import { along } from "../../space/cameras/angles";
import { Cameras } from "../../space/cameras/cameras";
import { subjectsOf } from "../../space/cameras/subjects";
import { Bindings } from "../../space/controls/bindings";
import { ControlsPage } from "../../space/controls/ControlsPage";
import { controlCommands } from "../../space/controls/commands";
import { Physics } from "../../space/physics/physics";
import { type PredictedEye, Predictor } from "../../space/prediction/predictor";
import { SpaceStage } from "../../space/stage";
import { locateAsset } from "../connection";
import type { Session } from "../realtime/session";
import type { World } from "../realtime/world";
import { hasMovement } from "../table";
import type { Snapshot } from "../wire/snapshot";
import { cameraCommands } from "./commands";
import { Helm } from "./helm";
import { Meter } from "./meter";
import { SpaceProjector } from "./projector";
import { Screen } from "./Screen";
import { Settings } from "./Settings";
import { Stepper } from "./stepper";
import { Survey } from "./survey";

/** What each save adds to the name of a map that is being played. */
const REVISION = /@\d+(?=\.\w+$)/;

export class Space {
  /** The page shows these in place of, or beside, its own. */
  readonly parts = { Screen, ControlsPage, Settings };
  /** The stage's. It is there before any screen, so that loading need not wait for one. */
  readonly element = Object.assign(document.createElement("div"), { className: "stage" });
  readonly projector = new SpaceProjector(this);
  readonly bindings: Bindings;
  readonly cameras: Cameras;
  readonly helm: Helm;
  readonly meter: Meter;
  stage: SpaceStage | null = null;
  /** Why there is no stage. */
  failure: string | null = null;
  /** It plays the controls: only for a player with movement, once the level has loaded. */
  driver: Predictor | Stepper | null = null;
  /** As in the latest frame. */
  predicted: PredictedEye | null = null;
  private map: string | undefined;

  static async open(session: Session, world: World): Promise<Space> {
    const space = new Space(session, world, new Survey(await Physics.load()), await Physics.load());
    try {
      space.stage = await SpaceStage.create(space.element, locateAsset, session.assets.sprites);
      space.stage.tickRate = world.tickRate;
      space.stage.onChange = () => session.reportProgress();
    } catch (error) {
      space.failure = messageOf(error);
    }
    return space;
  }

  private constructor(
    readonly session: Session,
    readonly world: World,
    readonly survey: Survey,
    /** The predictor's own. */
    private readonly physics: Physics,
  ) {
    const { game, link } = session;
    this.bindings = new Bindings(hasMovement(game) ? game.keys : {});
    this.cameras = new Cameras("chase");
    if (link.view) this.cameras.follow(link.view);
    if (this.walks) this.cameras.setMode("first");
    this.helm = new Helm(this);
    this.meter = new Meter(1000 / world.tickRate, link.traffic);
  }

  /** This browser moves a player, by the engine's rules. */
  get walks(): boolean {
    const { link, game, match } = this.session;
    return link.seat > 0 && hasMovement(game) && !match.result;
  }

  get predictor(): Predictor | null {
    return this.driver instanceof Predictor ? this.driver : null;
  }

  get progress(): number {
    return this.stage?.progress ?? 1;
  }

  instantiate(registration: Registration): SpaceInstance {
    return new SpaceInstance(registration, this);
  }

  /** Loads the level that is on show. The stage shows any failure, and the match goes on. */
  async load(isCurrent: () => boolean): Promise<void> {
    const { stage, world, cameras, survey } = this;
    const commands = { ...controlCommands(this.bindings), ...cameraCommands(this) };
    this.session.terminal.borrowed = new Map(Object.entries(commands));
    this.driver = this.predicted = null;
    stage?.show(world.snapshot.scene, world.tick, cameras.eye(world.snapshot.scene));
    await stage?.ready;
    const level = stage?.level;
    if (!level || !isCurrent()) return;
    survey.setLevel(level.clip);
    const map = spatialLevelOf(world.snapshot.scene)?.replace(REVISION, "");
    cameras.setLevel(level, survey.sweep, map === this.map);
    this.map = map;
    this.physics.setLevel(level.clip);
    if (!this.walks) return;
    if (this.session.match.real_time) this.predict();
    else this.step();
    this.helm.tell();
  }

  /** As it arrives, well before it is on show. */
  receive(snapshot: Snapshot, now: number): void {
    this.meter.hear(snapshot.tick, now);
    this.predictor?.receive(snapshot, now);
  }

  pulse(now: number): void {
    this.helm.pulse(now);
    this.driver?.advance(now);
  }

  /** The scene on show, with this player where it is predicted to be, and looking where it aims. */
  foresee(now: number): Scene {
    const scene = this.world.scene();
    this.predicted = (this.walks && this.predictor?.eye(now, scene)) || null;
    if (!this.predicted) return scene;
    const { id, origin, position } = this.predicted;
    const [pitch, rotation] = this.helm.aim;
    const gaze = { seat: this.session.link.seat, eye: position[2] - origin[2], pitch, rotation };
    const unseen: Item = { id, type: "area", position: [0, 0], size: [0, 0], layer: 0 };
    const own = scene.items.find((item) => item.id === id) ?? unseen;
    const shift = along(origin, positionOf(own), -1);
    const others = scene.items
      .filter((item) => item !== own)
      .map((item) => (isOf(item, id) ? placed(item, along(positionOf(item), shift, 1)) : item));
    return { ...scene, items: [...others, { ...placed(own, origin), ...gaze }] };
  }

  close(): void {
    this.driver = null;
    this.stage?.destroy();
    if (this.session.state.space === this) this.session.terminal.borrowed = new Map();
  }

  private predict(): void {
    const { session, world, helm } = this;
    this.driver = new Predictor({
      tickRate: world.tickRate,
      physics: this.physics,
      seenTick: () => session.sights.latest.tick,
      send: (commands) => !session.match.paused && session.link.command(commands),
      onTurn: ([pitch, yaw]) => helm.face([pitch, yaw, 0]),
    });
    this.driver.receive(world.latest, performance.now());
  }

  private step(): void {
    const { session, world, helm } = this;
    const own = subjectsOf(world.latest.scene).find(({ seat }) => seat === session.link.seat);
    this.driver = new Stepper(session);
    helm.face(own?.angles ?? helm.aim);
  }
}

function placed(item: Item, [x, y, z]: Triple): Item {
  return { ...item, position: [x, y], z };
}
