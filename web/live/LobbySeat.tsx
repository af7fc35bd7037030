// One seat in the lobby: who has it, and what it takes to bring them.

import { type SyntheticEvent, useState } from "react";
import { rememberName, seatTokens } from "../app/memory";
import { BotInstructions } from "../parts/BotInstructions";
import { Snippet } from "../parts/Copy";
import { LocalAddressHint } from "../parts/LocalAddressHint";
import { SeatBadge } from "../ui/SeatBadge";
import { NameInput } from "./NameInput";
import type { Hold } from "./seat";
import type { Place, Table } from "./table";

const KINDS = {
  human: "Person",
  remote: "A program that connects",
  open: "Anyone with the link",
  house: "The game’s own bot",
  random: "A bot that plays at random",
  upload: "An uploaded bot",
};

export function LobbySeat({ table, place }: { table: Table; place: Place }) {
  const { match, game, hold } = table;
  const { number, kind } = place;
  const [renaming, setRenaming] = useState(false);
  const own = number === hold.seat;
  const ready = place.connected || kind === "house" || kind === "random";
  const token = ready || own ? undefined : seatTokens(match.id)[number];
  return (
    <li className="lobby-seat" data-kind={kind}>
      <div className="lobby-seat-row">
        <SeatBadge seat={place} />
        {renaming ? (
          <Rename hold={hold} name={place.name} onDone={() => setRenaming(false)} />
        ) : (
          <>
            <div className="lobby-seat-who">
              <p className="name">
                <bdi>{place.name}</bdi>
              </p>
              <p className="hint">
                {own ? "You" : KINDS[kind]}
                {place.team > 0 && ` · Team ${place.team}`}
              </p>
            </div>
            {own && (
              <button
                type="button"
                className="button plain small"
                onClick={() => setRenaming(true)}
              >
                Rename
              </button>
            )}
            <span className={ready ? "presence here" : "presence"}>
              {ready ? "Ready" : kind === "open" ? "Open" : "Not here yet"}
            </span>
          </>
        )}
      </div>
      {token && kind === "human" && <Invitation id={match.id} seat={number} token={token} />}
      {token && kind === "remote" && (
        <BotInstructions game={{ name: game.name, version: match.version }} token={token}>
          The token is this seat’s key: whoever has it can play the seat.
        </BotInstructions>
      )}
    </li>
  );
}

function Invitation({ id, seat, token }: { id: string; seat: number; token: string }) {
  const link = `${location.origin}/m/${id}#${token}`;
  return (
    <div className="field">
      <Snippet text={link} label={`the invitation to seat ${seat}`} />
      <p className="hint">
        Send this link to one person: it is the key to the seat. Or{" "}
        <a href={link} target="_blank" rel="noreferrer">
          play it yourself in a new tab
        </a>
        .
        <LocalAddressHint purpose="for friends elsewhere" />
      </p>
    </div>
  );
}

function Rename({ hold, name, onDone }: { hold: Hold; name: string; onDone: () => void }) {
  const [typed, setTyped] = useState(name);
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    if (typed.trim()) {
      rememberName(typed);
      hold.take(typed.trim());
    }
    onDone();
  };
  return (
    <form className="rename" onSubmit={submit}>
      <NameInput
        autoFocus
        value={typed}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => event.key === "Escape" && onDone()}
      />
      <button type="submit" className="button">
        Save
      </button>
    </form>
  );
}
