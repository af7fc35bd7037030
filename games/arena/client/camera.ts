// Where the picture is seen from: the bob of a run, the jolt of a hit, the zoom, and death.

import type { Frame, SpaceView, Vector3 } from "fray-client";
import type { Feedback } from "./feedback";
import type { Gaits } from "./gaits";
import {
  along,
  anglesToward,
  approach,
  between,
  clamp,
  dot,
  RADIANS,
  turnBetween,
  UP,
  waning,
} from "./maths";
import { chosen } from "./preferences";
import type { Engine } from "./types";
import { eyeOf, type Watch } from "./watch";

const ZOOMED_VIEW = 32;
const [BOB_HEIGHT, LEAN_DEGREES] = [1.3, 1.2];
const [DIP_SECONDS, JOLT_SECONDS] = [0.32, 0.3];
const [DEATH_DISTANCE, DEATH_HEIGHT] = [110, 56];
const CAMERA_BOX = { mins: { x: -6, y: -6, z: -6 }, maxs: { x: 6, y: 6, z: 6 } };

export class Camera {
  /** From 0 to 1. */
  zoom = 0;
  private lean = 0;
  /** How far the view has drawn back from a wreck, from 0 to 1, and where it looks. */
  private retreat = 0;
  private gaze = { pitch: 0, yaw: 0, roll: 0 };

  constructor(
    private readonly engine: Engine,
    private readonly watch: Watch,
    private readonly gaits: Gaits,
    private readonly feedback: Feedback,
  ) {}

  /** How far the knees have given since a landing, in units. */
  get dip(): number {
    const { at = -Infinity, speed = 0 } = this.gaits.own?.landing ?? {};
    const left = waning(this.engine.time - at, DIP_SECONDS);
    return Math.sin(Math.PI * left ** 2) * Math.min(speed / 90, 9);
  }

  advance({ elapsed }: Frame): void {
    const { engine, watch } = this;
    const { angles } = this.plainView();
    const zooms = engine.isHeld("zoom") && !watch.dead && !watch.over;
    const sideways = this.gaits.own ? dot(this.gaits.own.velocity, engine.axesOf(angles).right) : 0;
    this.zoom = approach(this.zoom, +zooms, 18, elapsed);
    this.lean = approach(this.lean, clamp(sideways / 320, -1, 1), 8, elapsed);
    this.retreat = watch.dead ? approach(this.retreat, 1, 4, elapsed) : 0;
    if (watch.dead) this.turnToKiller(elapsed);
    else this.gaze = angles;
  }

  view(): SpaceView {
    const view = this.plainView();
    const body = this.watch.bodyOf(this.watch.subject);
    if (this.watch.dead && body) return this.deathView(view, body.position);
    const fieldOfView = view.fieldOfView + (ZOOMED_VIEW - view.fieldOfView) * this.zoom;
    const throughEyes = this.engine.camera.mode === "first";
    return { ...view, ...(throughEyes && this.swayed(view)), fieldOfView };
  }

  private plainView(): SpaceView {
    const view = this.engine.calcView();
    const body = this.watch.spectating && this.watch.bodyOf(this.watch.subject);
    return body ? { ...view, position: eyeOf(body), angles: body.angles, hidden: body.id } : view;
  }

  /** Only the roll is touched, so that the crosshair stays on the aim. */
  private swayed({ position, angles }: SpaceView): Partial<SpaceView> {
    const { preferences, time } = this.engine;
    const { stride = 0, pace = 0 } = this.gaits.own ?? {};
    const bob = chosen(preferences, "bob") * (1 - this.zoom);
    const rise = BOB_HEIGHT * pace * (Math.abs(Math.sin(Math.PI * stride)) - 0.5) - this.dip;
    const { at = -Infinity, damage = 0, yaw = null } = this.feedback.wounds.at(-1) ?? {};
    const side = yaw === null ? 0.5 : Math.sin(turnBetween(angles.yaw, yaw) * RADIANS) || 0.3;
    const jolt = side * Math.min(1 + damage / 12, 5) * waning(time - at, JOLT_SECONDS) ** 2;
    const roll = bob * LEAN_DEGREES * this.lean + (chosen(preferences, "shake") ? jolt : 0);
    return { position: along(position, UP, bob * rise), angles: { ...angles, roll } };
  }

  private turnToKiller(elapsed: number): void {
    const { watch, gaze } = this;
    const [own, killer] = [watch.subject, this.feedback.fate?.killer?.seat ?? 0].map((seat) =>
      watch.bodyOf(seat),
    );
    const seen = own && killer && killer !== own;
    const toward = seen ? anglesToward(between(own.position, killer.position)) : null;
    const pitch = toward ? clamp(toward.pitch + 14, -20, 50) : 26;
    this.gaze = {
      pitch: approach(gaze.pitch, pitch, 5, elapsed),
      yaw: gaze.yaw + approach(0, turnBetween(gaze.yaw, toward?.yaw ?? gaze.yaw), 5, elapsed),
      roll: 0,
    };
  }

  private deathView(view: SpaceView, wreck: Vector3): SpaceView {
    const { forward } = this.engine.axesOf({ ...this.gaze, pitch: 0 });
    const start = along(wreck, UP, 4);
    const move = (from: Vector3, way: Vector3, length: number) =>
      this.engine.trace(from, along(from, way, length), CAMERA_BOX).end;
    const above = move(start, UP, DEATH_HEIGHT * (0.4 + 0.6 * this.retreat));
    const position = move(above, forward, -DEATH_DISTANCE * this.retreat);
    return { position, angles: this.gaze, fieldOfView: view.fieldOfView };
  }
}
