// Which of a browser's seats a tab plays.

import { useEffect } from "react";
import type { Match } from "../api/types";
import { navigate, useQuery } from "../app/router";
import { SPECTATOR } from "../replay/format";
import { playableSeats } from "./table";

/** The seat that this tab plays, or 0. It is kept in the address, as a browser may hold several. */
export function useChosenSeat(match: Match): number {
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
