// Who is in a match, each beside their colour.

import type { Game, Match } from "../api/types";
import { seatsOf } from "../replay/seats";
import { formatScore } from "../replay/wording";
import { seatStyle } from "../ui/SeatBadge";
import { seatName } from "./wording";

const MOST_NAMED = 4;

interface Props {
  match: Match;
  /** Missing if the server no longer has it. */
  game: Game | undefined;
  scores?: readonly number[];
}

export function Lineup({ match, game, scores }: Props) {
  const all = seatsOf({ game: game ?? { colors: [] }, players: match.seats });
  const isOpen = (number: number) => match.seats[number - 1]?.kind === "open";
  // In a drop-in match, open seats may be most of them.
  const seats = match.drop_in ? all.filter(({ number }) => !isOpen(number)) : all;
  return (
    <ul className="lineup">
      {seats.slice(0, MOST_NAMED).map((seat) => {
        const index = seat.number - 1;
        return (
          <li key={seat.number} style={seatStyle(seat)} data-kind={match.seats[index]?.kind}>
            <span className="name">{seatName(match, index)}</span>
            {scores?.[index] !== undefined && <b>{formatScore(scores[index])}</b>}
          </li>
        );
      })}
      {seats.length === 0 && <li className="others">Nobody{match.result ? "" : " yet"}</li>}
      {seats.length > MOST_NAMED && <li className="others">+{seats.length - MOST_NAMED} more</li>}
    </ul>
  );
}
