// Dresses the server's entities: items hover, missiles trail, and players hold their guns.

import type { Burst, Frame, SpaceEntity, SpaceRefDef, Vector3 } from "fray-client";
import { POWER_COLOR } from "./guns";
import { along, between, distance, placeFrom, UP } from "./maths";
import type { Engine } from "./types";
import { gripOf, isAlive, type Watch } from "./watch";

type Trail = Omit<Burst, "position"> & { /** In units between specks. */ gap: number };

const SMOKE = { spread: 9, gravity: -25 };
const MISSILES: Record<string, { light: number; color: string; trails: Trail[] }> = {
  rocket: {
    light: 190,
    color: "#ff9a40",
    trails: [
      { ...SMOKE, gap: 10, size: 11, life: 1, color: "#9a948c58" },
      { gap: 4, size: 7, spread: 25, life: 0.16, color: "#ff9030", glowing: true },
    ],
  },
  grenade: {
    light: 70,
    color: "#46c46e",
    trails: [{ ...SMOKE, gap: 8, size: 5, life: 0.7, color: "#9ad0a860" }],
  },
  plasma_bolt: {
    light: 100,
    color: "#b06bff",
    trails: [{ gap: 12, size: 5, spread: 12, life: 0.14, color: "#b06bff", glowing: true }],
  },
};

const ITEM = /^(item|weapon|ammo)_/;
const DEGREES_A_SECOND = 110;
/** A gun's origin is its grip, and it should turn about its middle. */
const GUN_MIDDLE = { x: -9, y: 0, z: -4 };
const GUN_ON_SHOW = 1.3;
/** A missile begins in its owner's face. */
const NEAREST_MISSILE = 48;

export class Props {
  /** Where each missile's trail ends. */
  private trails = new Map<string, Vector3>();

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
  ) {}

  advance({ time }: Frame): void {
    for (const entity of this.engine.entities()) {
      if (ITEM.test(entity.className)) this.hover(entity, time);
    }
  }

  add(refDef: SpaceRefDef): void {
    const before = this.trails;
    this.trails = new Map();
    for (const entity of this.engine.entities()) this.fly(entity, before.get(entity.id), refDef);
    for (const body of this.engine.entities("player").filter(isAlive)) {
      const gun = this.watch.gunOf(body.data.weapon);
      if (gun && body.id !== refDef.view.hidden) {
        const position = gripOf(body, this.engine);
        refDef.figures.push({ kind: "model", model: gun.model, position, angles: body.angles });
      }
      if (!this.watch.rowOf(body.seat)?.powered) continue;
      const pulse = Math.sin(this.engine.time * 9);
      refDef.lights.push({ position: body.position, radius: 230 + 25 * pulse, color: POWER_COLOR });
      if (body.look?.kind !== "model" || body.id === refDef.view.hidden) continue;
      const shell = { scale: 1.12, color: POWER_COLOR, opacity: 0.45 + 0.15 * pulse };
      const angles = { ...body.angles, pitch: 0 };
      refDef.figures.push({ ...body.look, ...shell, position: body.position, angles });
    }
  }

  private hover(item: SpaceEntity<unknown>, time: number): void {
    const { position, look } = item;
    const phase = (position.x + position.y) / 97;
    item.angles = { pitch: 0, yaw: DEGREES_A_SECOND * (time + phase), roll: 0 };
    item.position = along(position, UP, 2 + 3 * Math.sin(2.4 * time + phase));
    if (look?.kind !== "model" || !item.className.startsWith("weapon_")) return;
    item.position = placeFrom(item.position, this.engine.axesOf(item.angles), GUN_MIDDLE);
    look.scale = GUN_ON_SHOW;
  }

  private fly(entity: SpaceEntity<unknown>, last: Vector3 | undefined, refDef: SpaceRefDef): void {
    const { className, position, id } = entity;
    const missile = Object.hasOwn(MISSILES, className) ? MISSILES[className] : undefined;
    if (!missile) return;
    refDef.lights.push({ position, radius: missile.light, color: missile.color });
    if (!last && distance(position, refDef.view.position) < NEAREST_MISSILE) {
      entity.look = null;
      return;
    }
    const length = last ? distance(last, position) : 0;
    const due = last && missile.trails.every(({ gap }) => length >= gap);
    this.trails.set(id, due || !last ? position : last);
    for (const { gap, ...specks } of due ? missile.trails : []) {
      const [trail, count] = [between(position, last ?? position), Math.round(length / gap)];
      this.engine.particles({ ...specks, position, trail, count });
    }
  }
}
