// Workers' tokens: making one, the command that it goes into, and revoking one.

import { useState } from "react";
import type { Fleet, NewWorkerToken, WorkerToken } from "../../api/contest";
import { request } from "../../api/request";
import { useTask } from "../../api/useTask";
import { Snippet } from "../../parts/Copy";
import { Irrevocable } from "../../parts/Irrevocable";
import { Labelled } from "../../parts/Labelled";
import { LocalAddressHint } from "../../parts/LocalAddressHint";
import { quoted, withVariables } from "../../parts/languages";
import { Problem } from "../../parts/States";
import { counted } from "../../replay/wording";
import { Ago, Panel } from "../parts";
import { tokenName } from "../wording";
import { Purse, useSecrets } from "./secrets";

const purse = new Purse<NewWorkerToken>();
export const useNewWorkerTokens = () => useSecrets(purse);

interface FreshProps {
  fresh: NewWorkerToken[];
  setFresh: (tokens: NewWorkerToken[]) => void;
}

/** The queue's URL may hold a password, so the server never tells it. */
function commandFor({ token }: NewWorkerToken): string {
  const command = `fray worker --server ${quoted(location.origin)} --queue NATS_URL`;
  return withVariables("posix", { FRAY_TOKEN: token }, command);
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

export function NewWorkerTokens({ fresh, setFresh }: FreshProps) {
  return fresh.map((made) => (
    <Panel
      key={made.id}
      title="A new token"
      aside={
        <button
          type="button"
          className="button plain"
          onClick={() => setFresh(fresh.filter((each) => each !== made))}
        >
          I have it
        </button>
      }
    >
      <p className="muted wrapping" ref={bringIntoView}>
        {made.name && (
          <strong>
            <bdi>{made.name}</bdi>:{" "}
          </strong>
        )}
        It is shown only this once. Run this on each machine, with the address of this server’s NATS
        in place of <code>NATS_URL</code>.
        <LocalAddressHint purpose="for workers elsewhere" />
      </p>
      <Snippet text={commandFor(made)} label="the command" />
    </Panel>
  ));
}

interface Props extends FreshProps {
  fleet: Fleet;
  reload: () => void;
}

export function WorkerTokens({ fleet, reload, fresh, setFresh }: Props) {
  async function make(name: string) {
    setFresh([...fresh, await request("POST", "/api/workers", name ? { name } : {})]);
    reload();
  }

  async function revoke({ id }: WorkerToken) {
    await request("DELETE", `/api/workers/${id}`);
    setFresh(fresh.filter((each) => each.id !== id));
    reload();
  }

  return (
    <Panel title="Tokens">
      {fleet.queue && <Make make={make} />}
      {fleet.tokens.length > 0 && (
        <ul className="lines scrolling">
          {fleet.tokens.map((token) => (
            <Row
              key={token.id}
              token={token}
              users={fleet.workers.filter((worker) => worker.token === token.id).length}
              revoke={() => revoke(token)}
            />
          ))}
        </ul>
      )}
    </Panel>
  );
}

function Make({ make }: { make: (name: string) => Promise<void> }) {
  const [name, setName] = useState("");
  const { run, busy, error } = useTask();
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => make(name.replaceAll(/\s+/g, " ").trim()).then(() => setName("")));
      }}
    >
      <Labelled label="Name" hint="Optional. Any number of workers may share a token.">
        {(input) => (
          <input
            {...input}
            maxLength={80}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
      </Labelled>
      <Problem>{error}</Problem>
      <button type="submit" className="button primary" aria-disabled={busy}>
        Make a token
      </button>
    </form>
  );
}

interface RowProps {
  token: WorkerToken;
  users: number;
  revoke: () => Promise<void>;
}

function Row({ token, users, revoke }: RowProps) {
  const use = users > 0 ? counted(users, "worker") : "No worker";
  return (
    <li className="line" aria-label={`Token ${token.id}`}>
      <div className="line-text">
        <p>
          <strong>
            <bdi>{tokenName(token)}</bdi>
          </strong>
          <Ago time={token.created} />
        </p>
        <p className="hint">{use}</p>
      </div>
      <Irrevocable
        verb="Revoke"
        subject="the token"
        warning={`${use} ${users > 1 ? "have" : "has"} it now. A worker with it exits, and its jobs go to the others.`}
        act={revoke}
      />
    </li>
  );
}
