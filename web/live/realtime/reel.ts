// The snapshot on show and those that wait their turn, and the scene at any moment between two.

import type { Item } from "../../scene/format";
import { EMPTY_SCENE, type Scene } from "../../scene/scene";
import { move, type Pose } from "../../stage/transition";
import type { Snapshot } from "../wire/snapshot";

const NOTHING: Snapshot = { tick: 0, whole: true, scene: EMPTY_SCENE, scores: [], cues: [] };

type Glide = (progress: number) => Pose;

export class Reel {
  current = NOTHING;
  private readonly waiting: Snapshot[] = [];
  /** For each item on show, its way to the next snapshot. Made when it is first needed. */
  private glides: Glide[] | null = null;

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
    this.glides = null;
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
    this.glides ??= glidesBetween(scene, next.scene);
    return { ...scene, items: this.glides.map((glide) => glide(progress)) };
  }
}

function glidesBetween(from: Scene, to: Scene): Glide[] {
  const goals = new Map(to.items.map((item) => [item.id, item]));
  return from.items.map((item) => glideOf(item, goals.get(item.id)));
}

function glideOf(item: Item, goal: Item | undefined): Glide {
  if (!goal || goal === item || goal.type !== item.type) return () => item;
  const motion = move(item, goal);
  return (progress) => {
    const pose = motion.poseAt(progress);
    if (pose === goal) return item;
    const { position, size, rotation, opacity, points, fullSize } = pose;
    return { ...item, position, size, rotation, opacity, points, fullSize };
  };
}
