// Paints a level's light: its charts one by one, and the grid that lights models.

import type { BakedLevel, Triple } from "../level/baked";
import type { LightGrid } from "../level/light-grid";
import type { Physics } from "../physics/physics";
import { ambienceOf } from "./ambience";
import { type Chart, pointAt } from "./charts";
import { expose } from "./exposure";
import { gridOf } from "./grid";
import { FULL_LIGHT, type Lamp, slantOf, strengthAt } from "./lamp";
import { COARSE_WAYS, FINE_WAYS, Meter, SKY_SLANT_SHARE } from "./meter";
import { Rays } from "./rays";
import { type Samples, samplesOf } from "./samples";
import { Shadow } from "./shadow";
import { leastLightOf, ownerOf, type Sources, sourcesOf } from "./sources";
import { along, between, dot, lengthOf, NOTHING, times } from "./vectors";

/** For what is wholly buried or outside, such as the edge of a door, until that opens. */
const UNSEEN_LIGHT = times([1, 1, 1], FULL_LIGHT / 4);
/** The edge of a fainter light's shadow is not worth softening. */
const FAINT_LIGHT = 12;

/** One lamp or sun, as a chart sees it. */
interface Beam {
  color: Triple;
  strengthAt(sample: Triple): number;
  isSeenFrom(point: Triple): boolean;
}

export class Painter {
  private readonly sources: Sources;
  private readonly rays: Rays;
  private readonly meter: Meter;

  constructor(
    private readonly level: BakedLevel,
    physics: Physics,
  ) {
    this.sources = sourcesOf(level);
    this.rays = new Rays(physics, level);
    this.meter = new Meter(this.sources, this.rays);
  }

  /** How far a chart's rim is from a point, at least. */
  distanceTo(chart: Chart, point: Triple): number {
    const { width, height, step, surface } = chart;
    const origin = ownerOf(this.level, surface)?.origin ?? NOTHING;
    const middle = along(pointAt(chart, [(width - 1) / 2, (height - 1) / 2]), origin, 1);
    return lengthOf(between(middle, point)) - (Math.hypot(width, height) * step) / 2;
  }

  /** Red, green, blue and an opaque alpha, row by row. */
  paint(chart: Chart): Uint8Array {
    const samples = samplesOf(chart, this.level, this.rays);
    const lights = samples.some(Boolean)
      ? spread(chart, this.measure(chart, samples))
      : samples.map(() => UNSEEN_LIGHT);
    const own = leastLightOf(ownerOf(this.level, chart.surface)?.keys ?? {});
    const least = lengthOf(own) > 0 ? own : leastLightOf(this.level.world);
    const pixels = new Uint8Array(lights.length * 4).fill(255);
    for (const [index, light] of lights.entries())
      pixels.set(expose(light, least, chart.normal), index * 4);
    return pixels;
  }

  paintGrid(): LightGrid {
    const { meter, level } = this;
    const least = leastLightOf(level.world);
    return gridOf(level, this.rays, (point) =>
      expose(
        along(meter.direct(point, null), meter.ambient(point, null, COARSE_WAYS), 1),
        least,
        NOTHING,
      ),
    );
  }

  private measure(chart: Chart, samples: Samples): (Triple | null)[] {
    const lights = this.meter.hasAmbience
      ? ambienceOf(chart, samples, (sample) => this.meter.ambient(sample, chart.normal, FINE_WAYS))
      : samples.map(() => NOTHING);
    for (const { color, strengthAt, isSeenFrom } of this.beamsOn(chart)) {
      const shadow = new Shadow(chart, samples, this.rays, isSeenFrom);
      for (let index = 0; index < samples.length; index++) {
        const sample = samples[index];
        const strength = sample ? strengthAt(sample) : 0;
        if (!sample || strength === 0) continue;
        const share = shadow.shareAt(index, sample, Math.abs(strength) > FAINT_LIGHT);
        if (share > 0) lights[index] = along(lights[index] ?? NOTHING, color, strength * share);
      }
    }
    return lights.map((light, index) => (samples[index] ? light : null));
  }

  private beamsOn(chart: Chart): Beam[] {
    const { normal } = chart;
    const corner = along(chart.corner, ownerOf(this.level, chart.surface)?.origin ?? NOTHING, 1);
    const shines = ({ origin, range }: Lamp) =>
      dot(between(corner, origin), normal) > 0 && this.distanceTo(chart, origin) < range;
    const lamps = this.sources.lamps.filter(shines).map(
      (lamp): Beam => ({
        color: lamp.color,
        strengthAt: (sample) => strengthAt(lamp, sample, normal),
        isSeenFrom: (point) => this.rays.seesLamp(point, lamp.origin),
      }),
    );
    const suns = this.sources.suns.map(
      ({ way, light }): Beam => ({
        color: times(light, 1 / lengthOf(light)),
        strengthAt: () => lengthOf(light) * slantOf(way, normal, SKY_SLANT_SHARE),
        isSeenFrom: (point) => !this.rays.look(point, way),
      }),
    );
    return [...lamps, ...suns];
  }
}

/** Gives a luxel with no light of its own the mean of those around it. */
function spread({ width, height }: Chart, lights: (Triple | null)[]): Triple[] {
  return lights.map((own, index) => {
    if (own) return own;
    const [column, row] = [index % width, Math.floor(index / width)];
    let [sum, count] = [NOTHING, 0];
    for (let y = Math.max(row - 1, 0); y <= Math.min(row + 1, height - 1); y++) {
      for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, width - 1); x++) {
        const light = lights[y * width + x];
        if (light) [sum, count] = [along(sum, light, 1), count + 1];
      }
    }
    return count > 0 ? times(sum, 1 / count) : UNSEEN_LIGHT;
  });
}
