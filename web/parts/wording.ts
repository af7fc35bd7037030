// Puts games and matches into words.

import type { Game, Match, MatchSeat } from "../api/types";
import { sideOf } from "../replay/seats";
import { counted, formatScore } from "../replay/wording";

export function playerRange({ players: { min, max } }: Game): string {
  return min === max ? counted(min, "player") : `${min}–${max} players`;
}

export function rhythmOf(game: Game): string {
  if (game.tick_rate) return "Real time";
  return game.pace_ms ? "On a beat" : "Turn-based";
}

/** The server calls a seat that has no name after its kind. */
const UNNAMED = new Map([
  ["house", "House bot"],
  ["random", "Random bot"],
  ["remote", "Remote bot"],
]);

export function playerName(name: string): string {
  return UNNAMED.get(name) ?? name;
}

const CALL_SIGNS = "Bolt Cog Rivet Piston Gasket Widget Sprocket Dynamo".split(" ");

/** In real time there is only a glance to tell one house bot from another. */
export function liveName(name: string, seat: number): string {
  return name === "house"
    ? `${CALL_SIGNS[(seat - 1) % CALL_SIGNS.length]}-${seat}`
    : playerName(name);
}

export function isEmpty(seat: Pick<MatchSeat, "kind" | "substitute">): boolean {
  return seat.kind === "open" && !seat.substitute;
}

export function seatName(match: Match, index: number, game?: Game): string {
  const seat = match.seats[index];
  if (seat && isEmpty(seat)) return "Open seat";
  const name = seat?.name || `Seat ${index + 1}`;
  return game?.tick_rate ? liveName(name, index + 1) : playerName(name);
}

export function openSeatCount({ seats }: Match): number {
  return seats.filter(({ kind }) => kind === "open").length;
}

/** Empty until the match has ended. */
export function outcomeOf(match: Match): string {
  if (match.status === "aborted") return "Aborted";
  const players = match.result?.players ?? [];
  const [only] = players;
  if (!only) return "";
  const side = (index: number) => sideOf(match.seats, index);
  if (players.every((_, index) => side(index) === side(0))) {
    const total = players.reduce((sum, { score }) => sum + score, 0);
    return `Scored ${formatScore(total / players.length)}`;
  }
  const firsts = players.flatMap(({ rank }, index) => (rank === 1 ? [index] : []));
  const [winner = 0] = firsts;
  if (firsts.some((index) => side(index) !== side(winner))) return "Draw";
  return `${side(winner) > 0 ? `Team ${side(winner)}` : seatName(match, winner)} won`;
}

const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const UNITS = [
  ["year", 365 * 86400],
  ["month", 30 * 86400],
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** If `precise`, less than a minute is told in seconds. */
export function timeAgo(time: string, precise = false): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, length] = UNITS.find(([, length]) => seconds >= length) ?? [];
  if (unit) return RELATIVE.format(-Math.floor(seconds / length), unit);
  return precise && seconds >= 1 ? RELATIVE.format(-Math.floor(seconds), "second") : "just now";
}

export function gamePage(name: string): string {
  return `/games/${encodeURIComponent(name)}`;
}
