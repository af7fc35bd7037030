// The latest lines of the chat or of the console.

import { Store } from "../store";

export interface Line {
  id: number;
  /** A `notice` is the engine's own, and an `echo` is what was typed. */
  kind: "plain" | "notice" | "echo" | "error";
  text: string;
  speaker?: { seat: number; name: string };
}

const MOST_LINES = 200;

export class Log extends Store<{ lines: readonly Line[] }> {
  private count = 0;

  constructor() {
    super({ lines: [] });
  }

  add(kind: Line["kind"], text: string, speaker?: Line["speaker"]): void {
    const line = { id: this.count++, kind, text, speaker };
    this.update({ lines: [...this.state.lines, line].slice(-MOST_LINES) });
  }

  clear(): void {
    this.update({ lines: [] });
  }
}
