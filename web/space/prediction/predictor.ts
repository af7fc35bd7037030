// A player's own movement, without the wait for the server. It makes a numbered command for each
// tick, runs it at once, and runs it again from each snapshot until the server has run it too.
// It is told the time, in milliseconds, so it needs neither a screen nor a timer. It serves one level.

import type { Snapshot } from "../../live/wire/snapshot";
import type { Action } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import { anglesOf, type Triple } from "../../scene/spatial";
import { along } from "../cameras/angles";
import { MOTION } from "../physics/motion";
import type { Physics } from "../physics/physics";
import { type Bearings, bearingsOf } from "./bearings";
import type { Commands } from "./commands";
import { Controls } from "./controls";
import { type Command, type Forecast, forecastAfter } from "./forecast";
import { Glide } from "./glide";
import { Tempo } from "./tempo";

export interface Surroundings {
  tickRate: number;
  /** With the level set. The predictor changes its obstacles and rules. */
  physics: Physics;
  /** The tick that is on show. */
  seenTick(): number;
  /** Returns false if they cannot be sent now, as in a pause. */
  send(commands: Commands): boolean;
  /** The game has turned the view. */
  onTurn?(angles: readonly [pitch: number, yaw: number]): void;
}

export interface PredictedEye {
  position: Triple;
  /** Of the body, whose item in the scene is `id`. */
  origin: Triple;
  id: string;
  velocity: Triple;
  grounded: boolean;
  crouched: boolean;
  /** 0 when dry, then up to the feet, the waist and the eyes. */
  immersion: number;
}

/** The server waits this long for a command, and then moves the player without one. */
const PATIENCE_MS = 250;
/** Keeps well under the server's limit on messages, however fast the game ticks. */
const SHORTEST_SENDING_MS = 6;
const MOST_PENDING_SECONDS = 2;
/** A platform's place comes rounded, so a forecast on one is never quite exact. */
const RIDING_TOLERANCE = 0.125;

export class Predictor {
  /** `lastError` is in units. The round trip includes a command's wait for its tick. */
  readonly counters = { corrections: 0, lastError: 0, roundTripMs: 0, pending: 0 };

  private readonly controls = new Controls();
  private readonly tempo: Tempo;
  private bearings: Bearings | null = null;
  private glide: Glide | null = null;
  private pending: Command[] = [];
  private nextNumber = 0;
  /** When the latest command's tick began. */
  private beat = 0;
  private sentAt = -Infinity;
  /** The server is on another level. This goes on in the one on show, until it is replaced. */
  private leftBehind = false;

  constructor(private readonly around: Surroundings) {
    this.tempo = new Tempo(1000 / around.tickRate);
  }

  /** Takes all that is held from now on. A press counts even if it ends before the next tick. */
  control(action: Action, now: number): void {
    this.advance(now);
    this.controls.set(action);
  }

  look(pitch: number, yaw: number): void {
    this.controls.pitch = pitch;
    this.controls.yaw = yaw;
  }

  /** Takes a snapshot as it arrives. Those keep commands coming where a tab's timers are slowed. */
  receive(snapshot: Snapshot, now: number): void {
    this.leftBehind ||= this.bearings !== null && beginsLevel(snapshot);
    if (!this.leftBehind) this.follow(snapshot, now);
    this.advance(now);
  }

  /** Makes, sends and runs the commands that are due. */
  advance(now: number): void {
    const { tickMs } = this.tempo;
    const due = Math.floor((now - this.beat) / tickMs);
    if (!this.bearings || due < 1 || now - this.sentAt < SHORTEST_SENDING_MS) return;
    this.beat += due * tickMs;
    this.sentAt = now;
    const length = Math.min(due, Math.ceil(PATIENCE_MS / tickMs));
    const actions = Array.from({ length }, () => this.controls.take());
    const seenTick = this.around.seenTick();
    if (!this.around.send({ first: this.nextNumber, seenTick, actions })) {
      this.glide?.rest();
      this.tempo.forget();
      return;
    }
    for (const action of actions) {
      this.run({ ...action, number: this.nextNumber++, seenTick, sentAt: now }, this.bearings, now);
    }
    this.keep(this.pending.slice(-MOST_PENDING_SECONDS * this.around.tickRate));
  }

  /** `scene` is the one on show. Null while commands do not move the player. */
  eye(now: number, scene: Scene): PredictedEye | null {
    const { glide, bearings } = this;
    if (!glide || !bearings) return null;
    glide.scene = scene;
    this.advance(now);
    const { stride } = glide.forecast;
    const progress = Math.min((now - this.beat) / this.tempo.tickMs, 1);
    const { origin, eyeLag } = glide.show(progress, now);
    return {
      position: along(origin, [0, 0, 1], this.around.physics.eyeHeight(stride) + eyeLag),
      origin,
      id: bearings.id,
      velocity: stride.velocity,
      grounded: (stride.flags & MOTION.grounded) !== 0,
      crouched: (stride.flags & MOTION.crouched) !== 0,
      immersion: stride.immersion,
    };
  }

  private follow({ scene, tick, whole }: Snapshot, now: number): void {
    const [old, bearings] = [this.bearings, bearingsOf(scene)];
    this.bearings = bearings;
    if (!bearings) {
      this.glide = null;
      return;
    }
    if (whole || !old) this.begin(Math.max(tick, bearings.sequence), now);
    this.tempo.hear(tick, now);
    this.acknowledge(bearings.sequence, now);
    if (!old) this.faceAs(scene, bearings);
    else if (String(old.turn) !== String(bearings.turn)) this.face(bearings.turn);
    this.reconcile(bearings, old?.id !== bearings.id || old.warps !== bearings.warps, now);
  }

  /** An earlier page's commands may still be on their way, so the numbers leave room for them. */
  private begin(used: number, now: number): void {
    const room = MOST_PENDING_SECONDS * this.around.tickRate;
    this.nextNumber = Math.max(this.nextNumber, used + room);
    this.beat = now;
    this.tempo.forget();
    this.keep([]);
  }

  private keep(pending: Command[]): void {
    this.pending = pending;
    this.counters.pending = pending.length;
  }

  private acknowledge(sequence: number, now: number): void {
    const latest = this.pending.find(({ number }) => number === sequence);
    if (latest) this.counters.roundTripMs = now - latest.sentAt;
    this.keep(this.pending.filter(({ number }) => number > sequence));
  }

  /** A page that takes over a player goes on looking where that one does. */
  private faceAs({ items }: Scene, { id, turn }: Bearings): void {
    const item = items.find((each) => each.id === id);
    this.face(item ? [0, anglesOf(item)[0], anglesOf(item)[1]] : turn);
  }

  private face([, pitch, yaw]: Bearings["turn"]): void {
    this.look(pitch, yaw);
    this.around.onTurn?.([pitch, yaw]);
  }

  private reconcile(bearings: Bearings, warped: boolean, now: number): void {
    const { stride, solids } = bearings;
    if (!stride) {
      this.glide = null;
      return;
    }
    const immersion = this.glide?.forecast.stride.immersion ?? 0; // Only a command sounds the water.
    let forecast: Forecast = { stride: { ...stride, immersion }, solids };
    for (const command of this.pending) forecast = this.after(forecast, command, bearings);
    if (warped || !this.glide) {
      this.glide = new Glide(forecast);
      return;
    }
    const error = this.glide.correct(forecast, now);
    if (error > (this.glide.riding ? RIDING_TOLERANCE : 0)) {
      this.counters.corrections += 1;
      this.counters.lastError = error;
    }
  }

  private run(command: Command, bearings: Bearings, now: number): void {
    const { glide } = this;
    const { physics } = this.around;
    this.pending.push(command);
    if (!glide) return;
    const next = this.after(glide.forecast, command, bearings);
    const eyeRise = physics.eyeHeight(next.stride) - physics.eyeHeight(glide.forecast.stride);
    glide.advance(next, eyeRise, now);
  }

  private after(forecast: Forecast, command: Command, bearings: Bearings): Forecast {
    return forecastAfter(forecast, command, bearings, this.around.physics, this.around.tickRate);
  }
}

/** A whole snapshot repeats the cue of a level that may have begun long ago. */
function beginsLevel({ whole, cues }: Snapshot): boolean {
  return !whole && cues.some(({ type }) => type === "level");
}
