// The console: the page's own few commands, and the way to the server for all others.

import { messageOf, request } from "../../api/request";
import type { ConsoleAnswer } from "../../api/types";
import { read, write } from "../../app/memory";
import { Log } from "./log";

export interface Command {
  comment: string;
  /** Gives its output, or throws what is wrong with the words after its name. */
  run(...words: string[]): string;
}

const HISTORY = "fray.console";
const REMEMBERED_LINES = 50;
const WARNING = /^warning: |^ {2}called from |; the (map|scripts) stays? as /;

export class Terminal extends Log {
  /** Those of a 3D match, which come before the page's own. */
  borrowed: ReadonlyMap<string, Command> = new Map();
  private readonly commands: Map<string, Command>;

  constructor(
    private readonly route: string,
    commands: Record<string, Command>,
  ) {
    super();
    const run = () => {
      this.clear();
      return "";
    };
    const clear = { comment: "empties the console", run };
    this.commands = new Map(Object.entries({ clear, ...commands }));
  }

  /** What this browser has typed, the oldest first. */
  get history(): string[] {
    const lines = read(HISTORY);
    return Array.isArray(lines) ? lines.map(String) : [];
  }

  /** Runs a line that was typed, and shows it with its outcome. */
  async enter(line: string): Promise<void> {
    const others = this.history.filter((other) => other !== line);
    write(HISTORY, [...others, line].slice(-REMEMBERED_LINES));
    this.add("echo", line);
    try {
      const output = await this.run(line);
      if (output) this.add("plain", output);
    } catch (error) {
      this.add("error", messageOf(error));
    }
  }

  /** Shows lines that the server has sent unasked. */
  hear(text: string): void {
    for (const line of text.split("\n")) this.add(WARNING.test(line) ? "error" : "notice", line);
  }

  async run(line: string): Promise<string> {
    const [name = "", ...words] = line.trim().split(/\s+/);
    const own = this.borrowed.get(name) ?? this.commands.get(name);
    if (own) return own.run(...words);
    const { output } = await request<ConsoleAnswer>("POST", this.route, { line });
    if (line.trim() !== "help") return output.trimEnd();
    const all = new Map([...this.commands, ...this.borrowed]);
    const help = [...all].map(([name, { comment }]) => `${name} -- ${comment}`);
    return [output.trimEnd(), ...help].join("\n");
  }
}
