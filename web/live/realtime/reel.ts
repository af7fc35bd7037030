// The snapshot on show and those that wait their turn, and the scene at any moment between two.

import { sceneBetween } from "../../scene/between";
import { EMPTY_SCENE, type Scene } from "../../scene/scene";
import type { Snapshot } from "../wire/snapshot";

const NOTHING: Snapshot = { tick: 0, whole: true, scene: EMPTY_SCENE, scores: [], cues: [] };

export class Reel {
  current = NOTHING;
  private readonly waiting: Snapshot[] = [];

  /** `interval` is the ticks from one snapshot to the next. */
  constructor(private readonly interval: number) {}

  get latest(): Snapshot {
    return this.waiting.at(-1) ?? this.current;
  }

  add(snapshot: Snapshot): void {
    this.waiting.push(snapshot);
  }

  /** Puts the next snapshot on show and gives it, if its tick has come. */
  takeDue(tick: number): Snapshot | undefined {
    const [next] = this.waiting;
    if (!next || next.tick > tick) return undefined;
    this.waiting.shift();
    this.current = next;
    return next;
  }

  /** Items glide. All else, such as their coming and going, waits for its tick. */
  sceneAt(tick: number): Scene {
    const { scene } = this.current;
    const [next] = this.waiting;
    // Nothing glides into another level, though the camera keeps its id.
    if (!next || next.cues.some(({ type }) => type === "level")) return scene;
    // After a silence, the scene stood still until one interval before the next snapshot.
    const start = Math.max(this.current.tick, next.tick - this.interval);
    if (tick <= start) return scene;
    const progress = Math.min((tick - start) / (next.tick - start), 1);
    return sceneBetween(scene, next.scene, progress);
  }
}
