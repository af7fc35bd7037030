// One worker: how it stands, what it has done, and the matches that it is playing.

import { useState } from "react";
import type { Worker, WorkerToken } from "../../api/contest";
import { Link } from "../../app/router";
import { counted } from "../../replay/wording";
import { Icon } from "../../ui/Icon";
import { Ago, Status } from "../parts";
import { languageName, tokenName } from "../wording";

const STATES = {
  working: ["Working", "good"],
  draining: ["Draining", "busy"],
  lost: ["Lost", "bad"],
} as const;

const MATCHES_AT_FIRST = 8;
const SHORT_ID_LENGTH = 6;

/** What a search finds it by, in lower case. */
export function wordsOf({ name, address, status }: Worker, token?: WorkerToken): string {
  return [name, address, status, token && tokenName(token)].join(" ").toLowerCase();
}

export function WorkerLine({ worker, token }: { worker: Worker; token: WorkerToken | undefined }) {
  const { name, address, status, seen, jobs, finished, failed, languages, running } = worker;
  const [state, tone] = STATES[status];
  return (
    <li className="line" aria-label={name}>
      <div className="line-text">
        <p>
          <strong>
            <bdi>{name}</bdi>
          </strong>
          <Status tone={tone}>{state}</Status>
          <span className="hint">
            seen <Ago time={seen} precise={status === "lost"} />
          </span>
        </p>
        <p className="hint">
          {languages.map(languageName).join(", ") || "No language"} · {address}
          {token && (
            <>
              {" · "}
              <bdi>{tokenName(token)}</bdi>
            </>
          )}
        </p>
      </div>
      <dl className="tallies">
        <Tally name="At once" count={jobs} />
        <Tally name="Finished" count={finished} />
        <Tally name="Failed" count={failed} alarming={failed > 0} />
      </dl>
      {status !== "lost" && <Running ids={running} />}
    </li>
  );
}

function Tally({ name, count, alarming }: { name: string; count: number; alarming?: boolean }) {
  return (
    <div className={alarming ? "alarming" : undefined}>
      <dt>{name}</dt>
      <dd>{count.toLocaleString("en")}</dd>
    </div>
  );
}

/** It keeps its height when idle, or the list would jump with every match. */
function Running({ ids }: { ids: string[] }) {
  const [all, setAll] = useState(false);
  const shown = all ? ids : ids.slice(0, MATCHES_AT_FIRST);
  return (
    <div className="actions running-matches">
      {ids.length === 0 && <span className="hint">Idle</span>}
      {shown.map((id) => (
        <Link key={id} to={`/m/${id}`} className="button small">
          <Icon name="eye" />
          <span className="unseen">Watch </span>
          <code>{id.slice(0, SHORT_ID_LENGTH)}</code>
        </Link>
      ))}
      {shown.length < ids.length && (
        <button type="button" className="button plain small" onClick={() => setAll(true)}>
          Show all {counted(ids.length, "job")}
        </button>
      )}
    </div>
  );
}
