// The savegames of one game that this browser has made.

import { useState } from "react";
import { useSession } from "../../api/session";
import type { Game, Save } from "../../api/types";
import { useTask } from "../../api/useTask";
import { deleteSave, loadSave, savesOf } from "../../app/saves";
import { Irrevocable } from "../../parts/Irrevocable";
import { Problem } from "../../parts/States";
import { timeAgo } from "../../parts/wording";
import { counted } from "../../replay/wording";

export function Saves({ game }: { game: Game }) {
  const [saves, setSaves] = useState(() => savesOf(game.name));
  const { run, busy, error } = useTask();
  const admin = useSession()?.admin;
  const refresh = () => setSaves(savesOf(game.name));

  if (saves.length === 0 && !error) return null;
  return (
    <section aria-label="Savegames">
      <h2 className="title">Savegames</h2>
      <Problem>{error}</Problem>
      <ul className="card match-list saves" hidden={saves.length === 0}>
        {saves.map((save) => (
          <li key={save.id}>
            <div>
              <strong className="name">{save.name}</strong>
              <p className="muted">{describe(save)}</p>
            </div>
            {admin && (
              <a className="button plain small" href={`/api/saves/${save.id}/file`} download>
                Download
              </a>
            )}
            <Irrevocable
              verb="Delete"
              subject="the savegame"
              warning={`Nobody will be able to go on from “${save.name}”.`}
              act={() => deleteSave(save).then(refresh)}
            />
            <button
              type="button"
              className="button small"
              aria-label={`Load ${save.name}`}
              aria-disabled={busy}
              onClick={() => run(() => loadSave(save).finally(refresh))}
            >
              Load
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function describe({ seats, tick, created_ms }: Save): string {
  const players = counted(seats.filter((kind) => kind !== "open").length, "player");
  return `${players} · tick ${tick} · ${timeAgo(new Date(created_ms).toISOString())}`;
}
