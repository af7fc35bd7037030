// The usual ways to fill a game's seats.

import type { Game, SeatKind } from "../api/types";

/** Enough rivals for a lively match, and few enough to follow. */
const LIVELY = 4;

/** These seats, then others up to `wanted` or as near as the game allows. */
function table(game: Game, first: SeatKind[], wanted: number, rest: SeatKind = "house") {
  const step = game.teams || 1;
  const even = Math.ceil(Math.max(wanted, game.players.min) / step) * step;
  const length = Math.min(even, game.players.max);
  return Array.from({ length }, (_, index) => first[index] ?? rest);
}

export const SEATINGS = {
  house: (game: Game) => table(game, ["human"], LIVELY),
  friend: (game: Game) => table(game, ["human", "human"], 2),
  bot: (game: Game) => table(game, ["remote"], 2),
  dropIn: (game: Game) => table(game, ["human"], LIVELY, "open"),
};

export type Seating = keyof typeof SEATINGS;
