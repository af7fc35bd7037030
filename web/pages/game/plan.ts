// The choices in the form for a new match, and the request that they add up to.

import type { Game, MatchRequest, SeatKind, Values } from "../../api/types";
import { editsOf, initialValues, withoutAbsent } from "../../parts/values";

export interface Plan {
  seats: SeatKind[];
  mods: string[];
  options: Values;
  public: boolean;
  dropIn: boolean;
  /** House bots play open seats while there are fewer players than this. */
  fill: number;
  pace: Pace;
  seed: string;
}

/** The time between ticks, as a multiple of the game's own. */
const PACES = { slow: 2, normal: 1, fast: 0.4, unpaced: 0 };
/** The server's, for a game that declares none. */
const USUAL_PACE_MS = 300;

export type Pace = keyof typeof PACES;

export function paceChoices(game: Game): [Pace, string][] {
  if (game.tick_rate)
    return [
      ["normal", "Real time"],
      ["unpaced", "Lock-step"],
    ];
  return [
    ["slow", "Slow"],
    ["normal", "Normal"],
    ["fast", "Fast"],
    ["unpaced", "No clock"],
  ];
}

function paceMs(game: Game, pace: Pace): number {
  return Math.round((game.pace_ms || USUAL_PACE_MS) * PACES[pace]);
}

export function paceHint(game: Game, pace: Pace): string {
  if (pace === "unpaced") return "Each tick runs as soon as everyone has moved.";
  if (game.tick_rate) return `${game.tick_rate} ticks a second, whether or not a player has moved.`;
  const milliseconds = paceMs(game, pace);
  if (game.pace_ms) return `A tick every ${milliseconds} ms. A person’s last move is repeated.`;
  return `At least ${milliseconds} ms between ticks, so that people can follow.`;
}

/** Only a seat's token or the admin's opens a private match, and these seats come with no token. */
export function mustBePublic(seats: SeatKind[], admin: boolean): boolean {
  return !admin && !seats.includes("human") && !seats.includes("remote");
}

/** A drop-in match starts at once, with no lobby to hand out a friend's link or a bot's token. */
export function mayDropIn(game: Game, seats: SeatKind[]): boolean {
  const invites = seats.includes("remote") || seats.indexOf("human") !== seats.lastIndexOf("human");
  return game.drop_in && seats.includes("open") && !invites;
}

/** The numbers of players that house bots could make up. */
export function fillChoices(seats: SeatKind[]): number[] {
  const held = seats.filter((kind) => kind !== "open").length;
  return Array.from({ length: seats.length - held }, (_, index) => held + index + 1);
}

/** The seats may have changed since it was chosen. */
export function fillOf({ fill, seats }: Plan): number {
  return Math.max(0, ...fillChoices(seats).filter((count) => count <= fill));
}

export function requestFor(game: Game, plan: Plan, admin: boolean): MatchRequest {
  const { seats, pace, seed } = plan;
  const dropIn = plan.dropIn && mayDropIn(game, seats);
  const clock =
    pace === "unpaced"
      ? { pace_ms: 0, steady: false }
      : game.tick_rate
        ? {}
        : { pace_ms: paceMs(game, pace) };
  return {
    game: game.name,
    mods: plan.mods,
    seats,
    options: changedOptions(game, plan.options),
    public: plan.public || mustBePublic(seats, admin),
    drop_in: dropIn || undefined,
    fill: (dropIn && fillOf(plan)) || undefined,
    seed: seed || undefined,
    ...clock,
  };
}

export function changedOptions(game: Game, options: Values): Values {
  return withoutAbsent(editsOf(options, initialValues(game.options, game.types)));
}
