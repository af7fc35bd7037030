// Traces through the level as it is drawn, with its doors and lifts where they are on the screen.

import { EMPTY_SCENE, type Scene } from "../../scene/scene";
import { anglesOf, positionOf, type Triple } from "../../scene/spatial";
import type { Sweep } from "../../space/cameras/subjects";
import type { Clip } from "../../space/level/baked";
import { CONTENTS } from "../../space/physics/contents";
import type { Physics, Trace } from "../../space/physics/physics";

const POINT: Triple = [0, 0, 0];

export class Survey {
  scene = EMPTY_SCENE;
  /** The one whose parts the physics has. Most frames make no trace, and need none. */
  private placed: Scene | null = null;

  constructor(private readonly physics: Physics) {}

  setLevel(clip: Clip): void {
    this.physics.setLevel(clip);
    this.placed = null;
  }

  trace(start: Triple, end: Triple, mins = POINT, maxs = POINT): Trace {
    return this.current().trace(start, end, mins, maxs, CONTENTS.solid);
  }

  contents(point: Triple): number {
    return this.current().contents(point);
  }

  readonly sweep: Sweep = (start, end, half) =>
    this.trace(start, end, [-half, -half, -half], [half, half, half]).fraction;

  private current(): Physics {
    if (this.placed === this.scene) return this.physics;
    this.placed = this.scene;
    this.physics.setObstacles(
      this.scene.items.flatMap((item) => {
        const { type, frame: part } = item;
        if (type !== "part" || !part) return [];
        return { id: part, part, origin: positionOf(item), angles: anglesOf(item) };
      }),
    );
    return this.physics;
  }
}
