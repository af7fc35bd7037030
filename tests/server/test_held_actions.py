"""A person's held action stands in for its late repeats, and any other counts once."""

import json

import pytest
from following import Follower
from match_requests import assert_verifies
from serving import Server

TICK_RATE = 50
# Its client data have a digit for each tick: the pace that was played, or 0.
STROLL = f"""
    local fray = require("fray")
    local game = fray.game {{
      name = "stroll", author = "Tests", version = "1.0.0", tick_rate = {TICK_RATE},
      players = {{ min = 1, max = 1 }},
      player_state = {{ "tick: int" }}, player_action = {{ "pace: int 0..9" }},
    }}
    function game.init(state) state.trail = "" end
    function game.observe() return {{ tick = fray.tick() }} end
    function game.step(state, actions)
      state.trail = state.trail .. (actions[1] and actions[1].pace or 0)
      if state.trail:match("[1-9]" .. ("0"):rep(10)) then fray.finish() end
    end
    function game.render(state, scene) scene:data {{ trail = state.trail }} end
    return game
"""


@pytest.fixture(scope="module")
def server(home):
    home.write("games/stroll/game.lua", STROLL)
    with Server(home, "--games", "games") as running:
        yield running


def trail_of(server, *actions):
    """Sends them in one burst, and gives what was played until the seat fell still."""
    match = server.create("stroll", ["human"])
    trail = ""
    with Follower(server, match) as player:
        player.start()
        player.snapshot(lambda snapshot: snapshot.tick > 0)
        for action in actions:
            player.act(**action)
        while not (trail.strip("0") and trail.endswith("0" * 10)):
            trail = json.loads(player.snapshot().item("@data")["data"])["trail"]
    assert_verifies(server, match)
    return trail.strip("0")


def test_an_action_counts_once(server):
    assert trail_of(server, {"pace": 1}) == "1"


def test_a_held_action_is_played_in_each_tick_until_its_repeat_is_too_late(server):
    trail = trail_of(server, {"pace": 1, "held": True})
    assert set(trail) == {"1"}
    assert 3 <= len(trail) <= TICK_RATE // 2


def test_the_next_action_ends_it_and_does_not_wait_behind_its_repeats(server):
    trail = trail_of(server, *[{"pace": 1, "held": True}] * 5, {"pace": 2})
    assert trail.startswith("1")
    assert trail.lstrip("1") == "2"
