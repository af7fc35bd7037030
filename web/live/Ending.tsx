// How a match ended, and where to go from there.

import { Link } from "../app/router";
import { GameError } from "../parts/GameError";
import { Empty } from "../parts/States";
import { gamePage } from "../parts/wording";
import type { Result } from "../replay/format";
import { verdictOf } from "../replay/wording";
import { Icon } from "../ui/Icon";
import { seatStyle } from "../ui/SeatBadge";
import { Rematch } from "./Rematch";
import type { Table } from "./table";

interface Props {
  table: Table;
  result: Result;
}

export function Ending({ table, result }: Props) {
  const { match, places, hold } = table;
  const { headline, ending, winner } = verdictOf(result, places);
  const aborted = result.end === "aborted";
  const won = winner && result.players[hold.seat - 1]?.outcome === "win";
  return (
    <section
      className={aborted ? "result ended aborted" : "result ended"}
      style={seatStyle(winner)}
    >
      <Icon name={aborted ? "warning" : winner ? "trophy" : "flag"} />
      <div>
        <h2>{won ? (winner.team ? "Your team wins" : "You win") : headline}</h2>
        <p className="ending">{ending}</p>
      </div>
      <Reason result={result} />
      <div className="actions">
        <Again table={table} />
        <Link to={match.exhibition ? "/" : `/m/${match.id}/replay`} className="button">
          {match.exhibition ? "Watch another" : "Watch the replay"}
        </Link>
      </div>
    </section>
  );
}

export function NeverBegan({ table, result }: Props) {
  return (
    <div className="never-began" role="status">
      <Empty level={1} title="This match never began">
        <Reason result={result} />
        <div className="actions">
          <Again table={table} />
          <Link to="/" className="button">
            All games
          </Link>
        </div>
      </Empty>
    </div>
  );
}

function Reason({ result: { end, reason } }: { result: Result }) {
  if (end === "aborted" && /\.\w+:\d+:/.test(reason)) return <GameError message={reason} />;
  return reason ? <p className="sentence">{reason}</p> : null;
}

function Again({ table }: { table: Table }) {
  const { match, game, session, hold } = table;
  if (match.standing) {
    return (
      <Link to={`/r/${encodeURIComponent(match.standing)}`} className="button primary">
        Join the next match
      </Link>
    );
  }
  if (hold.seat && session.can_create) return <Rematch table={table} />;
  return (
    <Link to={gamePage(game.name)} className="button primary">
      {session.can_create ? "Play this game" : "About this game"}
    </Link>
  );
}
