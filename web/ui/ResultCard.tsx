// How the match ended.

import type { Result } from "../replay/format";
import type { Seat } from "../replay/seats";
import { verdictOf } from "../replay/wording";
import { Icon } from "./Icon";
import { seatStyle } from "./SeatBadge";

export function ResultCard({ result, seats }: { result: Result; seats: Seat[] }) {
  const { headline, ending, winner } = verdictOf(result, seats);
  const aborted = result.end === "aborted";
  return (
    <section className={aborted ? "result aborted" : "result"} style={seatStyle(winner)}>
      <Icon name={aborted ? "warning" : winner ? "trophy" : "flag"} />
      <div>
        <h2>{headline}</h2>
        {result.reason && <p className="reason">{result.reason}</p>}
        <p className="ending">{ending}</p>
      </div>
    </section>
  );
}
