// Says in plain words what is going on, and what the person can do about it.

import type { Match, Phase } from "../api/types";
import type { SeatState } from "./seat";
import type { Place, Table } from "./table";

export interface Prompt {
  /** `go`: the match wants something of this person. `out`: it no longer does. */
  tone: "calm" | "busy" | "go" | "out" | "lost" | "taken";
  headline: string;
  detail?: string;
  /** By `performance.now`. */
  deadline?: number | null;
}

/** How the seat on show can be played. */
export type Means = "arrows" | "keys" | "clicks" | "pointer" | "walking" | "module" | "form";

interface Advice {
  how: string;
  first: string;
}

const TOUCH = matchMedia("(pointer: coarse)");
const NAMES = new Intl.ListFormat("en");
const MOST_NAMES = 3;
/** A flowing match's turns and scenes come by different ways, so either may be a little ahead. */
const SLACK_TICKS = 4;

const OUT: Prompt = { tone: "out", headline: "You are out", detail: "The others play on." };

const STARTING: Partial<Record<Phase, string>> = {
  loading: "Setting up the game",
  waiting_for_load: "Waiting for everyone’s screen to load",
  spawning: "Taking places",
};

/** How to move, and how to make the first move: with a keyboard and a mouse, then by touch. */
const ADVICE: Record<Means, [Advice, Advice?]> = {
  arrows: [
    { how: "Move with the arrow keys.", first: "Press an arrow key" },
    { how: "Swipe, or use the buttons.", first: "Swipe" },
  ],
  keys: [
    { how: "Move with the keys.", first: "Press a key" },
    { how: "Move with the buttons.", first: "Tap a button" },
  ],
  clicks: [
    { how: "Click the board to move.", first: "Click the board" },
    { how: "Tap the board to move.", first: "Tap the board" },
  ],
  pointer: [
    { how: "Aim with the mouse, and click.", first: "Click the picture" },
    { how: "Touch the picture.", first: "Touch the picture" },
  ],
  walking: [
    { how: "Escape opens the menu.", first: "Click the picture" },
    { how: "Move with the stick, and drag to look.", first: "Touch the stick" },
  ],
  module: [{ how: "The rules say how to play.", first: "Make a move" }],
  form: [{ how: "Choose your move in the form.", first: "Make a move" }],
};

/** A broken connection comes before any other news. */
export function linkPrompt(link: SeatState["link"], streamLost: boolean): Prompt | null {
  if (link === "taken") {
    const detail = "Another tab or device has your seat.";
    return { tone: "taken", headline: "Being played elsewhere", detail };
  }
  if (link !== "lost" && !streamLost) return null;
  const detail = link === "lost" ? "Your seat is kept for you." : "The match goes on meanwhile.";
  return { tone: "lost", headline: "Reconnecting…", detail };
}

export function gatheringPrompt(places: readonly Place[]): Prompt {
  const open = places.filter(({ kind }) => kind === "open").length;
  const absent = places.filter(isAbsent);
  const wanted = open === 1 ? "one more player" : `${open} more players`;
  return {
    tone: "busy",
    headline:
      open + absent.length === 0 ? "Starting" : `Waiting for ${open ? wanted : named(absent)}`,
    detail: "The match starts once everyone is here.",
  };
}

export function isAbsent({ kind, connected }: Place): boolean {
  return (kind === "human" || kind === "remote") && connected === false;
}

export function watchingPrompt({ match, places }: Table, view: number): Prompt {
  const viewed = places[view - 1];
  const detail = viewed
    ? `You see what ${viewed.distinctName} sees.`
    : "You have the spectator’s view.";
  return startingPrompt(match.phase) ?? { tone: "calm", headline: "Watching", detail };
}

/** `joinedAt` is the tick that was on show when the seat's socket opened. */
export function playingPrompt(
  table: Table,
  seat: SeatState,
  tick: number,
  joinedAt: number,
  means: Means,
): Prompt {
  const { match, places, hold } = table;
  const { turn, acted } = seat;
  const others = places.filter(({ number, left }) => number !== hold.seat && !left);
  const waiting: Prompt = {
    tone: "calm",
    headline: others.length > 0 ? `Waiting for ${named(others)}` : "One moment",
    detail: others.some(isAbsent) ? `${named(others.filter(isAbsent))} lost the connection.` : "",
  };
  if (hold.flowing && tick > (turn?.tick ?? joinedAt) + SLACK_TICKS) {
    return { ...OUT };
  }
  if (!turn) return startingPrompt(match.phase) ?? waiting;

  const { deadline } = turn;
  const { how, first } = adviceFor(means);
  if (!hold.flowing) {
    return acted ? waiting : { tone: "go", headline: "Your turn", detail: how, deadline };
  }
  if (tick === 0) {
    if (acted) return { ...waiting, detail: "It begins when everyone has moved." };
    const detail = "Then the game does not wait.";
    return { tone: "go", headline: `${first} to start`, detail, deadline };
  }
  return { tone: "go", headline: "Playing", detail: how };
}

/** For the live socket, which says outright whether the seat is `asked`. */
export function realTimePrompt(
  table: Table,
  seat: SeatState & { asked: boolean },
  means: Means,
): Prompt {
  const { match, hold } = table;
  const starting = startingPrompt(match.phase);
  if (starting) return starting;
  if (match.paused) return { tone: "calm", headline: "Paused", detail: "The match stands still." };
  if (!hold.flowing) return playingPrompt(table, seat, 0, 0, means);
  if (seat.asked) return { tone: "go", headline: "Playing", detail: adviceFor(means).how };
  return seat.acted ? { ...OUT } : { tone: "calm", headline: "Waiting to play" };
}

export function leaveWarning({ drop_in }: Match): string {
  return drop_in
    ? "Your seat is opened to others, and the match goes on."
    : "You miss all your remaining turns, and cannot come back.";
}

function adviceFor(means: Means): Advice {
  const [usual, byTouch = usual] = ADVICE[means];
  return TOUCH.matches ? byTouch : usual;
}

function startingPrompt(phase: Phase): Prompt | null {
  const detail = STARTING[phase];
  return detail ? { tone: "busy", headline: "Starting", detail: `${detail}…` } : null;
}

function named(places: readonly Place[]): string {
  if (places.length > MOST_NAMES) return `${places.length} players`;
  // Isolated, so that a name written from right to left cannot reorder the sentence.
  return NAMES.format(places.map((place) => `\u2068${place.distinctName}\u2069`));
}
