"""The requests that steer a match on a server, whatever its game."""

from seating import Person
from serving import wait_for


def route_of(match, rest=""):
    return f"/api/matches/{match['id']}{rest}"


def token_of(match, seat=1):
    return match["seats"][seat - 1]["token"]


def kinds_of(server, match):
    return [seat["kind"] for seat in server.match(match["id"])["seats"]]


def await_running(server, match):
    wait_for(lambda: server.match(match["id"])["status"] == "running")
    return match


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


def assert_verifies(server, match):
    replay = server.fray.folder / f"{match['id']}.replay"
    replay.write_bytes(server.replay(match["id"]))
    server.fray.run("replay", "verify", replay)
