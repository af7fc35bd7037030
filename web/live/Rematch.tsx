// Starts the same match again.

import type { MatchRequest } from "../api/types";
import { useTask } from "../api/useTask";
import { startMatch } from "../client/start";
import { Problem } from "../parts/States";
import { Icon } from "../ui/Icon";
import type { Table } from "./table";

export function Rematch({ table }: { table: Table }) {
  const { run, busy, error } = useTask();
  return (
    <>
      <button
        type="button"
        className="button primary"
        aria-disabled={busy}
        onClick={() => run(() => startMatch(table.game, requestFor(table)))}
      >
        <Icon name="again" />
        Play again
      </button>
      <Problem>{error}</Problem>
    </>
  );
}

/** It has open seats where the other people and the substitutes sat. */
function requestFor({ match, places, hold }: Table): MatchRequest {
  const { game, mods, options, steady, drop_in, fill } = match;
  const pace_ms = match.real_time ? undefined : match.pace_ms;
  const seats = places.map(({ kind, number, substitute }) =>
    substitute || (kind === "human" && number !== hold.seat) ? "open" : kind,
  );
  return { game, mods, seats, options, public: match.public, steady, pace_ms, drop_in, fill };
}
