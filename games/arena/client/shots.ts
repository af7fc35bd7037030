// Shows each shot: this player's own as the trigger is pulled, and others' as they are heard.

import type { Sound, SpaceRefDef, Vector3 } from "fray-client";
import type { Effects } from "./effects";
import { type Gun, MUZZLE, modelOf, POWER_COLOR, soundOf } from "./guns";
import {
  along,
  anglesToward,
  between,
  distance,
  jitter,
  placeFrom,
  RADIANS,
  shaken,
  times,
  UP,
  unit,
  ZERO,
} from "./maths";
import type { Body, Engine } from "./types";
import { eyeOf, gripOf, isAlive, type Watch } from "./watch";

interface Shot {
  gun: Gun;
  at: number;
  foreseen: boolean;
  /** What it leaves in the world is made in the next frame, when its muzzle has its place. */
  fresh: boolean;
}

const FLASH_SECONDS = 0.06;
/** The server's line of a shot has come and gone within this time. */
const STREAK_SECONDS = 1;
/** As view/effects.c has it: the fastest guns are heard only this often. */
const [FASTEST_HEARD_TICKS, HUM_SECONDS] = [6, 0.2];
const BODY_RADIUS = 20;
const LIGHTNING_JOINT = 48;

export class Shots {
  /** Each seat's latest. */
  private readonly latest = new Map<number, Shot>();
  private soundedAt = -Infinity;

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
    private readonly effects: Effects,
  ) {}

  /** Seconds since that seat last fired. */
  ageOf(seat: number): number {
    return this.engine.time - (this.latest.get(seat)?.at ?? -Infinity);
  }

  foresee(gun: Gun): void {
    const { time, seat } = this.engine;
    this.latest.set(seat, { gun, at: time, foreseen: true, fresh: true });
    if (gun.ticks < FASTEST_HEARD_TICKS && time - this.soundedAt < HUM_SECONDS * 0.9) return;
    this.soundedAt = time;
    this.engine.playSound(gun.sound, { pitch: 1 + jitter(0.03) });
  }

  /** Returns true for one that has been played already. */
  hear({ name, maker }: Sound): boolean {
    const gun = this.watch.guns.find(({ sound }) => sound === name);
    if (!gun || !maker) return false;
    if (this.latest.get(maker)?.foreseen) return true;
    this.latest.set(maker, { gun, at: this.engine.time, foreseen: false, fresh: true });
    return false;
  }

  /** `ownMuzzle` is the subject's, if the view is through its eyes. */
  add(refDef: SpaceRefDef, ownMuzzle: Vector3 | null): void {
    const ends = this.takeStreaks();
    for (const body of this.engine.entities("player")) {
      const shot = this.latest.get(body.seat);
      if (!shot || !isAlive(body)) continue;
      const axes = this.engine.axesOf(body.angles);
      const inHand = body.seat === this.watch.subject ? ownMuzzle : null;
      const muzzle = inHand ?? placeFrom(gripOf(body, this.engine), axes, MUZZLE);
      const end = shot.foreseen ? undefined : ends.get(body.seat);
      const age = this.ageOf(body.seat);
      const lasts = shot.foreseen ? age < (2 * shot.gun.ticks) / this.engine.tickRate : !!end;
      const crackles = shot.gun.line === "lightning" && (lasts || shot.fresh);
      if (crackles) this.crackle(refDef, muzzle, this.aim(body, shot.gun, 0).end, shot.gun);
      if (shot.fresh || crackles || age < FLASH_SECONDS) this.flash(refDef, body, shot.gun, muzzle);
      if (shot.fresh) this.discharge(body, shot.gun, muzzle, end);
    }
    for (const shot of this.latest.values()) shot.fresh = false;
  }

  /** Hides the server's plain lines where there will be better ones, and gives their ends by seat. */
  private takeStreaks(): Map<number, Vector3> {
    const ends = new Map<number, Vector3>();
    for (const streak of this.engine.entities("streak")) {
      const { seat } = streak.data;
      const body = this.watch.bodyOf(seat);
      if (streak.look?.kind !== "beam" || !body || this.ageOf(seat) > STREAK_SECONDS) continue;
      ends.set(seat, streak.look.end);
      streak.look = null;
    }
    return ends;
  }

  private flash(refDef: SpaceRefDef, body: Body, gun: Gun, position: Vector3): void {
    if (gun.flash === 0) return;
    const burns = !gun.line || gun.line === "tracer";
    const plain = burns && gun.name !== "plasma" ? "#ffd9a0" : gun.color;
    const color = this.watch.rowOf(body.seat)?.powered ? POWER_COLOR : plain;
    const [angles, scale] = [{ ...body.angles, roll: jitter(180) }, gun.flash * (1 + jitter(0.2))];
    refDef.figures.push({ kind: "model", model: modelOf("flash"), position, angles, scale, color });
    refDef.lights.push({ position, radius: 110 + 70 * gun.flash, color });
  }

  /** Where a pellet ends, as far as this page can tell. `normal` is there if that is on a wall. */
  private aim(body: Body, gun: Gun, spread: number, toward?: Vector3) {
    const eye = eyeOf(body);
    const ahead = toward ? unit(between(eye, toward)) : this.engine.axesOf(body.angles).forward;
    const way = unit(shaken(ahead, 0.8 * Math.tan(spread * RADIANS)));
    const trace = this.engine.trace(eye, along(eye, way, gun.range ?? 0));
    const depths = this.engine.entities("player").flatMap((other) => {
      const depth = distance(eye, other.position);
      const off = between(other.position, along(eye, way, depth));
      const struck = Math.hypot(off.x, off.y, (off.z - 4) * 0.7) < BODY_RADIUS;
      return struck && other !== body && isAlive(other) && gun.line !== "rail" ? depth : [];
    });
    const depth = Math.min(...depths);
    if (depth < distance(eye, trace.end)) return { end: along(eye, way, depth) };
    return { end: trace.end, normal: trace.fraction < 1 && !trace.sky ? trace.normal : undefined };
  }

  /** `told` is where the server says that the first pellet has ended. */
  private discharge(body: Body, gun: Gun, muzzle: Vector3, told: Vector3 | undefined): void {
    const { pellets = 0, spread = 0 } = gun;
    for (let pellet = 0; pellet < pellets; pellet++) {
      const toward = pellet === 0 ? told : undefined;
      const { end, normal } = this.aim(body, gun, toward ? 0 : spread / 10, toward);
      if (normal) this.effects.strike(end, normal, gun.color, pellets > 1 ? 3 : 7);
      if (gun.line === "tracer") this.effects.beam(muzzle, end, "#ffe2a080", 1.1, 0.09);
      if (gun.line === "rail") this.rail(muzzle, end, gun.color);
      if (normal && gun.line === "tracer" && pellet === 0 && Math.random() < 0.3) {
        this.engine.playSound(soundOf("ricochet"), { position: end, volume: 0.7 });
      }
    }
    if (!gun.casings) return;
    const { forward, right } = this.engine.axesOf(body.angles);
    const carried = (body.seat === this.engine.seat && this.engine.motion?.velocity) || ZERO;
    const velocity = shaken(along(along(carried, right, 100), UP, 110), 25);
    this.effects.toss("casing", along(muzzle, forward, -6), velocity, 2);
  }

  private rail(start: Vector3, end: Vector3, color: string): void {
    const trail = between(start, end);
    const count = Math.min(Math.ceil(distance(start, end) / 5), 400);
    const specks = { spread: 9, size: 2.2, life: 1.1, glowing: true };
    this.effects.beam(start, end, color, 6, 0.7);
    this.effects.beam(start, end, "#ffffff", 2, 0.3);
    this.engine.particles({ position: start, trail, count, color, ...specks });
    this.effects.shine(along(end, unit(trail), -8), color, 160, 0.5);
  }

  private crackle(refDef: SpaceRefDef, start: Vector3, end: Vector3, { color }: Gun): void {
    const way = between(start, end);
    const joints = Math.ceil(distance(start, end) / LIGHTNING_JOINT);
    const axes = this.engine.axesOf(anglesToward(way));
    refDef.figures.push({ kind: "beam", position: start, end, width: 5, color: `${color}70` });
    for (const tint of ["#ffffff", color]) {
      let position = start;
      for (let joint = 1; joint <= joints; joint++) {
        const aside = joint < joints ? { ...shaken(ZERO, Math.min(2 * joint, 6)), x: 0 } : ZERO;
        const next = placeFrom(along(start, times(way, joint / joints)), axes, aside);
        refDef.figures.push({ kind: "beam", position, end: next, width: 1.4, color: tint });
        position = next;
      }
    }
    refDef.lights.push({ position: along(end, unit(way), -10), radius: 140 + jitter(30), color });
  }
}
