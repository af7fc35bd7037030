// New tokens, to save or to print. The server keeps only their digests, so this is the one chance.

import type { Ticket } from "../../api/contest";
import { saveFile } from "../../parts/Download";
import { LocalAddressHint } from "../../parts/LocalAddressHint";
import { counted } from "../../replay/wording";
import { Icon } from "../../ui/Icon";
import { Panel } from "../parts";
import { Purse, useSecrets } from "./secrets";

const purse = new Purse<Ticket>();
export const useTickets = () => useSecrets(purse);

/** As src/base/csv.c writes one. */
function cell(text: string): string {
  return `"${text.replaceAll(/(^|[;\t\r\n])([ "]*)(?=[=+@-])/g, "$1$2'").replaceAll('"', '""')}"`;
}

function csvOf(tickets: Ticket[]): Blob {
  const rows = tickets.map(({ id, name, token }) => [
    id,
    cell(name),
    token,
    `${location.origin}/sign-in#${token}`,
  ]);
  return new Blob([
    "\ufeff",
    ...[["id", "name", "token", "link"], ...rows].map((row) => `${row.join(",")}\r\n`),
  ]);
}

interface Props {
  tickets: Ticket[];
  title: string;
  onDone: () => void;
}

export function Tickets({ tickets, title, onDone }: Props) {
  const actions = (
    <div className="actions">
      <button
        type="button"
        className="button primary"
        onClick={() => saveFile(csvOf(tickets), "tokens.csv")}
      >
        <Icon name="download" />
        Download as CSV
      </button>
      <button type="button" className="button" onClick={() => print()}>
        Print
      </button>
      <button type="button" className="button plain" onClick={onDone}>
        I have them
      </button>
    </div>
  );
  return (
    <Panel title={counted(tickets.length, "new token")} aside={actions}>
      <p className="muted">
        They are shown only this once. One that is lost can be reissued.
        <LocalAddressHint purpose="for a class" />
      </p>
      <ul className="tickets">
        {tickets.map(({ id, name, token }) => (
          <li key={id}>
            <p className="hint">{title}</p>
            <strong>
              #{id} <bdi>{name}</bdi>
            </strong>
            <p>Sign in at {location.origin}/contest</p>
            <code>{token}</code>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
