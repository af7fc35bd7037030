// Decides which tick to show: far enough behind the server that the next snapshot has always come.
// It is told the time, in milliseconds, so it needs neither a screen nor a timer.

import { clamp } from "../../stage/geometry";

/** The delay follows the arrivals of this long. */
const MEMORY_MS = 4000;
/** The share of snapshots that should be in time. To wait for the very latest would cost too much. */
const COVERED = 0.9;
/** What jitter may add to the delay. */
const MOST_EXTRA_MS = 200;
/** The picture runs at most this much too fast or too slow while it finds its place. */
const MOST_SLEW = 0.15;
/** An error is worked off in about this long. */
const SLEW_MS = 500;
/** Further from its place than this, the picture jumps. */
const JUMP_MS = 500;

interface Arrival {
  at: number;
  /** When tick 0 would have come, had it taken as long as this one. */
  epoch: number;
}

export class Clock {
  private arrivals: Arrival[] = [];
  /** That of the quickest recent arrival. Null while the server's clock stands. */
  private epoch: number | null = null;
  /** In ticks. */
  private delay: number;
  /** Where the server's clock stands. */
  private limit = 0;
  private place = 0;
  /** When `place` falls back, the picture waits here rather than run backwards. */
  private shown = 0;
  private readAt = 0;

  /** `interval` is the ticks from one snapshot to the next. */
  constructor(
    private readonly tickMs: number,
    private readonly interval: number,
  ) {
    this.delay = 2 * interval;
  }

  get running(): boolean {
    return this.epoch !== null;
  }

  /** The server's clock runs, and is at about this tick. What is known of its past is void. */
  run(tick: number, now: number): void {
    this.arrivals = [];
    this.epoch = now - tick * this.tickMs;
    this.place = tick - this.delay;
    this.readAt = now;
  }

  /** The server's clock stands at this tick. The picture plays on until it is there. */
  stop(tick: number, now: number): void {
    this.read(now);
    this.epoch = null;
    this.limit = tick;
    this.place = this.shown = Math.min(this.shown, tick);
  }

  /** Shows this tick at once, as after a gap in the snapshots. */
  skip(tick: number): void {
    this.place = this.shown = this.limit = tick;
  }

  /** A snapshot has come. */
  hear(tick: number, now: number): void {
    if (!this.running) {
      this.stop(Math.max(tick, this.limit), now);
      return;
    }
    this.arrivals = this.arrivals.filter(({ at }) => now - at < MEMORY_MS);
    this.arrivals.push({ at: now, epoch: now - tick * this.tickMs });
    const epochs = this.arrivals.map(({ epoch }) => epoch).sort((one, other) => one - other);
    const [quickest = 0] = epochs;
    const lateness = (epochs[Math.floor(COVERED * (epochs.length - 1))] ?? 0) - quickest;
    const extra = lateness / this.tickMs - this.interval / 2;
    this.epoch = quickest;
    this.delay = 2 * this.interval + clamp(extra, 0, MOST_EXTRA_MS / this.tickMs);
  }

  /** With a fraction. It runs on when no snapshots come, as that means that nothing has changed. */
  read(now: number): number {
    const elapsed = Math.max(now - this.readAt, 0);
    this.readAt += elapsed;
    this.place = this.epoch === null ? this.approach(elapsed) : this.follow(this.epoch, elapsed);
    const lost = (this.shown - this.place - this.delay) * this.tickMs > JUMP_MS;
    this.shown = Math.max(this.place, lost ? 0 : this.shown);
    return this.shown;
  }

  private follow(epoch: number, elapsed: number): number {
    const place = this.place + elapsed / this.tickMs;
    const error = (this.readAt - epoch) / this.tickMs - this.delay - place;
    if (Math.abs(error) * this.tickMs > JUMP_MS) return place + error;
    const most = (MOST_SLEW * elapsed) / this.tickMs;
    return place + clamp(error * Math.min(elapsed / SLEW_MS, 1), -most, most);
  }

  /** In lock-step, ticks may come faster than the game's rate. */
  private approach(elapsed: number): number {
    const haste = Math.max((this.limit - this.place) / this.delay, 1);
    return Math.min(this.place + (haste * elapsed) / this.tickMs, this.limit);
  }
}
