// A seat's number on its colour.

import type { CSSProperties } from "react";
import type { Seat } from "../replay/seats";

/** Offers the seat's colour to an element's style sheet, as --seat. */
export function seatStyle(seat: Seat | undefined): CSSProperties {
  return { "--seat": seat?.color } as CSSProperties;
}

export function SeatBadge({ seat }: { seat: Seat }) {
  return (
    <span className="badge" style={seatStyle(seat)}>
      <span className="unseen">Seat </span>
      {seat.number}
    </span>
  );
}
