// The contest's game, and the opponent that participants test against.

import { useState } from "react";
import { request } from "../../api/request";
import { useTask } from "../../api/useTask";
import { Link } from "../../app/router";
import { Irrevocable } from "../../parts/Irrevocable";
import { Preview } from "../../parts/Preview";
import { Problem } from "../../parts/States";
import { gamePage, playerRange } from "../../parts/wording";
import { CodeDrop, useCode, Versions } from "../Code";
import { DropBox } from "../DropBox";
import { Panel } from "../parts";
import type { Office } from "./AdminPage";

export function GameTab(office: Office) {
  return (
    <div className="columns">
      <GamePanel {...office} />
      <Opponent {...office} />
    </div>
  );
}

function GamePanel({ contest, game, reload }: Office) {
  const [report, setReport] = useState("");

  async function replace(method: string, file?: File) {
    setReport("");
    setReport((await request<{ report: string }>(method, "/api/game", file)).report);
    reload();
  }

  const undo = contest.game_uploaded && (
    <Irrevocable
      verb="Remove"
      subject="your game"
      label="Remove your game"
      warning="The contest goes back to the game that the server was started with."
      act={() => replace("DELETE")}
    />
  );
  return (
    <Panel title="The game" aside={undo}>
      <div className="game-summary">
        <Preview game={game} />
        <div>
          <p className="title">{game.title}</p>
          <p className="muted">
            Version {game.game_version} · {playerRange(game)}
          </p>
          <Link to={gamePage(game.name)}>Its rules, and a match to try</Link>
        </div>
      </div>
      <DropBox
        label="Upload a Lua game"
        busyLabel="Checking it…"
        onFile={(file) => replace("PUT", file)}
      >
        Drop its folder or a zip here, or click to choose. It is taken only if it passes every
        check.
      </DropBox>
      {report && (
        <pre className="log" role="status">
          {report}
        </pre>
      )}
      <p className="hint">
        A round that has been started keeps its game. If the messages change, participants need a
        new starter, and perhaps a new upload. <code>fray new game DIR</code> makes a game to begin
        with.
      </p>
    </Panel>
  );
}

function Opponent({ contest }: Office) {
  const code = useCode();
  const { run, busy, error } = useTask();
  const own = code.versions.value?.some(({ current }) => current);
  const undo = own && (
    <button
      type="button"
      className="button small"
      aria-disabled={busy}
      onClick={() => run(() => code.choose(0))}
    >
      Use the house bot
    </button>
  );
  return (
    <Panel title="The test opponent" aside={undo}>
      <p className="muted">
        Participants debug and test against {own ? "your bot" : "the game’s house bot"}. They never
        see its code or its log.
      </p>
      <Problem>{error}</Problem>
      <CodeDrop code={code} contest={contest} label="Upload an opponent" />
      <Versions code={code} />
    </Panel>
  );
}
