"""Runs bots that use the Python SDK, and the linters that their code must pass."""

import subprocess
import sys
import textwrap

from harness import ROOT

# `note` keeps a value for the test. A record becomes a dict of its attributes.
PRELUDE = """\
import json
from fray_bot import *

def note(value):
    def attributes(record):
        return {{name: getattr(record, name) for name in record.__slots__}}
    with open({notes!r}, "a") as file:
        print(json.dumps(value, default=attributes), file=file)

"""


def write_bot(fray, body):
    prelude = PRELUDE.format(notes=str(fray.folder / "notes.jsonl"))
    return fray.write("bot.py", prelude + textwrap.dedent(body))


def run_python(folder, *arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def assert_passes(folder, *command):
    done = run_python(folder, "-m", *command)
    assert done.returncode == 0, done.stdout + done.stderr


def assert_passes_ruff(folder, *paths):
    settings = ROOT / "sdk/python/ruff.toml"
    assert_passes(folder, "ruff", "check", "--no-cache", "--config", settings, *paths)
