// One match in a list. The whole row leads to it.

import type { Game, Match } from "../api/types";
import { Link } from "../app/router";
import { counted } from "../replay/wording";
import { Icon } from "../ui/Icon";
import { Lineup } from "./Lineup";
import { Preview } from "./Preview";
import { openSeatCount, outcomeOf, timeAgo } from "./wording";

interface Props {
  match: Match;
  game: Game | undefined;
  to: string;
  verb: string;
}

export function MatchRow({ match, game, to, verb }: Props) {
  const time = match.ended ?? match.created;
  return (
    <li>
      <Link to={to} className="match-row">
        <div className="thumbnail">{game ? <Preview game={game} /> : <Icon name="logo" />}</div>
        <div className="match-names">
          <p>
            <strong className="name">{game?.title ?? match.game}</strong>
            {match.mods.length > 0 && <span className="tag mod">{match.mods.join(" + ")}</span>}
            {!match.public && <span className="tag">Private</span>}
            {match.standing && <span className="tag">/r/{match.standing}</span>}
          </p>
          <Lineup match={match} game={game} />
        </div>
        <div className="match-standing" data-status={match.status}>
          <span className="name">{standingOf(match)}</span>
          <time dateTime={time} title={new Date(time).toLocaleString()}>
            {timeAgo(time)}
          </time>
        </div>
        <span className="button small">{verb}</span>
      </Link>
    </li>
  );
}

function standingOf(match: Match): string {
  const open = openSeatCount(match);
  if (match.status === "waiting") return open ? counted(open, "open seat") : "Waiting for players";
  if (match.paused) return "Paused";
  if (match.status === "running" && open > 0) return counted(open, "open seat");
  if (match.status === "running")
    return match.viewers ? `Live · ${match.viewers} watching` : "Live";
  return outcomeOf(match);
}
