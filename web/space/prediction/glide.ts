// Where a forecast is shown: between its ticks, on the platform as it is drawn, and with every
// sudden change spread over the next moments.

import { EMPTY_SCENE, type Scene } from "../../scene/scene";
import { anglesOf, positionOf, type Triple } from "../../scene/spatial";
import { along } from "../cameras/angles";
import { MOTION } from "../physics/motion";
import type { Forecast } from "./forecast";
import { carried } from "./solids";

/** In this long, all but a third of a sudden change is made up. */
const EASE_MS = 60;
/** A change beyond this many units is shown at once: to glide would be to pass through walls. */
const MOST_EASED = 96;
const NONE: Triple = [0, 0, 0];

export class Glide {
  /** The scene on show, whose platforms lag behind those of the forecast. */
  scene: Scene = EMPTY_SCENE;
  /** The id of the solid that the player last stood on. */
  private platform = 0;
  /** How far the latest command went, apart from the platform's move and any step up. */
  private step = NONE;
  /** How far the body, and the eye above it, are shown from their places, as of `at`. */
  private lag = { body: NONE, eye: 0, at: 0 };

  constructor(public forecast: Forecast) {}

  get riding(): boolean {
    return this.platform !== 0;
  }

  /** A new command has run, and raised the eye over the origin by `eyeRise`. */
  advance(next: Forecast, eyeRise: number, now: number): void {
    const rise: Triple = [0, 0, next.stride.stepHeight];
    this.step = along(along(this.placeOf(next), this.placeOf(this.forecast), -1), rise, -1);
    this.forecast = next;
    this.fallBehind(along(NONE, rise, -1), -eyeRise, now);
    this.board(now);
  }

  /** No command has run in this tick. */
  rest(): void {
    this.step = NONE;
  }

  /** The same commands have been run again from a newer snapshot. Returns how far off they were. */
  correct(next: Forecast, now: number): number {
    const error = along(this.placeOf(this.forecast), this.placeOf(next), -1);
    this.forecast = next;
    this.fallBehind(error, 0, now);
    this.board(now);
    return Math.hypot(...error);
  }

  /** `progress` is how much of the latest command's tick has passed. */
  show(progress: number, now: number): { origin: Triple; eyeLag: number } {
    const share = this.shareLeft(now);
    const place = along(this.placeOf(this.forecast), this.step, progress - 1);
    return { origin: along(place, this.lag.body, share), eyeLag: this.lag.eye * share };
  }

  /** In the air it keeps its platform, so that a jump on a lift lands where it is seen to. */
  private board(now: number): void {
    const { flags, ground } = this.forecast.stride;
    if (!(flags & MOTION.grounded) || ground === this.platform) return;
    const before = this.placeOf(this.forecast);
    this.platform = ground;
    this.fallBehind(along(before, this.placeOf(this.forecast), -1), 0, now);
  }

  private placeOf({ stride, solids }: Forecast): Triple {
    const solid = solids.find(({ id }) => id === this.platform);
    const drawn = solid?.item && this.scene.items.find(({ id }) => id === solid.item);
    if (!solid || !drawn) return stride.origin;
    return carried(stride.origin, solid, { origin: positionOf(drawn), angles: anglesOf(drawn) });
  }

  private fallBehind(body: Triple, eye: number, now: number): void {
    const share = this.shareLeft(now);
    const sum = along(body, this.lag.body, share);
    this.lag = {
      body: Math.hypot(...sum) > MOST_EASED ? NONE : sum,
      eye: eye + this.lag.eye * share,
      at: Math.max(now, this.lag.at),
    };
  }

  private shareLeft(now: number): number {
    return Math.exp(Math.min(this.lag.at - now, 0) / EASE_MS);
  }
}
