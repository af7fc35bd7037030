// Lights a .map from its own lights. The atlas is laid out at once, and Workers paint it.

import type { BakedLevel, Triple } from "../level/baked";
import type { LightGrid } from "../level/light-grid";
import { type Chart, layOut, placeVertices } from "./charts";
import { PLAIN_BYTE } from "./exposure";
import code from "./light.worker?code";
import type { Delivery, Order, Patch } from "./orders";
import { hasSources } from "./sources";

const MOST_WORKERS = 4;

export class Lighting {
  /** The atlas has red, green, blue and alpha. It is plain where it has not been painted yet. */
  readonly pixels: Uint8Array;
  readonly width: number;
  readonly height: number;
  /** It comes last. */
  grid: LightGrid | null = null;

  private readonly charts: Chart[];
  private readonly cancelled = new AbortController();

  /** It writes their places in the atlas into the level's vertices. */
  constructor(private readonly level: BakedLevel) {
    const layout = layOut(level);
    ({ charts: this.charts, width: this.width, height: this.height } = layout);
    this.pixels = new Uint8Array(this.width * this.height * 4).fill(PLAIN_BYTE);
    placeVertices(layout, level);
  }

  /** Settles when all is lit or it is cancelled. If a Worker fails, its share stays plain. */
  async compute(eye: Triple, onLight: () => void): Promise<void> {
    const { level } = this;
    if (!hasSources(level) || this.cancelled.signal.aborted) return;
    const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_WORKERS);
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const shares = Array.from({ length: count }, (_, share) => {
      const charts = this.charts.filter((_, index) => index % count === share);
      return this.commission(address, { level, charts, eye, withGrid: share === 0 }, onLight);
    });
    for (const outcome of await Promise.allSettled(shares)) {
      if (outcome.status === "rejected") console.warn(`The level is not lit: ${outcome.reason}`);
    }
    URL.revokeObjectURL(address);
  }

  cancel(): void {
    this.cancelled.abort();
  }

  private async commission(address: string, order: Order, onLight: () => void): Promise<void> {
    const worker = new Worker(address, { name: "lighting" });
    await new Promise<void>((resolve, reject) => {
      this.cancelled.signal.addEventListener("abort", () => resolve());
      worker.onerror = ({ message }) => reject(message ?? "its Worker was refused");
      worker.onmessage = ({ data }: MessageEvent<Delivery>) => {
        for (const patch of data.patches) this.paste(patch);
        this.grid = data.grid ?? this.grid;
        onLight();
        if (data.isLast) resolve();
      };
      worker.postMessage(order);
    }).finally(() => worker.terminate());
  }

  private paste({ left, top, width, pixels }: Patch): void {
    const rowBytes = width * 4;
    for (let row = 0; row * rowBytes < pixels.length; row++) {
      const bytes = pixels.subarray(row * rowBytes, (row + 1) * rowBytes);
      this.pixels.set(bytes, ((top + row) * this.width + left) * 4);
    }
  }
}
