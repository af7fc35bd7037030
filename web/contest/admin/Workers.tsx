// The workers on other machines: their queue, what each is playing, and their tokens.

import { useState } from "react";
import { BRISK_MS, type Fleet, type Queue, STEADY_MS, type Worker } from "../../api/contest";
import { useResource } from "../../api/useResource";
import { Snippet } from "../../parts/Copy";
import { Empty } from "../../parts/States";
import { Loaded, Panel } from "../parts";
import { Figures, Warnings } from "./readings";
import { WorkerLine, wordsOf } from "./WorkerLine";
import { NewWorkerTokens, useNewWorkerTokens, WorkerTokens } from "./WorkerTokens";

const SHOWN_AT_ONCE = 20;

export function Workers() {
  const fleet = useResource<Fleet>("/api/workers", BRISK_MS);
  return <Loaded from={fleet}>{(value) => <Tab fleet={value} reload={fleet.reload} />}</Loaded>;
}

function Tab({ fleet, reload }: { fleet: Fleet; reload: () => void }) {
  const [fresh, setFresh] = useNewWorkerTokens();
  const tokens = <WorkerTokens {...{ fleet, reload, fresh, setFresh }} />;
  if (!fleet.queue) {
    return (
      <>
        <NoQueue />
        {fleet.tokens.length > 0 && tokens}
      </>
    );
  }
  return (
    <>
      <QueueState queue={fleet.queue} workers={fleet.workers} />
      <NewWorkerTokens {...{ fresh, setFresh }} />
      <div className="columns wide-first">
        <Roll fleet={fleet} />
        {tokens}
      </div>
    </>
  );
}

function NoQueue() {
  return (
    <Panel title="Workers">
      <p className="muted">
        This server plays its matches itself. For more cores than one machine has, run a NATS
        server, and start this one again with the flag below. Workers on other machines then play
        the rounds, the trials and the tests, and you make their tokens here.
      </p>
      <Snippet text="nats-server --jetstream" label="the command for NATS" />
      <Snippet text="--queue nats://HOST:4222" label="the flag for fray serve" />
    </Panel>
  );
}

function QueueState({ queue, workers }: { queue: NonNullable<Fleet["queue"]>; workers: Worker[] }) {
  const warnings = useResource<Queue>("/api/queue", STEADY_MS).value?.warnings ?? [];
  const working = workers.filter(({ status }) => status === "working");
  const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);
  return (
    <>
      <Warnings warnings={warnings} />
      <Figures
        figures={[
          ["NATS", queue.connected ? "Connected" : "Out of reach"],
          ["Working", working.length],
          ["Jobs at once", sum(working.map(({ jobs }) => jobs))],
          ["Running", sum(workers.map(({ running }) => running.length))],
          ["On offer", queue.offered],
        ]}
      />
    </>
  );
}

const URGENCY = { lost: 0, draining: 1, working: 2 };
const NAMES = new Intl.Collator("en", { numeric: true });

function byUrgency(one: Worker, other: Worker): number {
  return URGENCY[one.status] - URGENCY[other.status] || NAMES.compare(one.name, other.name);
}

function Roll({ fleet: { workers, tokens } }: { fleet: Fleet }) {
  const [sought, setSought] = useState("");
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  if (workers.length === 0) return <NoWorkers hasToken={tokens.length > 0} />;

  const found = workers
    .map((worker, place) => ({
      worker,
      place,
      token: tokens.find(({ id }) => id === worker.token),
    }))
    .filter(({ worker, token }) => wordsOf(worker, token).includes(sought.trim().toLowerCase()))
    .sort((one, other) => byUrgency(one.worker, other.worker));
  const search = (
    <input
      type="search"
      className="input narrow"
      aria-label="Find a worker"
      placeholder="Find a worker"
      value={sought}
      onChange={(event) => setSought(event.target.value)}
    />
  );
  return (
    <Panel title="Workers" aside={search}>
      {found.length === 0 && <p className="muted">None fits that.</p>}
      <ul className="lines">
        {found.slice(0, shown).map(({ place, ...line }) => (
          <WorkerLine key={place} {...line} />
        ))}
      </ul>
      {found.length > shown && (
        <button type="button" className="button more" onClick={() => setShown(shown * 4)}>
          Show more of the {found.length.toLocaleString("en")}
        </button>
      )}
    </Panel>
  );
}

function NoWorkers({ hasToken }: { hasToken: boolean }) {
  return (
    <Panel title="Workers">
      <Empty title="No worker has joined" level={3}>
        <p>
          Uploads, tests and rounds wait until one does.{" "}
          {hasToken ? "Run a token’s command" : "Make a token, and run its command"} on each machine
          that is to play. A worker that cannot join says why, there.
        </p>
      </Empty>
    </Panel>
  );
}
