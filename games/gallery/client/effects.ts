// Effects that exist only in this browser: bullet holes, feathers, and the jolt of a cork.

import type { Engine, EntityHandler, RefDef, Vector } from "fray-client";
import { wantsHoles, wantsShake } from "./menu";
import type { Types } from "./types";

const SPRITE = "art/hud.svg";
const MOST_HOLES = 60;
const FEATHERS = 7;
const FEATHER_SECONDS = 1.1;
const GRAVITY = 420;
const WOUND_SECONDS = 0.5;

const between = (low: number, high: number) => low + Math.random() * (high - low);

const feather: EntityHandler<Types["entities"]["feather"]> = {
  think(self, { time, elapsed }) {
    const { velocity, spin } = self.data;
    const life = 1 - (time - self.spawned) / FEATHER_SECONDS;
    velocity.y += GRAVITY * elapsed;
    self.position.x += velocity.x * elapsed;
    self.position.y += velocity.y * elapsed;
    self.rotation += spin * elapsed;
    if (life <= 0) self.remove();
    else if (self.look?.kind === "sprite") self.look.opacity = Math.min(1, 3 * life);
  },
};

export class Effects {
  readonly handlers = { feather, hole: {} };
  private woundedAt = -Infinity;

  constructor(private readonly engine: Engine<Types>) {}

  /** A hole is persistent, so a savegame keeps it. */
  makeHole(position: Vector): void {
    const { engine } = this;
    if (!wantsHoles(engine.preferences)) return;
    const holes = engine.entities("hole");
    if (holes.length >= MOST_HOLES) holes[0]?.remove();
    engine.spawn("hole", {
      position,
      rotation: between(0, 360),
      look: { kind: "sprite", sprite: SPRITE, region: "hole", layer: engine.data?.hole_layer },
      data: null,
      persistent: true,
    });
  }

  scatterFeathers(place: Vector, color: string): void {
    for (let i = 0; i < FEATHERS; i++) {
      this.engine.spawn("feather", {
        position: { ...place },
        look: { kind: "sprite", sprite: SPRITE, region: "feather", color },
        data: {
          velocity: { x: between(-170, 170), y: between(-260, -60) },
          spin: between(-400, 400),
        },
      });
    }
  }

  wound(): void {
    this.woundedAt = this.engine.time;
  }

  shake(refDef: RefDef): void {
    const { time, preferences } = this.engine;
    const pain = 1 - (time - this.woundedAt) / WOUND_SECONDS;
    if (pain <= 0) return;
    const alpha = Math.round(Math.min(pain, 1) * 120);
    refDef.blend = `#ff2030${alpha.toString(16).padStart(2, "0")}`;
    if (wantsShake(preferences)) refDef.view.position.x += 12 * pain * Math.sin(time * 60);
  }
}
