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
  return frames.flatMap((frame, index): Mark[] => {
    const { misses, logs } = frameSeenBy(frame, view);
    if (misses.length > 0) return [{ index, kind: "miss" }];
    return logs.length > 0 ? [{ index, kind: "log" }] : [];
  });
}
