// The player's own crosshair, bang and recoil, which cannot wait for the server.

import type { Engine, Hud } from "fray-client";
import { crosshairSize } from "./menu";
import type { Shooter, Types } from "./types";

/** As in gun.lua. A wrong guess here costs only a sound. */
const SHOT_SECONDS = 0.25;
const RECOIL_SECONDS = 0.15;

export function ownShooter(engine: Engine<Types>): Shooter | undefined {
  return engine.entities("player").find(({ data }) => data.seat === engine.seat)?.data;
}

export class Gun {
  private firedAt = -Infinity;

  constructor(private readonly engine: Engine<Types>) {}

  pullTrigger(): void {
    const { engine } = this;
    const shooter = ownShooter(engine);
    const canFire = shooter && !shooter.reloading && engine.phase === "running" && !engine.paused;
    if (!canFire || engine.time < this.firedAt + SHOT_SECONDS) return;
    this.firedAt = engine.time;
    engine.playSound("sounds/shot.wav", { volume: 0.7 });
  }

  drawCrosshair(hud: Hud): void {
    const { engine } = this;
    const shooter = ownShooter(engine);
    if (!engine.pointer) return;
    const { x, y } = engine.pointer.screen;
    const recoil = Math.max(0, 1 - (engine.time - this.firedAt) / RECOIL_SECONDS);
    hud.sprite("art/crosshair.svg", x, y, {
      tint: engine.players.find(({ seat }) => seat === engine.seat)?.color,
      scale: crosshairSize(engine.preferences) * (1 + 0.5 * recoil),
      rotation: shooter?.reloading ? engine.time * 360 : 0,
      alpha: !shooter || shooter.reloading ? 0.5 : 1,
    });
  }
}
