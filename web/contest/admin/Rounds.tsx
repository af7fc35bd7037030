// The rounds so far: their progress, their results, and the ways to steer them.

import { useState } from "react";
import { BRISK_MS, type Participant, type Round, type RoundStatus } from "../../api/contest";
import { request } from "../../api/request";
import type { Game } from "../../api/types";
import { useResource } from "../../api/useResource";
import { useTask } from "../../api/useTask";
import { Download } from "../../parts/Download";
import { Irrevocable } from "../../parts/Irrevocable";
import { Problem } from "../../parts/States";
import { counted } from "../../replay/wording";
import { Standings } from "../Leaderboard";
import { MatchList } from "../MatchList";
import { Ago, Loaded, Panel, RoundProgress, Status } from "../parts";
import { FORMATS, type Tone } from "../wording";
import type { Office } from "./AdminPage";
import { NewRound } from "./NewRound";

const STATES: Record<RoundStatus, [string, Tone]> = {
  waiting: ["Waiting", "busy"],
  running: ["Running", "good"],
  paused: ["Paused", "busy"],
  finished: ["Finished", "plain"],
  cancelled: ["Cancelled", "bad"],
};

export function Rounds(office: Office) {
  const rounds = useResource<Round[]>("/api/rounds", BRISK_MS);
  const overall = (
    <Download
      route="/api/leaderboard.csv?scope=all"
      fileName="standings.csv"
      className="button small"
    >
      All rounds as CSV
    </Download>
  );
  return (
    <div className="columns wide-first">
      <Panel title="Rounds" aside={!!rounds.value?.length && overall}>
        <Loaded from={rounds}>
          {(list) =>
            list.length === 0 ? (
              <p className="muted">
                None yet. A round plays every bot that has passed its trial, as it is at the start.
              </p>
            ) : (
              <ul className="lines">
                {list.map((round) => (
                  <Row key={round.id} round={round} game={office.game} reload={rounds.reload} />
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
      <NewRound office={office} onStarted={rounds.reload} />
    </div>
  );
}

interface RowProps {
  round: Round;
  game: Game;
  reload: () => void;
}

function Row({ round, game, reload }: RowProps) {
  const { id, status, format, entrants, total, aborted, note, created } = round;
  const [open, setOpen] = useState(false);
  const { run, busy, error } = useTask();
  const [state, tone] = STATES[status];
  const ended = status === "finished" || status === "cancelled";
  const steer = (to: RoundStatus) =>
    request("PATCH", `/api/rounds/${id}`, { status: to }).then(reload);
  const facts = [
    FORMATS[format].name,
    counted(entrants, "bot"),
    `${total.toLocaleString("en")} matches`,
    aborted > 0 && `${aborted} aborted`,
  ];
  return (
    <li className="line" aria-label={`Round ${id}`}>
      <div className="line-text">
        <p>
          <strong>Round {id}</strong>
          <Status tone={tone}>{state}</Status>
          <Ago time={created} />
        </p>
        <p className="hint">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <div className="actions">
        {!ended && (
          <>
            <Irrevocable
              verb="Cancel"
              subject="the round"
              warning="Its matches will count for nothing."
              act={() => steer("cancelled")}
            />
            <button
              type="button"
              className="button small"
              aria-disabled={busy}
              onClick={() => run(() => steer(status === "paused" ? "running" : "paused"))}
            >
              {status === "paused" ? "Resume" : "Pause"}
            </button>
          </>
        )}
        <button
          type="button"
          className="button small"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          Results
        </button>
      </div>
      <Problem>{error ?? note}</Problem>
      {!ended && status !== "waiting" && <RoundProgress round={round} />}
      {open && <Results round={round} game={game} reload={reload} ended={ended} />}
    </li>
  );
}

function Results({ round: { id, recorded }, game, reload, ended }: RowProps & { ended: boolean }) {
  const people = useResource<Participant[]>("/api/participants").value;
  return (
    <div className="line-more">
      <div className="actions">
        <Download
          route={`/api/leaderboard.csv?round=${id}`}
          fileName={`standings-${id}.csv`}
          className="button small"
        >
          Standings as CSV
        </Download>
        <Download
          route={`/api/rounds/${id}/matches.csv`}
          fileName={`round-${id}.csv`}
          className="button small"
        >
          Matches as CSV
        </Download>
        {ended && recorded > 0 && (
          <Irrevocable
            verb="Remove"
            subject="its replays"
            label="Remove its replays"
            warning="That makes room on the disk. The results stay."
            act={() => request("DELETE", `/api/rounds/${id}/replays`).then(reload)}
          />
        )}
      </div>
      <Standings query={`round=${id}`} people={people} />
      <MatchList query={`round=${id}`} game={game} none="No match has ended yet." />
    </div>
  );
}
