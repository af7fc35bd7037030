// Cards: the flat, unlit rectangles of which sprites, labels, beams and balls are made. All of them
// take two draw calls: one for those that hide what is behind them, and one for the rest.

import {
  DoubleSide,
  Group,
  type IUniform,
  ShaderMaterial,
  type Texture,
  type Vector3,
} from "three";
import { ATLAS_SIDE, Atlas } from "./atlas";
import { Instances, SEEN_THROUGH, square } from "./instances";
import type { Rgba } from "./moment";

const FILLS = ["linear", "nearest", "disc", "beam"] as const;

export interface Card {
  centre: Vector3;
  /** From the centre to the middles of the right and of the top edge. */
  right: Vector3;
  up: Vector3;
  /** How its image is filtered, or the shape that it has in place of one. */
  fill: (typeof FILLS)[number];
  image?: HTMLCanvasElement;
  color: Rgba;
  blend: "alphaTest" | "alpha" | "additive";
}

const FIELDS = [
  "centre", // With its fill.
  "rightward", // With 0 if it only adds light.
  "upward",
  "box", // Its image's, in the atlas.
  "tint",
];

const VERTEX_SHADER = /* glsl */ `
  in vec4 ${FIELDS.join(", ")};
  out vec2 vPlace;
  flat out vec4 vBox, vTint;
  flat out int vFill;

  void main() {
    vPlace = position.xy;
    vBox = box;
    vTint = vec4(tint.rgb, rightward.w) * tint.a;
    vFill = int(centre.w);
    vec3 point = centre.xyz + rightward.xyz * position.x + upward.xyz * position.y;
    gl_Position = projectionMatrix * (viewMatrix * vec4(point, 1.0));
    // One that lies on a wall stays in front of it.
    gl_Position.z -= 4e-6 * gl_Position.w;
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  uniform sampler2D atlas;
  in vec2 vPlace;
  flat in vec4 vBox, vTint;
  flat in int vFill;

  vec4 fill() {
    if (vFill == ${FILLS.indexOf("beam")}) return vec4(1.0 - vPlace.y * vPlace.y);
    if (vFill == ${FILLS.indexOf("disc")}) return vec4(step(length(vPlace), 1.0));
    vec2 texel = (vPlace * vec2(0.5, -0.5) + 0.5) * vBox.zw;
    if (vFill == ${FILLS.indexOf("nearest")}) texel = floor(texel) + 0.5;
    return textureLod(atlas, (vBox.xy + clamp(texel, vec2(0.5), vBox.zw - 0.5)) / ${ATLAS_SIDE}.0, 0.0);
  }

  void main() {
    vec4 color = fill();
    #ifdef SOLID
      if (color.a < 0.5) discard;
      color /= color.a;
    #endif
    gl_FragColor = color * vTint;
  }
`;

export class Cards {
  readonly view = new Group();
  /** Made for the first image, as it is large. */
  private atlas: Atlas | null = null;
  private readonly texture: IUniform<Texture | null> = { value: null };
  private readonly solid = this.batch({ defines: { SOLID: true } });
  private readonly blended = this.batch(SEEN_THROUGH);

  constructor() {
    this.blended.mesh.renderOrder = 1;
  }

  /** The farthest come first. */
  show(cards: readonly Card[]): void {
    const images = cards.flatMap(({ image }) => image ?? []);
    if (images.length > 0) this.atlas ??= new Atlas();
    this.atlas?.admit(images);
    this.texture.value = this.atlas?.texture ?? null;
    for (const { centre, right, up, fill, image, color, blend } of cards) {
      const box = (image && this.atlas?.boxOf(image)) ?? [0, 0, 1, 1];
      const batch = blend === "alphaTest" && color[3] === 1 ? this.solid : this.blended;
      const cover = blend === "additive" ? 0 : 1;
      batch.add([...centre, FILLS.indexOf(fill), ...right, cover, ...up, 0, ...box, ...color]);
    }
    this.solid.show();
    this.blended.show();
  }

  destroy(): void {
    this.solid.destroy();
    this.blended.destroy();
    this.atlas?.texture.dispose();
  }

  private batch(settings: object): Instances {
    const material = new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: { atlas: this.texture },
      side: DoubleSide,
      ...settings,
    });
    const batch = new Instances(square(), material, FIELDS);
    this.view.add(batch.mesh);
    return batch;
  }
}
