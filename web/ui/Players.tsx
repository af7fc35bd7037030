// Names and scores. Each row is also the button for that seat's view.

import { type Result, SPECTATOR, type Standing } from "../replay/format";
import type { Seat } from "../replay/seats";
import { formatScore, ordinal } from "../replay/wording";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { SeatBadge, seatStyle } from "./SeatBadge";

interface Props {
  seats: Seat[];
  scores: number[] | undefined;
  /** Only once the end is on show. */
  result: Result | null;
  /** Those that the replay holds. */
  views: number[];
  view: number;
  onView: (view: number) => void;
}

export function Players({ seats, scores, result, views, view, onView }: Props) {
  const ranked = result?.end !== "aborted" && seats.length > 1;
  const otherwise = views[0] ?? SPECTATOR;
  return (
    <section className="panel players" aria-label="Players">
      <div className="panel-heading">
        <h2>Players</h2>
        {views.includes(SPECTATOR) && (
          <Button
            className="spectator"
            title="See what a spectator saw"
            aria-pressed={view === SPECTATOR}
            onClick={() => onView(SPECTATOR)}
          >
            <Icon name="eye" />
            Spectator
          </Button>
        )}
      </div>
      <ol className="panel-body">
        {seats.map((seat, index) => (
          <li key={seat.number}>
            <Player
              seat={seat}
              score={result?.players[index]?.score ?? scores?.[index]}
              standing={result?.players[index]}
              ranked={ranked}
              viewed={view === seat.number}
              onClick={
                views.includes(seat.number)
                  ? () => onView(view === seat.number ? otherwise : seat.number)
                  : undefined
              }
            />
          </li>
        ))}
      </ol>
    </section>
  );
}

interface PlayerProps {
  seat: Seat;
  score: number | undefined;
  standing: Standing | undefined;
  ranked: boolean;
  viewed: boolean;
  /** Missing if the replay lacks this seat's view. */
  onClick: (() => void) | undefined;
}

function Player({ seat, score, standing, ranked, viewed, onClick }: PlayerProps) {
  return (
    <Button
      className="player"
      style={seatStyle(seat)}
      title={onClick && `See what ${seat.distinctName} saw`}
      disabled={!onClick}
      aria-pressed={viewed}
      onClick={onClick}
    >
      <SeatBadge seat={seat} />
      <span className="name">{seat.name}</span>
      {seat.team > 0 && <span className="tag">Team {seat.team}</span>}
      <Icon name="eye" />
      {standing && standing.missed > 0 && <span className="tag bad">{standing.missed} missed</span>}
      {standing && ranked && (
        <span className={standing.rank === 1 ? "tag first" : "tag"}>{ordinal(standing.rank)}</span>
      )}
      <span className="score">{score === undefined ? "–" : formatScore(score)}</span>
    </Button>
  );
}
