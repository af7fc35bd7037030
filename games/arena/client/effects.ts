// What flares up and what flies off: fireballs, beams, sparks, scrap and casings.

import type { Frame, Sound, SpaceEntity, SpaceLook, Vector3 } from "fray-client";
import { modelOf, soundOf } from "./guns";
import { along, between, dot, jitter, lengthOf, shaken, times, UP, waning } from "./maths";
import type { Body, Debris, Engine, Flare } from "./types";

const GRAVITY = 800;
/** The share of its speed that debris keeps in a bounce; and the speed at which it then lies still. */
const [REBOUND, SLOWEST] = [0.45, 40];
/** A hidden tab has no frames in which they would run out. */
const MOST = { debris: 80, flare: 200 };
const SHRINKING_SECONDS = 0.4;
const DEBRIS_BOX = { mins: { x: -1, y: -1, z: -1 }, maxs: { x: 1, y: 1, z: 1 } };

export class Effects {
  readonly handlers = {
    debris: { think: (piece: SpaceEntity<Debris>, frame: Frame) => this.tumble(piece, frame) },
    flare: { think: fade },
  };

  constructor(private readonly engine: Engine) {}

  /** The look's scale, radius or width goes from the first size to the second. */
  flare(position: Vector3, look: SpaceLook, life: number, from: number, to = from): void {
    const angles = { pitch: jitter(180), yaw: jitter(180), roll: 0 };
    const data: Flare = { life, sizes: [from, to] };
    this.makeRoom("flare");
    const flare = this.engine.spawn("flare", { position, angles, look, data });
    fade(flare, this.engine);
  }

  shine(position: Vector3, color: string, radius: number, life: number): void {
    this.flare(position, { kind: "light", radius, color }, life, radius);
  }

  beam(start: Vector3, end: Vector3, color: string, width: number, life: number): void {
    this.flare(start, { kind: "beam", end, width, color }, life, width, width / 2);
  }

  /** Where a shot has struck a wall. */
  strike(position: Vector3, normal: Vector3, color: string, count: number): void {
    const start = { position: along(position, normal, 2), velocity: times(normal, 90) };
    const sparks = { spread: 130, gravity: 500, size: 1.8, life: 0.4, glowing: true };
    this.engine.particles({ ...start, ...sparks, count, color });
    const dust = { velocity: times(normal, 22), spread: 12, size: 9, life: 0.6 };
    this.engine.particles({ ...start, ...dust, count: 2, color: "#8a857c60" });
  }

  toss(model: string, position: Vector3, velocity: Vector3, life: number, color?: string): void {
    this.makeRoom("debris");
    this.engine.spawn("debris", {
      position,
      angles: { pitch: jitter(180), yaw: jitter(180), roll: 0 },
      look: { kind: "model", model: modelOf(model), color },
      data: { velocity, spin: 500 + jitter(300), life },
    });
  }

  wreck(body: Body | undefined): void {
    if (body?.look?.kind !== "model") return;
    for (let piece = 0; piece < 9; piece++) {
      const [place, velocity] = [shaken(body.position, 12), shaken(times(UP, 260), 190)];
      this.toss(`scrap${1 + (piece % 3)}`, place, velocity, 4 + jitter(1), body.look.color);
    }
    this.shine(body.position, "#ffb04a", 200, 0.3);
  }

  /** The server's sound of a blast says where it is. */
  hear({ name, position }: Sound): void {
    if (position && name === soundOf("blast")) this.explode(position);
    if (position && name === soundOf("sizzle")) this.shine(position, "#b06bff", 90, 0.15);
    if (position && name === soundOf("teleport")) this.shine(position, "#7fc4ff", 180, 0.5);
  }

  private makeRoom(className: keyof typeof MOST): void {
    const all = this.engine.entities(className);
    if (all.length >= MOST[className]) all[0]?.remove();
  }

  private explode(position: Vector3): void {
    const ball = { kind: "model", model: modelOf("fireball") } as const;
    this.flare(position, ball, 0.22, 16, 44);
    this.flare(position, { ...ball, color: "#ff8a4090" }, 0.35, 24, 72);
    this.shine(position, "#ff9a40", 380, 0.5);
    const embers = { count: 40, size: 2.5, spread: 480, gravity: 600, life: 0.9, glowing: true };
    this.engine.particles({ position, ...embers, color: "#ffcf70" });
  }

  private tumble(piece: SpaceEntity<Debris>, { time, elapsed }: Frame): void {
    const { data, look } = piece;
    const left = piece.spawned + data.life - time;
    if (left <= 0) piece.remove();
    if (look?.kind === "model") look.scale = Math.min(left / SHRINKING_SECONDS, 1);
    if (left <= 0 || data.spin === 0) return;
    data.velocity = along(data.velocity, UP, -GRAVITY * elapsed);
    const goal = along(piece.position, data.velocity, elapsed);
    const { end, fraction, normal, sky, startsInside } = this.engine.trace(
      piece.position,
      goal,
      DEBRIS_BOX,
    );
    if (sky || (startsInside && lengthOf(between(end, goal)) > 0)) piece.remove();
    piece.position = end;
    piece.angles.pitch += data.spin * elapsed;
    piece.angles.yaw += 0.6 * data.spin * elapsed;
    if (fraction === 1) return;
    data.velocity = times(along(data.velocity, normal, -2 * dot(data.velocity, normal)), REBOUND);
    if (normal.z > 0.7 && lengthOf(data.velocity) < SLOWEST + GRAVITY * elapsed * REBOUND) {
      [data.spin, piece.angles.pitch] = [0, 0];
    }
  }
}

function fade(flare: SpaceEntity<Flare>, { time }: { time: number }): void {
  const { look, data, spawned } = flare;
  const left = waning(time - spawned, data.life);
  if (left === 0 || !look || look.kind === "scene") {
    flare.remove();
    return;
  }
  const size = data.sizes[1] + (data.sizes[0] - data.sizes[1]) * left ** 2;
  look.opacity = Math.min(left * 1.4, 1);
  if (look.kind === "model") look.scale = size;
  else if (look.kind === "beam") look.width = size;
}
