// Many copies of one shape in one draw call, each with numbers of its own.

import {
  type BufferGeometry,
  CustomBlending,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  OneFactor,
  OneMinusSrcAlphaFactor,
  PlaneGeometry,
  type ShaderMaterial,
  Sphere,
} from "three";

const FIRST_CAPACITY = 16;

/** For a shader whose colour is multiplied by its alpha. With an alpha of 0, the colour is added. */
export const SEEN_THROUGH = {
  transparent: true,
  depthWrite: false,
  forceSinglePass: true,
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
} as const;

/** From -1 to 1 in x and y. */
export const square = () => new PlaneGeometry(2, 2);

export class Instances {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private buffer: InstancedInterleavedBuffer;
  private count = 0;

  /** Each of the fields is a vec4 in the material's shader. It takes over the shape and the material. */
  constructor(
    shape: BufferGeometry,
    material: ShaderMaterial,
    private readonly fields: readonly string[],
  ) {
    const { index, attributes } = shape;
    const geometry = Object.assign(new InstancedBufferGeometry(), {
      index,
      attributes,
      boundingSphere: new Sphere(),
    });
    this.mesh = Object.assign(new Mesh(geometry, material), {
      frustumCulled: false,
      visible: false,
    });
    this.buffer = this.attach(new Float32Array(FIRST_CAPACITY * fields.length * 4));
  }

  /** Four numbers for each field. */
  add(numbers: readonly number[]): void {
    this.put(this.count++, numbers);
  }

  put(place: number, numbers: readonly number[]): void {
    const { array, stride } = this.buffer;
    if ((place + 1) * stride > array.length) {
      const larger = new Float32Array(2 * place * stride);
      larger.set(array);
      this.mesh.geometry.dispose();
      this.buffer = this.attach(larger);
    }
    this.buffer.array.set(numbers, place * stride);
    this.buffer.needsUpdate = true;
  }

  /** Shows so many: by default, those that have been added since the last time. */
  show(count = this.count): void {
    this.mesh.geometry.instanceCount = count;
    this.mesh.visible = count > 0;
    this.count = 0;
  }

  destroy(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  private attach(numbers: Float32Array): InstancedInterleavedBuffer {
    const buffer = new InstancedInterleavedBuffer(numbers, this.fields.length * 4);
    this.fields.forEach((name, place) => {
      this.mesh.geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, 4, place * 4));
    });
    return buffer.setUsage(DynamicDrawUsage);
  }
}
