// Gathers the ways in which a person plays their seat.

import { useCallback, useEffect, useMemo, useState } from "react";
import type { Action } from "../scene/format";
import type { Broadcast } from "./broadcast";
import { isArrow } from "./KeyButtons";
import { Keypad } from "./keypad";
import type { Means } from "./prompts";
import { useStore } from "./store";
import { swipesFor } from "./swipes";
import type { Table } from "./table";
import { useDraft } from "./useDraft";

export type Controls = ReturnType<typeof useControls>;

export function useControls({ game, hold }: Table, broadcast: Broadcast, playing: boolean) {
  const seat = useStore(hold);
  const { moment } = useStore(broadcast);
  const play = useCallback(
    (action: Action) => hold.act(action, broadcast.state.moment?.tick),
    [hold, broadcast],
  );

  const keypad = useMemo(() => new Keypad(game.keys, hold, play), [game.keys, hold, play]);
  const swipes = useMemo(() => swipesFor(keypad), [keypad]);
  useEffect(() => (playing ? keypad.start() : undefined), [playing, keypad]);

  const keys = Object.keys(game.keys);
  const hasClicks = moment?.scene.items.some((item) => item.action) ?? false;
  const means: Means =
    keys.length > 0 ? (keys.every(isArrow) ? "arrows" : "keys") : hasClicks ? "clicks" : "form";

  // A game may offer its clicks only when it is this seat's turn, so only then is the lack certain.
  const [needsForm, setNeedsForm] = useState(false);
  const turnOnShow = seat.turn !== null && moment?.tick === seat.turn.tick;
  if (!needsForm && turnOnShow && means === "form") setNeedsForm(true);

  const draft = useDraft(hold, seat.turn, play);
  return { seat, play, keypad, swipes, draft, means, needsForm };
}
