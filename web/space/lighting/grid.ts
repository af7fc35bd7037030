// The light at regular points of a level, for its models.

import type { BakedLevel, Triple } from "../level/baked";
import type { LightGrid } from "../level/light-grid";
import type { Rays } from "./rays";
import { along, between, NOTHING, UP } from "./vectors";

const FINEST_STEP = 64;
const MOST_POINTS = 1 << 17;
/** Models are seldom higher over a floor than so many steps. Up there, the last light goes on. */
const MEASURED_STEPS = 2;

/** A point in a wall, or outside, is black. */
export function gridOf(
  level: BakedLevel,
  rays: Rays,
  measure: (point: Triple) => Triple,
): LightGrid {
  const size = between(level.mins, level.maxs);
  const countsAt = (step: number): Triple => {
    const count = (length: number) => Math.ceil(length / step) + 1;
    return [count(size[0]), count(size[1]), count(size[2])];
  };
  let step = FINEST_STEP;
  while (countsAt(step).reduce((all, count) => all * count) > MOST_POINTS) step += FINEST_STEP / 2;
  const [columns, rows, layers] = countsAt(step);
  const origin = along(level.mins, [1, 1, 1], step * 0.4); // Off the lines that walls follow.
  const grid = new Uint8Array(columns * rows * layers * 3);
  for (let place = 0; place < columns * rows; place++) {
    let color = NOTHING;
    for (let layer = 0; layer < layers; layer++) {
      const point = along(origin, [place % columns, Math.floor(place / columns), layer], step);
      if (rays.isBuried(point) || rays.isOutside(point, UP)) color = NOTHING;
      else if (rays.reach(point, along(point, UP, -step * MEASURED_STEPS)) < 1)
        color = measure(point);
      grid.set(color, (layer * columns * rows + place) * 3);
    }
  }
  return {
    gridOrigin: origin,
    gridStep: [step, step, step],
    gridCounts: [columns, rows, layers],
    grid,
  };
}
