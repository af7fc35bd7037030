// Random access to the scenes of one stream of updates.

import type { SceneUpdate } from "./format";
import { recall } from "./recall";
import { EMPTY_SCENE, type Scene, SceneBuilder } from "./scene";

const KEYFRAME_INTERVAL = 64;
/** Enough for both ends of a tween, whichever way it runs. */
const RECENT_SCENES = 4;

export class Track {
  /** Entry N is the scene before update N × KEYFRAME_INTERVAL, kept when first passed. */
  private readonly keyframes: Scene[] = [EMPTY_SCENE];
  private readonly recent = new Map<number, Scene>();
  private builder = new SceneBuilder();
  private applied = 0;

  /** More updates may be pushed onto the array later. */
  constructor(private readonly updates: readonly SceneUpdate[]) {}

  /** The scene after the update at `index`, or after the last one if there are too few. */
  sceneAt(index: number): Scene {
    const count = Math.min(index + 1, this.updates.length);
    return recall(this.recent, count, RECENT_SCENES, () => this.build(count));
  }

  private build(count: number): Scene {
    const keyframe = Math.min(Math.floor(count / KEYFRAME_INTERVAL), this.keyframes.length - 1);
    if (count < this.applied || this.applied < keyframe * KEYFRAME_INTERVAL) {
      this.builder = new SceneBuilder(this.keyframes[keyframe]);
      this.applied = keyframe * KEYFRAME_INTERVAL;
    }
    for (const update of this.updates.slice(this.applied, count)) {
      this.builder.apply(update);
      this.applied += 1;
      if (this.applied === this.keyframes.length * KEYFRAME_INTERVAL) {
        this.keyframes.push(this.builder.snapshot());
      }
    }
    return this.builder.snapshot();
  }
}
