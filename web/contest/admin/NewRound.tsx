// Starts a round, now or on a schedule.

import { useState } from "react";
import type { Format, RoundWish } from "../../api/contest";
import { request } from "../../api/request";
import { useTask } from "../../api/useTask";
import { Labelled } from "../../parts/Labelled";
import { Segments } from "../../parts/Segments";
import { Problem } from "../../parts/States";
import { Switch } from "../../parts/Switch";
import { Panel } from "../parts";
import { clockTime, FORMATS } from "../wording";
import type { Office } from "./AdminPage";
import { NumberField } from "./NumberField";
import { UnapprovedNotice } from "./Scripts";

const CHOICES = Object.entries(FORMATS).map(([id, { name }]): [Format, string] => [
  id as Format,
  name,
]);
const USUAL_SAMPLE = 100;

export function NewRound({ office, onStarted }: { office: Office; onStarted: () => void }) {
  const { format, matches, record } = office.settings;
  const [wish, setWish] = useState<RoundWish>({ format, matches, record });
  const { run, busy, error } = useTask();
  return (
    <div className="stack">
      <UnapprovedNotice />
      <Panel title="A new round">
        <form
          className="form"
          onSubmit={(event) => {
            event.preventDefault();
            run(() => request("POST", "/api/rounds", wish).then(onStarted));
          }}
        >
          <Segments
            label="Format"
            choices={CHOICES}
            value={wish.format}
            onChange={(chosen) => setWish({ ...wish, format: chosen, matches: 0 })}
          />
          <NumberField
            label={FORMATS[wish.format].counts}
            placeholder="Enough for a fair ranking"
            value={wish.matches}
            onChange={(amount) => setWish({ ...wish, matches: amount })}
          />
          <Switch
            label="Record every match"
            hint="A participant’s log of a match is in its replay."
            checked={wish.record === "all"}
            onChange={(all) => setWish({ ...wish, record: all ? "all" : USUAL_SAMPLE })}
          />
          {wish.record !== "all" && (
            <NumberField
              label="Matches to record, picked at random"
              placeholder="None"
              value={wish.record}
              onChange={(sample) => setWish({ ...wish, record: sample })}
            />
          )}
          <Problem>{error}</Problem>
          <button type="submit" className="button primary" aria-disabled={busy}>
            Start it now
          </button>
        </form>
      </Panel>
      <Schedule office={office} wish={wish} />
    </div>
  );
}

function Schedule({ office: { settings, change }, wish }: { office: Office; wish: RoundWish }) {
  const { next_round, round_every_minutes, format } = settings;
  const [first, setFirst] = useState("");
  const [every, setEvery] = useState(round_every_minutes);
  const { run, busy, error } = useTask();
  const save = () =>
    change({
      ...wish,
      next_round: first ? new Date(first).toISOString() : null,
      round_every_minutes: every,
    });
  return (
    <Panel title="Or on a schedule">
      {next_round ? (
        <>
          <p>
            {FORMATS[format].name} at {clockTime(next_round)}
            {round_every_minutes > 0 && `, and then every ${round_every_minutes} minutes`}.
          </p>
          <button
            type="button"
            className="button"
            aria-disabled={busy}
            onClick={() => run(() => change({ next_round: null, round_every_minutes: 0 }))}
          >
            Clear the schedule
          </button>
        </>
      ) : (
        <form
          className="form"
          onSubmit={(event) => {
            event.preventDefault();
            run(save);
          }}
        >
          <Labelled label="First at">
            {(input) => (
              <input
                {...input}
                type="datetime-local"
                required={!every}
                value={first}
                onChange={(event) => setFirst(event.target.value)}
              />
            )}
          </Labelled>
          <NumberField
            label="Minutes between rounds"
            placeholder="Only once"
            hint="One is skipped if the last has not ended."
            value={every}
            onChange={setEvery}
          />
          <button type="submit" className="button" aria-disabled={busy}>
            Schedule it
          </button>
        </form>
      )}
      <Problem>{error}</Problem>
    </Panel>
  );
}
