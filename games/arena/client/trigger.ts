// Foresees what the server will make of this player's trigger and weapon keys, as combat/hands.c
// has it, so that neither waits for a round trip. A wrong guess costs only a flash or a click.

import type { Frame } from "fray-client";
import { type Gun, soundOf } from "./guns";
import type { Shots } from "./shots";
import type { Engine, Vitals } from "./types";
import { ammoOf, owns, type Watch } from "./watch";

export const DRAWING_SECONDS = 0.2;
/** What the server has not confirmed in this time, it has refused. */
const PATIENCE = 0.8;

export class Trigger {
  /** When the subject's gun can next fire, and when it was drawn. */
  readyAt = 0;
  drawnAt = -Infinity;
  private wanted: { number: number; at: number } | null = null;
  private shown = 0;
  /** Shots whose ammunition the server has yet to take. */
  private owed: { number: number; at: number }[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
    private readonly shots: Shots,
  ) {}

  /** In the subject's hands. */
  get gun(): Gun | undefined {
    const { vitals } = this.watch;
    return vitals?.health ? this.watch.gunOf(this.wanted?.number ?? vitals.weapon) : undefined;
  }

  ammoOf(gun: Gun): number {
    const { vitals } = this.watch;
    const owed = this.owed.filter(({ number }) => number === gun.number).length;
    return vitals ? Math.max(ammoOf(vitals, gun) - owed, 0) : 0;
  }

  canFire(gun: Gun): boolean {
    const { vitals } = this.watch;
    return Boolean(vitals && owns(vitals, gun)) && (gun.limit === 0 || this.ammoOf(gun) > 0);
  }

  /** A tap may be over before the next frame. */
  press(): void {
    if (this.foresees) this.fire(0);
  }

  draw(number: number): void {
    const gun = this.watch.gunOf(number);
    if (!gun || !this.gun || !this.watch.playing || number === this.gun.number) return;
    if (!this.canFire(gun)) {
      this.engine.playSound(soundOf("empty"));
      return;
    }
    this.wanted = { number, at: this.engine.time };
    this.readyAt = Math.max(this.readyAt, this.engine.time + DRAWING_SECONDS);
  }

  cycle(step: 1 | -1): void {
    const held = this.gun?.number ?? 0;
    const usable = this.watch.guns.filter((gun) => this.canFire(gun));
    if (step < 0) usable.reverse();
    const next = usable.find(({ number }) => (number - held) * step > 0) ?? usable[0];
    if (next && this.watch.playing && this.engine.send({ weapon: next.number })) {
      this.draw(next.number);
    }
  }

  compare(vitals: Vitals, previous: Vitals): void {
    if (vitals.seat !== this.engine.seat) return;
    const gun = this.watch.gunOf(previous.weapon);
    if (gun) this.owed.splice(0, Math.max(previous.ammo - ammoOf(vitals, gun), 0));
    if (vitals.health === 0) [this.wanted, this.owed, this.readyAt] = [null, [], 0];
    if (vitals.weapon === this.wanted?.number) this.wanted = null;
  }

  advance({ time, elapsed }: Frame): void {
    this.owed = this.owed.filter(({ at }) => time - at < PATIENCE);
    if (this.wanted && time - this.wanted.at > PATIENCE) this.wanted = null;
    const number = this.gun?.number ?? 0;
    if (number !== this.shown) {
      if (number && this.shown) this.engine.playSound(soundOf("switch"));
      [this.shown, this.drawnAt] = [number, time];
    }
    if (this.foresees && this.engine.isHeld("fire")) this.fire(elapsed);
  }

  private get foresees(): boolean {
    return this.watch.playing && !this.watch.over && !this.engine.paused && !!this.engine.motion;
  }

  /** The trigger has been down for `held` seconds, so that frames do not slow a gun's beat. */
  private fire(held: number): void {
    const { gun, engine } = this;
    if (!gun || engine.time < this.readyAt || !this.canFire(gun)) return;
    const delay = gun.ticks / engine.tickRate;
    this.readyAt = Math.max(this.readyAt, engine.time - Math.min(held, delay)) + delay;
    if (gun.limit > 0) this.owed.push({ number: gun.number, at: engine.time });
    this.shots.foresee(gun);
  }
}
