// The console: a line to type commands in, with their history, and what they gave.

import { type KeyboardEvent, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { clamp } from "../../stage/geometry";
import { IconButton } from "../../ui/Button";
import { Lines } from "./Lines";
import type { MenuProps } from "./Menu";
import { Modal } from "./Modal";

const STEPS_BACK: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

export function Console({ table, session: { terminal, focus } }: MenuProps) {
  const [draft, setDraft] = useState("");
  /** How far back in the history the line on show is. The draft is 0. */
  const [back, setBack] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);

  const { history } = terminal;
  const line = history[history.length - back] ?? draft;
  const type = (text: string) => {
    setDraft(text);
    setBack(0);
  };
  const browse = (event: KeyboardEvent) => {
    const step = STEPS_BACK[event.key];
    if (!step) return;
    event.preventDefault();
    setBack(clamp(back + step, 0, history.length));
  };
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    if (line.trim()) terminal.enter(line.trim());
    type("");
  };
  const close = () => focus.close("console");
  return (
    <Modal className="details game-console" label="Console" onClose={close}>
      <Lines log={terminal} label="Output" places={table.places} />
      <form onSubmit={submit}>
        <input
          ref={input}
          className="input"
          aria-label="Command"
          placeholder="Type help to list the commands"
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          value={line}
          onChange={(event) => type(event.target.value)}
          onKeyDown={browse}
        />
        <IconButton icon="close" label="Close the console" onClick={close} />
      </form>
    </Modal>
  );
}
