// A choice among a few, all in sight. They are radio buttons, so the arrow keys move between them.

import { useId } from "react";

interface Props<T> {
  label: string;
  choices: [value: T, name: string][];
  value: T;
  onChange: (value: T) => void;
}

export function Segments<T extends string>({ label, choices, value, onChange }: Props<T>) {
  const group = useId();
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {choices.map(([choice, name]) => (
        <label key={choice}>
          <input
            type="radio"
            name={group}
            checked={choice === value}
            onChange={() => onChange(choice)}
          />
          {name}
        </label>
      ))}
    </div>
  );
}
