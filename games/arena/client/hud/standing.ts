// The top left: the clock, and how the subject or its team stands against the best of the others.

import type { Engine } from "../types";
import { secondsLeft } from "../watch";
import { type Board, DANGER, MUTED, paled, type Sources, WHITE } from "./board";

const [TEXT, WIDTH_IN_LETTERS] = [11.5, 12.4];
const HURRY_SECONDS = 30;

export const clockOf = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

function rivalsOf({ watch }: Sources) {
  const own = watch.rowOf(watch.subject);
  if (watch.teams.length > 0) {
    return watch.teams.map((team) => ({ ...team, own: team.number === own?.team, place: "●" }));
  }
  const fighters = watch.rows.filter(({ spectating }) => !spectating);
  const others = fighters.filter((row) => row !== own).slice(0, 2);
  return fighters
    .filter((row) => row === own || others.includes(row))
    .map((row) => ({ ...row, own: row === own, place: `${watch.placeOf(row)}` }));
}

/** The score that wins the map, or 0. */
export function limitOf({ options }: Engine): number {
  const limits = [options.frag_limit, options.capture_limit ?? 0].filter((limit) => limit > 0);
  return limits.length > 0 ? Math.min(...limits) : 0;
}

const lineOf = (board: Board) => board.sized(TEXT) + 6;

export const standingSize = (board: Board, sources: Sources) => ({
  width: board.sized(TEXT) * WIDTH_IN_LETTERS,
  height: 32 + rivalsOf(sources).length * lineOf(board),
});

export function drawStanding(board: Board, sources: Sources): void {
  const { engine } = sources;
  const [rivals, line] = [rivalsOf(sources), lineOf(board)];
  const [{ left, y }, limit] = [board.head, limitOf(engine)];
  const seconds = engine.data?.stage === "play" ? secondsLeft(engine) : null;
  const { width, height } = standingSize(board, sources);
  const right = left + width - 8;
  board.panel(left, y, width, height);
  const color = seconds !== null && seconds <= HURRY_SECONDS ? DANGER : WHITE;
  board.text(seconds === null ? "Arena" : clockOf(seconds), left + 8, y + 15, 18, { color });
  if (limit > 0) board.text(`to ${limit}`, right, y + 16, 10, { align: "right", color: MUTED });
  for (const [index, { name, color, frags, own, place }] of rivals.entries()) {
    const middle = y + 28 + (index + 0.5) * line;
    const style = { color: own ? WHITE : MUTED };
    if (own) board.panel(left + 3, middle - line / 2, width - 6, line, 0.35, color);
    board.text(place, left + 0.09 * width, middle, TEXT - 1, {
      align: "center",
      color: paled(color),
    });
    board.text(board.shorten(name, TEXT, 0.63 * width), left + 0.16 * width, middle, TEXT, style);
    board.text(`${frags}`, right, middle, TEXT + 1, { align: "right" });
  }
}
