// The state of the form for a new match, and the game as the chosen mods make it.

import { useState } from "react";
import { useModdedGame } from "../../api/games";
import type { GameDetails } from "../../api/types";
import { useQuery } from "../../app/router";
import { SEATINGS, type Seating } from "../../app/seating";
import { hasMovement } from "../../live/table";
import { editsOf, fittingEdits, initialValues } from "../../parts/values";
import type { Plan } from "./plan";

/** Often enough for an author to see a change on looking up from the editor. */
export const REFRESH_MS = 1500;
/** A level feels deserted with fewer players. */
const LIVELY_IN_3D = 6;

/** Only the options that were touched are kept, so that the rest follow the mods' defaults. */
export function usePlan(plain: GameDetails) {
  const asked = useQuery().get("seats") ?? "";
  const [kept, keep] = useState<Plan>(() => ({
    seats: SEATINGS[Object.hasOwn(SEATINGS, asked) ? (asked as Seating) : "house"](plain),
    mods: [],
    options: {},
    public: false,
    dropIn: true,
    fill: hasMovement(plain) ? LIVELY_IN_3D : 0,
    pace: "normal",
    seed: "",
  }));
  const { modded: game, ready, problem } = useModdedGame(plain, kept.mods, REFRESH_MS);
  const options = {
    ...initialValues(game.options, game.types),
    ...fittingEdits(game, kept.options),
  };
  const change = (changes: Partial<Plan>) => {
    const edits = editsOf(changes.options ?? {}, options);
    keep({ ...kept, ...changes, options: { ...kept.options, ...edits } });
  };
  return { game, plan: { ...kept, options }, change, ready, problem };
}
