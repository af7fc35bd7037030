// How each seat is named and coloured.

import type { Replay } from "./format";

export interface Seat {
  number: number;
  name: string;
  /** The name, with the seat's number if another player has the same one. */
  distinctName: string;
  team: number;
  color: string;
}

const PALETTE = "#5b9dff #ff6b6b #3ddc97 #ffc94d #b98cff #3fd4e8 #ff8fd0 #ff9a52".split(" ");
/** Hues this far apart take the longest to repeat. */
const GOLDEN_ANGLE = 137.5;

interface Table {
  /** A game that has no teams of its own may have them by an option, and colours seats by them. */
  game: Pick<Replay["game"], "colors"> & { teams?: number };
  players: Replay["players"];
}

export function seatsOf({ game, players }: Table): Seat[] {
  return players.map(({ name, team }, index) => {
    const number = index + 1;
    const shared = players.filter((player) => player.name === name).length > 1;
    const own = game.colors[team && game.teams === 0 ? team - 1 : index];
    return {
      number,
      name,
      distinctName: shared ? `${name} (seat ${number})` : name,
      team,
      color: own || PALETTE[index] || `hsl(${index * GOLDEN_ANGLE} 75% 68%)`,
    };
  });
}

/** The same for all of a team, and else for one seat alone. */
export function sideOf(seats: readonly { team: number }[], index: number): number {
  return seats[index]?.team || -(index + 1);
}
