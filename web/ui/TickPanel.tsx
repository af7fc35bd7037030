// What the players did on seeing one tick: their actions, misses and logs.

import type { Frame } from "../replay/format";
import type { Seat } from "../replay/seats";
import { formatValue } from "../replay/wording";
import type { Action } from "../scene/format";
import { IconButton } from "./Button";
import { SeatBadge } from "./SeatBadge";

interface Props {
  frame: Frame;
  seats: Seat[];
  /** The address that opens the page at this tick. */
  link: string;
  onEarlierMark: (() => void) | undefined;
  onLaterMark: (() => void) | undefined;
}

export function TickPanel({ frame, seats, link, onEarlierMark, onLaterMark }: Props) {
  const entries = [...frame.actions, ...frame.misses, ...frame.logs];
  const involved = [...new Set(entries.map(({ seat }) => seat))].sort((one, other) => one - other);
  return (
    <section className="panel events" aria-label="Actions and logs">
      <div className="panel-heading">
        <h2>
          <a href={link} title="Link to this tick">
            Tick {frame.tick}
          </a>
        </h2>
        <span className="legend">
          <span className="legend-log">Logs</span>
          <span className="legend-miss">Misses</span>
        </span>
        <IconButton icon="earlier" label="Previous log or miss" onClick={onEarlierMark} />
        <IconButton icon="later" label="Next log or miss" onClick={onLaterMark} />
      </div>
      <ul className="panel-body">
        {involved.map((number) => (
          <SeatEvents key={number} frame={frame} number={number} seat={seats[number - 1]} />
        ))}
        {involved.length === 0 && <li className="quiet">No actions or logs in this tick.</li>}
      </ul>
    </section>
  );
}

/** Without a seat, these are the game's own logs. */
function SeatEvents({ frame, number, seat }: { frame: Frame; number: number; seat?: Seat }) {
  const own = ({ seat }: { seat: number }) => seat === number;
  const actions = frame.actions.filter(own);
  const reasons = frame.misses.filter(own).map(({ reason }) => reason);
  const lines = frame.logs.filter(own).map(({ text }) => text.replace(/\n$/, ""));
  return (
    <li className="event">
      {seat && <SeatBadge seat={seat} />}
      <span className="name">{seat?.name ?? "The game"}</span>
      {actions.map(({ action }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an action is known only by its place.
        <ActionFields key={place} action={action} />
      ))}
      {reasons.length > 0 && (
        <p className="miss">
          <strong>Missed</strong> {reasons.join("\n")}
        </p>
      )}
      {lines.length > 0 && <pre className="log">{lines.join("\n")}</pre>}
    </li>
  );
}

function ActionFields({ action }: { action: Action }) {
  const fields = Object.entries(action);
  return (
    <span className="action">
      {fields.map(([name, value]) => (
        <code key={name}>
          {name} <b>{formatValue(value)}</b>
        </code>
      ))}
      {fields.length === 0 && <code>acted</code>}
    </span>
  );
}
