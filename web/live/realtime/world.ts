// The match as it is on show, a little behind the server. It moves on whether or not it is drawn.

import type { Match } from "../../api/types";
import { isEmpty } from "../../parts/wording";
import { type Burst, DATA_ID, type SoundData } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import type { Snapshot } from "../wire/snapshot";
import { Clock } from "./clock";
import type { Hello } from "./link";
import { Reel } from "./reel";

/** What a snapshot has changed, now that its tick is on show. */
export interface News {
  scene: Scene;
  /** The game has started afresh, on another level or the same. */
  levelChanged: boolean;
  /** The names of those with new values. */
  options: string[];
  joined: Occupant[];
  left: Occupant[];
  events: { name: string; data: unknown }[];
  sounds: { name: string; data: SoundData }[];
  bursts: Burst[];
}

export interface Occupant {
  seat: number;
  name: string;
}

/** A sound or a burst that is later than this, as in a hidden tab, is not worth playing. */
const STALE_SECONDS = 0.5;
/** A silence that is shorter than this may be the network's, and not the game's. */
const STALL_SECONDS = 1;

export class World {
  /** With a fraction. */
  tick = 0;
  readonly tickRate: number;
  options: Record<string, unknown>;
  /** The tick of the latest change of level, if there has been one. */
  levelTick: number | null = null;

  /** By seat. Those who were there from the start are named by the room, and others by cues. */
  private readonly names = new Map<number, string>();
  private readonly cued = new Set<number>();
  private readonly clock: Clock;
  private readonly reel: Reel;
  private begun = false;

  constructor(
    { tick_rate, snapshot_rate }: Pick<Hello, "tick_rate" | "snapshot_rate">,
    private match: Match,
    private readonly onNews: (news: News) => void,
  ) {
    this.tickRate = tick_rate || 1;
    this.options = match.options;
    const interval = Math.ceil(this.tickRate / (snapshot_rate || this.tickRate));
    this.clock = new Clock(1000 / this.tickRate, interval);
    this.reel = new Reel(interval);
  }

  get time(): number {
    return this.tick / this.tickRate;
  }

  /** The latest one whose tick has been reached. */
  get snapshot(): Snapshot {
    return this.reel.current;
  }

  /** The latest one that has come. */
  get latest(): Snapshot {
    return this.reel.latest;
  }

  get data(): object | null {
    return this.snapshot.scene.items.find(({ id }) => id === DATA_ID)?.data ?? null;
  }

  /** The whole tick that the picture is of. While snapshots are overdue, it stands with them. */
  get seenTick(): number {
    const overdue = this.tick - this.reel.latest.tick;
    const stalled = overdue > 0 && overdue < STALL_SECONDS * this.tickRate;
    return stalled ? this.reel.latest.tick : Math.round(this.tick);
  }

  /** In the order of their seats. One who never finished joining goes without a cue. */
  get occupants(): Occupant[] {
    return this.match.seats.flatMap((place, index) => {
      const [seat, name] = [index + 1, this.names.get(index + 1)];
      return name !== undefined && (this.cued.has(seat) || !isEmpty(place)) ? { seat, name } : [];
    });
  }

  scene(): Scene {
    return this.reel.sceneAt(this.tick);
  }

  followRoom(match: Match, now: number): void {
    this.match = match;
    const runs = Boolean(match.real_time) && match.phase === "running" && !match.paused;
    const tick = Math.max(match.tick ?? 0, this.reel.latest.tick);
    if (!runs) this.clock.stop(tick, now);
    else if (!this.clock.running) this.clock.run(tick, now);
  }

  /** Nothing more will come for now, so time must not run on as it does through a silence. */
  halt(now: number): void {
    this.clock.stop(Math.max(this.tick, this.reel.latest.tick), now);
  }

  receive(snapshot: Snapshot, now: number): void {
    if (!this.begun) this.seatFounders();
    this.reel.add(snapshot);
    if (snapshot.whole) {
      this.clock.stop(snapshot.tick, now);
      this.clock.skip(snapshot.tick);
      this.followRoom(this.match, now);
      this.tick = snapshot.tick;
      this.deliver(Infinity);
    } else {
      this.clock.hear(snapshot.tick, now);
    }
    this.advance(now);
  }

  advance(now: number): void {
    this.tick = Math.max(this.clock.read(now), this.snapshot.tick);
    this.deliver(this.tick);
  }

  private seatFounders(): void {
    for (const [index, seat] of this.match.seats.entries()) {
      if (!isEmpty(seat)) this.names.set(index + 1, seat.name);
    }
  }

  private deliver(tick: number): void {
    for (let due = this.reel.takeDue(tick); due; due = this.reel.takeDue(tick)) {
      const news = this.absorb(due);
      // The first snapshot says how things are, not what has happened.
      this.onNews(this.begun ? news : { ...news, options: [], joined: [], left: [] });
      this.begun = true;
    }
  }

  private absorb({ tick, scene, cues }: Snapshot): News {
    const lists = { options: [], joined: [], left: [], events: [], sounds: [], bursts: [] };
    const news: News = { scene, levelChanged: false, ...lists };
    const fresh = this.tick - tick < STALE_SECONDS * this.tickRate;
    for (const cue of cues) {
      if (cue.type === "event") news.events.push(cue);
      else if (cue.type === "sound" && fresh) news.sounds.push(cue);
      else if (cue.type === "particles" && fresh) news.bursts.push(cue.data);
      else if (cue.type === "option") this.setOption(cue.name, cue.data, news);
      else if (cue.type === "player") this.setPlayer(Number(cue.name), cue.data?.name, news);
      else if (cue.type === "level") this.setLevel(cue.data.tick, news);
    }
    return news;
  }

  /** A whole snapshot repeats what is already known, which is no news. */
  private setOption(name: string, value: unknown, news: News): void {
    if (JSON.stringify(this.options[name]) === JSON.stringify(value)) return;
    this.options = { ...this.options, [name]: value };
    news.options.push(name);
  }

  private setLevel(tick: number, news: News): void {
    news.levelChanged ||= tick !== this.levelTick;
    this.levelTick = tick;
  }

  private setPlayer(seat: number, name: string | undefined, news: News): void {
    // A seat that was taken but had not yet joined was mistaken for a founder's.
    const mistaken = !this.cued.has(seat) && name === this.names.get(seat);
    const old = mistaken ? undefined : this.names.get(seat);
    this.cued.add(seat);
    if (old === name) return;
    if (old !== undefined) news.left.push({ seat, name: old });
    if (name === undefined) {
      this.names.delete(seat);
    } else {
      this.names.set(seat, name);
      news.joined.push({ seat, name });
    }
  }
}
