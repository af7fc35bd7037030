// Puts results, scores and values into words.

import type { Result } from "./format";
import { type Seat, sideOf } from "./seats";

export interface Verdict {
  headline: string;
  /** How and when the match ended. */
  ending: string;
  /** The seat that won, or the first seat of the team that did. */
  winner?: Seat;
}

const ENDINGS = {
  finished: "Finished",
  tick_limit: "Tick limit reached",
  aborted: "Stopped",
};

export function verdictOf(result: Result, seats: readonly Seat[]): Verdict {
  const ending = `${ENDINGS[result.end]} after ${counted(result.ticks, "tick")}`;
  if (result.end === "aborted") return { headline: "Match aborted", ending };

  // Where nobody has an opponent, there is only a score to tell.
  const sides = new Set(seats.map((_, index) => sideOf(seats, index)));
  if (sides.size === 1) {
    const total = result.players.reduce((sum, player) => sum + player.score, 0);
    const label = seats.length === 1 ? "Final score" : "Mean score";
    return { headline: `${label}: ${formatScore(total / seats.length)}`, ending };
  }

  const winner = seats.find((seat) => result.players[seat.number - 1]?.outcome === "win");
  if (!winner) return { headline: "Draw", ending };
  const name = winner.team ? `Team ${winner.team}` : winner.distinctName;
  return { headline: `${name} wins`, ending, winner };
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatScore(score: number): string {
  return score.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** A field of an action, or an option. */
export function formatValue(value: unknown): string {
  return typeof value === "string" && value !== "" ? value : JSON.stringify(value);
}

const ORDINAL_RULES = new Intl.PluralRules("en", { type: "ordinal" });
const ORDINAL_ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };

export function ordinal(rank: number): string {
  return `${rank}${ORDINAL_ENDINGS[ORDINAL_RULES.select(rank)] ?? "th"}`;
}
