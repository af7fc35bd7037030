// What the network graph shows: the snapshots and the frames of the last few seconds.

interface Traffic {
  readonly received: number;
  readonly sent: number;
}

export interface Arrival {
  at: number;
  bytes: number;
  /** It came so much later than its tick says that the picture may have stood still. */
  late: boolean;
}

export const METERED_MS = 4000;
const LATE_MS = 50;

export class Meter {
  private arrivals: (Arrival & { tick: number; sent: number })[] = [];
  private frames: number[] = [];
  private before: Traffic;

  /** `traffic` holds the link's running totals. */
  constructor(
    private readonly tickMs: number,
    private readonly traffic: Traffic,
  ) {
    this.before = { ...traffic };
  }

  hear(tick: number, at: number): void {
    const { traffic, before } = this;
    const last = this.arrivals.at(-1);
    const late = last !== undefined && at - last.at - (tick - last.tick) * this.tickMs > LATE_MS;
    const [bytes, sent] = [traffic.received - before.received, traffic.sent - before.sent];
    this.before = { ...traffic };
    this.arrivals = [...this.recent(at), { at, tick, bytes, sent, late }];
  }

  drew(now: number): void {
    this.frames = [...this.frames.filter((at) => now - at < 1000), now];
  }

  /** The rates are for a second. */
  read(now: number) {
    const arrivals = this.recent(now);
    const lastSecond = arrivals.filter(({ at }) => now - at < 1000);
    return {
      arrivals,
      gaps: arrivals.filter(({ late }) => late).length,
      snapshots: lastSecond.length,
      received: lastSecond.reduce((sum, { bytes }) => sum + bytes, 0),
      sent: lastSecond.reduce((sum, { sent }) => sum + sent, 0),
      frames: this.frames.filter((at) => now - at < 1000).length,
    };
  }

  private recent(now: number) {
    return this.arrivals.filter(({ at }) => now - at < METERED_MS);
  }
}
