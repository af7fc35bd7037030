// Starts a match, in the way that the game's client module asks for, if it does.

import type { Game, MatchRequest, Values } from "../api/types";
import { createMatch } from "../app/create";
import type { MatchPlan } from "./contract";
import { registrationOf } from "./module";

export async function startMatch(game: Game, wanted: MatchRequest, quick = false): Promise<void> {
  const start = async ({ seats, options, public: open }: MatchPlan) => {
    const fill = wanted.fill && Math.min(wanted.fill, seats.length);
    await createMatch({ ...wanted, seats, fill, options: options as Values, public: open });
  };
  // A module that does not load must not keep anyone from playing. The match's page reports it.
  const starter = (await registrationOf(game).catch(() => null))?.starter;
  const { seats, options = {}, public: open = false } = wanted;
  await (starter ? starter({ seats, options, public: open }, start, quick) : createMatch(wanted));
}
