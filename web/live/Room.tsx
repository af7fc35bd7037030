// Holds the stream and the seat for as long as the page is open, from the lobby to the end.

import { useEffect, useMemo, useState } from "react";
import type { GameDetails, Match, Session } from "../api/types";
import { navigate, useQuery, useTitle } from "../app/router";
import { SPECTATOR } from "../replay/format";
import { Broadcast } from "./broadcast";
import { Lobby } from "./Lobby";
import { SeatHold } from "./seat";
import { useStore } from "./store";
import { Theatre } from "./Theatre";
import { isGathering, placesOf, playableSeats, type Table, viewsOf } from "./table";

interface Props {
  match: Match;
  game: GameDetails;
  session: Session;
  reload: () => void;
  onRoom: (match: Match) => void;
}

export function Room({ match, game, session, reload, onRoom }: Props) {
  const { id } = match;
  const seat = useChosenSeat(match);
  const flowing = Boolean(match.steady || match.real_time);
  const hold = useMemo(() => new SeatHold(id, seat, flowing), [id, seat, flowing]);

  const [chosenView, setView] = useState<number>();
  const playing = seat !== SPECTATOR && !match.result;
  const view = playing ? seat : (chosenView ?? (seat || viewsOf(match, session)[0]));
  const broadcast = useMemo(() => new Broadcast(id, view), [id, view]);

  useEffect(() => broadcast.start({ onRoom, onSilence: reload }), [broadcast, onRoom, reload]);
  useEffect(() => (playing ? hold.start(reload) : undefined), [playing, hold, reload]);

  const table: Table = { match, game, session, places: placesOf(match, game), hold, reload };
  const gathering = isGathering(match) && !match.result;
  return (
    <>
      <Title table={table} />
      {gathering ? (
        <Lobby table={table} broadcast={broadcast} />
      ) : (
        <Theatre table={table} broadcast={broadcast} view={view ?? SPECTATOR} onView={setView} />
      )}
    </>
  );
}

/** The seat that this tab plays, or 0. It is kept in the address, as a browser may hold several. */
function useChosenSeat(match: Match): number {
  const asked = Number(useQuery().get("seat") ?? Number.NaN);
  const playable = playableSeats(match);
  const vacant = playable.find((seat) => !match.seats[seat - 1]?.connected);
  const settled = asked === SPECTATOR || playable.includes(asked);
  const seat = settled ? asked : (vacant ?? playable[0] ?? SPECTATOR);

  useEffect(() => {
    if (!settled && seat !== SPECTATOR) navigate(`/m/${match.id}?seat=${seat}`, { replace: true });
  }, [settled, seat, match.id]);
  return seat;
}

/** All that a hidden tab can show. */
function Title({ table: { match, game, hold } }: { table: Table }) {
  const { turn, acted, link } = useStore(hold);
  const over = match.result !== null || link === "done";
  const news = over
    ? "Ended"
    : turn && !acted
      ? "Your turn"
      : isGathering(match)
        ? "Lobby"
        : "Live";
  useTitle(`${news} · ${game.title}`);
  return null;
}
