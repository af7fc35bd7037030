// The ways into a drop-in match. It runs without a lobby, so they are beside its picture.

import { seatTokens } from "../../app/memory";
import { Drawer } from "../Drawer";
import { JoinForm } from "../JoinForm";
import { LobbySeat } from "../LobbySeat";
import { OpenInvitation } from "../OpenInvitation";
import { isAbsent } from "../prompts";
import type { Table } from "../table";

export function DropIn({ table }: { table: Table }) {
  const { match, places, hold } = table;
  const open = places.some(({ kind }) => kind === "open");
  const tokens = seatTokens(match.id);
  const awaited = places.filter(
    (place) => isAbsent(place) && !place.left && place.number !== hold.seat && tokens[place.number],
  );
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
            <OpenInvitation match={match} />
          </div>
        </Drawer>
      )}
    </>
  );
}
