// Which frame of a sequence shows when.

import { clamp } from "../stage/geometry";
import type { FrameDescription, Sequence, SpriteDescription } from "./description";

/** In milliseconds. It keeps rounding from showing a frame late when a tick lands on its start. */
const NUDGE = 1e-6;

export interface Timing {
  /** The clock, in seconds, and what it read when the animation began. */
  seconds?: number;
  since?: number;
  /** Whose animation this is, which decides a random phase. */
  id?: string;
}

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

  /** Only a loop has a phase: what ends must be seen from its start, and last its duration. */
  elapsed({ seconds = 0, since = 0, id = "" }: Timing, phase: SpriteDescription["phase"]): number {
    if (phase === "spawn" || this.sequence.duration !== null) return seconds - since;
    return phase === "global" ? seconds : seconds + fractionOf(id) * this.cycleSeconds;
  }

  /** The frame, counted within a view, that shows this many seconds after the start. */
  stepAt(seconds: number): number {
    const elapsed = Math.max(seconds, 0) * 1000 + NUDGE;
    if (elapsed >= (this.sequence.duration ?? Infinity) * 1000) return this.last;
    const within = elapsed % (this.cycleSeconds * 1000);
    return this.steps[this.ends.findIndex((end) => within < end)] ?? this.last;
  }

  /** The same, with the frame that follows it, and how much of its own time has passed. */
  passageAt(seconds: number): [step: number, next: number, share: number] {
    const within = (Math.max(seconds, 0) * 1000 + NUDGE) % (this.cycleSeconds * 1000);
    const place = this.ends.findIndex((end) => within < end);
    const [start = 0, end = Infinity] = [this.ends[place - 1], this.ends[place]];
    const next = this.stepAt(Math.max(seconds, 0) + (end - within + 2 * NUDGE) / 1000);
    return [this.stepAt(seconds), next, (within - start) / (end - start)];
  }

  /** The sprite's frame for a step, seen from this many degrees counter-clockwise of its front. */
  frameOf(step: number, viewAngle: number): number {
    const { from, rotations } = this.sequence;
    const nearest = Math.round((viewAngle / 360) * rotations);
    const view = ((nearest % rotations) + rotations) % rotations;
    return from + view * this.length + clamp(Math.floor(step), 0, this.length - 1);
  }
}

/** Scatters ids over [0, 1), the same way for every viewer and every showing. */
function fractionOf(id: string): number {
  let hash = 0;
  for (const character of id) {
    hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, 0x9e3779b1) >>> 0) / 2 ** 32;
}
