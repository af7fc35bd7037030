"""Writes bots that use the TypeScript SDK, and runs the compiler that their code must pass."""

import json
import subprocess
import textwrap

from toolchains import NODE_TOOLS, run_node_tool

# `note` keeps a value for the test, with null for undefined. `bot_traces.notes` reads them.
PRELUDE = """\
import {{ appendFileSync }} from "node:fs";
import {{ connect, currentClient, pass, run }} from "fray-bot";
const plain = (_, value) => (value === Infinity ? "Infinity" : (value ?? null));
const note = (value) => appendFileSync({notes}, JSON.stringify(value, plain) + "\\n");
"""


def write_bot(fray, body):
    prelude = PRELUDE.format(notes=json.dumps(str(fray.folder / "notes.jsonl")))
    return fray.write("bot.ts", prelude + textwrap.dedent(body))


def type_errors(folder, *flags):
    """What tsc says of a folder with a tsconfig.json, an error to a line."""
    command = [NODE_TOOLS / "tsc", "--pretty", "false", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    errors = [line for line in (done.stdout + done.stderr).splitlines() if line[:1].strip()]
    assert bool(errors) == (done.returncode != 0)
    return errors


def bundle(folder, entry):
    """Builds a bot by hand, with the SDK beside it, and returns the command that runs it."""
    flags = ["--bundle", "--platform=node", "--format=esm", "--outfile=bundle.mjs"]
    run_node_tool("esbuild", entry, *flags, cwd=folder)
    return ["node", str(folder / "bundle.mjs")]
