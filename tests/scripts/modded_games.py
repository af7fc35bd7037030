"""A tiny Lua game for mods to change, which says what its options and files are."""

import json

from harness import write_files
from mounted_maps import plain
from scripted_maps import PRELUDE, log_of

FIELD = """
local fray = require("fray")
local game = fray.game {
  name = "field", author = "Tests", version = "1",
  players = { min = 1, max = 2 }, tick_rate = 20, max_ticks = 6, turn_ms = 60000,
  capabilities = { "entities" },
  entities = {
    unused_classes = { "info_*" }, actors = { "actors.json" }, traits = { "wool: int" },
  },
  options = { "map: string = lawn", "dew: int 0..9 = 1 -- how wet it is" },
  console = { "shout" },
  player_state = { "tick: int" }, player_action = { "number: int 0..9" },
}
function game.init(state) state.heard = 0 end
function game.command(state) state.heard = state.heard + 1 end
function game.step(state) fray.set_score(#fray.players(), state.heard) end
function game.observe() return { tick = fray.tick() } end
return game
"""
FILES = {
    "game.lua": FIELD,
    "actors.json": '{"sheep": {"wool": 1}}',
    "maps/lawn.map": plain(),
}


def write(fray, folder, files):
    """A file whose content is a dict is written as JSON, with each value on a line of its own."""
    texts = {
        name: json.dumps(content, indent=1) if isinstance(content, dict) else content
        for name, content in files.items()
    }
    write_files(fray.folder / folder, texts)
    return folder


def write_field(fray, **files):
    return write(fray, "field", {**FILES, **files})


def script(text):
    return f"{PRELUDE}{text}\n"


def scoring(score):
    """A script that keeps seat 1's score at the value of a Lua expression."""
    return script(f"fray.on_tick(function() fray.set_score(1, {score}) end)")


def flags_for(*mods):
    return [word for mod in mods for word in ("--mod", mod)]


def prints_of(fray, game, *flags):
    return log_of(fray.run("match", game, "random", *flags))


def refusal_of(fray, game, *flags, status=1):
    return fray.run("match", game, "random", *flags, status=status).stderr.strip()
