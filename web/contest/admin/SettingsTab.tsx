// The settings that are seldom changed. Only those that were touched are sent.

import { useState } from "react";
import type { Scope, Settings } from "../../api/contest";
import { useModdedGame } from "../../api/games";
import { useTask } from "../../api/useTask";
import { Fields } from "../../parts/Fields";
import { Labelled } from "../../parts/Labelled";
import { ModChooser } from "../../parts/ModChooser";
import { Segments } from "../../parts/Segments";
import { Problem } from "../../parts/States";
import {
  editsOf,
  fittingEdits,
  initialValues,
  offeredTypes,
  withoutAbsent,
} from "../../parts/values";
import { Panel } from "../parts";
import type { Office } from "./AdminPage";
import { NumberField } from "./NumberField";

type Numeric = {
  [Name in keyof Settings]: Settings[Name] extends number ? Name : never;
}[keyof Settings];
type Row = [name: Numeric, label: string, placeholder?: string];

const MATCHES: Row[] = [
  ["seats", "Seats", "The fewest"],
  ["turn_ms", "Turn time, ms", "The game’s"],
  ["max_ticks", "Most ticks", "The game’s"],
  ["memory_mib", "A bot’s memory, MiB"],
];
const QUOTAS: Row[] = [
  ["upload_mib", "An upload, MiB"],
  ["uploads_per_hour", "Uploads an hour"],
  ["tests_per_hour", "Tests an hour"],
  ["log_kib", "Log of a match, KiB"],
  ["disk_mib", "All of the data, MiB"],
];
const SCOPES: [Scope, string][] = [
  ["latest", "The latest round"],
  ["all", "All rounds"],
];

export function SettingsTab({ contest, game, session, settings, change }: Office) {
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const [saved, setSaved] = useState(false);
  const { run, busy, error } = useTask();
  const draft = { ...settings, ...changes };
  const { modded, ready, problem } = useModdedGame(game, draft.mods);
  // Only options that differ from the defaults are kept, so that the rest follow the mods' own.
  const defaults = initialValues(modded.options, modded.types);
  const own = editsOf(contest.options, initialValues(game.options, game.types));
  const edits = fittingEdits(modded, changes.options ?? own);

  function edit(more: Partial<Settings>) {
    setChanges({ ...changes, ...more });
    setSaved(false);
  }

  async function save() {
    const options = changes.options || changes.mods ? { options: withoutAbsent(edits) } : {};
    await change({ ...changes, ...options });
    setSaved(true);
  }

  const numbers = (rows: Row[]) => (
    <div className="fields">
      {rows.map(([name, label, placeholder]) => (
        <NumberField
          key={name}
          {...{ label, placeholder }}
          value={draft[name]}
          onChange={(value) => edit({ [name]: value })}
        />
      ))}
    </div>
  );
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready || !changes.mods) run(save);
      }}
    >
      <div className="columns">
        <div className="stack">
          <Panel title="The contest">
            <Labelled label="Title">
              {(input) => (
                <input
                  {...input}
                  maxLength={80}
                  placeholder={`The ${game.title} contest`}
                  value={draft.title}
                  onChange={(event) => edit({ title: event.target.value })}
                />
              )}
            </Labelled>
            <div className="field">
              <span className="label">The leaderboard first shows</span>
              <Segments
                label="The leaderboard first shows"
                choices={SCOPES}
                value={draft.leaderboard_scope}
                onChange={(scope) => edit({ leaderboard_scope: scope })}
              />
            </div>
          </Panel>
          <Panel title="Quotas">{numbers(QUOTAS)}</Panel>
        </div>
        <Panel title="Matches">
          {numbers(MATCHES)}
          <ModChooser offered={game.mods} chosen={draft.mods} onChange={(mods) => edit({ mods })} />
          <Problem>{problem}</Problem>
          <Fields
            key={modded.chosen_mods.join()}
            fields={modded.options}
            types={offeredTypes(modded, session.can_elevate)}
            values={{ ...defaults, ...edits }}
            choices={{ map: modded.maps }}
            onChange={(options) => edit({ options: editsOf(options, defaults) })}
          />
          <p className="hint">A round that has been started keeps the ones that it had.</p>
        </Panel>
      </div>
      <div className="actions">
        <button type="submit" className="button primary" aria-disabled={busy}>
          Save
        </button>
        <span role="status" className="muted">
          {saved && "Saved."}
        </span>
        <Problem>{error}</Problem>
      </div>
    </form>
  );
}
