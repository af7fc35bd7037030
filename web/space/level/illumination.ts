// A level's own light, whether it was baked or is computed here: on its surfaces, and at any point.

import { DataTexture, LinearFilter, MathUtils } from "three";
import type { Point } from "../../scene/format";
import { Lighting } from "../lighting/lighting";
import {
  type BakedLevel,
  LIGHTMAP_BYTES,
  LIGHTMAP_COMPUTED,
  LIGHTMAP_SIDE,
  type Surface,
  type Triple,
} from "./baked";
import { lightInGrid } from "./light-grid";

interface Atlas {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export class Illumination {
  /** All the lightmaps, in one atlas. */
  readonly texture: DataTexture;
  private readonly lighting: Lighting | null;

  constructor(private readonly level: BakedLevel) {
    const isComputed = level.surfaces.some(({ lightmap }) => lightmap === LIGHTMAP_COMPUTED);
    this.lighting = isComputed ? new Lighting(level) : null;
    const { pixels, width, height } = this.lighting ?? atlasOf(level.lightmaps);
    this.texture = new DataTexture(pixels, width, height);
    this.texture.magFilter = this.texture.minFilter = LinearFilter;
    this.texture.needsUpdate = true;
  }

  /** Where a vertex's place in its lightmap lies in the atlas. */
  placeOf({ lightmap }: Surface, u: number, v: number): Point {
    if (lightmap < 0) return [u, v];
    const { width, height } = this.texture.image;
    const [columns, rows] = [width / LIGHTMAP_SIDE, height / LIGHTMAP_SIDE];
    const inside = (share: number) =>
      MathUtils.clamp(share, 0.5 / LIGHTMAP_SIDE, 1 - 0.5 / LIGHTMAP_SIDE);
    return [
      ((lightmap % columns) + inside(u)) / columns,
      (Math.floor(lightmap / columns) + inside(v)) / rows,
    ];
  }

  /** Red, green and blue, where 1 leaves a picture as it is. */
  readonly lightAt = (point: Triple): Triple =>
    lightInGrid(this.lighting?.grid ?? this.level, point);

  /** Settles once all is lit. It never rejects. */
  async compute(eye: Triple, onLight: () => void): Promise<void> {
    await this.lighting?.compute(eye, () => {
      this.texture.needsUpdate = true;
      onLight();
    });
  }

  destroy(): void {
    this.lighting?.cancel();
    this.texture.dispose();
  }
}

function atlasOf(lightmaps: Uint8Array): Atlas {
  const count = Math.max(lightmaps.length / LIGHTMAP_BYTES, 1);
  const columns = Math.ceil(Math.sqrt(count));
  const [width, height] = [columns * LIGHTMAP_SIDE, Math.ceil(count / columns) * LIGHTMAP_SIDE];
  const pixels = new Uint8Array(width * height * 4).fill(128);
  for (let row = 0; row < lightmaps.length / (LIGHTMAP_SIDE * 3); row++) {
    const square = Math.floor(row / LIGHTMAP_SIDE);
    const y = Math.floor(square / columns) * LIGHTMAP_SIDE + (row % LIGHTMAP_SIDE);
    const start = (y * width + (square % columns) * LIGHTMAP_SIDE) * 4;
    for (let byte = 0; byte < LIGHTMAP_SIDE * 3; byte++) {
      pixels[start + byte + Math.floor(byte / 3)] = lightmaps[row * LIGHTMAP_SIDE * 3 + byte] ?? 0;
    }
  }
  return { width, height, pixels };
}
