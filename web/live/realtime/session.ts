// One view of a real-time match, from connecting to its end. It knows neither React nor the screen.

import { messageOf, request } from "../../api/request";
import type { GameDetails, Match } from "../../api/types";
import type { Player } from "../../client/contract";
import { FlatInstance } from "../../client/flat";
import type { Instance, SavedClient } from "../../client/instance";
import { mismatchOf, registrationOf } from "../../client/module";
import { liveName } from "../../parts/wording";
import { EMPTY_SCENE, type Scene } from "../../scene/scene";
import { spatialLevelOf } from "../../scene/spatial";
import { matchRoute } from "../connection";
import type { Space } from "../space/space";
import { Store } from "../store";
import { placesOf } from "../table";
import type { Snapshot } from "../wire/snapshot";
import { Assets } from "./assets";
import { Focus } from "./focus";
import { FreeCamera } from "./free-camera";
import { type Hello, Link } from "./link";
import { Log } from "./log";
import { Pilot } from "./pilot";
import { settings } from "./settings";
import { Sights } from "./sights";
import { Terminal } from "./terminal";
import { type News, type Occupant, World } from "./world";

/** What the page shows around the picture. */
interface State {
  stage: "connecting" | "loading" | "playing";
  /** The share of the assets that has loaded. */
  progress: number;
  /** These three are brought up to date a few times a second. */
  tick: number;
  scene: Scene;
  scores: readonly number[];
  /** All that a 3D map needs. Its code is loaded only for one. */
  space: Space | null;
  /** What went wrong with the game's module. The stock client plays on. */
  fault: string | null;
  /** Why this client cannot play this match at all. */
  mismatch: string | null;
}

export interface Audience {
  onRoom(match: Match): void;
  onSilence(): void;
}

const PULSE_MS = 8;
const REPORT_MS = 200;

export class Session extends Store<State> {
  readonly link: Link;
  readonly sights = new Sights();
  readonly camera = new FreeCamera(this.sights);
  readonly chat = new Log();
  readonly assets = new Assets(() => this.reportProgress());
  readonly pilot: Pilot;
  readonly focus: Focus;
  readonly terminal: Terminal;
  world: World | null = null;
  instance: Instance | null = null;

  private hello: Hello | null = null;
  private audience: Audience | null = null;
  private reportedAt = 0;
  /** Counts the maps, so that one which is left while it loads goes no further. */
  private map = 0;
  private spatialLevel: string | undefined;

  /** With seat 0 it only watches `view`. */
  constructor(
    public match: Match,
    readonly game: GameDetails,
    seat: number,
    view: number,
  ) {
    const picture = { tick: 0, scene: EMPTY_SCENE, scores: [], space: null };
    super({ stage: "connecting", progress: 0, ...picture, fault: null, mismatch: null });
    const flowing = Boolean(match.real_time || match.steady);
    this.link = new Link(match.id, seat, view, flowing, {
      onHello: (hello) => this.greet(hello),
      onRoom: (room) => this.followRoom(room),
      onSnapshot: (snapshot) => this.receive(snapshot),
      onRemark: ({ seat, name, text }) => this.chat.add("plain", text, { seat, name }),
      onConsole: (text) => this.terminal.hear(text),
      onSilence: () => this.fallSilent(),
      onMismatch: (reason) => this.refuse(reason),
    });
    this.pilot = new Pilot(game, {
      sights: this.sights,
      flowing,
      act: (action, seen, held) => !this.match.paused && this.link.act(action, seen, held),
      offer: (input) => this.instance?.input(input) ?? false,
    });
    this.focus = new Focus({ player: this.pilot, camera: this.camera }, this.sights, seat > 0);
    this.terminal = new Terminal(this.route("console"), {
      hud: { comment: "switches the HUD on or off", run: () => this.toggleHud() },
      camera: { comment: "frees the camera, or gives it back", run: () => this.toggleCamera() },
    });
  }

  /** Returns the function that stops it, for good. */
  start(audience: Audience): () => void {
    this.audience = audience;
    this.link.take();
    const timer = setInterval(() => this.pulse(), PULSE_MS);
    return () => {
      this.audience = null;
      clearInterval(timer);
      this.instance?.shutdown();
      this.state.space?.close();
      this.link.close();
      this.assets.mixer.destroy();
    };
  }

  /** The address of one of the match's routes, for this seat. */
  route(path: string): string {
    return `${matchRoute(this.match.id)}/${path}${this.link.seat ? `?seat=${this.link.seat}` : ""}`;
  }

  players(): Player[] {
    return this.world?.occupants.map((occupant) => this.playerOf(occupant)) ?? [];
  }

  playerOf({ seat, name }: Occupant): Player {
    const { team = 0, color = "#ffffff" } = placesOf(this.match, this.game)[seat - 1] ?? {};
    // A page that is too slow may never get the last snapshot.
    const final = this.match.result?.players[seat - 1]?.score;
    const score = final ?? this.world?.snapshot.scores[seat - 1] ?? 0;
    return { seat, name: liveName(name, seat), team, color, score };
  }

  reportFault(what: string, error: unknown): void {
    const fault = `The game’s client module ${what}: ${messageOf(error)}`;
    console.warn(fault, error);
    this.terminal.add("error", fault);
    this.update({ fault });
  }

  reportProgress(): void {
    const { progress } = this.assets;
    const { space } = this.state;
    this.update({ progress: space ? (progress + space.progress) / 2 : progress });
  }

  private greet(hello: Hello): void {
    const { name } = this.game.declaration;
    if (hello.game !== name) {
      this.refuse(`This page is for “${name}”, but the server plays “${hello.game}”.`);
      return;
    }
    this.hello = hello;
    this.world ??= new World(hello, this.match, (news) => this.hear(news));
  }

  private refuse(mismatch: string): void {
    this.link.close();
    this.update({ mismatch });
  }

  /** Which seats are this browser's is left to the match's route, as only the first message says. */
  private followRoom({ yours, ...match }: Match): void {
    const old = this.match;
    this.match = { ...old, ...match };
    this.world?.followRoom(this.match, performance.now());
    if (match.phase !== old.phase) this.instance?.phaseChanged(match.phase);
    if ((match.save_count ?? 0) > (old.save_count ?? 0)) this.sendState(match.save_count ?? 0);
    this.audience?.onRoom(match);
  }

  private fallSilent(): void {
    this.world?.halt(performance.now());
    this.audience?.onSilence();
  }

  private receive(snapshot: Snapshot): void {
    const now = performance.now();
    this.state.space?.receive(snapshot, now);
    this.world?.receive(snapshot, now);
  }

  private hear(news: News): void {
    this.assets.follow(news.scene.assets);
    const playing = this.state.stage === "playing";
    if (playing) this.announce(news);
    const level = spatialLevelOf(news.scene);
    const isNewMap = news.levelChanged || level !== this.spatialLevel;
    this.spatialLevel = level;
    if (this.state.stage === "connecting" || isNewMap) this.load();
    else this.instance?.hear(news);
    for (const { name, data } of playing ? news.sounds : []) {
      if (!this.instance?.sound(name, data)) this.assets.play(name, data);
    }
  }

  private announce(news: News): void {
    for (const burst of news.bursts) this.state.space?.stage?.burst(burst);
    for (const { seat, name } of news.left) this.chat.add("notice", `${liveName(name, seat)} left`);
    for (const { seat, name } of news.joined) {
      if (seat !== this.link.seat) this.chat.add("notice", `${liveName(name, seat)} joined`);
    }
    for (const name of news.options) {
      this.terminal.add("notice", `${name} is now ${JSON.stringify(this.world?.options[name])}`);
    }
  }

  /** The screen says `ready` once it has drawn what this has loaded. */
  private async load(): Promise<void> {
    const map = ++this.map;
    const isCurrent = () => map === this.map && this.audience !== null;
    this.instance?.shutdown();
    this.update({
      stage: "loading",
      progress: this.spatialLevel ? 0 : this.assets.progress,
      fault: null,
    });
    await this.chooseDimensions(isCurrent);
    if (!isCurrent() || this.state.mismatch) return;
    const level = this.state.space?.load(isCurrent);
    await this.createInstance(isCurrent);
    const [saved] = await Promise.all([this.fetchState(), this.assets.settled(), level]);
    if (!isCurrent() || this.state.mismatch) return;
    this.instance?.init(saved);
    this.link.finishLevel(this.world?.levelTick ?? null);
    this.update({ stage: "playing", progress: 1 });
  }

  private async chooseDimensions(isCurrent: () => boolean): Promise<void> {
    const { world, spatialLevel } = this;
    if (!spatialLevel) {
      this.state.space?.close();
      this.update({ space: null });
    } else if (world && !this.state.space) {
      try {
        const space = await (await import("../space/space")).Space.open(this, world);
        if (isCurrent()) this.update({ space });
        else space.close();
      } catch (error) {
        this.refuse(`Its 3D part could not be started: ${messageOf(error)}`);
      }
    }
  }

  private async createInstance(isCurrent: () => boolean): Promise<void> {
    try {
      if (this.game.client_error) throw new Error(this.game.client_error);
      const registration = await registrationOf(this.game);
      if (!registration || !this.hello || !this.world || !isCurrent()) return;
      const mismatch = mismatchOf(registration.module, this.hello.base);
      if (mismatch) this.refuse(mismatch);
      else if (this.state.space) this.instance = this.state.space.instantiate(registration);
      else this.instance = new FlatInstance(registration, this, this.world);
      this.update({});
    } catch (error) {
      this.reportFault("could not be loaded", error);
    }
  }

  private async fetchState(): Promise<SavedClient | null> {
    const onSavedMap = this.match.restored && this.world?.levelTick === null;
    if (!onSavedMap || !this.link.seat || !this.instance) return null;
    return request<SavedClient | null>("GET", this.route("state")).then(
      (saved) => (Array.isArray(saved?.entities) ? saved : null),
      (error) => {
        this.chat.add("error", `Your part of the savegame was not loaded: ${messageOf(error)}`);
        return null;
      },
    );
  }

  private sendState(count: number): void {
    const saved = this.link.seat ? this.instance?.save() : undefined;
    this.chat.add("notice", "The match was saved");
    if (!saved) return;
    request("PUT", this.route(`saves/${count}/state`), saved).catch((error) =>
      this.chat.add("error", `Your part of the savegame was not kept: ${messageOf(error)}`),
    );
  }

  private pulse(): void {
    const [now, { world }] = [performance.now(), this];
    if (!world) return;
    world.advance(now);
    // A release is still owed when the free camera has taken over.
    this.pilot.pulse(now);
    this.camera.pulse(now);
    this.state.space?.pulse(now);
    if (now - this.reportedAt < REPORT_MS) return;
    this.reportedAt = now;
    const [tick, { scene, scores }] = [Math.floor(world.tick), world.snapshot];
    if (tick !== this.state.tick || scene !== this.state.scene)
      this.update({ tick, scene, scores });
  }

  private toggleHud(): string {
    settings.setHud(!settings.state.hud);
    return settings.state.hud ? "The HUD is on." : "The HUD is off.";
  }

  private toggleCamera(): string {
    const free = this.focus.state.controller === "player";
    this.focus.setFreeCamera(free);
    return free ? "The camera is free." : "The camera follows the game.";
  }
}
