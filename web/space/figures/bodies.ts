// Models and boxes: where each stands, the frame that it is in, and the light that falls on it.

import { Sphere, Vector3 } from "three";
import type { Item } from "../../scene/format";
import { positionOf } from "../../scene/spatial";
import type { Model, Passage } from "./model";
import type { ModelStore } from "./model-store";
import { type Moment, rgbaOf, timingOf, turnOf } from "./moment";

/** So that nobody is lost in a dark corner. */
const LEAST_LIGHT = 0.3;
/** As the level's surfaces have it. */
const LAMP_STRENGTH = 1.5;
/** A model takes this long to get from one sequence or still frame to another. */
const CHANGE_SECONDS = 0.1;

/** How a model was last shown. */
interface Memory {
  item: Item;
  seconds: number;
  frame: number;
  change: { from: number; to: number; start: number } | null;
}

export class Bodies {
  private memories = new Map<string, Memory>();

  constructor(private readonly store: ModelStore) {}

  /** The farthest come first. */
  show(items: readonly Item[], moment: Moment): void {
    const before = this.memories;
    this.memories = new Map();
    for (const item of items) {
      const model = item.type === "model" ? this.store.peek(item.asset ?? "") : this.store.box;
      if (model) place(model, item, this.pose(model, item, moment, before.get(item.id)), moment);
    }
    for (const model of this.store.all) model.show();
  }

  private pose(model: Model, item: Item, moment: Moment, last: Memory | undefined): Passage {
    if (model.description.frames.length === 1) return [0, 0, 0];
    const { seconds } = moment;
    const timing = timingOf(item, moment);
    let change = last && follows(last, item, seconds) ? last.change : undefined;
    if (last && change !== undefined && !playsAlike(last.item, item)) {
      const to = nearest(model.passageAt(item, { ...timing, seconds: seconds + CHANGE_SECONDS }));
      change = { from: last.frame, to, start: seconds };
    }
    const share = change ? (seconds - change.start) / CHANGE_SECONDS : 1;
    const passage: Passage =
      change && share < 1 ? [change.from, change.to, share] : model.passageAt(item, timing);
    this.memories.set(item.id, { item, seconds, frame: nearest(passage), change: change ?? null });
    return passage;
  }
}

/** After a seek or a warp, nothing is left of the last pose. */
function follows(last: Memory, item: Item, seconds: number): boolean {
  const isSoon = seconds >= last.seconds && seconds < last.seconds + CHANGE_SECONDS;
  return isSoon && last.item.asset === item.asset && last.item.warps === item.warps;
}

function playsAlike(one: Item, other: Item): boolean {
  return one.sequence === other.sequence && one.frame === other.frame && one.since === other.since;
}

function nearest([first, second, share]: Passage): number {
  return share < 0.5 ? first : second;
}

function place(model: Model, item: Item, [first, second, share]: Passage, moment: Moment): void {
  const isBox = item.type !== "model";
  const stretch = new Vector3(...item.size, item.depth ?? (isBox ? 0 : Math.abs(item.size[0])));
  const origin = new Vector3(...positionOf(item)).addScaledVector(stretch, isBox ? 0.5 : 0);
  const turn = turnOf(item);
  const centre = model.ball.center.clone().multiply(stretch).applyQuaternion(turn).add(origin);
  const radius = model.ball.radius * Math.max(...stretch.toArray().map(Math.abs));
  if (!moment.frustum.intersectsSphere(new Sphere(centre, radius))) return;

  const { vertexCount } = model.description;
  const tint = rgbaOf(item);
  // biome-ignore format: a line for each field
  const numbers = [
    origin.x, origin.y, origin.z, item.held ? 1 : 0,
    turn.x, turn.y, turn.z, turn.w,
    stretch.x, stretch.y, stretch.z, 0,
    first * vertexCount, second * vertexCount, share, 0,
    ...tint,
    ...lightOn(item.held ? moment.eye : centre, moment),
  ];
  model.add(numbers, {
    skin: item.skin ?? 0,
    seconds: moment.seconds,
    faded: tint[3] < 1,
    mirrored: stretch.x * stretch.y * stretch.z < 0,
  });
}

/** The level's light; then that of all lamps together, and the way to them. */
function lightOn(point: Vector3, { lightAt, lights }: Moment): number[] {
  const [color, way] = [new Vector3(), new Vector3()];
  let total = 0;
  for (const { position, radius, color: shine } of lights) {
    const gap = Math.hypot(position[0] - point.x, position[1] - point.y, position[2] - point.z);
    const strength = LAMP_STRENGTH * (1 - gap / radius);
    if (strength <= 0) continue;
    color.addScaledVector(new Vector3(...shine), strength);
    way.addScaledVector(new Vector3(...position).sub(point), strength / Math.max(gap, 1));
    total += strength;
  }
  const level = lightAt(point.toArray()).map((channel) => Math.max(channel, LEAST_LIGHT));
  return [...level, 0, ...color, 0, ...way.divideScalar(total || 1), 0];
}
