// The scripts of the contest's maps and mods: reading them, and approving them for rounds.

import { useState } from "react";
import { type Script, STEADY_MS } from "../../api/contest";
import { request } from "../../api/request";
import { useResource } from "../../api/useResource";
import { useTask } from "../../api/useTask";
import { Link } from "../../app/router";
import { Problem } from "../../parts/States";
import { counted } from "../../replay/wording";
import { Notice } from "../../ui/Notice";
import { Loaded, Panel, Status } from "../parts";
import type { Tone } from "../wording";

const useScripts = () => useResource<Script[]>("/api/scripts", STEADY_MS);
const blocksRounds = ({ needed, approved }: Script) => needed && !approved;

export function UnapprovedNotice() {
  const count = useScripts().value?.filter(blocksRounds).length;
  if (!count) return null;
  return (
    <Notice title="No round can start:">
      {counted(count, "script")} must be approved first.{" "}
      <Link to="/admin/scripts">Review the scripts</Link>
    </Notice>
  );
}

export function Scripts() {
  const scripts = useScripts();
  return (
    <Panel title="Scripts">
      <p className="muted">
        A round runs only the scripts that you have approved, and an edit takes the approval away.
        If a match meets any other, the round pauses and loses nothing. Trials and tests run them
        all.
      </p>
      <Loaded from={scripts}>
        {(list) =>
          list.length === 0 ? (
            <p className="muted">No map or mod of this contest runs one.</p>
          ) : (
            <ul className="lines">
              {list.map((script) => (
                <Row
                  key={`${script.hash} ${script.name}`}
                  script={script}
                  reload={scripts.reload}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

function stateOf({ present, needed, approved }: Script): [string, Tone] {
  if (!present) return ["Approved, but not in use", "plain"];
  if (approved) return ["Approved", "good"];
  return needed ? ["Needs approval", "bad"] : ["Not approved", "plain"];
}

function Row({ script, reload }: { script: Script; reload: () => void }) {
  const { hash, present, needed, approved } = script;
  const name = script.name ?? "An unknown script";
  const [open, setOpen] = useState(false);
  const { run, busy, error } = useTask();
  const [state, tone] = stateOf(script);
  const toggle = () =>
    request(approved ? "DELETE" : "PUT", `/api/scripts/${hash}/approval`).then(reload);
  return (
    <li className="line" aria-label={name}>
      <div className="line-text">
        <p>
          <strong>{name}</strong>
          <Status tone={tone}>{state}</Status>
        </p>
        <p className="hint">
          <code title={hash}>{hash.slice(0, 16)}</code>
          {present && !needed && " · runs only if a map or a script calls for it"}
        </p>
      </div>
      <div className="actions">
        {present && (
          <button
            type="button"
            className="button small"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            Read
          </button>
        )}
        <button
          type="button"
          className={blocksRounds(script) ? "button small primary" : "button small"}
          aria-disabled={busy}
          onClick={() => run(toggle)}
        >
          {approved ? "Withdraw" : "Approve"}
        </button>
      </div>
      <Problem>{error}</Problem>
      {open && present && <Source hash={hash} />}
    </li>
  );
}

function Source({ hash }: { hash: string }) {
  const source = useResource<{ text: string }>(`/api/scripts/${hash}`);
  return (
    <div className="line-more">
      <Loaded from={source}>{({ text }) => <pre className="log">{text}</pre>}</Loaded>
    </div>
  );
}
