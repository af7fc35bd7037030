// The page of one match, /m/ID, up to the point where it is known that there is one to show.

import { useGame } from "../api/games";
import { ApiError } from "../api/request";
import { useSession } from "../api/session";
import type { GameDetails } from "../api/types";
import { Link, useTitle } from "../app/router";
import { SignInLink } from "../parts/SignInLink";
import { Empty, Failure, Loading } from "../parts/States";
import { Room } from "./Room";
import { RealTimeRoom } from "./realtime/RealTimeRoom";
import { useInvitation } from "./useInvitation";
import { useMatch } from "./useMatch";
import "./styles/live.css";

export function MatchPage({ id }: { id: string }) {
  const { invitation, retry, dismiss } = useInvitation(id);
  if (!invitation) return <Entrance key={id} id={id} />;
  const { error } = invitation;
  if (!error) return <Loading label="Opening your invitation" />;
  if (error instanceof ApiError && error.passing) {
    return <Failure level={1} error={error} onRetry={retry} />;
  }
  return (
    <Empty level={1} icon="lock" title="This invitation is not valid">
      <p>The link may have been cut short, or its seat given up. Ask for a new one.</p>
      <div className="actions">
        <button type="button" className="button" onClick={dismiss}>
          Go on without it
        </button>
      </div>
    </Empty>
  );
}

function Entrance({ id }: { id: string }) {
  const { match, error, reload, onRoom } = useMatch(id);
  const found = useGame(match?.game);
  const session = useSession();

  if (!match)
    return error ? (
      <Refusal error={error} onRetry={reload} />
    ) : (
      <Loading label="Finding the match" />
    );
  const lost = found.broken || found.error?.passing === false;
  const game = found.game ?? (lost ? unknownGame(match.game) : undefined);
  if (!game || !session) return <Loading label="Finding the match" />;
  const Kind = game.tick_rate || match.real_time ? RealTimeRoom : Room;
  return <Kind match={match} game={game} session={session} reload={reload} onRoom={onRoom} />;
}

function Refusal({ error, onRetry }: { error: ApiError; onRetry: () => void }) {
  const forbidden = error.status === 401 || error.status === 403;
  const missing = error.status === 404;
  useTitle(forbidden ? "Private match" : missing ? "No such match" : "Match");
  if (!forbidden && !missing) {
    return <Failure level={1} title="The match cannot be shown" error={error} onRetry={onRetry} />;
  }
  return (
    <Empty
      level={1}
      icon={forbidden ? "lock" : "compass"}
      title={forbidden ? "This match is private" : "There is no such match"}
    >
      <p>
        {forbidden
          ? "Or there is no such match. If you were invited, check that you opened the whole link."
          : "The link may have been cut short, or it may be for another server."}
      </p>
      <div className="actions">
        <Link to="/" className="button primary">
          Find a game
        </Link>
        {forbidden && <SignInLink className="button">Sign in</SignInLink>}
      </div>
    </Empty>
  );
}

/** A match outlives its game's files. Without them it can still be watched, and played by clicks. */
function unknownGame(name: string): GameDetails {
  return {
    name,
    title: name,
    error: null,
    summary: null,
    rules: null,
    maps: [],
    mods: [],
    chosen_mods: [],
    declaration: { name },
    version: "",
    author: "",
    game_version: "",
    schema: "",
    service: "",
    players: { min: 0, max: 0 },
    teams: 0,
    turn_ms: 0,
    tick_rate: 0,
    pace_ms: 0,
    has_house: false,
    drop_in: false,
    snapshot_rate: 0,
    live_options: [],
    console: [],
    pointer: null,
    client: null,
    client_error: null,
    colors: [],
    keys: {},
    options: [],
    player_action: [],
    player_state: [],
    types: {},
  };
}
