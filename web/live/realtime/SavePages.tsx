// The menu's pages that save the match, and load a savegame in its place.

import { type SyntheticEvent, useState } from "react";
import { request } from "../../api/request";
import type { Save } from "../../api/types";
import { useTask } from "../../api/useTask";
import { loadSave, rememberSave, savesOf } from "../../app/saves";
import { Problem } from "../../parts/States";
import { timeAgo } from "../../parts/wording";
import { Icon } from "../../ui/Icon";
import type { MenuProps } from "./Menu";

export function SavePage({ session }: MenuProps) {
  const [name, setName] = useState("");
  const [saved, setSaved] = useState<Save | null>(null);
  const { run, busy, error } = useTask();
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    run(async () => {
      const wanted = { name: name.trim() || undefined };
      const save = await request<Save>("POST", session.route("saves"), wanted);
      rememberSave(save);
      setSaved(save);
    });
  };
  return (
    <form className="form" onSubmit={submit}>
      <label className="field">
        <span className="label">Name of the savegame</span>
        <input
          className="input"
          value={name}
          placeholder="Optional"
          onChange={(event) => setName(event.target.value)}
        />
      </label>
      <button type="submit" className="button primary" aria-disabled={busy}>
        Save the match
      </button>
      <Problem>{error}</Problem>
      <p className="hint" role="status">
        {saved
          ? `Saved at tick ${saved.tick.toLocaleString("en")}. Find it under Load.`
          : "The server keeps it, and this browser remembers where."}
      </p>
    </form>
  );
}

export function LoadPage({ table: { game } }: MenuProps) {
  const { run, busy, error } = useTask();
  const saves = savesOf(game.name);
  return (
    <>
      <div className="menu-list">
        {saves.map((save) => (
          <button
            key={save.id}
            type="button"
            aria-disabled={busy}
            onClick={() => run(() => loadSave(save))}
          >
            <Icon name="play" />
            <bdi className="name">{save.name || `Tick ${save.tick.toLocaleString("en")}`}</bdi>
            <span className="hint">{timeAgo(new Date(save.created_ms).toISOString())}</span>
          </button>
        ))}
      </div>
      <Problem>{error}</Problem>
      <p className="hint">
        {saves.length > 0
          ? "A savegame opens as a new match."
          : "This browser has no savegames of this game."}
      </p>
    </>
  );
}
