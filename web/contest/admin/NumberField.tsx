// A whole number, which is left empty for 0 where that has a meaning of its own.

import { Labelled } from "../../parts/Labelled";

interface Props {
  label: string;
  hint?: string;
  /** What 0 means. Without it, a number is required. */
  placeholder?: string;
  value: number;
  onChange: (value: number) => void;
}

export function NumberField({ label, hint, placeholder, value, onChange }: Props) {
  return (
    <Labelled label={label} hint={hint}>
      {(input) => (
        <input
          {...input}
          type="number"
          min={1}
          required={!placeholder}
          placeholder={placeholder}
          value={value || ""}
          onChange={(event) => onChange(Number(event.target.value))}
        />
      )}
    </Labelled>
  );
}
