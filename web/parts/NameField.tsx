// The name that a person plays under. It is remembered as it is typed.

import { useState } from "react";
import { rememberedName, rememberName } from "../app/memory";
import { Labelled } from "./Labelled";

const LONGEST_NAME = 32;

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
