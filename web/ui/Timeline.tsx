// The slider over all ticks, with marks where there are logs or misses.

import { memo } from "react";
import type { Frame } from "../replay/format";
import { frameIndexAt, type Mark } from "../replay/frames";
import type { Playback } from "../replay/playback";

interface Props {
  playback: Playback;
  index: number;
  frames: Frame[];
  marks: Mark[];
}

/** Marks are placed to the nearest of this many steps, which bounds how many are drawn. */
const MARK_STEPS = 1000;

export function Timeline({ playback, index, frames, marks }: Props) {
  const span = playback.lastIndex || 1;
  return (
    <div className="timeline">
      <Marks marks={marks} span={span} />
      <div className="rail">
        <div className="played" style={{ width: `${(100 * index) / span}%` }} />
      </div>
      <input
        type="range"
        aria-label="Tick"
        min={frames[0]?.tick}
        max={frames.at(-1)?.tick}
        value={frames[index]?.tick}
        onChange={(event) => playback.seek(frameIndexAt(frames, event.target.valueAsNumber))}
      />
    </div>
  );
}

const Marks = memo(({ marks, span }: { marks: Mark[]; span: number }) => {
  const path = (kind: Mark["kind"]) => {
    const steps = marks
      .filter((mark) => mark.kind === kind)
      .map((mark) => Math.round((MARK_STEPS * mark.index) / span));
    return [...new Set(steps)].map((step) => `M${step} 0v1`).join("");
  };
  return (
    <svg
      className="marks"
      viewBox={`0 0 ${MARK_STEPS} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path className="log-marks" d={path("log")} />
      <path className="miss-marks" d={path("miss")} />
    </svg>
  );
});
