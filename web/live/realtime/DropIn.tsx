// The ways into a drop-in match. It runs without a lobby, so they are beside its picture.

import { seatTokens } from "../../app/memory";
import { Snippet } from "../../parts/Copy";
import { Drawer } from "../Drawer";
import { JoinForm } from "../JoinForm";
import { LobbySeat } from "../LobbySeat";
import { isAbsent } from "../prompts";
import type { Table } from "../table";

export function DropIn({ table }: { table: Table }) {
  const { match, places, hold } = table;
  const open = places.some(({ kind }) => kind === "open");
  const tokens = seatTokens(match.id);
  const awaited = places.filter(
    (place) => isAbsent(place) && !place.left && place.number !== hold.seat && tokens[place.number],
  );
  const path = match.standing ? `/r/${encodeURIComponent(match.standing)}` : `/m/${match.id}`;
  return (
    <>
      {open && !hold.seat && (
        <section className="card drop-in" aria-label="Join this match">
          <JoinForm table={table} />
        </section>
      )}
      {awaited.length > 0 && (
        <ol className="card" aria-label="Awaited seats">
          {awaited.map((place) => (
            <LobbySeat key={place.number} table={table} place={place} />
          ))}
        </ol>
      )}
      {open && (
        <Drawer title="Invite someone">
          <div className="field">
            <Snippet text={location.origin + path} label="the link to this match" />
            <p className="hint">Whoever has this link can take an open seat.</p>
          </div>
        </Drawer>
      )}
    </>
  );
}
