// Particles, in one pool and one draw call. The card works out where each is from its birth, so they
// cost nothing as they fly, and stop with a pause.

import { MathUtils, ShaderMaterial, Vector3 } from "three";
import type { Burst } from "../../scene/format";
import { tripleOf } from "../../scene/spatial";
import { Instances, SEEN_THROUGH, square } from "./instances";
import { rgbaOf } from "./moment";

/** One more than this takes the place of the oldest. */
const POOL_SIZE = 8192;
const LARGEST_BURST = 1024;

const FIELDS = [
  "birth", // Where, and at which tick.
  "velocity", // With its gravity.
  "tint",
  "nature", // Its size, its life, and 0 if it only adds light.
];

const VERTEX_SHADER = /* glsl */ `
  in vec4 ${FIELDS.join(", ")};
  uniform float tick, tickSeconds;
  out vec2 vPlace;
  flat out vec4 vTint;

  void main() {
    float age = (tick - birth.w) * tickSeconds, spent = age / nature.y;
    vec3 point = birth.xyz + (velocity.xyz - vec3(0.0, 0.0, 0.5 * velocity.w * age)) * age;
    vec4 seen = viewMatrix * vec4(point, 1.0);
    seen.xy += position.xy * (spent >= 0.0 && spent < 1.0 ? 0.5 * nature.x : 0.0);
    vPlace = position.xy;
    vTint = vec4(tint.rgb, nature.z) * (tint.a * (1.0 - spent * spent));
    gl_Position = projectionMatrix * seen;
  }
`;

const FRAGMENT_SHADER = /* glsl */ `
  in vec2 vPlace;
  flat in vec4 vTint;

  void main() {
    gl_FragColor = vTint * (1.0 - smoothstep(0.5, 1.0, length(vPlace)));
  }
`;

export class Particles {
  private readonly uniforms = { tick: { value: 0 }, tickSeconds: { value: 1 } };
  private readonly pool = new Instances(
    square(),
    new ShaderMaterial({
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
      uniforms: this.uniforms,
      ...SEEN_THROUGH,
    }),
    FIELDS,
  );
  readonly view = Object.assign(this.pool.mesh, { renderOrder: 2 });
  private born = 0;
  private latestTick = 0;
  private longestLife = 0;

  /** A burst looks the same whenever it is shown. */
  add(burst: Burst, tick: number): void {
    const { count = 16, size = 2, life = 1, spread = 0, gravity = 0, glowing } = burst;
    const [position, trail, velocity] = [burst.position, burst.trail, burst.velocity].map(
      (place) => new Vector3(...tripleOf(place ?? [0, 0])),
    ) as [Vector3, Vector3, Vector3];
    const tint = rgbaOf(burst);
    const chance = MathUtils.seededRandom;
    chance(Math.round(tick * 7919 + position.length() * 101));
    for (let left = Math.min(count, LARGEST_BURST); left > 0; left--) {
      const start = position.clone().addScaledVector(trail, chance());
      const flight = new Vector3()
        .setFromSphericalCoords(
          spread * Math.cbrt(chance()),
          Math.acos(2 * chance() - 1),
          2 * Math.PI * chance(),
        )
        .add(velocity);
      const nature = [size, life * (1 - chance() / 2), glowing ? 0 : 1, 0];
      this.pool.put(this.born++ % POOL_SIZE, [
        ...start,
        tick,
        ...flight,
        gravity,
        ...tint,
        ...nature,
      ]);
    }
    this.latestTick = Math.max(this.latestTick, tick);
    this.longestLife = Math.max(this.longestLife, life);
  }

  clear(): void {
    this.born = this.latestTick = this.longestLife = 0;
  }

  show(tick: number, tickSeconds: number): void {
    if ((tick - this.latestTick) * tickSeconds > this.longestLife) this.clear();
    this.uniforms.tick.value = tick;
    this.uniforms.tickSeconds.value = tickSeconds;
    this.pool.show(Math.min(this.born, POOL_SIZE));
  }

  destroy(): void {
    this.pool.destroy();
  }
}
