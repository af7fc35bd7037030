// What is going on now, and the switches that an admin needs at hand.

import {
  BRISK_MS,
  type Contest,
  type Fleet,
  type Participant,
  type Queue,
  STEADY_MS,
  type Trouble,
} from "../../api/contest";
import { useResource } from "../../api/useResource";
import { useTask } from "../../api/useTask";
import { Link } from "../../app/router";
import { Problem } from "../../parts/States";
import { Switch } from "../../parts/Switch";
import { LeaderboardPanel } from "../Leaderboard";
import { MatchLines } from "../MatchList";
import { Ago, Loaded, Panel } from "../parts";
import { languageName, sizeOf } from "../wording";
import type { Office } from "./AdminPage";
import { Figures, Warnings } from "./readings";
import { UnapprovedNotice } from "./Scripts";

export function Overview(office: Office) {
  const { contest, game, settings } = office;
  const queue = useResource<Queue>("/api/queue", BRISK_MS).value;
  const people = useResource<Participant[]>("/api/participants", STEADY_MS).value;
  const ready = people?.filter(({ current, revoked }) => current && !revoked).length;
  const hasFleet = Boolean(useResource<Fleet>("/api/workers").value?.queue);
  const idle = hasFleet && queue?.workers === 0;
  return (
    <>
      <Warnings warnings={queue?.warnings ?? []} />
      <UnapprovedNotice />
      {people?.length === 0 && <FirstSteps />}
      <Figures
        figures={[
          ["Participants", people?.length],
          ["With a bot", ready],
          ["Uploads in the queue", queue?.trials],
          ["Tests in the queue", queue?.tests],
          ["Jobs at once", queue?.workers],
          [`Disk, of ${sizeOf(settings.disk_mib * 2 ** 20)}`, queue && sizeOf(queue.disk_bytes)],
        ]}
      />
      <div className="columns">
        <div className="stack">
          <LeaderboardPanel view={office} most={10} people={people} />
          <Panel
            title="Running now"
            aside={
              <Link to="/admin/rounds" className="button small">
                {contest.round ? "Steer the round" : "Start a round"}
              </Link>
            }
          >
            {queue?.running.length === 0 && (
              <p className="muted">
                Nothing is being played
                {idle && (
                  <>
                    {" "}
                    until you <Link to="/admin/workers">start a worker</Link>
                  </>
                )}
                .
              </p>
            )}
            <MatchLines matches={queue?.running ?? []} game={game} scrolling />
          </Panel>
        </div>
        <div className="stack">
          <Switches {...office} />
          <Failures />
          {!idle && <Languages contest={contest} host={hasFleet ? "that worker" : "the server"} />}
        </div>
      </div>
    </>
  );
}

function FirstSteps() {
  return (
    <Panel title="Three steps to a contest">
      <ol className="steps">
        <li>
          <Link to="/admin/participants">Add the participants</Link>, and hand out their tokens.
          Their page tells them the rest.
        </li>
        <li>
          If you like, <Link to="/admin/game">bring your own game or test opponent</Link>.
        </li>
        <li>
          Once they have uploaded, <Link to="/admin/rounds">start a round or schedule some</Link>.
        </li>
      </ol>
    </Panel>
  );
}

const SWITCHES = [
  ["uploads_open", "Uploads are open", "Close them for a deadline. Tests go on."],
  ["connections_open", "Connections are open", "Bots may play from the participants’ machines."],
  ["leaderboard_hidden", "Hide the leaderboard", "This hides the rounds’ matches too."],
  ["spectator_view", "Open the spectator’s view", "Of a participant’s own finished matches."],
] as const;

function Switches({ settings, change }: Office) {
  const { run, error } = useTask();
  return (
    <Panel title="Switches">
      {SWITCHES.map(([name, label, hint]) => (
        <Switch
          key={name}
          label={label}
          hint={hint}
          checked={settings[name]}
          onChange={(on) => run(() => change({ [name]: on }))}
        />
      ))}
      <Problem>{error}</Problem>
    </Panel>
  );
}

function Failures() {
  const failures = useResource<Trouble[]>("/api/failures", STEADY_MS);
  return (
    <Panel title="Failures">
      <Loaded from={failures}>
        {(list) =>
          list.length === 0 ? (
            <p className="muted">None. Mistakes of the game and of the host are listed here.</p>
          ) : (
            <ul className="lines scrolling">
              {[...new Map(list.map((each) => [JSON.stringify(each), each]))].map(
                ([key, failure]) => (
                  <FailureLine key={key} {...failure} />
                ),
              )}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

function FailureLine({ subject, reason, created, match }: Trouble) {
  return (
    <li className="line">
      <div className="line-text">
        <p>
          <strong className="sentence">{subject}</strong>
          {created && <Ago time={created} />}
        </p>
        <p className="hint">{reason}</p>
      </div>
      {match && (
        <Link to={`/m/${match}/replay`} className="button small">
          Replay
        </Link>
      )}
    </li>
  );
}

function Languages({ contest: { languages }, host }: { contest: Contest; host: string }) {
  if (languages.length === 0) return null;
  return (
    <Panel title="Languages">
      <ul className="facts">
        {languages.map(({ name, problem }) => !problem && <li key={name}>{languageName(name)}</li>)}
      </ul>
      {languages.map(
        ({ name, problem }) =>
          problem && (
            <p key={name} className="hint">
              <strong>{languageName(name)} cannot be uploaded:</strong> {problem}. Then restart{" "}
              {host}.
            </p>
          ),
      )}
    </Panel>
  );
}
