"""Finding matches: the list, and the lobby."""

import re

import pytest
from serving import wait_for

pytestmark = pytest.mark.games("connect4", "snake")


def ids_of(matches):
    return [match["id"] for match in matches]


def test_the_list_is_newest_first_and_new_matches_do_not_shift_its_pages(serve):
    server = serve()
    newest_first = ids_of(server.create("connect4", ["remote", "house"]) for _ in range(130))[::-1]
    first = server.request("GET", "/api/matches?game=connect4", server.admin)
    assert ids_of(first.json()) == newest_first[:100]
    assert ids_of(server.get("/api/matches?page=2", server.admin)) == newest_first[100:]

    server.create("connect4", ["remote", "house"])
    following = re.fullmatch(r'<(.+)>; rel="next"', first.headers["Link"])[1]
    second = server.request("GET", following, server.admin)
    assert (ids_of(second.json()), second.headers["Link"]) == (newest_first[100:], None)


def test_each_caller_lists_only_what_is_theirs_or_public(serve):
    server = serve()
    ended = server.wait_until_ended(server.create("snake", ["random", "random"])["id"])
    private = server.create("connect4", ["remote", "house"])
    public = server.create("connect4", ["open", "house"], public=True)

    def listed(query, token=server.admin):
        return ids_of(server.get(f"/api/matches?{query}", token))

    assert listed("") == ids_of([public, private, ended])
    assert listed("", private["seats"][0]["token"]) == ids_of([private])
    assert listed("public=true", None) == ids_of([public])
    assert listed("status=finished,aborted") == listed("game=snake") == ids_of([ended])
    assert listed("game=%27%20OR%201=1--") == []


@pytest.mark.parametrize("query", ["page=0", "page=1x", "status=won", "public=1", "before=nothing"])
def test_a_wrong_parameter_is_named(server, query):
    response = server.request("GET", f"/api/matches?{query}", server.admin)
    assert (response.status, response.error.startswith(query.partition("=")[0])) == (400, True)


def test_the_lobby_shows_only_public_rooms(serve):
    server = serve()
    assert server.get("/api/lobby") == {"featured": None, "open": [], "live": []}
    made = {
        (first, public): server.create("snake", [first, "house"], public=public, pace_ms=60000)
        for first in ("open", "house")
        for public in (True, False)
    }
    wait_for(lambda: server.match(made["house", False]["id"])["status"] == "running")
    wait_for(lambda: server.get("/api/lobby")["live"])
    lobby = server.get("/api/lobby")
    assert ids_of(lobby["open"]) == [made["open", True]["id"]]
    assert ids_of(lobby["live"]) == [made["house", True]["id"]]


def test_with_open_rooms_visitors_share_an_exhibition_that_is_never_stored(serve):
    server = serve("--open-rooms")
    assert server.metrics()["fray_rooms"] == 0
    featured = wait_for(lambda: server.get("/api/lobby")["featured"])
    assert [seat["kind"] for seat in featured["seats"]] == ["house"] * 4
    wait_for(lambda: server.get(f"/api/matches/{featured['id']}")["tick"] > 0)
    assert server.get("/api/lobby")["featured"]["id"] == featured["id"]
    assert server.get("/api/matches", server.admin) == []
