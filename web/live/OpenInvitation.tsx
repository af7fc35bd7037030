// The link by which anyone takes one of a match's open seats.

import type { Match } from "../api/types";
import { Snippet } from "../parts/Copy";
import { LocalAddressHint } from "../parts/LocalAddressHint";

export function OpenInvitation({ match: { id, standing } }: { match: Match }) {
  const path = standing ? `/r/${encodeURIComponent(standing)}` : `/m/${id}`;
  return (
    <>
      <Snippet text={location.origin + path} label="the link to this match" />
      <p className="hint">
        Whoever has this link can take an open seat.
        <LocalAddressHint purpose="for friends elsewhere" />
      </p>
    </>
  );
}
