// The line that a map's script or a mod keeps at the top of the screen.

import type { Board, Sources } from "./board";
import { standingSize } from "./standing";

const [TEXT, PADDING, GAP] = [13, 10, 8];
const MOST_LINES = 3;

/** Between the standing and the feed, or on a narrow screen below the standing. */
export function drawStatus(board: Board, sources: Sources): void {
  const { status } = sources.watch;
  if (!status) return;
  const { left, right, y } = board.head;
  const standing = standingSize(board, sources);
  const room = right - left - (board.narrow ? 0 : 2 * (standing.width + GAP));
  const top = board.narrow ? y + standing.height + GAP : y;
  const lines = wrap(board, status, room - 2 * PADDING);
  const width = Math.max(...lines.map((line) => board.widthOf(line, TEXT))) + 2 * PADDING;
  const pitch = board.sized(TEXT) + 3;
  board.panel(board.middle.x - width / 2, top, width, lines.length * pitch + GAP);
  for (const [place, line] of lines.entries()) {
    board.words([[line]], top + GAP / 2 + (place + 0.5) * pitch, TEXT);
  }
}

function wrap(board: Board, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s/)) {
    const joined = `${lines.at(-1)} ${word}`;
    const stays = lines.length === MOST_LINES || board.widthOf(joined, TEXT) <= width;
    if (lines.length > 0 && stays) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines.map((line) => board.shorten(line, TEXT, width));
}
