// How long a command's tick lasts by the page's clock. No two clocks agree, and commands that are
// made faster than the server ticks would pile up there, so this follows the snapshots' arrivals.

import { clamp } from "../../stage/geometry";

/** The quickest arrival of this long tells the server's time, whatever the jitter. */
const REVIEW_MS = 2000;
/** A tick is at most this much longer or shorter, which nobody sees. */
const MOST_SLEW = 0.01;
/** A longer slip is a stall or a pause, which the server does not make up for either. */
const MOST_SLIP_MS = 250;

/** An epoch is when tick 0 would have come, had it taken as long as some later one. */
export class Tempo {
  private slew = 0;
  /** The one that the commands keep time with. */
  private epoch: number | null = null;
  private review: { since: number; epoch: number } | null = null;

  constructor(private readonly serverTickMs: number) {}

  get tickMs(): number {
    return this.serverTickMs * (1 + this.slew);
  }

  /** A snapshot has come. */
  hear(tick: number, now: number): void {
    this.review ??= { since: now, epoch: Infinity };
    const epoch = Math.min(this.review.epoch, now - tick * this.serverTickMs);
    const elapsed = now - this.review.since;
    this.review.epoch = epoch;
    if (elapsed < REVIEW_MS) return;
    this.review = { since: now, epoch: Infinity };
    const kept = this.epoch === null ? epoch : this.epoch + this.slew * elapsed;
    this.epoch = Math.abs(epoch - kept) > MOST_SLIP_MS ? epoch : kept;
    this.slew = clamp((epoch - this.epoch) / REVIEW_MS, -MOST_SLEW, MOST_SLEW);
  }

  /** The commands have stopped for a while, so what was known of their timing is void. */
  forget(): void {
    this.slew = 0;
    this.epoch = this.review = null;
  }
}
