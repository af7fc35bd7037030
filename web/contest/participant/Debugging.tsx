// Running a bot on one's own machine: how to, and the match that it then plays.

import { lazy, Suspense, useState } from "react";
import type { Game, Match } from "../../api/types";
import { keptOwnToken } from "../../app/memory";
import { BotInstructions } from "../../parts/BotInstructions";
import { Labelled } from "../../parts/Labelled";
import { Loading } from "../../parts/States";
import type { ContestView } from "../Gate";
import { MatchLines } from "../MatchList";
import { Panel, Status } from "../parts";

const LiveView = lazy(async () => ({ default: (await import("../../live/LiveView")).LiveView }));

export function GetStarted({ view: { contest, game, session } }: { view: ContestView }) {
  const [kept] = useState(() => keptOwnToken(session.participant));
  const [typed, setTyped] = useState("");
  return (
    <Panel title="Run a bot on your machine">
      {!kept && (
        <Labelled
          label="Your token"
          hint="This tab does not have it. Paste it to complete the command."
        >
          {(input) => (
            <input
              {...input}
              type="password"
              autoComplete="off"
              value={typed}
              onChange={(event) => setTyped(event.target.value.trim())}
            />
          )}
        </Labelled>
      )}
      <BotInstructions game={game} token={kept ?? (typed || "YOUR-TOKEN")}>
        {contest.connections_open
          ? "Each run is one match against the test opponent. There is no clock, so a breakpoint costs no turn."
          : "The organiser has closed connections, so this will not work for now."}
      </BotInstructions>
    </Panel>
  );
}

export function DebugPanel({ match, game }: { match: Match | null | undefined; game: Game }) {
  if (!match) return null;
  const seat = match.yours?.[0] ?? 1;
  const away = !match.result && !match.seats[seat - 1]?.connected;
  const standing = away ? "Your bot is not connected" : `Tick ${match.tick ?? match.result?.ticks}`;
  return (
    <Panel title="Debug match" aside={<Status tone={away ? "busy" : "plain"}>{standing}</Status>}>
      <div className="debug-stage">
        <Suspense fallback={<Loading />}>
          <LiveView key={match.id} match={match} game={game} view={seat} />
        </Suspense>
      </div>
      <MatchLines matches={[match]} game={game} />
    </Panel>
  );
}
