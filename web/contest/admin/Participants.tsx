// The participants: who has uploaded when, and their tokens.

import { useState } from "react";
import { type Participant, STEADY_MS, type Ticket } from "../../api/contest";
import { request } from "../../api/request";
import { useResource } from "../../api/useResource";
import { useTask } from "../../api/useTask";
import { Irrevocable } from "../../parts/Irrevocable";
import { Labelled } from "../../parts/Labelled";
import { Problem } from "../../parts/States";
import { useCode, Versions } from "../Code";
import { MatchList } from "../MatchList";
import { Ago, Loaded, Panel, Status, UploadStatus } from "../parts";
import { contestTitle, languageName } from "../wording";
import type { Office } from "./AdminPage";
import { Tickets, useTickets } from "./Tickets";

const MOST_ROWS = 300;

export function Participants(office: Office) {
  const people = useResource<Participant[]>("/api/participants", STEADY_MS);
  const [tickets, setTickets] = useTickets();
  const [sought, setSought] = useState("");

  function issue(fresh: Ticket[]) {
    setTickets([...tickets.filter(({ id }) => !fresh.some((each) => each.id === id)), ...fresh]);
    people.reload();
  }

  const search = (
    <input
      type="search"
      className="input narrow"
      aria-label="Find a participant"
      placeholder="Find by name or id"
      value={sought}
      onChange={(event) => setSought(event.target.value)}
    />
  );
  const fits = ({ id, name }: Participant) =>
    `#${id} ${name}`.toLowerCase().includes(sought.trim().toLowerCase());
  return (
    <>
      {tickets.length > 0 && (
        <Tickets
          tickets={tickets}
          title={contestTitle(office.contest, office.game)}
          onDone={() => setTickets([])}
        />
      )}
      <div className="columns wide-first">
        <Panel title="Participants" aside={search}>
          <Loaded from={people}>
            {(all) => {
              const found = all.filter(fits);
              return (
                <>
                  {found.length === 0 && (
                    <p className="muted">{all.length ? "Nobody fits that." : "Nobody yet."}</p>
                  )}
                  <ul className="lines">
                    {found.slice(0, MOST_ROWS).map((person) => (
                      <Row key={person.id} {...{ office, person, issue }} reload={people.reload} />
                    ))}
                  </ul>
                  {found.length > MOST_ROWS && (
                    <p className="muted">And {found.length - MOST_ROWS} more.</p>
                  )}
                </>
              );
            }}
          </Loaded>
        </Panel>
        <Add onIssued={issue} />
      </div>
    </>
  );
}

/** A column that is pasted from a spreadsheet may have tabs, and ends with an empty line. */
function namesIn(text: string): string[] {
  return text
    .split(/\r?\n/)
    .map((line) => line.replaceAll(/\s+/g, " ").trim())
    .filter(Boolean);
}

function Add({ onIssued }: { onIssued: (tickets: Ticket[]) => void }) {
  const [count, setCount] = useState("20");
  const [text, setText] = useState("");
  const { run, busy, error } = useTask();
  const names = namesIn(text);

  async function add() {
    onIssued(
      await request(
        "POST",
        "/api/participants",
        names.length ? { names } : { count: Number(count) },
      ),
    );
    setText("");
  }

  return (
    <Panel title="Add participants">
      <form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          run(add);
        }}
      >
        <Labelled label="How many">
          {(input) => (
            <input
              {...input}
              type="number"
              required
              min={1}
              max={10000}
              disabled={names.length > 0}
              value={names.length || count}
              onChange={(event) => setCount(event.target.value)}
            />
          )}
        </Labelled>
        <Labelled label="Or their names" hint="One on each line. Only you and they see a name.">
          {(input) => (
            <textarea
              {...input}
              rows={5}
              value={text}
              onChange={(event) => setText(event.target.value)}
            />
          )}
        </Labelled>
        <Problem>{error}</Problem>
        <button type="submit" className="button primary" aria-disabled={busy}>
          Make their tokens
        </button>
      </form>
    </Panel>
  );
}

interface RowProps {
  office: Office;
  person: Participant;
  issue: (tickets: Ticket[]) => void;
  reload: () => void;
}

function Row(props: RowProps) {
  const { id, name, revoked, current, latest } = props.person;
  const [open, setOpen] = useState(false);
  const facts = latest && [
    `Version ${latest.version}`,
    latest.language && languageName(latest.language),
    current > 0 && !latest.current && `version ${current} plays`,
  ];
  return (
    <li className="line" aria-label={`Participant ${id}`}>
      <div className="line-text">
        <p>
          <strong>
            #{id} <bdi>{name}</bdi>
          </strong>
          {revoked ? (
            <Status tone="bad">Revoked</Status>
          ) : (
            latest && <UploadStatus upload={latest} />
          )}
          {latest && <Ago time={latest.created} />}
        </p>
        <p className="hint">{facts?.filter(Boolean).join(" · ") ?? "No upload yet"}</p>
      </div>
      <button
        type="button"
        className="button small"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        Details
      </button>
      {open && <Details {...props} />}
    </li>
  );
}

function Details({ office, person: { id, name, revoked }, issue, reload }: RowProps) {
  const code = useCode(id);
  const [typed, setTyped] = useState(name);
  const { run, error } = useTask();
  const route = `/api/participants/${id}`;
  return (
    <div className="line-more">
      <div className="actions">
        <form
          className="actions"
          onSubmit={(event) => {
            event.preventDefault();
            run(() => request("PATCH", route, { name: typed.trim() }).then(reload));
          }}
        >
          <input
            className="input narrow"
            aria-label="Name"
            placeholder="Name"
            maxLength={80}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <button type="submit" className="button small">
            Rename
          </button>
        </form>
        <Irrevocable
          verb="Reissue"
          subject="the token"
          warning="The old one stops working at once. Their uploads stay."
          act={async () => issue([await request("POST", `${route}/token`)])}
        />
        {!revoked && (
          <Irrevocable
            verb="Revoke"
            subject="the token"
            warning="They are signed out and left out of new rounds, until you reissue it."
            act={() => request("DELETE", `${route}/token`).then(reload)}
          />
        )}
      </div>
      <Problem>{error}</Problem>
      <Versions code={code} />
      <MatchList query={`participant=${id}`} game={office.game} none="No matches yet." />
    </div>
  );
}
