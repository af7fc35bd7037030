// Puts a contest into words.

import type { Contest, Format, WorkerToken } from "../api/contest";
import type { Game, Match } from "../api/types";
import { LANGUAGES } from "../parts/languages";
import { outcomeOf } from "../parts/wording";
import { sideOf } from "../replay/seats";
import { formatScore } from "../replay/wording";

export const FORMATS: Record<Format, { name: string; counts: string }> = {
  "round-robin": { name: "Round robin", counts: "Matches for each pairing" },
  bracket: { name: "Bracket", counts: "Brackets" },
  ladder: { name: "Ladder", counts: "Matches for each bot" },
};

export function contestTitle(contest: Contest, game: Pick<Game, "title">): string {
  return contest.title || `The ${game.title} contest`;
}

export function languageName(id: string): string {
  return LANGUAGES.find((language) => language.id === id)?.name ?? id;
}

export function tokenName({ id, name }: Pick<WorkerToken, "id" | "name">): string {
  return name || `Token ${id}`;
}

export function sizeOf(bytes: number): string {
  const [unit, size] = bytes < 2 ** 20 ? ["KiB", bytes / 2 ** 10] : ["MiB", bytes / 2 ** 20];
  return `${Math.ceil(size).toLocaleString("en")} ${unit}`;
}

export function clockTime(time: string): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function purposeOf({ purpose, round }: Match): string {
  const names = { debug: "Debug", trial: "Trial", test: "Test", round: `Round ${round}` };
  return purpose ? names[purpose] : "Friendly";
}

export type Tone = "good" | "bad" | "busy" | "plain";

/** How a match stands, for one who plays in it if the caller does. */
export function fortuneOf(match: Match): [string, Tone] {
  if (match.status === "aborted") return ["Aborted", "bad"];
  if (match.status === "waiting") return [match.tick === undefined ? "Queued" : "Starting", "busy"];
  if (!match.result) return [match.paused ? "Paused" : "Live", "busy"];
  const { players } = match.result;
  const side = (index: number) => sideOf(match.seats, index);
  const own = (match.yours?.[0] ?? 0) - 1;
  if (!players[own]) return [outcomeOf(match), "plain"];
  const rivals = players.filter((_, index) => side(index) !== side(own));
  if (rivals.length === 0) return [`Scored ${formatScore(players[own].score)}`, "plain"];
  if (!players.some(({ rank }, index) => rank === 1 && side(index) === side(own))) {
    return ["Lost", "bad"];
  }
  return rivals.some(({ rank }) => rank === 1) ? ["Drew", "plain"] : ["Won", "good"];
}
