// The game's name, the match's vital signs, and the way out of it.

import { useRef } from "react";
import { request } from "../api/request";
import { useTask } from "../api/useTask";
import { navigate } from "../app/router";
import { Problem } from "../parts/States";
import { Icon } from "../ui/Icon";
import { matchRoute } from "./connection";
import type { Table } from "./table";

interface Props {
  table: Table;
  tick: number | undefined;
  over: boolean;
}

export function MatchHeader({ table: { match, game, session, hold }, tick, over }: Props) {
  const route = matchRoute(match.id);
  const leave = async () => {
    await request("DELETE", `${route}/seat?seat=${hold.seat}`);
    navigate(`/games/${game.name}`);
  };
  return (
    <header className="live-header">
      <h1 className="name">{game.title}</h1>
      <span className={over ? "tag" : "tag under-way"}>{over ? "Ended" : "Live"}</span>
      <p className="vitals">
        {tick !== undefined && <span className="tick">Tick {tick.toLocaleString("en")}</span>}
        {!over && (
          <span className="viewers" title="Watching now, players included">
            <Icon name="eye" />
            {match.viewers || 1}
            <span className="unseen"> watching</span>
          </span>
        )}
      </p>
      {!over && hold.seat > 0 && (
        <Irrevocable
          verb="Leave"
          act={leave}
          warning="You miss all your remaining turns, and cannot come back."
        />
      )}
      {!over && session.admin && (
        <Irrevocable
          verb="Stop"
          act={() => request("DELETE", route)}
          warning="It is aborted for everyone."
        />
      )}
    </header>
  );
}

interface IrrevocableProps {
  verb: string;
  warning: string;
  act: () => Promise<unknown>;
}

/** A button that asks first. */
function Irrevocable({ verb, warning, act }: IrrevocableProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const { run, busy, error } = useTask();
  return (
    <>
      <button
        type="button"
        className="button plain small"
        onClick={() => dialog.current?.showModal()}
      >
        {verb}
      </button>
      <dialog ref={dialog} className="details question" aria-label={`${verb} the match?`}>
        <p className="title">{verb} the match?</p>
        <p className="muted">{warning}</p>
        <Problem>{error}</Problem>
        <div className="actions">
          <button type="button" className="button" onClick={() => dialog.current?.close()}>
            Go back
          </button>
          <button
            type="button"
            className="button primary"
            aria-disabled={busy}
            onClick={() => run(act)}
          >
            {verb} the match
          </button>
        </div>
      </dialog>
    </>
  );
}
