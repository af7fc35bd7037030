// A contest's matches, each a line that leads to its replay or its live view.

import { useState } from "react";
import { BRISK_MS } from "../api/contest";
import type { Game, Match } from "../api/types";
import { useResource } from "../api/useResource";
import { Link } from "../app/router";
import { Lineup } from "../parts/Lineup";
import { counted } from "../replay/wording";
import { Ago, Loaded, Status } from "./parts";
import { fortuneOf, purposeOf } from "./wording";

const SHOWN_AT_ONCE = 10;

interface Props {
  query: string;
  game: Game;
  /** What to say if there are none. */
  none: string;
  /** Whether to offer the spectator's view too. */
  spectator?: boolean;
}

/** Holds the next page too, once that is asked for. Only the first keeps itself fresh. */
export function MatchList({ before, ...props }: Props & { before?: string }) {
  const route = `/api/matches?${props.query}${before ? `&before=${before}` : ""}`;
  const matches = useResource<Match[]>(route, before ? undefined : 2 * BRISK_MS);
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  return (
    <Loaded from={matches}>
      {(page) => {
        const last = page[99];
        const continued = last && shown > page.length;
        return (
          <>
            {page.length === 0 && !before && <p className="muted">{props.none}</p>}
            <MatchLines {...props} matches={page.slice(0, shown)} />
            {continued && <MatchList {...props} before={last.id} />}
            {!continued && (last || shown < page.length) && (
              <button type="button" className="button more" onClick={() => setShown(shown + 30)}>
                Show older matches
              </button>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

type LineProps = Pick<Props, "game" | "spectator">;

interface LinesProps extends LineProps {
  matches: Match[];
  /** Whether a long list keeps to a box. */
  scrolling?: boolean;
}

export function MatchLines({ matches, scrolling, ...props }: LinesProps) {
  if (matches.length === 0) return null;
  return (
    <ul className={scrolling ? "lines scrolling" : "lines"}>
      {matches.map((match) => (
        <Line key={match.id} match={match} {...props} />
      ))}
    </ul>
  );
}

function Line({ match, game, spectator }: LineProps & { match: Match }) {
  const [fortune, tone] = fortuneOf(match);
  const players = match.result?.players;
  const missed = (match.yours ?? []).reduce(
    (sum, seat) => sum + (players?.[seat - 1]?.missed ?? 0),
    0,
  );
  const finished = match.status === "finished";
  return (
    <li className="line">
      <div className="line-text">
        <p>
          <strong>{purposeOf(match)}</strong>
          <Status tone={tone}>{fortune}</Status>
          {missed > 0 && <span className="tag bad">Missed {counted(missed, "turn")}</span>}
          <Ago time={match.ended ?? match.created} />
        </p>
        <Lineup
          match={match}
          game={game}
          scores={finished ? players?.map(({ score }) => score) : undefined}
        />
        {match.status === "aborted" && (
          <span className="hint sentence">{match.result?.reason}</span>
        )}
      </div>
      <Ways match={match} spectator={spectator} />
    </li>
  );
}

function Ways({ match, spectator }: { match: Match; spectator: boolean | undefined }) {
  if (match.status === "waiting") return null;
  if (match.recorded === false && match.result) return <span className="hint">Not recorded</span>;
  return (
    <div className="actions">
      {spectator && match.purpose && match.result && (
        <Link to={`/m/${match.id}/replay?seat=0`} className="button plain small">
          As a spectator
        </Link>
      )}
      <Link to={`/m/${match.id}${match.result ? "/replay" : ""}`} className="button small">
        {match.result ? "Replay and log" : "Watch"}
      </Link>
    </div>
  );
}
