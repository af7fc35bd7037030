// Turns a scene of the binary encoding into the one that the JSON encoding would have given.

import type { Item } from "../../scene/format";
import type { Scene } from "../../scene/scene";
import type { WireItem, WireScene } from "./changes";
import { colorOf, itemOf, vector } from "./items";

export class SceneMaker {
  /** An item that has not changed stays the same object, which spares the stage its work. */
  private readonly items = new WeakMap<WireItem, Item>();

  /** A page that holds its own pictures has no root. */
  constructor(private readonly assetRoot?: string) {}

  sceneOf({ columns, rows, background, items }: WireScene, assets: Scene["assets"]): Scene {
    return {
      grid: columns > 0 && rows > 0 ? vector(columns, rows) : null,
      background: background === 0 ? null : colorOf(background),
      items: items.map((wire) => this.itemOf(wire)),
      assets,
    };
  }

  private itemOf(wire: WireItem): Item {
    const item = this.items.get(wire) ?? itemOf(wire, this.assetRoot);
    this.items.set(wire, item);
    return item;
  }
}
