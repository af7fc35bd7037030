// The gun in the subject's own hands: it lags behind a turn, bobs, recoils, and rises when drawn.

import type { Frame, SpaceRefDef, Vector3, ViewModel } from "fray-client";
import type { Camera } from "./camera";
import type { Gaits } from "./gaits";
import { MUZZLE, POWER_COLOR } from "./guns";
import { along, approach, clamp, placeFrom, RADIANS, times, turnBetween, waning } from "./maths";
import { chosen } from "./preferences";
import type { Shots } from "./shots";
import { DRAWING_SECONDS, type Trigger } from "./trigger";
import type { Engine } from "./types";
import type { Watch } from "./watch";

interface Parts {
  gaits: Gaits;
  shots: Shots;
  trigger: Trigger;
  camera: Camera;
}

/** Of its grip, from the eye. */
const REST: Vector3 = { x: 15, y: -8.5, z: -10 };
const SCALE = 0.68;
/** Where shots come from while no gun is shown. */
const CHIN: Vector3 = { x: 30, y: 0, z: -14 };
const [WIDEST_SWAY, LONGEST_RECOIL] = [4, 0.45];

export class Hands {
  /** In degrees, behind the view. */
  private sway = { pitch: 0, yaw: 0 };
  private last = { pitch: 0, yaw: 0 };

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
    private readonly parts: Parts,
  ) {}

  advance({ elapsed }: Frame): void {
    const angles = this.watch.bodyOf(this.watch.subject)?.angles ?? this.last;
    for (const axis of ["pitch", "yaw"] as const) {
      const lag = this.sway[axis] - 0.12 * turnBetween(this.last[axis], angles[axis]);
      this.sway[axis] = approach(clamp(lag, -WIDEST_SWAY, WIDEST_SWAY), 0, 10, elapsed);
    }
    this.last = angles;
  }

  model(): ViewModel | null {
    const { engine, watch } = this;
    const { gaits, shots, trigger, camera } = this.parts;
    const { gun } = trigger;
    if (!gun || watch.over || camera.zoom > 0.6 || !chosen(engine.preferences, "gun")) return null;
    const { stride = 0, pace = 0 } = gaits.own ?? {};
    const bob = chosen(engine.preferences, "bob");
    const [swing, breath] = [bob * pace * Math.sin(Math.PI * stride), Math.sin(1.7 * engine.time)];
    const recovery = Math.min((1.3 * gun.ticks) / engine.tickRate, LONGEST_RECOIL);
    const recoil = gun.kick * waning(shots.ageOf(watch.subject), recovery) ** 2;
    const lowered = waning(engine.time - trigger.drawnAt, 1.3 * DRAWING_SECONDS) ** 2 + camera.zoom;
    // A wider view would show the end of the stock.
    const wideness = Math.tan((engine.calcView().fieldOfView / 2) * RADIANS);
    const shift = {
      x: -0.7 * recoil - 5 * (wideness - 1),
      y: 0.7 * swing + 0.2 * this.sway.yaw,
      z: bob * (0.08 * breath - 0.25 * camera.dip) - 0.5 * swing ** 2 - 8 * lowered,
    };
    const pitch = this.sway.pitch - 1.4 * Math.max(recoil, 0) + 30 * lowered;
    return {
      kind: "model",
      model: gun.model,
      scale: SCALE,
      position: along(REST, shift),
      angles: { pitch, yaw: 2 + this.sway.yaw, roll: 1.5 * swing },
      color: watch.vitals?.power ? POWER_COLOR : undefined,
    };
  }

  /** In the world; or null unless the view is through the subject's eyes. */
  muzzle({ view, viewModel }: SpaceRefDef): Vector3 | null {
    if (!view.hidden) return null;
    const { position, angles } = viewModel ?? {};
    const tip =
      position && angles && placeFrom(position, this.engine.axesOf(angles), times(MUZZLE, SCALE));
    return placeFrom(view.position, this.engine.axesOf(view.angles), tip ?? CHIN);
  }
}
