// What the players say: it fades over the picture, and all of it is there while one types.

import { type SyntheticEvent, useState } from "react";
import { useStore } from "../store";
import { Lines } from "./Lines";
import type { MenuProps } from "./Menu";

const LONGEST_REMARK = 280;

export function Chat({ table, session: { chat, focus, link } }: MenuProps) {
  const open = useStore(focus).layers.includes("chat");
  const [text, setText] = useState("");
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    if (text.trim() && !link.say(text.trim())) {
      chat.add("error", "Not sent: there is no connection.");
      return;
    }
    setText("");
    focus.close("chat");
  };
  return (
    <div className="chat" data-open={open}>
      <Lines log={chat} label="Chat" places={table.places} />
      {open && (
        <form onSubmit={submit}>
          <input
            className="input"
            aria-label="Say something"
            placeholder="Say something"
            autoComplete="off"
            // biome-ignore lint/a11y/noAutofocus: it was opened in order to type
            autoFocus
            enterKeyHint="send"
            maxLength={LONGEST_REMARK}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <button type="submit" className="button primary">
            Send
          </button>
        </form>
      )}
    </div>
  );
}
