// Questions about a replay's frames.

import { type Frame, SPECTATOR } from "./format";

/** A frame that holds a miss or a log. A miss counts for more. */
export interface Mark {
  index: number;
  kind: "miss" | "log";
}

/** The index of the first frame at or after a tick, else of the last frame. */
export function frameIndexAt(frames: readonly Frame[], tick: number): number {
  const index = frames.findIndex((frame) => frame.tick >= tick);
  return index >= 0 ? index : frames.length - 1;
}

/** A seat's view holds only that seat's actions, misses and logs. */
export function frameSeenBy(frame: Frame, view: number): Frame {
  if (view === SPECTATOR) return frame;
  const own = ({ seat }: { seat: number }) => seat === view;
  return {
    ...frame,
    actions: frame.actions.filter(own),
    misses: frame.misses.filter(own),
    logs: frame.logs.filter(own),
  };
}

export function marksSeenBy(frames: readonly Frame[], view: number): Mark[] {
  const marks: Mark[] = [];
  const seen = ({ seat }: { seat: number }) => view === SPECTATOR || seat === view;
  frames.forEach(({ misses, logs }, index) => {
    if (misses.some(seen)) marks.push({ index, kind: "miss" });
    else if (logs.some(seen)) marks.push({ index, kind: "log" });
  });
  return marks;
}
