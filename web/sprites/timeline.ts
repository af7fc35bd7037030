// Which frame of a sequence shows when.

import type { FrameDescription, Sequence } from "./description";

/** In milliseconds. It keeps rounding from showing a frame late when a tick lands on its start. */
const NUDGE = 1e-6;

export class Timeline {
  /** How many frames each view has. */
  readonly length: number;
  /** The frames of one cycle, counted within a view. For a ping-pong, that is there and back. */
  private readonly steps: number[];
  /** When each step is over, in milliseconds. */
  private readonly ends: number[];
  /** The frame on which it rests once it has ended. */
  private readonly last: number;

  constructor(
    readonly sequence: Sequence,
    frames: readonly FrameDescription[],
  ) {
    const { from, to, direction, repeat, fps, rotations } = sequence;
    this.length = (to - from + 1) / rotations;
    const pass = Array.from({ length: this.length }, (_, step) => step);
    if (direction === "reverse" || direction === "pingpongReverse") pass.reverse();
    const bounces = direction === "pingpong" || direction === "pingpongReverse";
    this.steps = bounces ? [...pass, ...pass.slice(1, -1).reverse()] : pass;
    this.last = pass.at(bounces && repeat % 2 === 0 ? 0 : -1) ?? 0;

    let elapsed = 0;
    this.ends = this.steps.map((step) => {
      elapsed += fps ? 1000 / fps : (frames[from + step]?.ms ?? 0);
      return elapsed;
    });
  }

  get cycleSeconds(): number {
    return (this.ends.at(-1) ?? 0) / 1000;
  }

  /** The frame, counted within a view, that shows this many seconds after the start. */
  stepAt(seconds: number): number {
    const elapsed = Math.max(seconds, 0) * 1000 + NUDGE;
    if (elapsed >= (this.sequence.duration ?? Infinity) * 1000) return this.last;
    const within = elapsed % (this.cycleSeconds * 1000);
    return this.steps[this.ends.findIndex((end) => within < end)] ?? this.last;
  }

  /** The sprite's frame for a step, seen from this many degrees counter-clockwise of its front. */
  frameOf(step: number, viewAngle: number): number {
    const { from, rotations } = this.sequence;
    const nearest = Math.round((viewAngle / 360) * rotations);
    const view = ((nearest % rotations) + rotations) % rotations;
    return from + view * this.length + Math.min(Math.max(Math.floor(step), 0), this.length - 1);
  }
}
