"""Games that players come to and go from, and the requests that steer their matches."""

import re

from authoring import edited, sample_game
from seating import Person
from serving import wait_for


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


def route_of(match, rest=""):
    return f"/api/matches/{match['id']}{rest}"


def token_of(match, seat=1):
    return match["seats"][seat - 1]["token"]


def kinds_of(server, match):
    return [seat["kind"] for seat in server.match(match["id"])["seats"]]


def await_running(server, match):
    wait_for(lambda: server.match(match["id"])["status"] == "running")
    return match


def open_porch(server, seats, game="porch", **members):
    pace = {"pace_ms": 0} if game == "porch" else {}
    return await_running(server, server.create(game, seats, drop_in=True, **pace, **members))


def ticks_of(words, text):
    return sorted({int(tick) for tick in re.findall(rf"{words} at (\d+)", text)})


def save(server, match, token=None, status=200, **form):
    response = server.request("POST", route_of(match, "/saves"), token or server.admin, json=form)
    assert response.status == status, response.text
    return response.json()


def load(server, saved, status=200, **members):
    response = server.order({"save": saved["id"], **members})
    assert response.status == status, response.text
    return response.json()


def take_seat(server, match, **claim):
    """Returns the seat, and puts its token in the match."""
    response = server.request("POST", route_of(match, "/seats"), json=claim)
    assert response.status == 200, response.text
    taken = response.json()
    match["seats"][taken["seat"] - 1]["token"] = taken["token"]
    return taken["seat"]


def drop_in(server, match, **claim):
    return Person(server, match, take_seat(server, match, **claim))


def give_up(server, match, seat=1):
    response = server.request("DELETE", route_of(match, "/seat"), token_of(match, seat))
    assert response.status == 200, response.text


def command(server, match, line, token=None, status=200):
    """What the console prints, or its error. The admin types it, unless a token is given."""
    route = route_of(match, "/console")
    response = server.request("POST", route, token or server.admin, json={"line": line})
    assert response.status == status, response.text
    return response.json()["output" if status == 200 else "error"]


def play_until_logged(person, entry, times=1):
    """Returns the log. The turn that has the entry stays open."""
    while (log := person.next_turn()["state"]["log"]).count(entry) < times:
        person.act(0)
    return log


def assert_verifies(server, match):
    replay = server.fray.folder / f"{match['id']}.replay"
    replay.write_bytes(server.replay(match["id"]))
    server.fray.run("replay", "verify", replay)
