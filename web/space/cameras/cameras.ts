// Chooses the eye for a scene: through a player's, behind them, or flying free. It needs no DOM.

import { Store } from "../../live/store";
import type { Scene } from "../../scene/scene";
import { axesOf, type Eye } from "../eye";
import type { BakedLevel, Triple } from "../level/baked";
import { along, turned } from "./angles";
import { outlookOf } from "./outlook";
import { chase, firstPerson, type Gaze, type Subject, type Sweep, subjectsOf } from "./subjects";

export const CAMERA_MODES = ["first", "chase", "free"] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

/** Each is from -1 to 1. A positive `side` is to the right. */
export interface Wish {
  forward: number;
  side: number;
  up: number;
}

interface State {
  mode: CameraMode;
  /** Who is followed, or 0 until there is somebody. */
  seat: number;
}

/** In units a second. */
const FLYING_SPEED = 500;
const AHEAD: Triple = [0, 0, 0];

export class Cameras extends Store<State> {
  /** Where the camera last was. It stays there while there is nobody to follow. */
  private gaze: Gaze = { position: [0, 0, 0], angles: AHEAD };
  /** How far the chase camera has been turned about its player. */
  private orbit = AHEAD;
  private sweep: Sweep = () => 1;
  /** The seat was asked for, so it is waited for when it is out of the scene. */
  private chosen = false;
  private following = false;

  constructor(mode: CameraMode = "chase") {
    super({ mode, seat: 0 });
  }

  /** The free camera stays where it is in a level that has only been `revised`. */
  setLevel(level: BakedLevel, sweep: Sweep, revised = false): void {
    if (!revised || this.state.mode !== "free") this.gaze = outlookOf(level);
    this.sweep = sweep;
  }

  /** The free camera starts where the last one was. */
  readonly setMode = (mode: CameraMode): void => {
    this.orbit = AHEAD;
    this.update({ mode });
  };

  readonly follow = (seat: number): void => {
    this.chosen = true;
    this.orbit = AHEAD;
    this.update({ seat, mode: this.state.mode === "free" ? "chase" : this.state.mode });
  };

  /** Frees the camera, and puts it there. */
  place({ position, angles }: Gaze): void {
    this.gaze = { position, angles: turned(angles, 0, 0) };
    this.setMode("free");
  }

  /** Follows the player after this one, or with -1 the one before. */
  followNext(scene: Scene, step: 1 | -1): void {
    const seats = subjectsOf(scene).map(({ seat }) => seat);
    if (step < 0) seats.reverse();
    const next = seats.find((seat) => (seat - this.state.seat) * step > 0) ?? seats[0];
    if (next) this.follow(next);
  }

  /** In degrees. The chase camera goes round its player. */
  turn(down: number, left: number): void {
    if (this.following) this.orbit = turned(this.orbit, down, left);
    else this.gaze = { ...this.gaze, angles: turned(this.gaze.angles, down, left) };
  }

  /** Any wish frees the camera. It flies through walls. */
  fly({ forward, side, up }: Wish, seconds: number): void {
    if (!forward && !side && !up) return;
    if (this.state.mode !== "free") this.setMode("free");
    const axes = axesOf(this.gaze.angles);
    const way = along(along([0, 0, up], axes.forward, forward), axes.right, side);
    const distance = (FLYING_SPEED * seconds) / Math.max(Math.hypot(...way), 1);
    this.gaze = { ...this.gaze, position: along(this.gaze.position, way, distance) };
  }

  /** `scene` is that of the moment on show. */
  eye(scene: Scene, fieldOfView = 90): Eye {
    const subject = this.state.mode === "free" ? undefined : this.subjectIn(scene);
    this.following = subject !== undefined;
    if (!subject) return { ...this.gaze, fieldOfView };
    const angles = turned(subject.angles, this.orbit[0], this.orbit[1]);
    const first = this.state.mode === "first";
    const eye = first ? firstPerson(subject) : chase({ ...subject, angles }, this.sweep);
    this.gaze = { position: eye.position, angles: eye.angles };
    return { ...eye, fieldOfView };
  }

  private subjectIn(scene: Scene): Subject | undefined {
    const subjects = subjectsOf(scene);
    const followed = subjects.find(({ seat }) => seat === this.state.seat);
    const [first] = subjects;
    if (followed || this.chosen || !first) return followed;
    this.update({ seat: first.seat });
    return first;
  }
}
