// The form that creates a match.

import type { ReactNode, SyntheticEvent } from "react";
import { useSession } from "../../api/session";
import type { Field, GameDetails, Session } from "../../api/types";
import { useTask } from "../../api/useTask";
import { startMatch } from "../../client/start";
import { Fields } from "../../parts/Fields";
import { Labelled } from "../../parts/Labelled";
import { ModChooser } from "../../parts/ModChooser";
import { NameField } from "../../parts/NameField";
import { Segments } from "../../parts/Segments";
import { SignInLink } from "../../parts/SignInLink";
import { Empty, Problem } from "../../parts/States";
import { Switch } from "../../parts/Switch";
import { offeredTypes } from "../../parts/values";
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
import { usePlan } from "./usePlan";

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
        <MatchForm plain={game} session={session} />
      )}
    </section>
  );
}

function MatchForm({ plain, session }: { plain: GameDetails; session: Session | undefined }) {
  const { game, plan, change, ready, problem } = usePlan(plain);
  const admin = session?.admin ?? false;
  const types = offeredTypes(game, session?.can_elevate ?? false);
  const isOwn = (option: Field) => plain.options.some(({ name }) => name === option.name);
  const controls = (fields: Field[]) =>
    fields.length > 0 && (
      <Fields
        key={game.chosen_mods.join()}
        {...{ fields, types }}
        values={plan.options}
        choices={{ map: game.maps }}
        onChange={(options) => change({ options })}
      />
    );
  const { run, busy, error } = useTask();
  const forced = mustBePublic(plan.seats, admin);

  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        if (ready) run(() => startMatch(game, requestFor(game, plan, admin)));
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
      <ModChooser offered={plain.mods} chosen={plan.mods} onChange={(mods) => change({ mods })} />
      <Problem>{problem}</Problem>
      {controls(game.options.filter((option) => !isOwn(option)))}
      <Settings game={game} plan={plan} onChange={change}>
        {controls(game.options.filter(isOwn))}
      </Settings>
      <Problem>{error}</Problem>
      <button type="submit" className="button primary large" aria-disabled={busy || !ready}>
        {(busy || (!ready && !problem)) && <span className="spinner" />}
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

function Settings({ game, plan, onChange, children }: SettingsProps & { children: ReactNode }) {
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
        {children}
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
