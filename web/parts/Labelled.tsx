// An input with its label and its hint.

import { type ReactNode, useId } from "react";

interface Props {
  label: string;
  hint?: string;
  /** Takes a whole row among other fields. */
  wide?: boolean;
  /** Makes the input, from the attributes that tie it to the label and the hint. */
  children: (input: { id: string; className: string; "aria-describedby"?: string }) => ReactNode;
}

export function Labelled({ label, hint, wide, children }: Props) {
  const id = useId();
  return (
    <div className={wide ? "field wide" : "field"}>
      <label className="label" htmlFor={id}>
        {label}
      </label>
      {children({ id, className: "input", "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p className="hint sentence" id={`${id}-hint`}>
          {hint}
        </p>
      )}
    </div>
  );
}
