// Builds one action out of several clicks.

import { useEffect, useState } from "react";
import type { Action, Item } from "../scene/format";
import { merge } from "./actions";
import type { Hold, Turn } from "./seat";

export interface Draft {
  /** The partial items whose fields have been set aside. */
  picked: readonly Item[];
  fields: Action;
  pick(item: Item): void;
  cancel(): void;
}

/** A draft outlasts a refusal, so that it can be completed in another way, but not its turn. */
export function useDraft(hold: Hold, turn: Turn | null, play: (action: Action) => boolean): Draft {
  const occasion = hold.flowing ? 0 : turn?.tick;
  const [draft, setDraft] = useState({ occasion, picked: [] as Item[] });
  const picked = draft.occasion === occasion ? draft.picked : [];
  const fields = merge(picked.map((item) => item.action));
  const cancel = () => setDraft({ occasion, picked: [] });

  const pick = (item: Item) => {
    if (!hold.canAct) return;
    if (item.partial) setDraft({ occasion, picked: toggled(picked, item) });
    else if (play({ ...fields, ...item.action }) && hold.flowing) cancel();
  };

  useEffect(() => {
    if (picked.length === 0) return;
    const onKeyDown = (event: KeyboardEvent) => event.key === "Escape" && cancel();
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return { picked, fields, pick, cancel };
}

/** A second click takes an item back. A new item replaces those that it leaves nothing of. */
export function toggled(picked: readonly Item[], item: Item): Item[] {
  if (picked.some(({ id }) => id === item.id)) return picked.filter(({ id }) => id !== item.id);
  const survives = ({ action = {} }: Item) =>
    Object.keys(action).some((name) => !Object.hasOwn(item.action ?? {}, name));
  return [...picked.filter(survives), item];
}
