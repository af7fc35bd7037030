// A participant's page: all that they need, from the rules to the results.

import { useState } from "react";
import { BRISK_MS, type Contest, type Me } from "../../api/contest";
import { request } from "../../api/request";
import type { Match } from "../../api/types";
import { useResource } from "../../api/useResource";
import { useTask } from "../../api/useTask";
import { useTitle } from "../../app/router";
import { Messages } from "../../pages/game/Messages";
import { Rules } from "../../parts/Rules";
import { Segments } from "../../parts/Segments";
import { SignInLink } from "../../parts/SignInLink";
import { Empty, Problem } from "../../parts/States";
import { labelOf } from "../../parts/values";
import { counted, formatValue } from "../../replay/wording";
import { Icon } from "../../ui/Icon";
import { CodeDrop, useCode, Versions } from "../Code";
import { type ContestView, Gate } from "../Gate";
import { LeaderboardPanel } from "../Leaderboard";
import { MatchLines, MatchList } from "../MatchList";
import { Panel } from "../parts";
import { contestTitle } from "../wording";
import { DebugPanel, GetStarted } from "./Debugging";

const LEADERS_SHOWN = 10;

export function ParticipantPage() {
  useTitle("Your bot");
  return <Gate door="participant">{(view) => <Desk view={view} />}</Gate>;
}

function Desk({ view }: { view: ContestView }) {
  const { contest, game, session } = view;
  const { value: me, error } = useResource<Me>("/api/me", BRISK_MS);
  if (error?.status === 401 || error?.status === 403) return <Lapsed />;
  return (
    <div className="page stack">
      <header>
        <h1 className="headline">{contestTitle(contest, game)}</h1>
        <p className="lead">
          {me?.name && (
            <>
              <bdi>{me.name}</bdi> ·{" "}
            </>
          )}
          The others know you only as <strong>#{session.participant}</strong>.
        </p>
      </header>
      <div className="columns">
        <div className="stack">
          <GetStarted view={view} />
          <YourBot view={view} />
          <YourMatches view={view} />
        </div>
        <div className="stack">
          <DebugPanel match={me?.debug} game={game} />
          <LeaderboardPanel view={view} most={LEADERS_SHOWN} />
          <Panel title="Rules">
            <Conditions contest={contest} />
            <Rules game={game} />
            <Messages game={game} />
          </Panel>
        </div>
      </div>
    </div>
  );
}

function Lapsed() {
  return (
    <Empty icon="lock" title="Your token is no longer valid" level={1}>
      <p>Ask the organiser for a new one. Your uploads are kept.</p>
      <div className="actions">
        <SignInLink className="button primary">Sign in</SignInLink>
      </div>
    </Empty>
  );
}

function YourBot({ view: { contest, game } }: { view: ContestView }) {
  const code = useCode();
  const { run, busy, error } = useTask();
  const [asked, setAsked] = useState<Match>();
  const [ended, setEnded] = useState<Match>();
  const awaited = asked && ended?.id !== asked.id ? asked : undefined;
  const { value: test } = useResource<Match>(
    awaited ? `/api/matches/${awaited.id}` : null,
    BRISK_MS / 2,
  );
  if (test?.result) setEnded(test);
  const shown = awaited ? (test ?? awaited) : ended;
  const testable = code.versions.value?.some(({ status }) => status !== "failed");
  const button = (
    <button
      type="button"
      className="button primary"
      disabled={!testable}
      aria-disabled={busy}
      onClick={() => run(async () => setAsked(await request("POST", "/api/tests")))}
    >
      <Icon name="play" />
      Test it
    </button>
  );
  return (
    <Panel title="Your bot" aside={button}>
      <Problem>{error}</Problem>
      <div role="status" className="announcement">
        {shown && <MatchLines matches={[shown]} game={game} />}
      </div>
      {contest.uploads_open ? (
        <CodeDrop code={code} contest={contest} label="Upload your bot" />
      ) : (
        <p className="muted">The organiser has closed uploads.</p>
      )}
      <Versions code={code} fixed={!contest.uploads_open} />
      <p className="hint">
        An upload plays in tests and rounds once it has got through a short trial match. Until then,
        the last good one does.
      </p>
    </Panel>
  );
}

const PURPOSES: [string, string][] = [
  ["", "All"],
  ["round", "Rounds"],
  ["test", "Tests"],
  ["debug", "Debug"],
];

function YourMatches({ view: { contest, game } }: { view: ContestView }) {
  const [purpose, setPurpose] = useState("");
  const choice = <Segments label="Kind" choices={PURPOSES} value={purpose} onChange={setPurpose} />;
  const hidden = purpose === "round" && contest.leaderboard_hidden;
  return (
    <Panel title="Your matches" aside={choice}>
      <MatchList
        key={purpose}
        query={purpose && `purpose=${purpose}`}
        game={game}
        none={hidden ? "They are hidden while the leaderboard is." : "None yet."}
        spectator={contest.spectator_view}
      />
    </Panel>
  );
}

function Conditions({ contest }: { contest: Contest }) {
  const options = Object.entries(contest.options).filter(
    ([, value]) => value !== "" && value !== null,
  );
  const facts = [
    counted(contest.seats, "seat"),
    `${contest.turn_ms} ms a turn`,
    `${contest.memory_mib} MiB`,
    ...options.map(([name, value]) => `${labelOf(name)}: ${formatValue(value)}`),
  ];
  return (
    <ul className="facts">
      {facts.map((fact) => (
        <li key={fact}>{fact}</li>
      ))}
    </ul>
  );
}
