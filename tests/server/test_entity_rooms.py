"""An entity game in a live room: coming, going, and the `kill` command."""

from match_requests import assert_verifies, await_running, command, drop_in, give_up, token_of

GAME = """
local fray = require("fray")
local game = fray.game {
  name = "pit", author = "Tests", version = "1", players = { min = 1, max = 2 }, tick_rate = 50,
  capabilities = { "entities" }, player_state = {}, player_action = {},
}
game.classes = { player = { shape = "circle", size = { 1, 1 }, deaths = 0 } }
function game.init() end
function game.observe() return {} end
function game.kill(_, player) player.deaths = player.deaths + 1 end
function game.disconnect(_, player)
  fray.set_score(player.seat, player.deaths)
  fray.finish()
end
return game
"""


def test_a_player_drops_in_types_kill_and_leaves(fray, serve):
    fray.write("games/pit/game.lua", GAME)
    server = serve("--games", fray.folder / "games")
    described = server.get("/api/games/pit")
    assert described["drop_in"]
    assert [each["name"] for each in described["console"]] == ["kill"]
    match = await_running(server, server.create("pit", ["random", "open"], drop_in=True))
    with drop_in(server, match) as player:
        player.next_turn()
        command(server, match, "kill", token_of(match, 2))
        command(server, match, "kill", token_of(match, 2))
        give_up(server, match, 2)
    players = server.wait_until_stored(match["id"])["result"]["players"]
    assert [player["score"] for player in players] == [0, 2]
    assert_verifies(server, match)
