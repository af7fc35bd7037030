// The network graph: a bar for each snapshot, and how the connection and the drawing are doing.

import { useEffect, useState } from "react";
import { type Arrival, METERED_MS } from "./meter";
import type { Space } from "./space";

const REFRESH_MS = 250;
/** A snapshot of this size fills the graph's height, unless there is a larger one. */
const TALL_BYTES = 400;

export function NetGraph({ space }: { space: Space }) {
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  const { arrivals, gaps, snapshots, received, sent, frames } = space.meter.read(now);
  const counters = space.predictor?.counters;
  const figures = {
    ...(counters && {
      "Round trip": `${Math.round(counters.roundTripMs)} ms`,
      Pending: counters.pending,
      Corrections: counters.corrections,
    }),
    Snapshots: `${snapshots}/s`,
    Gaps: gaps,
    In: `${(received / 1000).toFixed(1)} KB/s`,
    Out: `${(sent / 1000).toFixed(1)} KB/s`,
    Frames: `${frames}/s`,
    "Draw calls": space.stage?.drawCalls ?? 0,
  };
  return (
    <section className="net-graph" aria-label="Network graph">
      <Bars arrivals={arrivals} now={now} />
      <dl>
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Bars({ arrivals, now }: { arrivals: readonly Arrival[]; now: number }) {
  const tallest = Math.max(TALL_BYTES, ...arrivals.map(({ bytes }) => bytes));
  const bar = ({ at, bytes, late }: Arrival) =>
    `M${(at - now) / METERED_MS} 1v${late ? -1 : -Math.max(bytes / tallest, 0.05)}`;
  const bars = (wanted: boolean) => arrivals.filter(({ late }) => late === wanted).map(bar);
  return (
    <svg viewBox="-1 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <path d={bars(false).join("")} />
      <path d={bars(true).join("")} className="late" />
    </svg>
  );
}
