// Takes an open seat, for a person or for their bot.

import { type SyntheticEvent, useEffect, useEffectEvent, useState } from "react";
import { useTask } from "../api/useTask";
import { takeSeat } from "../app/create";
import { rememberedName, rememberName } from "../app/memory";
import { navigate } from "../app/router";
import { Problem } from "../parts/States";
import { Icon } from "../ui/Icon";
import { NameInput } from "./NameInput";
import { playableSeats, type Table } from "./table";

export function JoinForm({ table: { match, reload } }: { table: Table }) {
  const [name, setName] = useState(rememberedName);
  const { run, busy, error } = useTask();

  const join = (kind: "human" | "remote") =>
    run(async () => {
      rememberName(name);
      const seat = await takeSeat(match.id, kind);
      navigate(`/m/${match.id}?seat=${seat}`, { replace: true });
      reload();
    });

  const followJoinButton = useEffectEvent(() => {
    if (cameByJoinButton() && playableSeats(match).length === 0) join("human");
  });
  useEffect(() => followJoinButton(), []);

  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    join("human");
  };
  return (
    <form className="join" onSubmit={submit}>
      <NameInput value={name} onChange={(event) => setName(event.target.value)} />
      <button type="submit" className="button primary" aria-disabled={busy}>
        Join
      </button>
      <button type="button" className="button" aria-disabled={busy} onClick={() => join("remote")}>
        <Icon name="bot" />
        Seat my bot
      </button>
      <Problem>{error}</Problem>
    </form>
  );
}

/** The app's own Join buttons lead to `?join`. A link from elsewhere must not take a seat. */
function cameByJoinButton(): boolean {
  const [arrival] = performance.getEntriesByType("navigation");
  return location.search === "?join" && !arrival?.name.includes("?join");
}
