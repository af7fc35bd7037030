// The line that a map's script or a mod keeps at the top of the screen.

import type { Board, Sources } from "./board";
import { standingSize } from "./standing";

const [TEXT, PADDING, GAP] = [13, 10, 8];

/** Between the standing and the feed, or on a narrow screen below the standing. */
export function drawStatus(board: Board, sources: Sources): void {
  const { status } = sources.watch;
  if (!status) return;
  const { left, right, y } = board.head;
  const standing = standingSize(board, sources);
  const room = right - left - (board.narrow ? 0 : 2 * (standing.width + GAP));
  const top = board.narrow ? y + standing.height + GAP : y;
  const line = board.shorten(status.replaceAll("\n", " "), TEXT, room - 2 * PADDING);
  const [width, height] = [board.widthOf(line, TEXT) + 2 * PADDING, board.sized(TEXT) + PADDING];
  board.panel(board.middle.x - width / 2, top, width, height);
  board.words([[line]], top + height / 2, TEXT);
}
