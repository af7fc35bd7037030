// The name that a person plays under. It is remembered as it is typed.

import { useState } from "react";
import { LONGEST_NAME, rememberedName, rememberName } from "../app/memory";
import { Labelled } from "./Labelled";

export function NameField({ label = "Your name" }: { label?: string }) {
  const [name, setName] = useState(rememberedName);
  return (
    <Labelled label={label}>
      {(input) => (
        <input
          {...input}
          value={name}
          maxLength={LONGEST_NAME}
          placeholder="Any name"
          autoComplete="nickname"
          spellCheck={false}
          onChange={(event) => {
            setName(event.target.value);
            rememberName(event.target.value);
          }}
        />
      )}
    </Labelled>
  );
}
