// The rooms that are always there to drop in on.

import type { Game, StandingRoom } from "../../api/types";
import { MatchRow } from "../../parts/MatchRow";
import { openSeatCount } from "../../parts/wording";

interface Props {
  rooms: StandingRoom[];
  findGame: (name: string) => Game | undefined;
}

export function StandingRooms({ rooms, findGame }: Props) {
  const matches = rooms.flatMap(({ match }) => match ?? []);
  if (matches.length === 0) return null;
  return (
    <section aria-label="Drop in">
      <div className="section-heading">
        <h2 className="title">Drop in</h2>
      </div>
      <ul className="card match-list">
        {matches.map((match) => {
          const verb = match.yours?.length ? "Return" : openSeatCount(match) ? "Join" : "Watch";
          return (
            <MatchRow
              key={match.standing}
              match={match}
              game={findGame(match.game)}
              to={verb === "Watch" ? `/m/${match.id}` : `/r/${match.standing}`}
              verb={verb}
            />
          );
        })}
      </ul>
    </section>
  );
}
