// What is going on in a real-time match, and the buttons for what a keyboard has keys for.

import type { RefObject } from "react";
import { IconButton } from "../../ui/Button";
import { describe, merge } from "../actions";
import { PromptBar } from "../PromptBar";
import { linkPrompt, type Means, realTimePrompt, watchingPrompt } from "../prompts";
import { useStore } from "../store";
import type { MenuProps } from "./Menu";

interface Props extends MenuProps {
  view: number;
  means: Means;
  /** What goes full screen. */
  theatre: RefObject<HTMLElement | null>;
}

export function Toolbar({ table, session, view, means, theatre }: Props) {
  const { link, focus, pilot } = session;
  const seat = useStore(link);
  const { picked } = useStore(pilot);
  const free = useStore(focus).controller === "camera";
  const { match, game, places } = table;

  const usual = link.seat ? realTimePrompt(table, seat, means) : watchingPrompt(table, view);
  const prompt = match.result
    ? { tone: "calm" as const, headline: "The match has ended" }
    : (linkPrompt(seat.link, false) ?? usual);
  if (picked.length > 0) {
    const fields = merge(picked.map(({ action }) => action));
    prompt.detail = `Chosen: ${describe(fields)}. Now finish the move.`;
  }
  const colored = prompt.tone === "go" && places.length > 1 && Boolean(game.colors[link.seat - 1]);

  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : theatre.current?.requestFullscreen();
  return (
    <PromptBar prompt={prompt} hold={link} trouble={seat.trouble} colored={colored}>
      {free && (
        <button type="button" className="button small" onClick={() => focus.setFreeCamera(false)}>
          Leave the free camera
        </button>
      )}
      <div className="tools">
        {link.seat > 0 && (
          <IconButton icon="chat" label="Chat" onClick={() => focus.open("chat")} />
        )}
        {document.fullscreenEnabled && (
          <IconButton icon="expand" label="Full screen" onClick={toggleFullScreen} />
        )}
        <IconButton icon="menu" label="Menu" onClick={() => focus.open("menu")} />
      </div>
    </PromptBar>
  );
}
