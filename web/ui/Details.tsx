// A dialog with what it takes to play the match again, and the keyboard shortcuts.

import type { ReactNode, RefObject } from "react";
import type { Replay } from "../replay/format";
import { formatValue } from "../replay/wording";
import { IconButton } from "./Button";
import { SHORTCUTS } from "./shortcuts";

interface Props {
  ref: RefObject<HTMLDialogElement | null>;
  replay: Replay;
}

type Row = [term: string, definition: ReactNode];

export function Details({ ref, replay }: Props) {
  const match: Row[] = [
    ["Seed", replay.seed],
    ["Final hash", replay.result?.hash],
  ];
  const options = Object.entries(replay.options).map(
    ([name, value]): Row => [name, formatValue(value)],
  );
  const shortcuts = SHORTCUTS.map(
    ({ description, keys }): Row => [
      description,
      Object.keys(keys).map((key) => <kbd key={key}>{key}</kbd>),
    ],
  );
  return (
    <dialog ref={ref} className="details" aria-label="Details and shortcuts" closedby="any">
      <IconButton icon="close" label="Close" onClick={() => ref.current?.close()} />
      <Definitions title="Match" rows={match.filter(([, value]) => value)} />
      <Definitions title="Options" rows={options} />
      <Definitions title="Shortcuts" rows={shortcuts} />
    </dialog>
  );
}

function Definitions({ title, rows }: { title: string; rows: Row[] }) {
  if (rows.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <dl>
        {rows.map(([term, definition]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{definition}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
