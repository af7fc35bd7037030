// A module's client entities: those that mirror the scene's items, and its own.

import type { Item } from "../scene/format";
import type { Entity, EntityHandler, Frame } from "./contract";

type Identity = Pick<Entity<unknown>, "id" | "className" | "spawned" | "data">;
export type AnyEntity = Identity & Pick<Entity<unknown>, "mirrored" | "persistent" | "remove">;
export type AnyHandler = EntityHandler<unknown, AnyEntity>;
/** It has its pose too. */
export type SavedEntity = Identity;

/** An entity's pose is its place, its turn and its look, which differ between 2D and 3D. */
export interface Poses<Pose extends object = object> {
  ofItem(item: Item, tickRate: number): Pose;
  /** Of an entity, or of what one is spawned with. Its members are in the order of `ofItem`'s. */
  copy(holder: object): Pose;
  /** `mirrored` is the item that it stands in for. */
  draw(id: string, pose: Pose, tickRate: number, mirrored?: Item): Item[];
}

interface Mirror {
  entity: AnyEntity;
  /** Its data as the server last gave it. */
  data: string;
}

interface Surroundings {
  readonly time: number;
  readonly tickRate: number;
}

/** A module that spawns without end is stopped before it freezes the page. */
const MOST_OWN = 10_000;

export class Entities {
  private readonly mirrors = new Map<string, Mirror>();
  private readonly own = new Map<string, AnyEntity>();
  private spawned = 0;

  constructor(
    private readonly world: Surroundings,
    private readonly poses: Poses,
    private readonly handlerOf: (className: string) => AnyHandler | undefined,
  ) {}

  all(): AnyEntity[] {
    return [...[...this.mirrors.values()].map(({ entity }) => entity), ...this.own.values()];
  }

  spawn(className: string, start: { data: unknown; persistent?: boolean }): AnyEntity {
    const { data, persistent = false } = start;
    let id: string;
    do id = `@own ${++this.spawned}`;
    while (this.own.has(id));
    const members = { ...this.poses.copy(start), data };
    return this.add({ id, className, spawned: this.world.time, ...members }, persistent);
  }

  save(): SavedEntity[] {
    return [...this.own.values()]
      .filter(({ persistent }) => persistent)
      .map(({ mirrored, persistent, remove, ...saved }) => saved);
  }

  /** They replace the persistent ones that `init` made, which would else double with each load. */
  restore(saved: readonly SavedEntity[]): void {
    for (const entity of [...this.own.values()]) {
      if (entity.persistent) entity.remove();
    }
    for (const { id, ...members } of saved) {
      this.add({ id: this.own.has(id) ? `${id} restored` : id, ...members }, true);
    }
  }

  /** Mirrors what is new or changed in a snapshot. */
  admit(items: readonly Item[]): void {
    const news = items.flatMap((item) => (item.class ? this.mirror(item, item.class) : []));
    for (const tell of news) tell();
  }

  /** Removes the mirrors of what is no longer in a snapshot. */
  dismiss(items: readonly Item[]): void {
    const present = new Set(items.filter((item) => item.class).map(({ id }) => id));
    for (const [id, { entity }] of this.mirrors) {
      if (present.has(id)) continue;
      this.mirrors.delete(id);
      this.handlerOf(entity.className)?.remove?.(entity);
    }
  }

  /** Puts the mirrors where these items are, between two snapshots. */
  place(items: readonly Item[]): void {
    for (const item of items) {
      const mirror = this.mirrors.get(item.id);
      if (mirror) Object.assign(mirror.entity, this.poseOf(item));
    }
  }

  think(frame: Frame): void {
    for (const entity of this.all()) {
      const removed = !entity.mirrored && !this.own.has(entity.id);
      if (!removed) this.handlerOf(entity.className)?.think?.(entity, frame);
    }
  }

  /** The scene's items as the module would have them, and then its own. */
  draw(items: readonly Item[]): Item[] {
    const mirrored = items.flatMap((item) => {
      const entity = this.mirrors.get(item.id)?.entity;
      return entity ? this.redraw(item, entity) : item;
    });
    const own = [...this.own.values()].flatMap((entity) =>
      this.poses.draw(entity.id, entity, this.world.tickRate),
    );
    return [...mirrored, ...own];
  }

  private add(members: SavedEntity, persistent: boolean): AnyEntity {
    const handler = this.handlerOf(members.className);
    if (!handler) throw new Error(`the class "${members.className}" has no handler in entities`);
    if (this.own.size >= MOST_OWN) throw new Error(`it has spawned ${MOST_OWN} entities already`);
    const remove = () => {
      if (this.own.get(entity.id) !== entity) return;
      this.own.delete(entity.id);
      handler.remove?.(entity);
    };
    const entity: AnyEntity = { ...members, mirrored: false, persistent, remove };
    this.own.set(entity.id, entity);
    handler.spawn?.(entity);
    return entity;
  }

  /** Gives the calls to make once all mirrors are current, so that a handler finds the others. */
  private mirror(item: Item, className: string): (() => void)[] {
    const [old, data] = [this.mirrors.get(item.id), JSON.stringify(item.data ?? {})];
    const handler = this.handlerOf(className);
    if (old?.entity.className === className) {
      const { entity } = old;
      Object.assign(entity, this.poseOf(item));
      if (old.data === data) return [];
      const previous = entity.data;
      [old.data, entity.data] = [data, JSON.parse(data)];
      return [() => handler?.changed?.(entity, previous)];
    }
    const entity: AnyEntity = {
      ...{ id: item.id, className, mirrored: true, persistent: false, spawned: this.world.time },
      ...this.poseOf(item),
      data: JSON.parse(data),
      remove: () => {},
    };
    this.mirrors.set(item.id, { entity, data });
    return [
      () => old && this.handlerOf(old.entity.className)?.remove?.(old.entity),
      () => handler?.spawn?.(entity),
    ];
  }

  private poseOf(item: Item): object {
    return this.poses.ofItem(item, this.world.tickRate);
  }

  /** An item that the module left alone stays the same object, so the stage need not redraw it. */
  private redraw(item: Item, entity: AnyEntity): Item[] {
    const pose = this.poses.copy(entity);
    if (JSON.stringify(pose) === JSON.stringify(this.poseOf(item))) return [item];
    return this.poses.draw(item.id, pose, this.world.tickRate, item);
  }
}
