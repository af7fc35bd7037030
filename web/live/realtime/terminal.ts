// The console: the page's own few commands, and the way to the server for all others.

import { messageOf, request } from "../../api/request";
import type { ConsoleAnswer } from "../../api/types";
import { read, write } from "../../app/memory";
import { Log } from "./log";

export interface Command {
  comment: string;
  /** Gives its output. */
  run(): string;
}

const HISTORY = "fray.console";
const REMEMBERED_LINES = 50;

export class Terminal extends Log {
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

  async run(line: string): Promise<string> {
    const own = this.commands.get(line.trim());
    if (own) return own.run();
    const { output } = await request<ConsoleAnswer>("POST", this.route, { line });
    if (line.trim() !== "help") return output.trimEnd();
    const help = [...this.commands].map(([name, { comment }]) => `${name} -- ${comment}`);
    return [output.trimEnd(), ...help].join("\n");
  }
}
