// What has lately happened to the subject and in the bout. It makes the sounds; hud/ draws the rest.

import type { Color } from "fray-client";
import { soundOf } from "./guns";
import { clamp, waning } from "./maths";
import { type Bout, COUNTER_WRAP, type Engine, type Vitals } from "./types";
import { type Row, secondsLeft, type Watch } from "./watch";

export interface Death {
  at: number;
  victim: Row;
  /** Nobody, if the victim has only itself or the map to blame. */
  killer: Row | undefined;
  cause: string;
}

interface Line {
  at: number;
  text: string;
}

const KEPT = 5;
/** Hits that follow each other within this time are added up. */
export const TALLY_SECONDS = 0.9;
/** Frags that do so are a run. */
const RUN_SECONDS = 3;
const RUNS = ["", "Double frag", "Triple frag", "Rampage"];
const SHORTEST_BEEP = 0.07;
const LAST_SECONDS = 5;

export class Feedback {
  /** Each has the newest last. */
  deaths: Death[] = [];
  pickups: Line[] = [];
  wounds: { at: number; damage: number; yaw: number | null }[] = [];
  hit = { at: -Infinity, damage: 0 };
  /** The subject's latest frag, and its latest death. */
  frag: (Death & { run: number; praise: string }) | null = null;
  fate: Death | null = null;
  notice: Line | null = null;
  /** When play began, if this page saw it. */
  begunAt = -Infinity;
  private beepedAt = -Infinity;
  private lastCount = 0;
  private subject = 0;

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
  ) {}

  announce(text: string): void {
    this.notice = { at: this.engine.time, text };
  }

  notePickup(text: string): void {
    this.pickups = [...this.pickups, { at: this.engine.time, text }].slice(-KEPT);
  }

  noteDeath(victimSeat: number, killerSeat: number, cause: string): void {
    const { watch } = this;
    const victim = watch.rowOf(victimSeat);
    if (!victim) return;
    const killer = killerSeat === victimSeat ? undefined : watch.rowOf(killerSeat);
    const death = { at: this.engine.time, victim, killer, cause };
    this.deaths = [...this.deaths, death].slice(-KEPT);
    if (victimSeat === watch.subject) this.fate = death;
    if (!killer || killerSeat !== watch.subject) return;
    const betrayed = victim.team > 0 && victim.team === killer.team;
    const run = this.frag && death.at - this.frag.at < RUN_SECONDS ? this.frag.run + 1 : 0;
    const praise = betrayed ? "Your own team" : (RUNS[Math.min(run, RUNS.length - 1)] ?? "");
    this.frag = { ...death, run, praise };
    this.play(betrayed ? "empty" : "frag", 1 + 0.12 * Math.min(run, RUNS.length));
  }

  noteStage({ stage }: Bout, previous: Bout | null): void {
    if (!previous || stage === previous.stage) return;
    if (stage === "intermission") this.play("horn");
    if (stage !== "play") return;
    this.begunAt = this.engine.time;
    this.play("go");
  }

  compare(vitals: Vitals, previous: Vitals): void {
    if (vitals.seat !== this.watch.subject) return;
    const at = this.engine.time;
    const rise = (name: "hurt" | "dealt") =>
      (vitals[name] - previous[name] + COUNTER_WRAP) % COUNTER_WRAP;
    if (rise("hurt") > 0) {
      const wound = { at, damage: rise("hurt"), yaw: vitals.from < 0 ? null : vitals.from };
      this.wounds = [...this.wounds, wound].slice(-KEPT);
    }
    if (vitals.health > 0 && previous.health === 0) [this.fate, this.wounds] = [null, []];
    if (rise("dealt") === 0) return;
    const earlier = at - this.hit.at < TALLY_SECONDS ? this.hit.damage : 0;
    this.hit = { at, damage: earlier + rise("dealt") };
    if (at - this.beepedAt < SHORTEST_BEEP) return;
    this.beepedAt = at;
    this.play("hit", clamp(1.15 - rise("dealt") / 250, 0.75, 1.15));
  }

  advance(): void {
    const { data } = this.engine;
    if (this.subject !== this.watch.subject) {
      [this.subject, this.fate, this.frag, this.wounds] = [this.watch.subject, null, null, []];
    }
    const left = secondsLeft(this.engine) ?? 0;
    const counted = data?.stage === "countdown" || data?.stage === "play";
    if (counted && left !== this.lastCount && left > 0 && left <= LAST_SECONDS) {
      this.play("beep");
    }
    this.lastCount = counted ? left : 0;
  }

  /** Red for a wound, and else a glint for a pickup. */
  blend(): Color | null {
    const { time } = this.engine;
    const pains = this.wounds.map(
      ({ at, damage }) => Math.min(0.1 + damage / 260, 0.36) * waning(time - at, 0.45),
    );
    const pain = Math.max(...pains, this.watch.dead ? 0.14 : 0);
    const glint = 0.07 * waning(time - (this.pickups.at(-1)?.at ?? -Infinity), 0.3);
    if (pain > 0) return withAlpha("#d01010", pain);
    return glint > 0 ? withAlpha("#fff0b0", glint) : null;
  }

  private play(name: string, pitch = 1): void {
    this.engine.playSound(soundOf(name), { pitch });
  }
}

function withAlpha(color: Color, alpha: number): Color {
  const byte = Math.round(255 * alpha);
  return color + byte.toString(16).padStart(2, "0");
}
