// The replay of one of the server's matches.

import { useGame } from "../../api/games";
import type { ApiError } from "../../api/request";
import type { Match } from "../../api/types";
import { useResource } from "../../api/useResource";
import { Link, useQuery, useTitle } from "../../app/router";
import { Download } from "../../parts/Download";
import { GameError } from "../../parts/GameError";
import { SignInLink } from "../../parts/SignInLink";
import { Empty, Failure, Loading } from "../../parts/States";
import type { Replay } from "../../replay/format";
import { NotFoundPage } from "../NotFoundPage";
import { Cinema } from "./Cinema";

export function ReplayPage({ id }: { id: string }) {
  const seat = useQuery().get("seat");
  const query = seat ? `?${new URLSearchParams({ seat })}` : "";
  const match = useResource<Match>(`/api/matches/${id}`);
  const replay = useResource<Replay>(`/api/matches/${id}/viewer${query}`);
  const { game } = useGame(match.value?.game);
  useTitle(game ? `${game.title} replay` : "Replay");

  if (replay.value) {
    const download = (
      <Download
        route={`/api/matches/${id}/replay${query}`}
        fileName={`${replay.value.game.name}-${id}.replay`}
        className="button small"
      >
        Download
      </Download>
    );
    return (
      <Cinema
        key={query}
        replay={replay.value}
        actions={download}
        contested={!!match.value?.purpose}
      />
    );
  }
  if (!replay.error || (!match.value && !match.error))
    return <Loading label="Loading the replay" />;
  return <NoReplay match={match.value} error={replay.error} onRetry={replay.reload} />;
}

interface NoReplayProps {
  match: Match | undefined;
  error: ApiError;
  onRetry: () => void;
}

function NoReplay({ match, error, onRetry }: NoReplayProps) {
  if (error.status === 401 || error.status === 403) {
    return (
      <Empty icon="lock" title="This match is private" level={1}>
        <p>Only its players and the admin can watch it.</p>
        <div className="actions">
          <SignInLink className="button primary">Sign in</SignInLink>
        </div>
      </Empty>
    );
  }
  if (error.status === 409 && match) {
    return (
      <Empty icon="eye" title="This match has not ended" level={1}>
        <p>Its replay will be here when it has.</p>
        <div className="actions">
          <Link to={`/m/${match.id}`} className="button primary">
            Go to the match
          </Link>
        </div>
      </Empty>
    );
  }
  if (error.status !== 404) return <Failure error={error} level={1} onRetry={onRetry} />;
  if (!match) return <NotFoundPage what="match" />;
  return (
    <Empty title="This match has no replay" level={1}>
      <p>{excuseFor(match)}</p>
      {!match.exhibition && match.result?.reason && <GameError message={match.result.reason} />}
      <div className="actions">
        <Link to="/replays" className="button">
          All replays
        </Link>
      </div>
    </Empty>
  );
}

function excuseFor({ exhibition, round }: Match): string {
  if (round) return "Its round has kept only its result.";
  return exhibition ? "An exhibition is not kept." : "It was stopped before it began.";
}
