"""A small game with entities, for the tests of scripts and mods on a server."""

import json

from harness import write_files
from mounted_maps import plain

GLADE = """
local fray = require("fray")
local game = fray.game {
  name = "glade", author = "Tests", version = "1",
  players = { min = 1, max = 4 }, tick_rate = 20, turn_ms = 60000,
  capabilities = { "entities" },
  entities = { unused_classes = { "info_*" } },
  options = { "map: string = lawn", "dew: int = 1" },
  player_state = { "tick: int" }, player_action = { "number: int 0..9" },
}
function game.init() end
function game.observe() return { tick = fray.tick() } end
return game
"""


def scoring(score):
    """A script that keeps seat 1's score at the value of a Lua expression."""
    return (
        f'local fray = require("fray")\nfray.on_tick(function() fray.set_score(1, {score}) end)\n'
    )


def write_glade(fray, **files):
    """Returns the flags that serve it."""
    write_files(fray.folder / "games/glade", {"game.lua": GLADE, "maps/lawn.map": plain(), **files})
    return "--games", "games"


def write_mod(fray, folder, script=None, files=(), **manifest):
    """Returns the flags that offer it."""
    own = {"mod.json": json.dumps({"game": "glade", **manifest}), **dict(files)}
    write_files(fray.folder / folder, {**own, "mod.lua": script} if script else own)
    return "--mod", folder


def order(server, token=None, **members):
    body = {"game": "glade", "seats": ["random"], "pace_ms": 0, "max_ticks": 3, **members}
    return server.request("POST", "/api/matches", token, json=body)


def score_of(server, match):
    result = server.wait_until_ended(match["id"])["result"]
    assert result["end"] != "aborted", result["reason"]
    return result["players"][0]["score"]


def play(server, **members):
    """Seat 1's score in a short match."""
    response = order(server, server.admin, **members)
    assert response.status == 200, response.text
    return score_of(server, response.json())
