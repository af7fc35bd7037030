// The tint over everything while the eye is in a liquid.

import { Mesh, PlaneGeometry, ShaderMaterial, Vector4 } from "three";
import { CONTENTS } from "../physics/contents";

/** The first that the eye is in counts. */
const TINTS: [contents: number, color: Vector4][] = [
  [CONTENTS.lava, new Vector4(1, 0.3, 0, 0.6)],
  [CONTENTS.slime, new Vector4(0.1, 0.35, 0.05, 0.55)],
  [CONTENTS.water, new Vector4(0.1, 0.28, 0.42, 0.42)],
];

export class Immersion {
  private readonly tint = { value: new Vector4() };
  readonly view = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: { tint: this.tint },
      vertexShader: "void main() { gl_Position = vec4(position, 1.0); }",
      fragmentShader: "uniform vec4 tint; void main() { gl_FragColor = tint; }",
      transparent: true,
      depthTest: false,
    }),
  );

  constructor() {
    this.view.frustumCulled = false;
    this.view.renderOrder = Number.MAX_SAFE_INTEGER;
  }

  /** `contents` are those at the eye. */
  arrange(contents: number): void {
    const [, color] = TINTS.find(([liquid]) => contents & liquid) ?? [];
    this.view.visible = color !== undefined;
    if (color) this.tint.value = color;
  }

  destroy(): void {
    this.view.geometry.dispose();
    this.view.material.dispose();
  }
}
