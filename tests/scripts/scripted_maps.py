"""Plays arena on a small map that has a script beside it."""

import json
import textwrap
from dataclasses import dataclass

from entity_maps import map_of
from proving_ground import flags_of, spawn
from snippets import logged

# It takes one line, so that a script's own lines count from 2.
PRELUDE = 'local fray = require("fray")\n'


@dataclass
class Outcome:
    result: dict
    prints: list
    warnings: list


def write_script(fray, name, text):
    return fray.write(name, PRELUDE + textwrap.dedent(text).lstrip("\n"))


def write_map(fray, script, *things):
    """It is yard/test.map, with a spawn point at the origin."""
    fray.write("yard/test.map", map_of(spawn(0, 0), *things))
    if script is not None:
        write_script(fray, "yard/test.lua", script)


def log_of(done):
    """Without the warning that the map's textures are missing."""
    return [line for line in logged(done.stderr) if "missing textures" not in line]


def outcome_of(done):
    lines = log_of(done)
    return Outcome(
        json.loads(done.stdout),
        [line for line in lines if not line.startswith(("warning: ", "  called from "))],
        [line.removeprefix("warning: ") for line in lines if line.startswith("warning: ")],
    )


def run_map(fray, *flags, actions=(), ticks=10, status=0, **options):
    """One player, who rests once the actions have run out."""
    player = fray.moves("seat.jsonl", [*actions, *[{}] * ticks])
    settings = flags_of({"map": "yard/test.map", "act_every": 1, **options})
    settings = [] if "--load" in flags else settings
    arguments = ("arena", player, "--max-ticks", ticks, "--json", *settings, *flags)
    return outcome_of(fray.run("match", *arguments, status=status))


def run_script(fray, script, *things, flags=(), **keywords):
    write_map(fray, script, *things)
    return run_map(fray, *flags, **keywords)
