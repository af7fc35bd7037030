"""A change of level gives a client module a new instance, once the level's assets have loaded."""

import json

import pytest
from live_page import invitation
from playwright.sync_api import expect
from real_time_page import RealTimeTab, write_media
from serving import wait_for

STAIRS = """
    local fray = require("fray")
    local game = fray.game {
      name = "stairs", author = "Tests", version = "1.0.0", tick_rate = 20,
      players = { min = 1, max = 1 }, capabilities = { "entities" },
      player_state = { "tick: int" }, player_action = { "climb: bool" },
      controls = { keys = { c = { climb = true } } },
    }
    function game.init(_, match) if match.level then fray.precache("lamp.gif") end end
    function game.observe() return { tick = fray.tick() } end
    function game.pre_think(_, _, action)
      if action and action.climb then fray.change_level("attic.tmj") end
    end
    function game.render(_, scene) scene:grid(16, 8) end
    return game
"""
MODULE = """
    const calls = (window.calls = []);
    export default {
      name: "stairs",
      author: "Tests",
      create(engine) {
        calls.push(["create"]);
        return {
          init: () => calls.push(["init", engine.sprite("lamp.gif")?.frameCount ?? 0]),
          shutdown: () => calls.push(["shutdown"]),
        };
      },
    };
"""
# In one task, as a key that stayed down for a second tick would change the level twice.
CLIMB = """for (const type of ["keydown", "keyup"]) {
    document.body.dispatchEvent(new KeyboardEvent(type, { key: "c", code: "KeyC", bubbles: true }));
}"""
ATTIC = {"type": "map", "orientation": "orthogonal", "width": 16, "height": 8}
ATTIC |= {"tilewidth": 1, "tileheight": 1, "layers": [], "tilesets": []}


@pytest.fixture
def server(fray, serve):
    fray.write("games/stairs/game.lua", STAIRS)
    fray.write("games/stairs/client.ts", MODULE)
    fray.write("games/stairs/attic.tmj", json.dumps(ATTIC))
    write_media(fray.folder / "games/stairs")
    return serve("--games", "games", "--trust", "--open-rooms")


def test_each_map_has_an_instance_of_its_own(server, visit):
    match = server.create("stairs", ["human"])
    tab = RealTimeTab(visit(server, invitation(match, 1)).page).playing()
    calls = [["create"], ["init", 0]]
    tab.expect_calls(*calls)

    held = tab.hold_back("lamp.gif")
    tab.page.evaluate(CLIMB)
    expect(tab.page.locator(".loading-screen")).to_be_visible()
    calls += [["shutdown"], ["create"]]
    wait_for(
        lambda: tab.calls("create") and held
    )  # Routes are handled only while the page is asked.
    tab.expect_calls(*calls)
    tab.page.unroute("**/lamp.gif")
    calls += [["init", 3]]
    tab.expect_calls(*calls)

    # The same level again is another map.
    tab.page.evaluate(CLIMB)
    tab.expect_calls(*calls, ["shutdown"], ["create"], ["init", 3])

    # One who comes late hears of the last change, and begins only once.
    tab.page.reload()
    tab.playing().wait_ticks(3)
    tab.expect_calls(["create"], ["init", 3])
