// Stays with one featured match to its end, then moves on to the next.

import { useEffect, useState } from "react";
import type { Lobby, Match } from "../../api/types";

/** Time to see how a match ended. */
const LINGER_MS = 2500;

export function useFeatured(lobby: Lobby | undefined): Match | undefined {
  const [shown, setShown] = useState<Match>();
  const offered = lobby?.featured ?? undefined;
  const over = shown && ![offered, ...(lobby?.live ?? [])].some((live) => live?.id === shown.id);
  if (!shown && offered) setShown(offered);

  useEffect(() => {
    if (!over) return;
    const timer = setTimeout(() => setShown(offered), LINGER_MS);
    return () => clearTimeout(timer);
  }, [over, offered]);

  return shown;
}
