// Chooses who fills each seat of a new match: by a preset, or one by one.

import type { Game, SeatKind } from "../../api/types";
import { SEATINGS, type Seating } from "../../app/seating";
import { seatsOf } from "../../replay/seats";
import { Icon, type IconName } from "../../ui/Icon";
import { SeatBadge } from "../../ui/SeatBadge";

interface Props {
  game: Game;
  seats: SeatKind[];
  onChange: (seats: SeatKind[]) => void;
}

const PRESETS: [Seating, IconName, string][] = [
  ["house", "person", "Play now"],
  ["friend", "users", "Play a friend"],
  ["dropIn", "users", "Host a room"],
  ["bot", "bot", "Test my bot"],
];

const KINDS: [SeatKind, string][] = [
  ["human", "A friend, by their own link"],
  ["open", "Whoever joins first"],
  ["remote", "A bot of yours"],
  ["house", "House bot"],
  ["random", "Random moves"],
];

export function Seats({ game, seats, teams, onChange }: Props & { teams: number }) {
  const players = seats.map((name, index) => ({ name, team: teams > 0 ? (index % teams) + 1 : 0 }));
  const badges = seatsOf({ game, players });
  const isYours = (index: number) => !seats.slice(0, index).includes("human");
  return (
    <>
      <Presets game={game} seats={seats} onChange={onChange} />
      <ol className="seat-choices" aria-label="Seats">
        {badges.map((seat, index) => (
          <li key={seat.number}>
            <SeatBadge seat={seat} />
            <select
              className="input"
              aria-label={`Seat ${seat.number}`}
              value={seats[index]}
              onChange={(event) => onChange(seats.with(index, event.target.value as SeatKind))}
            >
              {KINDS.map(([kind, name]) => (
                <option key={kind} value={kind}>
                  {kind === "human" && isYours(index) ? "You" : name}
                </option>
              ))}
            </select>
            {seats.length > game.players.min && (
              <button
                type="button"
                className="icon-button"
                aria-label={`Remove seat ${seat.number}`}
                onClick={() => onChange(seats.toSpliced(index, 1))}
              >
                <Icon name="close" />
              </button>
            )}
          </li>
        ))}
        {seats.length < game.players.max && (
          <li>
            <button
              type="button"
              className="button small plain"
              onClick={() => onChange([...seats, "house"])}
            >
              <Icon name="plus" />
              Add a seat
            </button>
          </li>
        )}
      </ol>
    </>
  );
}

function Presets({ game, seats, onChange }: Props) {
  const sociable = game.players.max > 1 && (game.drop_in ? "dropIn" : "friend");
  const offered = PRESETS.filter(([seating]) => [sociable, "house", "bot"].includes(seating));
  return (
    <div className="presets">
      {offered.map(([seating, icon, name]) => (
        <button
          key={seating}
          type="button"
          aria-pressed={SEATINGS[seating](game).join() === seats.join()}
          onClick={() => onChange(SEATINGS[seating](game))}
        >
          <Icon name={icon} />
          {name}
        </button>
      ))}
    </div>
  );
}
