// The shadow of one light on one chart. Rays are spent where it has an edge.

import type { Triple } from "../level/baked";
import type { Chart } from "./charts";
import type { Rays } from "./rays";
import type { Samples } from "./samples";
import { along } from "./vectors";

const UNKNOWN = -1;
/** In luxels: the points around one that soften an edge. */
const SUBSAMPLES = [
  [0.45, 0.2],
  [-0.2, 0.45],
  [-0.45, -0.2],
  [0.2, -0.45],
] as const;

export class Shadow {
  private readonly seen: Int8Array;

  constructor(
    private readonly chart: Chart,
    private readonly samples: Samples,
    private readonly rays: Rays,
    private readonly seesLight: (point: Triple) => boolean,
  ) {
    this.seen = new Int8Array(samples.length).fill(UNKNOWN);
  }

  /** How much of the light reaches a luxel that has a sample, from 0 to 1. */
  shareAt(index: number, sample: Triple, softly: boolean): number {
    const { width, height } = this.chart;
    const column = index % width;
    const row = (index - column) / width;
    const own = this.at(column, row);
    const isEdge =
      softly &&
      (this.differs(own, Math.max(column - 1, 0), row) ||
        this.differs(own, Math.min(column + 1, width - 1), row) ||
        this.differs(own, column, Math.max(row - 1, 0)) ||
        this.differs(own, column, Math.min(row + 1, height - 1)));
    return isEdge ? this.soften(sample, own) : own;
  }

  private differs(own: number, column: number, row: number): boolean {
    return this.at(column, row) === 1 - own;
  }

  /** Every other luxel is traced. One between them is too, unless they agree. */
  private at(column: number, row: number): number {
    const index = row * this.chart.width + column;
    const known = this.seen[index] ?? UNKNOWN;
    const sample = this.samples[index];
    if (known !== UNKNOWN || !sample) return known;
    const agreed = this.agreement(column, row);
    const seen = agreed === UNKNOWN ? Number(this.seesLight(sample)) : agreed;
    this.seen[index] = seen;
    return seen;
  }

  private agreement(column: number, row: number): number {
    const right = column < this.chart.width - 1 ? column % 2 : 0;
    const down = row < this.chart.height - 1 ? row % 2 : 0;
    if (right + down === 0) return UNKNOWN;
    const first = this.at(column - right, row - down);
    const agree =
      first === this.at(column + right, row + down) &&
      first === this.at(column - right, row + down) &&
      first === this.at(column + right, row - down);
    return agree ? first : UNKNOWN;
  }

  private soften(sample: Triple, own: number): number {
    const { across, down, step } = this.chart;
    let [lit, count] = [own, 1];
    for (const [right, lower] of SUBSAMPLES) {
      const point = along(along(sample, across, right * step), down, lower * step);
      if (this.rays.reach(sample, point) < 1) continue;
      lit += Number(this.seesLight(point));
      count++;
    }
    return lit / count;
  }
}
