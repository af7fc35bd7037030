// Who has fragged whom, at the top right; and what the subject has picked up.

import type { Death } from "../feedback";
import { type Board, GOLD, lingering, MUTED, paled, type Sources, WHITE } from "./board";

const [DEATH_SECONDS, PICKUP_SECONDS] = [6, 2];
const [TEXT, ICON, PADDING, LONGEST_NAME] = [11.5, 32, 6, 110];

/** What is said of a death that no gun has caused. */
const MISHAPS: Record<string, string> = {
  telefrag: "was telefragged",
  crush: "was crushed",
  landing: "hit the ground",
  void: "fell",
  lava: "melted",
  slime: "dissolved",
  drowning: "drowned",
  hurt: "strayed too far",
  suicide: "gave up",
  unknown: "died",
};

export const mishapOf = ({ cause }: Death) => MISHAPS[cause] ?? "blew up";

function drawDeath(board: Board, death: Death, y: number, { engine, watch }: Sources): void {
  const { killer, victim, cause, at } = death;
  const alpha = lingering(engine.time - at, DEATH_SECONDS);
  const gun = watch.guns.find(({ name }) => name === cause);
  const [first, second] = killer ? [killer, victim] : [victim, undefined];
  const left = board.shorten(first.name, TEXT, LONGEST_NAME);
  const right = second ? board.shorten(second.name, TEXT, LONGEST_NAME) : mishapOf(death);
  const [leftWidth, height] = [board.widthOf(left, TEXT), board.sized(TEXT) + 8];
  const width = leftWidth + ICON + board.widthOf(right, TEXT) + 4 * PADDING;
  const x = board.head.right - width;
  board.panel(x, y, width, height, alpha);
  if (victim.seat === watch.subject || killer?.seat === watch.subject) {
    board.hud.rect(x, y, width, height, { color: WHITE, stroke: 1, radius: 5, alpha: 0.8 * alpha });
  }
  const [middle, iconX] = [y + height / 2, x + leftWidth + 2 * PADDING + ICON / 2];
  board.text(left, x + PADDING, middle, TEXT, { color: paled(first.color), alpha });
  board.icon(gun?.name ?? "skull", iconX, middle, gun ? ICON : 15, gun?.color ?? WHITE, alpha);
  const color = second ? paled(second.color) : MUTED;
  board.text(right, iconX + ICON / 2 + PADDING, middle, TEXT, { color, alpha });
}

export function drawFeed(board: Board, sources: Sources): void {
  const { engine, feedback } = sources;
  const recent = feedback.deaths.filter(({ at }) => engine.time - at < DEATH_SECONDS);
  for (const [place, death] of recent.entries()) {
    drawDeath(board, death, board.head.y + place * (board.sized(TEXT) + 11), sources);
  }
}

export function drawPickups(board: Board, { engine, feedback }: Sources): void {
  const bottom = board.foot.y - (board.narrow && !engine.touch ? 112 : 62);
  for (const [place, { at, text }] of feedback.pickups.slice(-3).reverse().entries()) {
    const alpha = lingering(engine.time - at, PICKUP_SECONDS);
    const y = bottom - (board.sized(13) + 3) * place;
    if (alpha > 0) board.words([[text, place ? MUTED : GOLD]], y, 13, alpha);
  }
}
