// Who is in a match, each beside their colour.

import type { Game, Match } from "../api/types";
import { seatsOf } from "../replay/seats";
import { formatScore } from "../replay/wording";
import { seatStyle } from "../ui/SeatBadge";
import { isEmpty, seatName } from "./wording";

const MOST_NAMED = 4;

interface Props {
  match: Match;
  /** Missing if the server no longer has it. */
  game: Game | undefined;
  scores?: readonly number[];
}

export function Lineup({ match, game, scores }: Props) {
  const all = seatsOf({ game: game ?? { colors: [] }, players: match.seats });
  const empty = match.seats.map(isEmpty);
  // In a drop-in match, empty seats may be most of them.
  const seats = match.drop_in ? all.filter((_, index) => !empty[index]) : all;
  return (
    <ul className="lineup">
      {seats.slice(0, MOST_NAMED).map((seat) => {
        const index = seat.number - 1;
        return (
          <li key={seat.number} style={seatStyle(seat)} data-kind={match.seats[index]?.kind}>
            <span className="name">{seatName(match, index, game)}</span>
            {scores?.[index] !== undefined && <b>{formatScore(scores[index])}</b>}
          </li>
        );
      })}
      {seats.length === 0 && <li className="others">Nobody{match.result ? "" : " yet"}</li>}
      {seats.length > MOST_NAMED && <li className="others">+{seats.length - MOST_NAMED} more</li>}
    </ul>
  );
}
