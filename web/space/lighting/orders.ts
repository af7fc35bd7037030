// What the page and its lighting Workers say to each other.

import type { BakedLevel, Triple } from "../level/baked";
import type { LightGrid } from "../level/light-grid";
import type { Chart } from "./charts";

export interface Order {
  level: BakedLevel;
  /** This Worker's share. Those nearest the eye are painted first. */
  charts: Chart[];
  eye: Triple;
  withGrid: boolean;
}

export interface Patch extends Pick<Chart, "left" | "top" | "width"> {
  pixels: Uint8Array;
}

export interface Delivery {
  patches: Patch[];
  grid?: LightGrid | undefined;
  isLast: boolean;
}
