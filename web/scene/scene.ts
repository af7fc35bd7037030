// Turns a stream of updates into whole scenes.

import type { Asset, Item, SceneUpdate, Size } from "./format";

/** One tick's picture. It never changes, and shares unchanged items with the ticks around it. */
export interface Scene {
  readonly grid: Size | null;
  readonly background: string | null;
  /** In drawing order, before layers are considered. */
  readonly items: readonly Item[];
  /** All that have been named so far, by name. */
  readonly assets: ReadonlyMap<string, Asset>;
}

export const EMPTY_SCENE: Scene = { grid: null, background: null, items: [], assets: new Map() };

const NO_BACKGROUND = "#00000000";

/** A place in the drawing order, which is a ring so that any change takes constant time. */
class Link {
  previous: Link = this;
  next: Link = this;
  item: Item | null = null;

  detach(): void {
    this.previous.next = this.next;
    this.next.previous = this.previous;
  }

  moveAfter(anchor: Link): void {
    if (anchor === this) return;
    this.detach();
    this.previous = anchor;
    this.next = anchor.next;
    anchor.next.previous = this;
    anchor.next = this;
  }
}

export class SceneBuilder {
  private grid: Size | null;
  private background: string | null;
  private assets: ReadonlyMap<string, Asset>;
  /** The one link without an item: the first item follows it, and the last precedes it. */
  private readonly ends = new Link();
  private readonly links = new Map<string, Link>();

  constructor(start: Scene = EMPTY_SCENE) {
    this.grid = start.grid;
    this.background = start.background;
    this.assets = start.assets;
    for (const item of start.items) {
      this.append(item.id).item = item;
    }
  }

  apply({ grid, background, cues = [], changes }: SceneUpdate): void {
    const named = cues.flatMap((cue): [string, Asset][] =>
      cue.type === "asset" && cue.data && !this.assets.has(cue.name)
        ? [[cue.name, { ...cue.data, name: cue.name, root: cue.root }]]
        : [],
    );
    if (named.length > 0) this.assets = new Map([...this.assets, ...named]);
    if (grid) this.grid = grid[0] > 0 && grid[1] > 0 ? grid : null;
    if (background) this.background = background === NO_BACKGROUND ? null : background;
    for (const change of changes) {
      if ("removed" in change) this.remove(change.id);
      else this.put(change);
    }
  }

  snapshot(): Scene {
    const items: Item[] = [];
    for (let link = this.ends.next; link.item; link = link.next) {
      items.push(link.item);
    }
    return { grid: this.grid, background: this.background, items, assets: this.assets };
  }

  private put(item: Item): void {
    const link = this.links.get(item.id) ?? this.append(item.id);
    link.item = item;
    if (item.after === undefined) return;
    const anchor = item.after === null ? this.ends : this.links.get(item.after);
    if (anchor) link.moveAfter(anchor);
  }

  private append(id: string): Link {
    const link = new Link();
    link.moveAfter(this.ends.previous);
    this.links.set(id, link);
    return link;
  }

  private remove(id: string): void {
    this.links.get(id)?.detach();
    this.links.delete(id);
  }
}
