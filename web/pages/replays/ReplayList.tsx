// Matches that have ended, newest first, a page at a time.

import { useState } from "react";
import type { Game, Match } from "../../api/types";
import { useResource } from "../../api/useResource";
import { Link } from "../../app/router";
import { MatchRow } from "../../parts/MatchRow";
import { Empty, Failure, Loading } from "../../parts/States";
import { gamePage } from "../../parts/wording";

export type Scope = "yours" | "public";

interface Props {
  scope: Scope;
  /** Empty for every game. */
  game: string;
  findGame: (name: string) => Game | undefined;
}

/** The server's. A shorter page is the last. */
const PAGE_LENGTH = 100;

export function ReplayList(props: Props) {
  return (
    <ul className="card match-list" aria-label="Replays">
      <Page {...props} />
    </ul>
  );
}

/** Holds the next page too, once that is asked for. */
function Page({ before, ...props }: Props & { before?: string }) {
  const { scope, game, findGame } = props;
  const { value, error, reload } = useResource<Match[]>(routeOf(scope, game, before));
  const [continued, setContinued] = useState(false);
  const matches = error?.status === 401 ? [] : value; // Whoever has never played has no session.

  if (!matches) return <li>{error ? <Failure error={error} onRetry={reload} /> : <Loading />}</li>;
  if (matches.length === 0 && !before)
    return (
      <li>
        <NoReplays scope={scope} game={game} />
      </li>
    );
  const last = matches[PAGE_LENGTH - 1];
  return (
    <>
      {matches.map((match) => (
        <MatchRow
          key={match.id}
          match={match}
          game={findGame(match.game)}
          to={`/m/${match.id}/replay`}
          verb="Watch"
        />
      ))}
      {last && continued && <Page {...props} before={last.id} />}
      {last && !continued && (
        <li className="older">
          <button type="button" className="button" onClick={() => setContinued(true)}>
            Show older matches
          </button>
        </li>
      )}
    </>
  );
}

function routeOf(scope: Scope, game: string, before: string | undefined): string {
  const query = new URLSearchParams({ status: "finished,aborted" });
  if (scope === "public") query.set("public", "true");
  if (game) query.set("game", game);
  if (before) query.set("before", before);
  return `/api/matches?${query}`;
}

function NoReplays({ scope, game }: Pick<Props, "scope" | "game">) {
  return (
    <Empty icon="again" title={game ? "No replays of this game yet" : "No replays yet"}>
      <p>
        {scope === "public"
          ? "A public match appears here as soon as it ends."
          : "A match that you play in this browser appears here as soon as it ends."}
      </p>
      <div className="actions">
        <Link to={game ? gamePage(game) : "/"} className="button primary">
          Play a match
        </Link>
      </div>
    </Empty>
  );
}
