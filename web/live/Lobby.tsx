// A match before it begins: its seats, the ways to fill them, and its game's rules.

import { request } from "../api/request";
import { useTask } from "../api/useTask";
import { Link, navigate } from "../app/router";
import { ModTags } from "../parts/ModTags";
import { Preview } from "../parts/Preview";
import { Rules } from "../parts/Rules";
import { Problem } from "../parts/States";
import { gamePage } from "../parts/wording";
import { Icon } from "../ui/Icon";
import { matchRoute } from "./connection";
import { JoinForm } from "./JoinForm";
import { LobbySeat } from "./LobbySeat";
import { OpenInvitation } from "./OpenInvitation";
import { PromptBar } from "./PromptBar";
import { gatheringPrompt, linkPrompt } from "./prompts";
import { useStore } from "./store";
import type { Table } from "./table";

/** `lost` says that the match's events have stopped coming. */
export function Lobby({ table, lost }: { table: Table; lost: boolean }) {
  const { match, game, places, hold } = table;
  const { link } = useStore(hold);
  const open = places.some((place) => place.kind === "open");
  const seated = (match.yours ?? []).length > 0;
  return (
    <div className="page lobby">
      <div className="lobby-main">
        <header>
          <p className="lobby-kind">
            <Icon name={match.public ? "globe" : "lock"} />
            {match.public ? "Public match" : "Private match"}
          </p>
          <h1 className="headline">{game.title}</h1>
          <ModTags match={match} game={game} />
        </header>
        <PromptBar prompt={linkPrompt(link, lost) ?? gatheringPrompt(places)} hold={hold} />
        {open && !hold.seat && <JoinForm table={table} />}
        <ol className="card lobby-seats" aria-label="Seats">
          {places.map((place) => (
            <LobbySeat key={place.number} table={table} place={place} />
          ))}
        </ol>
        {open && (
          <section className="field">
            <h2>Invite someone</h2>
            <OpenInvitation match={match} />
          </section>
        )}
        {(seated || table.session.admin) && <Commands table={table} open={open} />}
      </div>
      <aside className="card lobby-game" aria-label="The game">
        <div className="lobby-preview">
          <Preview game={game} />
        </div>
        <div className="lobby-rules">
          <Rules game={game} />
          <Link to={gamePage(game.name)}>More about {game.title}</Link>
        </div>
      </aside>
    </div>
  );
}

function Commands({ table: { match, game, hold, reload }, open }: { table: Table; open: boolean }) {
  const { run, busy, error } = useTask();
  const route = matchRoute(match.id);
  const start = () => run(() => request("POST", `${route}/start`));
  const cancel = () => run(() => request("DELETE", route).then(reload));
  const leave = () =>
    run(async () => {
      await request("DELETE", `${route}/seat?seat=${hold.seat}`);
      navigate(gamePage(game.name));
    });
  return (
    <div className="field">
      <div className="actions">
        {(open || match.drop_in) && (
          <button type="button" className="button primary" aria-disabled={busy} onClick={start}>
            <Icon name="play" />
            {match.drop_in ? "Start without those who are away" : "Start now with house bots"}
          </button>
        )}
        {hold.seat > 0 && (
          <button type="button" className="button" aria-disabled={busy} onClick={leave}>
            Leave
          </button>
        )}
        <button type="button" className="button plain" aria-disabled={busy} onClick={cancel}>
          Cancel the match
        </button>
      </div>
      <Problem>{error}</Problem>
    </div>
  );
}
