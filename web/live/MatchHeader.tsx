// The game's name, the match's vital signs, and the way out of it.

import { request } from "../api/request";
import { navigate } from "../app/router";
import { Irrevocable } from "../parts/Irrevocable";
import { gamePage } from "../parts/wording";
import { Icon } from "../ui/Icon";
import { matchRoute } from "./connection";
import { leaveWarning } from "./prompts";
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
    navigate(gamePage(game.name));
  };
  return (
    <header className="live-header">
      <h1 className="name">{game.title}</h1>
      <span className={over || match.paused ? "tag" : "tag under-way"}>
        {over ? "Ended" : match.paused ? "Paused" : "Live"}
      </span>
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
        <Irrevocable verb="Leave" subject="the match" act={leave} warning={leaveWarning(match)} />
      )}
      {!over && session.admin && (
        <Irrevocable
          verb="Stop"
          subject="the match"
          act={() => request("DELETE", route)}
          warning={
            match.purpose && match.purpose !== "debug"
              ? "It will be played again."
              : "It is aborted for everyone."
          }
        />
      )}
    </header>
  );
}
