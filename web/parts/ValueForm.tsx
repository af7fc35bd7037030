// A form for whatever fields a game declares. The browser holds it to their bounds.

import { useState } from "react";
import type { Field, Types, Values } from "../api/types";
import { Fields } from "./Fields";
import { initialValues, withoutAbsent } from "./values";

interface Props {
  fields: Field[];
  types: Types;
  submitLabel: string;
  onSubmit: (values: Values) => void;
  /** It can still be filled in, but not sent. */
  disabled?: boolean;
}

export function ValueForm({ fields, types, submitLabel, onSubmit, disabled }: Props) {
  const [values, setValues] = useState(() => initialValues(fields, types));
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!disabled) onSubmit(withoutAbsent(values));
      }}
    >
      <Fields fields={fields} types={types} values={values} onChange={setValues} />
      <button type="submit" className="button primary" aria-disabled={disabled}>
        {submitLabel}
      </button>
    </form>
  );
}
