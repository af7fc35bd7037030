"""What only a live match shows of a mod: its console commands, and its pictures."""

from harness import ROOT
from match_requests import assert_verifies, command, token_of
from modded_games import script, write
from mounted_maps import write_zip
from seating import Person

MANIFEST = '{"game": "connect4"}'
HALL = """
local fray = require("fray")
local game = fray.game {
  name = "hall", author = "Tests", version = "1", players = { min = 2, max = 2 },
  capabilities = { "entities" }, turn_ms = 60000, max_ticks = 2, console = { "shout" },
  player_state = { "log: string[]" }, player_action = { "number: int 0..9" },
}
function game.init(state)
  state.log = {}
  fray.listen("heard", function(_, data) table.insert(state.log, data.line) end)
end
function game.command(state, _, name, argument)
  table.insert(state.log, "game: " .. name .. " " .. argument)
end
function game.observe(state) return { log = state.log } end
return game
"""
EAR = """
fray.on_command(function(typed)
  local who = typed.seat .. ", " .. typed.player.seat
  local line = ("ear: %s %s from %s"):format(typed.name, typed.argument, who)
  fray.emit("heard", { line = line })
  return typed.argument ~= "hush"
end)
"""


def test_a_server_gives_a_mods_picture_in_place_of_the_games(fray, serve):
    write_zip(fray.folder / "theme.zip", {"red.svg": "<svg>mine</svg>", "mod.json": MANIFEST})
    server = serve("--mod", "theme.zip")
    plain, themed = (
        server.get(f"/api/games/connect4{query}", server.admin)["version"]
        for query in ("", "?mods=theme")
    )

    def picture(version, name):
        return server.request("GET", f"/assets/{version}/{name}").text

    assert picture(themed, "red.svg") == "<svg>mine</svg>"
    for version, name in (plain, "red.svg"), (themed, "yellow.svg"):
        assert picture(version, name) == (ROOT / "games/connect4" / name).read_text()


def test_scripts_hear_every_command_and_the_game_only_its_own_that_none_cancels(fray, serve):
    ear = {"mods/ear/mod.json": {"console": ["wave -- greet"]}, "mods/ear/mod.lua": script(EAR)}
    write(fray, "games/hall", {"game.lua": HALL, **ear})
    server = serve("--games", "games")
    match = server.create("hall", ["random", "human"], pace_ms=0, mods=["ear"])
    token = token_of(match, 2)
    with Person(server, match, 2) as person:
        person.next_turn()
        assert "wave -- greet" in command(server, match, "help", token)
        for line in "wave hello", "shout hush", "shout over here":
            command(server, match, line, token)
        person.act(0)
        assert person.next_turn()["state"]["log"] == [
            "ear: wave hello from 2, 2",
            "ear: shout hush from 2, 2",
            "ear: shout over here from 2, 2",
            "game: shout over here",
        ]
        person.act(0)
        assert_verifies(server, match)
