// Who sits where, and which seats and views are this browser's.

import type { GameDetails, Match, MatchResult, MatchSeat, Session } from "../api/types";
import { seatName } from "../parts/wording";
import { type Result, SPECTATOR } from "../replay/format";
import { type Seat, seatsOf, sideOf } from "../replay/seats";
import type { Hold } from "./seat";

export type Place = Seat & Pick<MatchSeat, "kind" | "connected" | "left" | "substitute">;

/** What every part of the page may need. */
export interface Table {
  match: Match;
  game: GameDetails;
  session: Session;
  places: Place[];
  hold: Hold;
  /** Asks the server about the match again. */
  reload(): void;
}

export function placesOf(match: Match, game: GameDetails): Place[] {
  const players = match.seats.map(({ team }, index) => ({
    name: seatName(match, index, game),
    team,
  }));
  return seatsOf({ game, players }).map((seat, index) => {
    const { kind = "open", connected, left, substitute } = match.seats[index] ?? {};
    return { ...seat, kind, connected, left, substitute };
  });
}

/** A bot's token lets this browser watch, but its seat is left to the bot. */
export function playableSeats({ yours = [], seats }: Match): number[] {
  return yours.filter((seat) => seats[seat - 1]?.kind === "human" && !seats[seat - 1]?.left);
}

/** The first is the one to begin with. */
export function viewsOf(match: Match, session: Session): number[] {
  if (session.admin) return [SPECTATOR, ...match.seats.map((_, index) => index + 1)];
  return [...(match.public ? [SPECTATOR] : []), ...(match.yours ?? [])];
}

/** Its players walk through a 3D level by the engine's own rules, which bring these options. */
export function hasMovement({ live_options }: GameDetails): boolean {
  return live_options.includes("movement") && live_options.includes("sv_maxspeed");
}

export function isGathering({ phase }: Match): boolean {
  return phase === "lobby" || phase === "waiting_for_players";
}

/** A win is first place alone, or for one team alone. A shared first place is a draw. */
export function withOutcomes(result: MatchResult, places: readonly Place[]): Result {
  const firsts = places.filter((_, index) => result.players[index]?.rank === 1);
  const shared = new Set(firsts.map(({ number }) => sideOf(places, number - 1))).size > 1;
  return {
    ...result,
    reason: result.reason ?? "",
    players: result.players.map((player) => ({
      ...player,
      outcome: player.rank !== 1 ? "loss" : shared ? "draw" : "win",
    })),
  };
}
