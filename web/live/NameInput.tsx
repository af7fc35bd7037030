// The name that a person plays under.

import type { ComponentProps } from "react";
import { LONGEST_NAME } from "../app/memory";

export function NameInput(props: ComponentProps<"input">) {
  return (
    <input
      className="input"
      aria-label="Your name"
      placeholder="Your name"
      autoComplete="nickname"
      maxLength={LONGEST_NAME}
      {...props}
    />
  );
}
