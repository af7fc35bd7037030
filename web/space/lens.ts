// The WebGL canvas and its camera. Colours are not managed: a pixel is its picture times its light.

import {
  ColorManagement,
  LinearSRGBColorSpace,
  Matrix4,
  type Object3D,
  PerspectiveCamera,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Point } from "../scene/format";
import { clamp } from "../stage/geometry";
import { hasGraphicsCard } from "../stage/graphics-card";
import { axesOf, type Eye, RADIANS_IN_A_DEGREE } from "./eye";
import type { Triple } from "./level/baked";

ColorManagement.enabled = false;

const [NEAREST, FARTHEST] = [4, 1 << 17];
const [NARROWEST_VIEW, WIDEST_VIEW] = [1, 170];
/** A larger picture is drawn at this size, and stretched. */
const MOST_PIXELS = { card: 2560 * 1600, software: 960 * 540 };

export class Lens {
  readonly canvas = document.createElement("canvas");
  readonly camera = new PerspectiveCamera(90, 1, NEAREST, FARTHEST);
  private readonly renderer: WebGLRenderer;
  /** In CSS pixels. */
  private size: Point = [1, 1];

  constructor() {
    const context = this.canvas.getContext("webgl2", {
      alpha: false,
      antialias: hasGraphicsCard(),
      powerPreference: "high-performance",
    });
    if (!context) throw new Error("This browser cannot draw in 3D: it has no WebGL 2.");
    this.renderer = new WebGLRenderer({ canvas: this.canvas, context });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    // What is hidden costs little if the nearest comes first, whatever its material.
    this.renderer.setOpaqueSort(
      (one, other) => one.renderOrder - other.renderOrder || one.z - other.z,
    );
    this.camera.up.set(0, 0, 1);
  }

  /** Of the latest drawing. */
  get drawCalls(): number {
    return this.renderer.info.render.calls;
  }

  get lost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  resize(width: number, height: number): void {
    this.size = [Math.max(width, 1), Math.max(height, 1)];
    const most = MOST_PIXELS[hasGraphicsCard() ? "card" : "software"];
    const scale = Math.min(devicePixelRatio, Math.sqrt(most / (this.size[0] * this.size[1])));
    const [columns = 1, rows = 1] = this.size.map((length) => Math.ceil(length * scale));
    if (columns !== this.canvas.width || rows !== this.canvas.height) {
      this.renderer.setSize(columns, rows, false);
    }
  }

  aim({ position, angles, fieldOfView }: Eye): void {
    const { camera } = this;
    const { forward, right, up } = axesOf(angles);
    const back = new Vector3(...forward).negate();
    const turn = new Matrix4().makeBasis(new Vector3(...right), new Vector3(...up), back);
    camera.position.set(...position);
    camera.quaternion.setFromRotationMatrix(turn);
    camera.aspect = this.size[0] / this.size[1];
    const across = clamp(fieldOfView || 90, NARROWEST_VIEW, WIDEST_VIEW);
    // A picture that is taller than it is wide keeps a square's width, and sees more above and below.
    const slope = (Math.tan((across / 2) * RADIANS_IN_A_DEGREE) * 3) / 4;
    camera.fov = (2 * Math.atan(slope / Math.min(camera.aspect, 1))) / RADIANS_IN_A_DEGREE;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  draw(world: Object3D, background: string): void {
    this.renderer.setClearColor(background);
    this.renderer.render(world, this.camera);
  }

  /** In CSS pixels from the top left, or null for a point behind the eye. */
  project(point: Triple): Point | null {
    const seen = new Vector3(...point).applyMatrix4(this.camera.matrixWorldInverse);
    if (seen.z >= 0) return null;
    const { x, y } = seen.applyMatrix4(this.camera.projectionMatrix);
    return [((1 + x) / 2) * this.size[0], ((1 - y) / 2) * this.size[1]];
  }

  destroy(): void {
    this.renderer.dispose();
    if (!this.lost) this.renderer.forceContextLoss();
  }
}
