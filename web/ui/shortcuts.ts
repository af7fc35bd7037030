// The keyboard shortcuts: one table both runs them and lists them in the help.

import { useEffect } from "react";
import type { Playback } from "../replay/playback";

interface Controls {
  playback: Playback;
  toEarlierMark?: () => void;
  toLaterMark?: () => void;
  nextView: () => void;
}

interface Shortcut {
  description: string;
  /** What each key does, by its name in the help. */
  keys: Record<string, (controls: Controls) => void>;
}

const LEAP = 10;

export const SHORTCUTS: Shortcut[] = [
  { description: "Play or pause", keys: { Space: ({ playback }) => playback.toggle() } },
  {
    description: "One tick back or forward",
    keys: { "←": ({ playback }) => playback.step(-1), "→": ({ playback }) => playback.step(1) },
  },
  {
    description: "Ten ticks back or forward",
    keys: {
      "Shift ←": ({ playback }) => playback.seek(playback.state.index - LEAP),
      "Shift →": ({ playback }) => playback.seek(playback.state.index + LEAP),
    },
  },
  {
    description: "First or last tick",
    keys: {
      Home: ({ playback }) => playback.seek(0),
      End: ({ playback }) => playback.seek(playback.lastIndex),
    },
  },
  {
    description: "Slower or faster",
    keys: {
      "-": ({ playback }) => playback.shiftSpeed(-1),
      "+": ({ playback }) => playback.shiftSpeed(1),
    },
  },
  {
    description: "Previous or next log or miss",
    keys: { P: ({ toEarlierMark }) => toEarlierMark?.(), N: ({ toLaterMark }) => toLaterMark?.() },
  },
  { description: "Next view", keys: { V: ({ nextView }) => nextView() } },
];

const COMMANDS = new Map(SHORTCUTS.flatMap(({ keys }) => Object.entries(keys)));

export function useShortcuts(controls: Controls): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const command = COMMANDS.get(keyName(event));
      if (!command || belongsElsewhere(event)) return;
      event.preventDefault();
      command(controls);
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [controls]);
}

function keyName({ key, shiftKey }: KeyboardEvent): string {
  const shift = shiftKey ? "Shift " : "";
  const names: Record<string, string> = {
    " ": "Space",
    "=": "+",
    ArrowLeft: `${shift}←`,
    ArrowRight: `${shift}→`,
  };
  return names[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** The browser keeps its own shortcuts, a dialog its keys, and a focused button the space bar. */
function belongsElsewhere({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const owners = key === " " ? "dialog, button" : "dialog";
  return ctrlKey || metaKey || altKey || (target instanceof Element && !!target.closest(owners));
}
