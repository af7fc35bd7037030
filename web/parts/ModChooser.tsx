// The mods that a game offers, with those that are chosen first and in their order.

import { useId } from "react";
import type { Mod } from "../api/types";
import { Icon } from "../ui/Icon";

interface Props {
  offered: Mod[];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

export function ModChooser({ offered, chosen, onChange }: Props) {
  const mods = [
    ...chosen.map((name) => offered.find((mod) => mod.name === name) ?? missing(name)),
    ...offered.filter(({ name }) => !chosen.includes(name)),
  ];
  if (mods.length === 0) return null;
  return (
    <fieldset className="mods">
      <legend className="label">Mods</legend>
      <ol>
        {mods.map((mod) => (
          <Row key={mod.name} {...{ mod, chosen, onChange }} />
        ))}
      </ol>
      {chosen.length > 1 && <p className="hint">Where two differ, the lower one wins.</p>}
    </fieldset>
  );
}

function missing(name: string): Mod {
  return { name, title: name, summary: "", error: "It is no longer on offer." };
}

function Row({ mod, chosen, onChange }: Omit<Props, "offered"> & { mod: Mod }) {
  const id = useId();
  const place = chosen.indexOf(mod.name);
  const others = chosen.filter((name) => name !== mod.name);
  const mover = (way: "up" | "down", to: number) => {
    const stuck = to < 0 || to === chosen.length;
    return (
      <button
        type="button"
        className={`icon-button ${way}`}
        aria-label={`Move ${mod.title} ${way}`}
        aria-disabled={stuck}
        onClick={() => stuck || onChange(others.toSpliced(to, 0, mod.name))}
      >
        <Icon name="later" />
      </button>
    );
  };
  return (
    <li data-chosen={place >= 0}>
      <input
        id={id}
        type="checkbox"
        checked={place >= 0}
        disabled={place < 0 && mod.error !== null}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.target.checked ? [...others, mod.name] : others)}
      />
      <div className="mod-text">
        <label htmlFor={id}>{mod.title}</label>
        <p id={`${id}-hint`} className={mod.error ? "hint bad" : "hint"}>
          {mod.error ?? mod.summary}
        </p>
      </div>
      {place >= 0 && chosen.length > 1 && (
        <div className="mod-movers">
          {mover("up", place - 1)}
          {mover("down", place + 1)}
        </div>
      )}
    </li>
  );
}
