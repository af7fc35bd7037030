// The small things that the contest's pages share.

import type { ReactNode } from "react";
import type { Contest, Progress, Upload } from "../api/contest";
import type { Resource } from "../api/useResource";
import { Failure, Loading } from "../parts/States";
import { timeAgo } from "../parts/wording";
import { clockTime, type Tone } from "./wording";

interface PanelProps {
  title: string;
  /** Beside the title. */
  aside?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, aside, children }: PanelProps) {
  return (
    <section className="card contest-panel" aria-label={title}>
      <header>
        <h2 className="title">{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Status({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <span className="status" data-tone={tone}>
      {children}
    </span>
  );
}

const UPLOAD_STATES = {
  building: ["Being tried", "busy"],
  ready: ["Passed", "plain"],
  failed: ["Failed", "bad"],
} as const;

export function UploadStatus({ upload }: { upload: Upload }) {
  const [text, tone] = upload.current ? ["Playing", "good" as const] : UPLOAD_STATES[upload.status];
  return <Status tone={tone}>{text}</Status>;
}

export function Ago({ time, precise }: { time: string; precise?: boolean }) {
  return (
    <time dateTime={time} title={clockTime(time)}>
      {timeAgo(time, precise)}
    </time>
  );
}

export function Loaded<T>({
  from,
  children,
}: {
  from: Resource<T>;
  children: (value: T) => ReactNode;
}) {
  if (from.value !== undefined) return children(from.value);
  return from.error ? <Failure error={from.error} level={3} onRetry={from.reload} /> : <Loading />;
}

export function RoundProgress({ round }: { round: Progress }) {
  const { id, finished, total, status } = round;
  return (
    <div className="round-progress">
      <p>
        <strong>
          Round {id}
          {status === "paused" && " is paused"}
        </strong>
        <span className="muted">
          {finished.toLocaleString("en")} of {total.toLocaleString("en")} matches
        </span>
      </p>
      <progress aria-label={`Round ${id}`} value={finished} max={total} />
    </div>
  );
}

/** The round that is being played, else the one that is scheduled. */
export function NextUp({ contest: { round, next_round } }: { contest: Contest }) {
  if (round) return <RoundProgress round={round} />;
  return next_round && <p className="muted">The next round starts at {clockTime(next_round)}.</p>;
}
