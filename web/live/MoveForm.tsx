// Plays any game as a bot would: it shows the seat's PlayerState, and takes a PlayerAction.

import { type SyntheticEvent, useState } from "react";
import type { Field } from "../api/types";
import { ValueForm } from "../parts/ValueForm";
import { formatValue } from "../replay/wording";
import type { Action } from "../scene/format";
import { describe } from "./actions";
import type { Table } from "./table";
import type { Controls } from "./useControls";

/** More legal actions than this go in a menu. */
const MOST_BUTTONS = 12;

export function MoveForm({
  table: { game, hold },
  controls,
}: {
  table: Table;
  controls: Pick<Controls, "play" | "seat">;
}) {
  const { play, seat } = controls;
  const turn = seat.latestTurn;
  if (!turn) return <p className="muted">Your first turn has not come yet.</p>;
  const Legal = (turn.legal?.length ?? 0) > MOST_BUTTONS ? LegalMenu : LegalButtons;
  return (
    <div className="move-form">
      {turn.legal ? (
        <Legal legal={turn.legal} open={hold.canAct} play={play} />
      ) : (
        <ValueForm
          fields={game.player_action}
          types={game.types}
          submitLabel="Play"
          disabled={!hold.canAct}
          onSubmit={play}
        />
      )}
      <PlayerState state={turn.state} fields={game.player_state} tick={turn.tick} />
    </div>
  );
}

interface LegalProps {
  legal: Action[];
  open: boolean;
  play: (action: Action) => void;
}

function LegalButtons({ legal, open, play }: LegalProps) {
  const byWords = new Map(legal.map((action) => [describe(action), action]));
  return (
    <fieldset className="legal-moves" aria-label="Legal moves">
      {[...byWords].map(([words, action]) => (
        <button
          key={words}
          type="button"
          className="button"
          aria-disabled={!open}
          onClick={() => play(action)}
        >
          {words}
        </button>
      ))}
      {legal.length === 0 && <p className="muted">The game allows no move now.</p>}
    </fieldset>
  );
}

function LegalMenu({ legal, open, play }: LegalProps) {
  const byWords = new Map(legal.map((action) => [describe(action), action]));
  const [chosen, setChosen] = useState("");
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    play(byWords.get(chosen) ?? legal[0] ?? {});
  };
  return (
    <form className="legal-menu" onSubmit={submit}>
      <select
        className="input"
        aria-label="Legal moves"
        value={chosen}
        onChange={(event) => setChosen(event.target.value)}
      >
        {[...byWords.keys()].map((words) => (
          <option key={words} value={words}>
            {words}
          </option>
        ))}
      </select>
      <button type="submit" className="button primary" aria-disabled={!open}>
        Play
      </button>
    </form>
  );
}

interface StateProps {
  state: Record<string, unknown>;
  fields: Field[];
  tick: number;
}

function PlayerState({ state, fields, tick }: StateProps) {
  const comments = new Map(fields.map(({ name, comment }) => [name, comment]));
  return (
    <section className="player-state">
      <h3 className="label">What you know at tick {tick}</h3>
      <dl>
        {Object.entries(state).map(([name, value]) => (
          <div key={name}>
            <dt>
              {name} <span className="hint">{comments.get(name)}</span>
            </dt>
            <dd>{formatValue(value)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
