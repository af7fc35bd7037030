// The name that a person plays under.

import type { ComponentProps } from "react";

const LONGEST_NAME = 32;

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
