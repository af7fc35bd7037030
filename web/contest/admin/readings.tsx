// What heads a tab: the server's warnings, and a row of figures.

import type { Trouble } from "../../api/contest";
import { Notice } from "../../ui/Notice";

export function Warnings({ warnings }: { warnings: Trouble[] }) {
  return warnings.map(({ subject, reason }) => (
    <Notice key={subject} title={`${subject[0]?.toUpperCase()}${subject.slice(1)}:`}>
      {reason}
    </Notice>
  ));
}

type Figure = [name: string, value: string | number | undefined];

export function Figures({ figures }: { figures: Figure[] }) {
  return (
    <dl className="figures">
      {figures.map(([name, value]) => (
        <div key={name} className="card">
          <dt>{name}</dt>
          <dd>{value?.toLocaleString("en") ?? "–"}</dd>
        </div>
      ))}
    </dl>
  );
}
