// Large words in the middle: the stage, a frag, a death, and what the map has to say.

import { waning } from "../maths";
import { secondsLeft } from "../watch";
import {
  type Board,
  DANGER,
  GOLD,
  lingering,
  MUTED,
  ordinal,
  paled,
  type Sources,
  type Words,
} from "./board";
import { mishapOf } from "./feed";

const [FRAG_SECONDS, NOTICE_SECONDS, FIGHT_SECONDS] = [2.2, 4, 1.2];
/** As player/life.c has it. */
const SHORTEST_DEATH = 1;
const LONGEST_NAME = 220;

export function drawHeadlines(board: Board, sources: Sources): void {
  const y = board.hud.height * 0.27;
  if (sources.watch.dead) drawFate(board, y, sources);
  else drawFrag(board, y, sources);
  drawStage(board, y, sources);
  drawNotice(board, board.hud.height * 0.62, sources);
}

function drawStage(board: Board, y: number, { engine, watch, feedback }: Sources): void {
  const { data, tick, tickRate, time } = engine;
  if (data?.stage === "waiting") {
    const names = watch.rows.filter(({ loading }) => loading).map(({ name }) => name);
    board.words([["Waiting for players"]], y, 26);
    board.words([[board.shorten(names.join(", "), 13, 440), MUTED]], y + 13 + board.sized(13), 13);
  } else if (data?.stage === "countdown") {
    const swell = (Math.max((data.end - tick) / tickRate, 0) % 1) ** 6;
    board.words([["Get ready", MUTED]], y - 40, 15);
    board.words([[`${Math.max(secondsLeft(engine) ?? 0, 1)}`, GOLD]], y + 6, 60 + 22 * swell);
  } else if (time - feedback.begunAt < FIGHT_SECONDS) {
    const age = time - feedback.begunAt;
    const size = 54 + 24 * waning(age, 0.2);
    board.words([["FIGHT", DANGER]], y + 6, size, lingering(age, FIGHT_SECONDS));
  }
}

function drawFrag(board: Board, y: number, { engine, watch, feedback: { frag } }: Sources): void {
  const row = watch.rowOf(watch.subject);
  const age = engine.time - (frag?.at ?? -Infinity);
  if (!frag || !row || age > FRAG_SECONDS) return;
  const [alpha, { name, color }] = [lingering(age, FRAG_SECONDS), frag.victim];
  const words: Words = [["Fragged "], [board.shorten(name, 20, LONGEST_NAME), paled(color)]];
  board.words(words, y, 20 + 5 * waning(age, 0.15), alpha);
  if (frag.praise) board.words([[frag.praise.toUpperCase(), GOLD]], y - 24, 16, alpha);
  if (row.team > 0) return;
  const standing = `${ordinal(watch.placeOf(row))} with ${row.frags}`;
  board.words([[standing, MUTED]], y + 9 + board.sized(12), 12, alpha);
}

function drawFate(board: Board, y: number, { engine, watch, feedback: { fate } }: Sources): void {
  if (!fate) return;
  const { killer, cause, victim, at } = fate;
  const gun = watch.guns.find(({ name }) => name === cause);
  const who = watch.playing ? "You" : board.shorten(victim.name, 24, LONGEST_NAME);
  const mishap = watch.playing ? mishapOf(fate).replace(/^was /, "were ") : mishapOf(fate);
  const words: Words = killer
    ? [["Fragged by "], [board.shorten(killer.name, 24, LONGEST_NAME), paled(killer.color)]]
    : [[`${who} ${mishap}`]];
  board.icon(gun?.name ?? "skull", board.middle.x, y - 38, gun ? 76 : 36, gun?.color ?? MUTED);
  board.words(words, y, 24);
  if (watch.playing && engine.time - at > SHORTEST_DEATH) {
    board.words([["Fire or jump to come back", MUTED]], y + 13 + board.sized(13), 13);
  }
}

function drawNotice(board: Board, y: number, { engine, feedback: { notice } }: Sources): void {
  const alpha = lingering(engine.time - (notice?.at ?? -Infinity), NOTICE_SECONDS);
  if (!notice || alpha === 0) return;
  const lines = notice.text
    .split("\n")
    .flatMap((line) => line.match(/\S.{0,47}(?=\s|$)|\S{48}/g) ?? []);
  for (const [place, line] of lines.entries()) {
    board.words([[line]], y + (board.sized(15) + 4) * place, 15, alpha);
  }
}

export function drawWhoIsWatched(board: Board, { engine, watch }: Sources): void {
  if (watch.playing) return;
  const [row, y] = [watch.rowOf(watch.subject), board.foot.y - (board.narrow ? 128 : 74)];
  const [key] = engine.keysOf(watch.spectating ? "fire" : "follow");
  const name = row && board.shorten(row.name, 16, LONGEST_NAME);
  const words: Words = name ? [["Watching ", MUTED]] : [["Spectating"]];
  if (row && name) words.push([name, paled(row.color)]);
  board.words(words, y, 16);
  const hint = watch.spectating
    ? "Fire: next player · The menu joins the fight"
    : `${key}: next player`;
  if (watch.spectating || (key && !engine.touch)) {
    board.words([[hint, MUTED]], y + 7 + board.sized(10.5), 10.5);
  }
}
