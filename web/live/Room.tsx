// Holds the stream and the seat of a game of turns while the page is open, from the lobby to the end.

import { useEffect, useMemo, useState } from "react";
import type { GameDetails, Match, Session } from "../api/types";
import { useTitle } from "../app/router";
import { SPECTATOR } from "../replay/format";
import { Broadcast } from "./broadcast";
import { Lobby } from "./Lobby";
import { SeatHold } from "./seat";
import { useStore } from "./store";
import { Theatre } from "./Theatre";
import { isGathering, placesOf, type Table, viewsOf } from "./table";
import { useChosenSeat } from "./useChosenSeat";

export interface RoomProps {
  match: Match;
  game: GameDetails;
  session: Session;
  reload: () => void;
  onRoom: (match: Match) => void;
}

export function Room({ match, game, session, reload, onRoom }: RoomProps) {
  const { id } = match;
  const seat = useChosenSeat(match);
  const flowing = Boolean(match.steady);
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
        <Gathering table={table} broadcast={broadcast} />
      ) : (
        <Theatre table={table} broadcast={broadcast} view={view ?? SPECTATOR} onView={setView} />
      )}
    </>
  );
}

function Gathering({ table, broadcast }: { table: Table; broadcast: Broadcast }) {
  return <Lobby table={table} lost={useStore(broadcast).lost} />;
}

/** All that a hidden tab can show. */
function Title({ table: { match, game, hold } }: { table: Table }) {
  const { turn, acted, link } = useStore(hold);
  const over = match.result !== null || link === "done";
  const news = over
    ? "Ended"
    : match.paused
      ? "Paused"
      : turn && !acted
        ? "Your turn"
        : isGathering(match)
          ? "Lobby"
          : "Live";
  useTitle(`${news} · ${game.title}`);
  return null;
}
