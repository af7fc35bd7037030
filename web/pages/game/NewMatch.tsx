// The form that creates a match.

import { type SyntheticEvent, useState } from "react";
import { useSession } from "../../api/session";
import type { GameDetails } from "../../api/types";
import { useTask } from "../../api/useTask";
import { useQuery } from "../../app/router";
import { SEATINGS, type Seating } from "../../app/seating";
import { startMatch } from "../../client/start";
import { hasMovement } from "../../live/table";
import { Fields } from "../../parts/Fields";
import { Labelled } from "../../parts/Labelled";
import { NameField } from "../../parts/NameField";
import { Segments } from "../../parts/Segments";
import { SignInLink } from "../../parts/SignInLink";
import { Empty, Problem } from "../../parts/States";
import { Switch } from "../../parts/Switch";
import { initialValues } from "../../parts/values";
import { counted } from "../../replay/wording";
import { Icon } from "../../ui/Icon";
import {
  changedOptions,
  fillChoices,
  fillOf,
  mayDropIn,
  mustBePublic,
  type Plan,
  paceChoices,
  paceHint,
  requestFor,
} from "./plan";
import { Seats } from "./Seats";

/** A level feels deserted with fewer players. */
const LIVELY_IN_3D = 6;

export function NewMatch({ game }: { game: GameDetails }) {
  const session = useSession();
  return (
    <section className="card new-match" aria-label="New match">
      {session && !session.can_create ? (
        <Empty icon="lock" title="Sign in to start a match">
          <p>On this server, only the admin creates matches. Anyone can follow an invitation.</p>
          <div className="actions">
            <SignInLink className="button primary">Sign in</SignInLink>
          </div>
        </Empty>
      ) : (
        <MatchForm game={game} admin={session?.admin ?? false} />
      )}
    </section>
  );
}

function MatchForm({ game, admin }: { game: GameDetails; admin: boolean }) {
  const asked = useQuery().get("seats") ?? "";
  const [plan, setPlan] = useState<Plan>(() => ({
    seats: SEATINGS[Object.hasOwn(SEATINGS, asked) ? (asked as Seating) : "house"](game),
    options: initialValues(game.options, game.types),
    public: false,
    dropIn: true,
    fill: hasMovement(game) ? LIVELY_IN_3D : 0,
    pace: "normal",
    seed: "",
  }));
  const change = (changes: Partial<Plan>) => setPlan({ ...plan, ...changes });
  const { run, busy, error } = useTask();
  const forced = mustBePublic(plan.seats, admin);

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        run(() => startMatch(game, requestFor(game, plan, admin)));
      }}
    >
      <h2 className="title">New match</h2>
      <Seats
        game={game}
        seats={plan.seats}
        teams={game.teams || Number(plan.options.teams ?? 0)}
        onChange={(seats) => change({ seats })}
      />
      {plan.seats.includes("human") && <NameField />}
      {mayDropIn(game, plan.seats) && (
        <Switch
          label="Drop-in"
          hint="It starts at once. Whoever has its link can take an open seat, or leave, at any time."
          checked={plan.dropIn}
          onChange={(dropIn) => change({ dropIn })}
        />
      )}
      {mayDropIn(game, plan.seats) && plan.dropIn && <Fill plan={plan} onChange={change} />}
      <Switch
        label="Public"
        hint={
          forced
            ? "You hold no seat, so it has to be public for you to watch it."
            : "Anyone can watch, and spectators may see everything, even what the players hide."
        }
        checked={plan.public || forced}
        disabled={forced}
        onChange={(checked) => change({ public: checked })}
      />
      <Settings game={game} plan={plan} onChange={change} />
      <Problem>{error}</Problem>
      <button type="submit" className="button primary large" aria-disabled={busy}>
        {busy && <span className="spinner" />}
        Create match
      </button>
    </form>
  );
}

interface SettingsProps {
  game: GameDetails;
  plan: Plan;
  onChange: (changes: Partial<Plan>) => void;
}

function Fill({ plan, onChange }: Omit<SettingsProps, "game">) {
  return (
    <Labelled
      label="Fill with bots"
      hint="House bots play open seats, and make way for whoever joins."
    >
      {(input) => (
        <select
          {...input}
          value={fillOf(plan)}
          onChange={(event) => onChange({ fill: Number(event.target.value) })}
        >
          <option value={0}>No</option>
          {fillChoices(plan.seats).map((count) => (
            <option key={count} value={count}>
              Up to {counted(count, "player")}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

function Settings({ game, plan, onChange }: SettingsProps) {
  const options = Object.keys(changedOptions(game, plan.options)).length;
  const changes = options + Number(plan.pace !== "normal") + Number(plan.seed !== "");
  // The browser can point at a wrong value only if it is in sight.
  const open = (event: SyntheticEvent<HTMLDetailsElement>) => {
    event.currentTarget.open = true;
  };
  return (
    <details className="settings" onInvalidCapture={open}>
      <summary>
        <Icon name="sliders" />
        <span className="label">Options and pace</span>
        {changes > 0 && <span className="tag">{changes} changed</span>}
        <Icon name="later" />
      </summary>
      <div className="form">
        <div className="field">
          <span className="label">Pace</span>
          <Segments
            label="Pace"
            choices={paceChoices(game)}
            value={plan.pace}
            onChange={(pace) => onChange({ pace })}
          />
          <p className="hint">{paceHint(game, plan.pace)}</p>
        </div>
        {game.options.length > 0 && (
          <Fields
            fields={game.options}
            types={game.types}
            values={plan.options}
            choices={{ map: game.maps }}
            onChange={(values) => onChange({ options: values })}
          />
        )}
        <Labelled label="Seed" hint="The same seed and the same moves give the same match.">
          {(input) => (
            <input
              {...input}
              placeholder="Random"
              autoComplete="off"
              value={plan.seed}
              onChange={(event) => onChange({ seed: event.target.value })}
            />
          )}
        </Labelled>
      </div>
    </details>
  );
}
