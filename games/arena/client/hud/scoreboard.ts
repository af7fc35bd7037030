// Everybody's frags and deaths: while its key is down, and at the end of a map.

import { POWER_COLOR } from "../guns";
import { type Row, secondsLeft, type Team } from "../watch";
import { type Board, GOLD, MUTED, paled, type Sources, WHITE, type Words } from "./board";
import { clockOf, limitOf } from "./standing";

const [WIDEST_COLUMN, NARROWEST_COLUMN, GAP, TEXT] = [400, 215, 8, 13];
const [HEAD, CAPTIONS, FOOT, TALLEST_LINE] = [62, 18, 12, 25];

type Line = Row | Team;

/** Each team heads its members. Those who only watch come last. */
function linesOf({ watch: { rows, teams } }: Sources): Line[] {
  if (teams.length === 0) return rows;
  const members = ({ number }: Team) =>
    rows.filter((row) => row.team === number && !row.spectating);
  const fighters = teams.flatMap((team) => [team, ...members(team)]);
  return [...fighters, ...rows.filter(({ spectating }) => spectating)];
}

/** Best first. A map is won by its frags, and after the last, the match by those of all its maps. */
function sidesOf({ engine, watch: { rows, teams } }: Sources): Line[] {
  if (engine.data?.next) return teams.length > 0 ? teams : rows.filter((row) => !row.spectating);
  const scoreOf = (side: Line) =>
    "seat" in side ? side.score : (rows.find(({ team }) => team === side.number)?.score ?? 0);
  const sides = (teams.length > 0 ? teams : rows).map((side) => ({
    ...side,
    frags: scoreOf(side),
  }));
  return sides.sort((one, other) => other.frags - one.frags);
}

function titleOf(board: Board, sources: Sources): Words {
  const { engine, watch } = sources;
  const [best, second] = sidesOf(sources);
  const usual = watch.teams.length > 0 ? "Team deathmatch" : "Deathmatch";
  if (!watch.over || !best) return [[engine.options.gametype.toUpperCase() || usual]];
  if (best.frags === second?.frags) return [["A draw"]];
  if (watch.playing && "seat" in best && best.seat === watch.subject) return [["You win", GOLD]];
  return [[board.shorten(best.name, 24, 280), paled(best.color)], [" wins"]];
}

function subtitleOf({ engine, watch }: Sources): string {
  const [seconds, limit] = [secondsLeft(engine), limitOf(engine)];
  const next = engine.data?.next.replace(/^.*\/|\.\w+$/g, "");
  if (watch.over && next) return `Next: ${next}, in ${seconds ?? 0}`;
  if (watch.over) return engine.options.rotation ? "By the frags of all maps" : "The match is over";
  const clock = engine.data?.stage === "play" && seconds !== null && `${clockOf(seconds)} left`;
  return [limit > 0 && `First to ${limit}`, clock].filter(Boolean).join(" · ");
}

interface Cell {
  x: number;
  y: number;
  width: number;
  height: number;
}

function drawLine(board: Board, line: Line, { x, y, width, height }: Cell, { watch }: Sources) {
  const [middle, right] = [y + height / 2, { align: "right" } as const];
  if (!("seat" in line)) {
    board.panel(x, y + 1, width, height - 2, 0.8, line.color);
    board.text(line.name, x + 9, middle, TEXT + 1);
    board.text(`${line.frags}`, x + width - 62, middle, TEXT + 3, right);
    return;
  }
  const own = line.seat === watch.subject;
  const note = line.loading ? "loading" : line.spectating && "watching";
  board.panel(x, y + 1, width, height - 2, own ? 0.35 : 0.06, own ? line.color : WHITE);
  board.hud.rect(x + 30, y + 5, 3, height - 10, { color: line.color, radius: 1.5 });
  const name = board.shorten(line.name, TEXT, width - 145);
  board.text(name, x + 40, middle, TEXT, { color: note ? MUTED : WHITE });
  if (line.powered) {
    board.icon("power", x + 50 + board.widthOf(name, TEXT), middle, 14, POWER_COLOR);
  }
  if (note) {
    board.text(note, x + width - 10, middle, TEXT - 2, { ...right, color: MUTED });
    return;
  }
  const place = watch.placeOf(line);
  board.text(`${place}`, x + 23, middle, TEXT - 1, { ...right, color: place > 1 ? MUTED : GOLD });
  board.text(`${line.frags}`, x + width - 62, middle, TEXT + 2, right);
  board.text(`${line.deaths}`, x + width - 10, middle, TEXT, { ...right, color: MUTED });
}

/** As many as there is room for, with the subject's in place of the last if it would be left out. */
function fitted(lines: Line[], room: number, subject: number): Line[] {
  const own = lines.slice(room).find((line) => "seat" in line && line.seat === subject);
  return own ? [...lines.slice(0, room - 1), own] : lines.slice(0, room);
}

export function drawScoreboard(board: Board, sources: Sources): void {
  const { hud, head, middle } = board;
  const [all, lowest] = [linesOf(sources), board.sized(TEXT) + 5];
  const [across, down] = [head.right - head.left - 2 * GAP, hud.height - head.y - 12];
  const room = down - HEAD - CAPTIONS - FOOT;
  const mostRows = Math.floor(room / lowest);
  const mostColumns = Math.floor(across / NARROWEST_COLUMN);
  const lines = fitted(all, mostRows * mostColumns, sources.watch.subject);
  const columns = Math.max(Math.ceil(lines.length / mostRows), 1);
  const rows = Math.ceil(lines.length / columns);
  const pitch = Math.min(across / columns, WIDEST_COLUMN);
  const height = Math.min(room / rows, TALLEST_LINE);
  const whole = HEAD + CAPTIONS + rows * height + FOOT;
  const [left, top] = [middle.x - (columns * pitch) / 2, head.y + (down - whole) * 0.4];
  board.panel(left - GAP, top, columns * pitch + 2 * GAP, whole, 1, "#0a0d13dc");
  board.words(titleOf(board, sources), top + 26, 24);
  board.words([[subtitleOf(sources), MUTED]], top + 49, 12);
  const caption = sources.engine.options.gametype ? "Score" : "Frags";
  for (const [index, line] of lines.entries()) {
    const [x, width] = [left + Math.floor(index / rows) * pitch + GAP / 2, pitch - GAP];
    const y = top + HEAD + CAPTIONS + (index % rows) * height;
    drawLine(board, line, { x, y, width, height }, sources);
    if (index % rows > 0) continue;
    board.text(caption, x + width - 62, y - 8, 10, { align: "right", color: MUTED });
    if (board.widthOf("Deaths", 10) > 48) board.icon("skull", x + width - 15, y - 8, 13, MUTED);
    else board.text("Deaths", x + width - 10, y - 8, 10, { align: "right", color: MUTED });
  }
}
