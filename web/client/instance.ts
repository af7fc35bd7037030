// One map's instance of a module. It makes the contract's calls in order, and contains their faults.

import type { Session } from "../live/realtime/session";
import type { News, World } from "../live/realtime/world";
import type { Item } from "../scene/format";
import type { Scene } from "../scene/scene";
import { soundView, type View } from "../stage/camera";
import type { ClientGame, EntityHandler, GameTypes, Hud, Input, Phase, RefDef } from "./contract";
import { createEngine } from "./engine";
import { Entities, type SavedEntity } from "./entities";
import { itemOf, pointOf, vectorOf } from "./looks";
import type { Registration } from "./module";

/** What the engine may assume of any game. */
interface AnyTypes extends GameTypes {
  events: Record<string, unknown>;
  entities: Record<string, unknown>;
}

/** A seat's part of a savegame. */
export interface SavedClient {
  game?: unknown;
  entities: SavedEntity[];
}

/** A frame, as the module would have it. */
export interface Composition {
  scene: Scene;
  view: View;
  /** The height of the HUD's own strip. */
  strip: number;
  blend: string | null;
}

const ORIGIN: View = { position: [0, 0], zoom: 1 };
/** The view model is fixed to the screen, but under all that the scene puts there. */
const VIEW_MODEL_LAYER = -Number.MAX_SAFE_INTEGER;

export class Instance {
  private game: ClientGame<AnyTypes> = {};
  /** Until `init`, and after a fault or `shutdown`, it hears nothing. */
  private stage: "loading" | "running" | "over" = "loading";
  private readonly entities: Entities;
  private readonly views = { scene: ORIGIN, shown: ORIGIN };
  private data: object | null = null;
  private frameTime = 0;

  constructor(
    readonly registration: Registration,
    private readonly session: Session,
    private readonly world: World,
  ) {
    const { module, preferences } = registration;
    const handlerOf = (name: string) => ownMember<EntityHandler<unknown>>(this.game.entities, name);
    this.entities = new Entities(world, handlerOf);
    const parts = { session, world, entities: this.entities, preferences, views: this.views };
    this.guard("create", () => {
      this.game = module.create(createEngine(parts)) as ClientGame<AnyTypes>;
      if (typeof this.game !== "object" || !this.game) throw new Error("it gave no instance");
    });
  }

  get alive(): boolean {
    return this.stage !== "over";
  }

  get drawsLoading(): boolean {
    return this.alive && this.game.drawLoading !== undefined;
  }

  get hidesCursor(): boolean {
    return this.alive && this.game.hidesCursor === true;
  }

  drawLoading(hud: Hud, progress: number): void {
    this.guard("drawLoading", () => this.game.drawLoading?.(hud, progress));
  }

  init(saved: SavedClient | null): void {
    if (!this.alive) return;
    this.stage = "running";
    this.data = this.world.data;
    this.frameTime = this.world.time;
    this.call("init", () => this.game.init?.());
    this.call("an entity's spawn", () => this.entities.admit(this.world.snapshot.scene.items));
    if (!saved) return;
    this.call("an entity's spawn", () => this.entities.restore(saved.entities));
    if ("game" in saved) this.call("loadGame", () => this.game.loadGame?.(saved.game));
  }

  /** An event's handler still finds the entities that go in the same snapshot. */
  hear({ scene, options, joined, left, events }: News): void {
    const { game, session } = this;
    for (const name of options) this.call("optionChanged", () => game.optionChanged?.(name));
    for (const who of left) this.call("playerLeft", () => game.playerLeft?.(session.playerOf(who)));
    for (const who of joined) {
      this.call("playerJoined", () => game.playerJoined?.(session.playerOf(who)));
    }
    this.call("dataChanged", () => this.followData());
    this.call("an entity's handler", () => this.entities.admit(scene.items));
    for (const { name, data } of events) {
      this.call(`the event "${name}"`, () => ownMember(game.events, name)?.call(game.events, data));
    }
    this.call("an entity's remove", () => this.entities.dismiss(scene.items));
  }

  phaseChanged(phase: Phase): void {
    this.call("phaseChanged", () => this.game.phaseChanged?.(phase));
  }

  /** Returns true if the module keeps it. */
  input(input: Input): boolean {
    return this.call("input", () => this.game.input?.(input)) === true;
  }

  /** All of a frame's calls up to the drawing of the world. `free` is the free camera's view. */
  compose(scene: Scene, view: View, free: View | null, hud: boolean): Composition | undefined {
    const { game, entities, views } = this;
    const frame = { time: this.world.time, elapsed: Math.max(this.world.time - this.frameTime, 0) };
    this.frameTime = frame.time;
    views.scene = view;
    entities.place(scene.items);
    this.call("startFrame", () => game.startFrame?.(frame));
    this.call("an entity's think", () => entities.think(frame));
    const { position, zoom } = free ?? view;
    const wanted = free ? undefined : this.call("calcView", () => game.calcView?.());
    const refDef: RefDef = {
      view: wanted ?? { position: vectorOf(position), zoom },
      figures: [],
      viewModel: this.call("viewModel", () => game.viewModel?.()) ?? null,
      blend: null,
    };
    const strip = hud ? this.call("hudHeight", () => game.hudHeight?.()) : 0;
    return this.call("updateRefDef", () => {
      game.updateRefDef?.(refDef);
      const chosen = { position: pointOf(refDef.view.position), zoom: refDef.view.zoom ?? 1 };
      views.shown = soundView(chosen, view);
      return {
        scene: { ...scene, items: [...entities.draw(scene.items), ...this.itemsOf(refDef)] },
        view: views.shown,
        strip: strip && strip > 0 && Number.isFinite(strip) ? strip : 0,
        blend: refDef.blend,
      };
    });
  }

  draw(hud: Hud, hudIsOn: boolean): void {
    if (hudIsOn) this.call("draw", () => this.game.draw?.(hud));
    this.call("drawOverlay", () => this.game.drawOverlay?.(hud));
  }

  /** A copy, so that what JSON cannot hold is the module's fault, and is reported as that. */
  save(): SavedClient | undefined {
    return this.call("saveGame", () =>
      JSON.parse(JSON.stringify({ game: this.game.saveGame?.(), entities: this.entities.save() })),
    );
  }

  shutdown(): void {
    this.call("shutdown", () => this.game.shutdown?.());
    this.stage = "over";
  }

  /** Runs some of the module's code. If that throws, the session hears why, and the module is over. */
  guard<Result>(name: string, work: () => Result): Result | undefined {
    if (!this.alive) return undefined;
    try {
      return work();
    } catch (error) {
      this.stage = "over";
      this.session.reportFault(`failed in ${name}`, error);
      return undefined;
    }
  }

  private call<Result>(name: string, work: () => Result): Result | undefined {
    return this.stage === "running" ? this.guard(name, work) : undefined;
  }

  private followData(): void {
    const [previous, data] = [this.data, this.world.data];
    this.data = data;
    if (!data || data === previous || JSON.stringify(data) === JSON.stringify(previous)) return;
    this.game.dataChanged?.(data, previous);
  }

  private itemsOf({ figures, viewModel }: RefDef): Item[] {
    const { tickRate } = this.world;
    const items = figures.map((figure, index) => itemOf(`@figure ${index}`, figure, tickRate));
    if (!viewModel) return items;
    const model = itemOf("@view model", viewModel, tickRate);
    return [...items, { ...model, hud: true, layer: VIEW_MODEL_LAYER }];
  }
}

/** A game may well call an event or a class "constructor". */
function ownMember<Value>(table: Record<string, Value | undefined> | undefined, name: string) {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
