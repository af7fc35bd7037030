// A level that is ready to be drawn: its batches as meshes, and all that changes about them.

import { Group, InstancedBufferGeometry, Mesh, type ShaderMaterial, Vector3 } from "three";
import type { Scene } from "../../scene/scene";
import type { Eye } from "../eye";
import type { Physics } from "../physics/physics";
import type { BakedLevel } from "./baked";
import { type Batch, batchesOf, isLayered, type Style } from "./batches";
import { BatchGeometry } from "./geometry";
import { Illumination } from "./illumination";
import { Immersion } from "./immersion";
import { type Lamp, Lamps } from "./lamps";
import { Parts } from "./parts";
import type { Pictures } from "./pictures";
import { surfaceMaterial, type Uniforms } from "./shaders";
import { placeMaterials } from "./sheets";
import { skyMaterial } from "./sky";

interface Moment {
  scene: Scene;
  eye: Eye;
  seconds: number;
  lights: readonly Lamp[];
}

/** What is translucent is sorted again once the eye has gone this far. */
const SORTING_STEP = 32;

export class Scenery {
  readonly view = new Group();
  readonly illumination: Illumination;
  private readonly parts: Parts;
  private readonly lamps = new Lamps();
  private readonly immersion = new Immersion();
  private readonly seconds = { value: 0 };
  private readonly materials = new Map<Style, ShaderMaterial>();
  private readonly meshes: Mesh[] = [];
  private readonly layered: BatchGeometry[] = [];
  private readonly sortedFrom = new Vector3(Infinity, 0, 0);

  constructor(
    level: BakedLevel,
    pictures: Pictures,
    private readonly physics: Physics,
  ) {
    this.illumination = new Illumination(level);
    this.parts = new Parts(level.surfaces.reduce((most, { part }) => Math.max(most, part + 1), 1));
    for (const batch of batchesOf(level, placeMaterials(level, pictures))) {
      this.add(batch, new BatchGeometry(batch, level, this.illumination), pictures);
    }
    this.view.add(...this.meshes, this.immersion.view);
  }

  arrange({ scene, eye, seconds, lights }: Moment): void {
    const position = new Vector3(...eye.position);
    this.seconds.value = seconds;
    this.lamps.arrange(lights, position);
    this.immersion.arrange(this.physics.contents(eye.position));
    this.parts.arrange(scene, eye.hidden);
    for (const mesh of this.meshes) {
      if (!(mesh.geometry instanceof InstancedBufferGeometry)) continue;
      mesh.geometry.instanceCount = this.parts.copies;
      mesh.visible = this.parts.copies > 0;
    }
    if (position.distanceTo(this.sortedFrom) > SORTING_STEP) {
      this.sortedFrom.copy(position);
      for (const geometry of this.layered) geometry.sortFrom(position);
    }
  }

  destroy(): void {
    this.view.removeFromParent();
    for (const mesh of this.meshes) mesh.geometry.dispose();
    for (const [style, material] of this.materials) {
      material.dispose();
      if ("sheet" in style) style.sheet.texture.dispose();
    }
    this.illumination.destroy();
    this.parts.destroy();
    this.immersion.destroy();
  }

  private add({ style }: Batch, geometry: BatchGeometry, pictures: Pictures): void {
    const material = this.materials.get(style) ?? this.materialFor(style, pictures);
    this.materials.set(style, material);
    const mesh = new Mesh(geometry.geometry, material);
    mesh.frustumCulled = !style.moves;
    mesh.renderOrder = renderOrderOf(style);
    this.meshes.push(mesh);
    if (isLayered(style)) this.layered.push(geometry);
  }

  private materialFor(style: Style, pictures: Pictures): ShaderMaterial {
    const shared: Uniforms = {
      ...this.lamps.uniforms,
      seconds: this.seconds,
      lightmaps: { value: this.illumination.texture },
      poses: this.parts.poses,
      partCount: { value: this.parts.count },
    };
    return "sky" in style
      ? skyMaterial(style.sky, pictures, style.moves, shared)
      : surfaceMaterial(style.pass, style.sheet, style.moves, shared);
  }
}

/** A sky is mostly hidden, so it comes late. Stains go under glass, and both under the figures. */
function renderOrderOf(style: Style): number {
  if ("sky" in style) return 1;
  return { plain: 0, lively: 0, cutout: 1, multiplied: -2, blended: -1 }[style.pass];
}
