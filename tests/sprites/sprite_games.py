"""Runs small games that have sprites."""

import json

from exported import read_page
from harness import write_files
from snippets import logged

GAME = """
local fray = require("fray")
local game = fray.game {
  name = "sample", author = "Tests", version = "1", players = { min = 1, max = 1 },
  player_state = { "count: int" }, player_action = { "move: int" },
  tick_rate = 20, max_ticks = %(ticks)d,
}
local given = fray.parse_json([==[%(given)s]==])
function game.observe() return {} end
function game.init(state) %(init)s end
function game.step(state) %(step)s end
function game.render(state, scene) %(render)s end
return game
"""


def write_game(fray, files, given=None, ticks=1, init="", step="", render=""):
    """The snippets of Lua see `given` under that name."""
    parts = {"init": init, "step": step, "render": render, "ticks": ticks}
    source = GAME % {"given": json.dumps(given or []), **parts}
    write_files(fray.folder / "sample", {**files, "game.lua": source})


def record(fray):
    """Plays the game that was written, and exports it as page.html. Gives the lines of its log."""
    said = fray.run("match", "sample", "random", "--record", "match.replay").stderr
    fray.run("replay", "export", "match.replay", "page.html")
    return logged(said)


def precache(fray, files, names):
    """Records a game that asks for these of its files. Gives the warnings."""
    write_game(fray, files, names, init="for _, name in ipairs(given) do fray.precache(name) end")
    return record(fray)


def describe(fray, files, *names):
    """What clients are told of each sprite, None if it is missing; and the warnings."""
    names = names or list(files)
    warnings = precache(fray, files, names)
    told = descriptions(fray)
    assert len(told) == len(names)
    return told, warnings


def assets_of(page):
    """The data of each asset's cue at the first tick, by its name."""
    cues = page["streams"][0][0]["cues"]
    return {cue["name"]: cue["data"] for cue in cues if cue["type"] == "asset"}


def descriptions(fray):
    return {name: asset.get("description") for name, asset in assets_of(read_page(fray)).items()}


def delays(sprite):
    return [frame["ms"] for frame in sprite["frames"]]


def runs(sprite, *fields):
    """These fields of each sequence, by its name."""
    return {each["name"]: tuple(each[field] for field in fields) for each in sprite["sequences"]}
