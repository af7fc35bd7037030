// Turns a game's keys into actions, whether they are on the keyboard, on the screen or swiped.

import type { Action } from "../scene/format";
import { merge } from "./actions";
import type { SeatHold, Turn } from "./seat";

/** A key that is pressed this soon before a turn opens still plays in it. */
const EARLY_MS = 400;
/** Keeps a held key well under the server's limit on messages, however fast the game ticks. */
const SHORTEST_REPEAT_MS = 8;

export class Keypad {
  private readonly bindings: Map<string, Action>;
  private readonly held = new Map<string, Action>();
  private early: { action: Action; at: number } | null = null;
  private lastTurn: Turn | null = null;
  private lastPlayed = 0;

  /** `play` returns false if the action cannot be sent now. */
  constructor(
    keys: Record<string, Action>,
    private readonly hold: SeatHold,
    private readonly realTime: boolean,
    private readonly play: (action: Action) => boolean,
  ) {
    this.bindings = new Map(Object.entries(keys).map(([key, action]) => [fold(key), action]));
  }

  /** Listens to the keyboard. Returns the function that stops it. */
  start(): () => void {
    const stopping = new AbortController();
    const { signal } = stopping;
    addEventListener("keydown", (event) => this.keyDown(event), { signal });
    addEventListener("keyup", (event) => this.release(this.nameOf(event)), { signal });
    addEventListener("blur", () => this.held.clear(), { signal });
    signal.onabort = this.hold.subscribe(() => this.followTurn());
    return () => stopping.abort();
  }

  press(key: string): void {
    const action = this.bindings.get(fold(key));
    if (!action) return;
    this.held.set(fold(key), action);
    const sent = this.send(this.realTime ? merge(this.held.values()) : action);
    this.early = sent ? null : { action, at: performance.now() };
  }

  release(key: string): void {
    this.held.delete(fold(key));
  }

  tap(key: string): void {
    this.press(key);
    this.release(key);
  }

  private keyDown(event: KeyboardEvent): void {
    const key = this.nameOf(event);
    const action = this.bindings.get(key);
    if (!action || belongsElsewhere(event)) return;
    event.preventDefault();
    if (!event.repeat) this.press(key);
    else if (!this.hold.flowing) this.send(action);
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
    if (early && now - early.at < EARLY_MS) {
      this.send(early.action);
    } else if (this.realTime && this.held.size > 0 && now - this.lastPlayed >= SHORTEST_REPEAT_MS) {
      this.send(merge(this.held.values()));
    }
  }

  private send(action: Action): boolean {
    this.lastPlayed = performance.now();
    return this.play(action);
  }
}

/** So that Shift and Caps Lock change nothing. */
function fold(key: string): string {
  return key.toLowerCase();
}

/** The browser keeps its shortcuts, a field or a dialog its keys, and a button those that press it. */
function belongsElsewhere(event: KeyboardEvent): boolean {
  const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  const pressable = key === " " || key === "Enter" ? ", a, button, summary" : "";
  const owners = `input, textarea, select, dialog${pressable}`;
  const owned = target instanceof Element && target.closest(owners) !== null;
  return ctrlKey || metaKey || altKey || defaultPrevented || owned;
}
