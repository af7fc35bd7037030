// A predictor on a clock that the tests turn. Its server is a stand-in, which runs one command a tick
// with the same physics, behind 150 ms of round trip with 30 ms of seeded jitter.

import { EMPTY_SCENE } from "../../web/scene/scene.ts";
import { MOTION } from "../../web/space/physics/motion.ts";
import { Predictor } from "../../web/space/prediction/predictor.ts";
import { loadPhysics } from "./loading.mjs";

const TICK_RATE = 60;
export const TICK_MS = 1000 / TICK_RATE;
/** How far the picture lags behind the server. */
const SHOWN_LAG_MS = 130;
const [serverPhysics, clientPhysics] = [await loadPhysics(), await loadPhysics()];

const placed = ([x, y, z]) => ({ position: [x, y], z });

/** One direction of a connection: what goes in comes out late, and in order. */
class Wire {
  queue = [];

  constructor(seed) {
    this.seed = seed;
  }

  put(message, now) {
    this.seed = (this.seed * 48271) % 2147483647;
    this.queue.push({ message, at: now + 60 + (this.seed % 31) });
  }

  *take(now) {
    while (this.queue[0]?.at <= now) yield this.queue.shift().message;
  }
}

export class Simulation {
  now = 0;
  tick = 0;
  /** What the server has: tests change these. */
  self = { id: "player", style: 0, options: [], turn: [0, 0, 0], warps: 0, ground: 0 };
  liftHeight = () => 0;
  liftGoal = undefined;
  paused = false;
  cues = [];
  /** By the page's clock. */
  serverTickMs = TICK_MS;
  steppedAt = 0;
  /** What has happened. */
  messages = [];
  turns = [];
  eyes = [];

  sequence = 0;
  waiting = [];
  up = new Wire(1);
  down = new Wire(2);
  predictor = this.newPredictor();

  constructor(origin = [0, 0, 24]) {
    this.motion = { origin, velocity: [0, 0, 0], flags: MOTION.grounded, pause: 0, ground: 0 };
    this.pass(300);
    this.eyes = [];
  }

  newPredictor() {
    return new Predictor({
      tickRate: TICK_RATE,
      physics: clientPhysics,
      seenTick: () => Math.max(Math.round((this.now - SHOWN_LAG_MS) / TICK_MS), 0),
      send: (commands) => this.send(commands),
      onTurn: (angles) => this.turns.push(angles),
    });
  }

  get corrections() {
    return this.predictor.counters.corrections;
  }

  get actions() {
    return this.messages.flatMap(({ actions }) => actions);
  }

  /** With no frames, only snapshots drive the predictor. */
  pass(milliseconds, { frameMs = 5, turning = 0 } = {}) {
    for (const end = this.now + milliseconds; this.now < end; ) {
      this.now += 1;
      if (this.now >= this.steppedAt + this.serverTickMs) this.step();
      for (const snapshot of this.down.take(this.now)) this.predictor.receive(snapshot, this.now);
      if (turning) this.predictor.look(0, (turning * this.now) / 1000);
      if (this.now % frameMs === 0) this.draw();
    }
  }

  hold(controls, milliseconds, options) {
    this.predictor.control(controls, this.now);
    this.pass(milliseconds, options);
  }

  send(commands) {
    if (this.paused) return false;
    this.messages.push(commands);
    this.up.put(commands, this.now);
    return true;
  }

  draw() {
    const lift = this.liftHeight(this.now - SHOWN_LAG_MS);
    const scene = { ...EMPTY_SCENE, items: [{ id: "lift", ...placed([0, 0, lift]) }] };
    const eye = this.predictor.eye(this.now, scene);
    if (eye) this.eyes.push({ ...eye, lift });
  }

  step() {
    this.steppedAt += this.serverTickMs;
    const [before, lift] = [this.tick, ++this.tick].map((tick) => this.liftHeight(tick * TICK_MS));
    const [x, y, z] = this.motion.origin;
    if (this.motion.ground) this.motion.origin = [x, y, z + lift - before];
    for (const { first, seenTick, actions } of this.up.take(this.now)) {
      this.waiting.push(...actions.map((action, place) => [first + place, seenTick, action]));
    }
    serverPhysics.setRules(this.self, TICK_RATE);
    serverPhysics.setObstacles([{ id: 7, origin: [0, 0, lift], part: 1, angles: [0, 0, 0] }]);
    if (this.waiting.length > 0) this.run(...this.waiting.shift());
    const scene = { items: this.items(lift, (lift - before) * TICK_RATE) };
    const cues = this.cues.splice(0);
    this.down.put({ tick: this.tick, whole: this.tick === 1, scene, cues }, this.now);
  }

  run(number, seenTick, action) {
    const [turnTick, pitch, yaw] = this.self.turn;
    const command = seenTick < turnTick ? { ...action, pitch, yaw } : action;
    this.motion = serverPhysics.move(this.motion, command);
    this.sequence = number;
  }

  items(lift, speed) {
    const { origin, velocity, flags, pause, ground } = this.motion;
    const self = {
      id: "@self",
      ...placed(origin),
      size: velocity.slice(0, 2),
      depth: velocity[2],
      frame: flags + 256 * pause,
      since: this.sequence,
      data: { ...this.self, ground },
    };
    const data = { part: 1, item: "lift", velocity: [0, 0, speed], goal: this.liftGoal };
    return [self, { id: "@solid7", ...placed([0, 0, lift]), data }];
  }
}
