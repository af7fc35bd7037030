"""Games that players come to and go from."""

import re

from authoring import edited, sample_game
from match_requests import await_running


def porch(name, declaration=""):
    return sample_game("porch", name, declaration)


def write_porches(fray):
    """Returns the flags that serve one in lock-step, one in real time, and one without `join`."""
    games = {
        "porch": porch("porch"),
        "breeze": porch("breeze", "tick_rate = 50, snapshot_rate = 5,"),
        "cellar": edited(porch("cellar"), {"function game.join(": "local function unused("}),
    }
    for name, source in games.items():
        fray.write(f"games/{name}/game.lua", source)
        fray.write(
            f"games/{name}/adder.lua",
            "return function() return function(a, b) return a + b end end",
        )
    return "--games", fray.folder / "games"


def open_porch(server, seats, game="porch", **members):
    pace = {"pace_ms": 0} if game == "porch" else {}
    return await_running(server, server.create(game, seats, drop_in=True, **pace, **members))


def ticks_of(words, text):
    return sorted({int(tick) for tick in re.findall(rf"{words} at (\d+)", text)})


def play_until_logged(person, entry, times=1):
    """Returns the log. The turn that has the entry stays open."""
    while (log := person.next_turn()["state"]["log"]).count(entry) < times:
        person.act(0)
    return log
