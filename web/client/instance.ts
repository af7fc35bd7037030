// One map's instance of a module. It makes the contract's calls in order, and contains their faults.

import type { Session } from "../live/realtime/session";
import type { News, World } from "../live/realtime/world";
import type { SoundData } from "../scene/format";
import type { Scene } from "../scene/scene";
import type { ClientGame, GameTypes, Hud, Input, Phase, SpaceGame } from "./contract";
import type { EngineParts } from "./engine";
import { type AnyHandler, Entities, type Poses, type SavedEntity } from "./entities";
import type { Registration } from "./module";

/** What the engine may assume of any game. */
export interface AnyTypes extends GameTypes {
  events: Record<string, unknown>;
  entities: Record<string, unknown>;
}

/** A seat's part of a savegame. */
export interface SavedClient {
  game?: unknown;
  entities: SavedEntity[];
}

type AnyGame = ClientGame<AnyTypes> | SpaceGame<AnyTypes>;

/** What a frame is made of differs between 2D and 3D, and is left to a subclass. */
export abstract class Instance<Game extends AnyGame = AnyGame> {
  protected game = {} as Game;
  protected readonly entities: Entities;
  /** Until `init`, and after a fault or `shutdown`, it hears nothing. */
  private stage: "loading" | "running" | "over" = "loading";
  private data: object | null = null;
  private frameTime = 0;

  constructor(
    readonly registration: Registration,
    private readonly session: Session,
    protected readonly world: World,
    poses: Poses,
  ) {
    const handlerOf = (name: string) => ownMember<object>(this.game.entities, name) as AnyHandler;
    this.entities = new Entities(world, poses, handlerOf);
  }

  get alive(): boolean {
    return this.stage !== "over";
  }

  get drawsLoading(): boolean {
    return this.alive && this.game.drawLoading !== undefined;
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

  /** Returns true if the module keeps it silent. */
  sound(name: string, { position, maker = 0 }: SoundData): boolean {
    const [x = 0, y = 0, z = 0] = position ?? [];
    const sound = { name, position: position ? { x, y, z } : null, maker };
    return this.call("sound", () => this.game.sound?.(sound)) === true;
  }

  phaseChanged(phase: Phase): void {
    this.call("phaseChanged", () => this.game.phaseChanged?.(phase));
  }

  /** Returns true if the module keeps it. */
  input(input: Input): boolean {
    return this.call("input", () => this.game.input?.(input)) === true;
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

  /** For the subclass's constructor, which makes the module's instance from these parts. */
  protected create(make: (parts: EngineParts) => object): void {
    const { session, world, entities, registration } = this;
    this.guard("create", () => {
      this.game = make({ session, world, entities, preferences: registration.preferences }) as Game;
      if (typeof this.game !== "object" || !this.game) throw new Error("it gave no instance");
    });
  }

  protected startFrame({ items }: Scene): void {
    const frame = { time: this.world.time, elapsed: Math.max(this.world.time - this.frameTime, 0) };
    this.frameTime = frame.time;
    this.entities.place(items);
    this.call("startFrame", () => this.game.startFrame?.(frame));
    this.call("an entity's think", () => this.entities.think(frame));
  }

  /** The height of the HUD's own strip. */
  protected strip(hudIsOn: boolean): number {
    const strip = hudIsOn ? this.call("hudHeight", () => this.game.hudHeight?.()) : 0;
    return strip && strip > 0 && Number.isFinite(strip) ? strip : 0;
  }

  protected call<Result>(name: string, work: () => Result): Result | undefined {
    return this.stage === "running" ? this.guard(name, work) : undefined;
  }

  private followData(): void {
    const [previous, data] = [this.data, this.world.data];
    this.data = data;
    if (!data || data === previous || JSON.stringify(data) === JSON.stringify(previous)) return;
    this.game.dataChanged?.(data, previous);
  }
}

/** A game may well call an event or a class "constructor". */
function ownMember<Value>(table: Record<string, Value | undefined> | undefined, name: string) {
  return table && Object.hasOwn(table, name) ? table[name] : undefined;
}
