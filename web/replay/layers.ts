// A seat's view in a packed replay, which mostly lies over the spectator's. docs/viewer.md has the
// layout.

import type { ByteReader } from "../live/wire/bytes";
import { BLANK_SCENE, readChanges, type WireScene } from "../live/wire/changes";

const [APART, LAYERED] = [1, 2];

export interface Layers {
  spectator: WireScene;
  /** The ids of the spectator's items that it lacks. An item keeps the same array as it changes. */
  hidden: ReadonlySet<Uint8Array>;
  /** Its own items, if they lie over the spectator's. */
  top: WireScene;
  /** All that it sees. */
  whole: WireScene;
}

export function sharing(spectator: WireScene): Layers {
  return { spectator, hidden: new Set(), top: BLANK_SCENE, whole: spectator };
}

export function readLayers(reader: ByteReader, before: Layers, spectator: WireScene): Layers {
  const manner = reader.byte();
  if (manner === APART) return { ...sharing(spectator), whole: readChanges(reader, before.whole) };
  if (manner !== LAYERED) return sharing(spectator);

  const turned = new Set<number>();
  for (let passed = 0, gap = reader.varint(); gap > 0; gap = reader.varint()) {
    passed += gap;
    turned.add(passed - 1);
  }
  const ids = spectator.items.map(({ id }) => id);
  const hidden = new Set(ids.filter((id, place) => before.hidden.has(id) !== turned.has(place)));
  const top = readChanges(reader, before.top);
  const items = [...spectator.items.filter(({ id }) => !hidden.has(id)), ...top.items];
  return { spectator, hidden, top, whole: { ...top, items } };
}
