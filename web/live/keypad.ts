// Turns a game's keys into actions, whether they are on the keyboard, on the screen or swiped.

import type { Action } from "../scene/format";
import type { Hold, Turn } from "./seat";

/** A key that is pressed this soon before a turn opens still plays in it. */
export const EARLY_MS = 400;

/** A game's keys, as buttons and swipes work them. */
export interface Keys {
  press(key: string): void;
  release(key: string): void;
  tap(key: string): void;
}

/** For a game of turns, in which a key plays once however long it is down. */
export class Keypad implements Keys {
  private readonly bindings: Map<string, Action>;
  private early: { action: Action; at: number } | null = null;
  private lastTurn: Turn | null = null;

  /** `play` returns false if the action cannot be sent now. */
  constructor(
    keys: Record<string, Action>,
    private readonly hold: Hold,
    private readonly play: (action: Action) => boolean,
  ) {
    this.bindings = new Map(Object.entries(keys).map(([key, action]) => [fold(key), action]));
  }

  /** Listens to the keyboard. Returns the function that stops it. */
  start(): () => void {
    const stopping = new AbortController();
    const { signal } = stopping;
    addEventListener("keydown", (event) => this.keyDown(event), { signal });
    signal.onabort = this.hold.subscribe(() => this.followTurn());
    return () => stopping.abort();
  }

  press(key: string): void {
    const action = this.bindings.get(fold(key));
    if (!action) return;
    this.early = this.play(action) ? null : { action, at: performance.now() };
  }

  release(): void {}

  tap(key: string): void {
    this.press(key);
  }

  private keyDown(event: KeyboardEvent): void {
    const key = this.nameOf(event);
    const action = this.bindings.get(key);
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    if (!event.repeat) this.press(key);
    else if (!this.hold.flowing) this.play(action);
  }

  /** A game may name a key by what it types ("w") or by its place ("KeyW"). */
  private nameOf({ key = "", code = "" }: KeyboardEvent): string {
    return this.bindings.has(fold(key)) ? fold(key) : fold(code);
  }

  private followTurn(): void {
    const { turn } = this.hold.state;
    if (!turn || turn === this.lastTurn) return;
    this.lastTurn = turn;
    const [early, now] = [this.early, performance.now()];
    this.early = null;
    if (early && now - early.at < EARLY_MS) this.play(early.action);
  }
}

/** So that Shift and Caps Lock change nothing. */
export function fold(key: string): string {
  return key.toLowerCase();
}

/** The browser keeps its shortcuts, a field or a dialog its keys, and a button those that press it. */
export function belongsElsewhere(event: KeyboardEvent): boolean {
  const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  const pressable = key === " " || key === "Enter" ? ", a, button, summary" : "";
  const owners = `input, textarea, select, dialog${pressable}`;
  const owned = target instanceof Element && target.closest(owners) !== null;
  return ctrlKey || metaKey || altKey || defaultPrevented || owned;
}
