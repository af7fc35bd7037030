"""Rooms that start with the server, and last as long."""

import time

import pytest
from match_requests import command, drop_in, kinds_of, token_of
from porches import porch, write_porches
from serving import refusal_to_serve, wait_for

pytestmark = pytest.mark.games("connect4")


def match_of(server, other_than=None, place=0):
    """The room's running match, once that is not `other_than`."""

    def find():
        match = server.get("/api/rooms")[place]["match"]
        is_new = match and match["id"] != (other_than or {}).get("id")
        return is_new and match["status"] == "running" and match

    return wait_for(find)


def test_rooms_start_with_the_server_as_the_host_asked_and_are_never_abandoned(fray, serve):
    write_porches(fray)
    wish = "duel=games/porch,players=3,house=1,set.lucky=[1,2],set.motto=a=b, c"
    server = serve("--room", wish, "--room", "games/breeze", "--patience", 0.1)
    duel, breeze = match_of(server), match_of(server, place=1)
    rooms = [(room["name"], room["game"]) for room in server.get("/api/rooms")]
    assert rooms == [("duel", "porch"), ("breeze", "breeze")]
    assert f"{server.url}/r/duel" in server.log
    assert kinds_of(server, duel) == ["open", "open", "house"]
    assert kinds_of(server, breeze) == ["open"] * 4
    assert (duel["options"]["lucky"], duel["options"]["motto"]) == ([1, 2], "a=b, c")
    assert (duel["standing"], duel["public"], duel["drop_in"]) == ("duel", True, True)
    time.sleep(1.3)
    assert (match_of(server)["id"], match_of(server)["tick"]) == (duel["id"], 0)
    assert server.get("/api/lobby") == {"featured": None, "open": [], "live": []}
    server.stop()
    again = serve("--room", "games/breeze", data=server.data)
    stored = [each["id"] for each in again.get("/api/matches", again.admin)]
    assert stored == [match_of(again)["id"]]


@pytest.mark.acceptance
def test_each_match_is_followed_by_another_and_only_the_latest_are_kept(fray, serve):
    server = serve(*write_porches(fray), "--room", "breeze,set.ticks=2")
    ids, match = [], None
    for _ in range(22):
        match = match_of(server, match)
        ids.append(match["id"])
        if len(ids) < 22:
            with drop_in(server, match) as person:
                person.parting()
    assert [each["id"] for each in server.get("/api/matches", server.admin)] == ids[:1:-1]


def test_only_the_admin_is_its_host_and_a_changed_game_waits_for_its_players(fray, serve):
    server = serve(*write_porches(fray), "--room", "breeze")
    first = match_of(server)
    fray.write("games/breeze/game.lua", porch("breeze", "tick_rate = 40,"))
    second = match_of(server, first)
    assert second["version"] != first["version"]
    assert server.match(first["id"])["result"]["reason"] == "the game has changed"
    with drop_in(server, second) as person:
        person.next_turn()
        assert "host" in command(server, second, "pause", token_of(second), 403)
        fray.write("games/breeze/game.lua", porch("breeze", "tick_rate = 30,"))
        assert match_of(server)["id"] == second["id"]
        command(server, second, "set ticks 0")
        assert match_of(server, second)["version"] == server.get("/api/games/breeze")["version"]


@pytest.mark.acceptance
def test_a_failing_game_is_tried_again_after_a_pause_until_it_is_mended(fray, serve):
    server = serve(*write_porches(fray), "--room", "porch,set.motto=fail", "--patience", 2)
    error = wait_for(lambda: server.get("/api/rooms")[0]["error"])
    assert "a fault in init" in error
    time.sleep(0.5)
    assert server.metrics()["fray_matches_created_total"] < 6
    fray.write("games/porch/game.lua", porch("porch").replace('~= "fail"', ""))
    match_of(server)
    assert server.log.count("the room porch waits") == 1


@pytest.mark.parametrize(
    ("wishes", "status", "words"),
    [
        (["porhc"], 1, "'porch'"),
        (["connect4"], 1, "it needs join and leave"),
        (["porch,players=9"], 1, "seats: "),
        (["porch,players=two"], 2, "players: expected a whole number"),
        (["porch,players=2,house=2"], 2, "leaves none of its 2 seats open"),
        (["porch,players=2,fill=3"], 1, "fill: "),
        (["porch,bonus=1"], 2, "set.OPTION=VALUE"),
        (["porch,set.bonus=10"], 2, "0..9"),
        (["my room=porch"], 2, "a room's name is"),
        (["duel="], 2, "expected [NAME=]GAME"),
        (["porch", "porch=breeze"], 2, "two rooms have this name"),
    ],
)
def test_a_room_that_cannot_be_had_stops_the_start(fray, wishes, status, words):
    rooms = [word for wish in wishes for word in ("--room", wish)]
    refusal = refusal_to_serve(fray, *write_porches(fray), *rooms, status=status)
    assert "--room " in refusal
    assert words in refusal
