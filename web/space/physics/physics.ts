// The server's own traces and player movement, as WebAssembly. It needs no page, so it also runs in
// a Worker and under Node.

import type { Clip, Triple } from "../level/baked";
import type { Motion, MovementCommand, MovementRules, Stride } from "./motion";

/** A part of the level, or a box. The fixed world has id 0. */
export type Obstacle = { id: number; origin: Triple } & (
  | { part: number; angles: Triple }
  | { mins: Triple; maxs: Triple; contents: number }
);

/** As in src/physics/trace.h. */
export interface Trace {
  fraction: number;
  end: Triple;
  normal: Triple;
  id: number;
  contents: number;
  startsInside: boolean;
  stuck: boolean;
}

type Call =
  | `set_${"clip" | "style" | "option" | "motion"}`
  | `add_${"part" | "box"}`
  | ("size" | "clear" | "trace" | "contents" | "move" | "intruder" | "eye_height");

/** The functions are those of src/physics/browser/exports.c. */
type Exports = Record<`workbench_${Call}`, (...numbers: number[]) => number> & {
  memory: WebAssembly.Memory;
  __heap_base: WebAssembly.Global;
};

const PAGE_BYTES = 1 << 16;
const RESULT_COUNT = 16;
const WORLD: Obstacle = { id: 0, origin: [0, 0, 0], part: 0, angles: [0, 0, 0] };

export class Physics {
  /** The address of the workbench. The level lies after it. */
  private readonly bench: number;
  private results: Float64Array;

  /** Only a program that was not bundled needs to bring the module's `code`. */
  static async load(code?: BufferSource): Promise<Physics> {
    const bytes = code ?? (await import("physics.wasm")).default;
    const { instance } = await WebAssembly.instantiate(bytes);
    return new Physics(instance.exports as Exports);
  }

  private constructor(private readonly module: Exports) {
    this.bench = module.__heap_base.value;
    this.results = this.reserve(module.workbench_size());
  }

  /** Its fixed part becomes the only obstacle. */
  setLevel({ parts, nodes, planes }: Clip): void {
    const { module, bench } = this;
    const partsAt = bench + module.workbench_size();
    const nodesAt = partsAt + parts.length;
    const planesAt = nodesAt + nodes.length;
    this.results = this.reserve(planesAt + planes.length - bench);
    const memory = new Uint8Array(module.memory.buffer);
    memory.set(parts, partsAt);
    memory.set(nodes, nodesAt);
    memory.set(planes, planesAt);
    module.workbench_set_clip(bench, partsAt, parts.length, nodesAt, planesAt);
    this.setObstacles([]);
  }

  /** What there is to run into beside the fixed world. */
  setObstacles(obstacles: readonly Obstacle[]): void {
    const { module, bench } = this;
    module.workbench_clear(bench);
    for (const each of [WORLD, ...obstacles]) {
      const head = [bench, each.id, ...each.origin];
      if ("part" in each) module.workbench_add_part(...head, each.part, ...each.angles);
      else module.workbench_add_box(...head, ...each.mins, ...each.maxs, each.contents);
    }
  }

  trace(start: Triple, end: Triple, mins: Triple, maxs: Triple, mask: number): Trace {
    const query = [...start, ...end, ...mins, ...maxs, mask];
    return {
      fraction: this.module.workbench_trace(this.bench, ...query),
      end: this.triple(0),
      normal: this.triple(3),
      id: this.result(6),
      contents: this.result(7),
      startsInside: this.result(8) !== 0,
      stuck: this.result(9) !== 0,
    };
  }

  /** The fraction alone of a point's trace. It allocates nothing, so it suits millions of rays. */
  reach(x: number, y: number, z: number, toX: number, toY: number, toZ: number, mask: number) {
    return this.module.workbench_trace(this.bench, x, y, z, toX, toY, toZ, 0, 0, 0, 0, 0, 0, mask);
  }

  contents([x, y, z]: Triple): number {
    return this.module.workbench_contents(this.bench, x, y, z);
  }

  setRules({ style, options }: MovementRules, tickRate: number): void {
    this.module.workbench_set_style(this.bench, style, tickRate);
    for (const [option, value] of options.entries()) {
      this.module.workbench_set_option(this.bench, option, value);
    }
  }

  /** Runs one command. */
  move(motion: Motion, command: MovementCommand): Stride {
    const { module, bench } = this;
    const { forward, side, yaw, pitch, jump, crouch } = command;
    this.setMotion(motion);
    module.workbench_move(bench, forward, side, yaw, pitch, Number(jump), Number(crouch));
    return {
      origin: this.triple(0),
      velocity: this.triple(3),
      flags: this.result(6),
      pause: this.result(7),
      ground: this.result(8),
      stepHeight: this.result(9),
      immersion: this.result(10),
    };
  }

  /** The id of an obstacle that a player's body is in, or 0. */
  intruder(motion: Motion): number {
    this.setMotion(motion);
    return this.module.workbench_intruder(this.bench);
  }

  eyeHeight({ flags }: Motion): number {
    return this.module.workbench_eye_height(flags);
  }

  private setMotion({ origin, velocity, flags, pause }: Motion): void {
    this.module.workbench_set_motion(this.bench, ...origin, ...velocity, flags, pause);
  }

  /** Growing the memory voids every view of it, so this gives a new one of the results. */
  private reserve(bytes: number): Float64Array {
    const { memory } = this.module;
    const lacking = this.bench + bytes - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    return new Float64Array(memory.buffer, this.bench, RESULT_COUNT);
  }

  private result(place: number): number {
    return this.results[place] ?? 0;
  }

  private triple(place: number): Triple {
    return [this.result(place), this.result(place + 1), this.result(place + 2)];
  }
}
