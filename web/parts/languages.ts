// The languages that have an SDK, and the commands that start a bot written with each.

export interface Language {
  /** As /api/clients names it. */
  id: string;
  name: string;
  /** The starter bot's file. */
  main: string;
  /** What must be on the machine. */
  needs: string;
  commands: Commands;
  /** Where PowerShell's differ. */
  powershell?: Commands;
}

interface Commands {
  /** Needed once, before the first run. */
  setup?: string;
  run: string;
}

export const LANGUAGES: [Language, ...Language[]] = [
  {
    id: "python",
    name: "Python",
    main: "main.py",
    needs: "Python 3.9 or later",
    // Most systems' own Python refuses to install anything.
    commands: {
      setup: "python3 -m venv .venv && .venv/bin/pip install grpcio",
      run: ".venv/bin/python main.py",
    },
    powershell: {
      setup: String.raw`python -m venv .venv; .venv\Scripts\pip install grpcio`,
      run: String.raw`.venv\Scripts\python main.py`,
    },
  },
  {
    id: "typescript",
    name: "TypeScript",
    main: "main.ts",
    needs: "Node.js 18 or later",
    commands: { setup: "npm install", run: "npx tsx main.ts" },
  },
  {
    id: "csharp",
    name: "C#",
    main: "main.cs",
    needs: "the .NET SDK, 8 or later",
    commands: { run: "dotnet run" },
  },
  {
    id: "c",
    name: "C",
    main: "main.c",
    needs: "Fray itself, on Linux",
    commands: { run: "fray connect ." },
  },
];

/** With a version, the SDK is for a match that began with it, whatever the game has become. */
export function sdkRoute(language: string, game: string, version?: string): string {
  return `/api/clients/${language}?${new URLSearchParams(version ? { game, version } : { game })}`;
}

export type Shell = "posix" | "powershell";

/** A command with variables set for it. No value is ever read as the shell's own syntax. */
export function withVariables(shell: Shell, variables: Record<string, string>, command: string) {
  const entries = Object.entries(variables);
  if (shell === "powershell") {
    const settings = entries.map(
      ([name, value]) => `$env:${name}='${value.replaceAll("'", "''")}'`,
    );
    return [...settings, command].join("; ");
  }
  return [...entries.map(([name, value]) => `${name}=${quoted(value)}`), command].join(" ");
}

/** As one word of a POSIX shell. */
export function quoted(value: string): string {
  return /^[\w.:/-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
}
