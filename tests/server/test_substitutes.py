"""House bots that play the open seats of a drop-in match, and make way for whoever comes."""

import json
import re
import time

import pytest
from connecting import Connector, aim
from match_requests import (
    assert_verifies,
    await_running,
    command,
    drop_in,
    give_up,
    kinds_of,
    load,
    route_of,
    save,
    take_seat,
    token_of,
)
from porches import open_porch, play_until_logged, porch, ticks_of, write_porches
from seating import Person, scores_of
from serving import TIMEOUT, wait_for
from watching import Stream, open_socket

pytestmark = pytest.mark.games()


def substitutes_of(server, match):
    seats = enumerate(server.match(match["id"])["seats"], start=1)
    return [number for number, seat in seats if seat.get("substitute")]


def test_a_newcomer_relieves_a_bot_which_returns_and_the_clock_is_held_without_people(porches):
    match = open_porch(porches, ["open", "open", "open", "house"], fill=3, public=True)
    room = porches.match(match["id"])
    assert [seat["name"] for seat in room["seats"]] == ["open", "house", "house", "house"]
    assert (room["fill"], room["tick"], substitutes_of(porches, match)) == (3, 0, [2, 3])
    assert match["id"] in [each["id"] for each in porches.get("/api/lobby")["open"]]
    with drop_in(porches, match) as ada:
        assert ada.next_turn()["state"]["log"] == [
            *("join 2", "join 3", "join 4"),
            *("leave 2", "join 1"),
        ]
        give_up(porches, match)
    wait_for(lambda: substitutes_of(porches, match) == [2, 3])
    time.sleep(0.1)
    held = porches.match(match["id"])["tick"]
    time.sleep(0.1)
    assert porches.match(match["id"])["tick"] == held
    with drop_in(porches, match) as grace:
        grace.next_turn()
        command(porches, match, "set ticks 0")
        grace.act(0)
        grace.play(0)
        assert_verifies(porches, match)


def test_a_seat_goes_from_a_bot_to_a_person_and_back_and_the_result_names_the_bot(porches):
    match = open_porch(porches, ["open", "open"], fill=2)
    with drop_in(porches, match) as ada:
        ada.play(*[0] * 5)
        with drop_in(porches, match, name="Bo") as bo:
            play_until_logged(ada, "join 2", times=2)
            assert bo.next_turn()["state"]["score"] > 0  # This game keeps the seat's.
            give_up(porches, match, 2)
        ada.act(0)
        assert play_until_logged(ada, "join 2", times=3)[2:] == [
            *("leave 1", "join 1"),
            *("leave 2", "join 2") * 2,
        ]
        command(porches, match, "set ticks 0")
        ada.act(0)
        ada.play(0)
        ended = porches.wait_until_ended(match["id"])
    assert [player["name"] for player in ended["result"]["players"]] == ["Player 1", "house"]
    porches.wait_until_stored(match["id"])
    assert kinds_of(porches, match) == ["human", "house"]
    assert (porches.match(match["id"])["fill"], substitutes_of(porches, match)) == (2, [2])
    assert_verifies(porches, match)


def test_a_remote_bot_takes_over_in_a_standing_room(fray, serve):
    server = serve(*write_porches(fray), "--room", "breeze,fill=4,set.ticks=20")
    match = await_running(server, server.get("/api/rooms")[0]["match"])
    assert take_seat(server, match, kind="remote", seat=1) == 1
    aim(fray, server.url, match)
    with Connector(fray, "random", "--name", "Robbie") as bot:
        bot.finish()
    players = server.match(match["id"])["result"]["players"]
    assert [player["name"] for player in players] == ["Robbie", "house", "house", "house"]
    assert all(player["score"] > 0 for player in players)
    assert_verifies(server, match)


def test_bots_keep_the_teams_even(fray, serve):
    flags = write_porches(fray)
    fray.write("games/porch/game.lua", porch("porch", "teams = 2,").replace("min = 1", "min = 2"))
    server = serve(*flags)
    match = open_porch(server, ["open"] * 4, fill=2)
    assert substitutes_of(server, match) == [3, 4]
    take_seat(server, match, seat=2)
    assert substitutes_of(server, match) == [3]


@pytest.mark.parametrize("public", [False, True])
def test_a_holder_sees_nothing_of_a_bot_that_has_yet_to_leave_their_seat(porches, public):
    match = open_porch(porches, ["open", "open"], fill=2, public=public)
    with drop_in(porches, match) as first:
        first.play(0)
        assert first.next_turn()["tick"] == 3  # No step comes until it is answered.
        take_seat(porches, match)
        token = token_of(match, 2)
        stream = Stream(porches, match, token=token)
        with open_socket(porches, route_of(match, "/watch?protocol=1&seat=2"), token) as watcher:
            first.act(0)
            while isinstance(snapshot := watcher.recv(TIMEOUT), str):
                pass
        assert not re.search(b"secret|whisper", snapshot)
        with Person(porches, match, 2) as second:
            play_until_logged(first, "join 2", times=2)
            joined = second.next_turn()["tick"]
            command(porches, match, "set ticks 0")
            for person in first, second:
                person.act(0)
            for person in first, second:
                person.play(0)
    porches.wait_until_stored(match["id"])
    for seen in "".join(stream), json.dumps(porches.get(route_of(match, "/viewer"), token)):
        assert ticks_of("secret", seen) == [joined, joined + 1, joined + 2]
        assert ticks_of("whisper", seen) == [joined, joined + 1]
        assert ticks_of("for all", seen) == (list(range(joined)) if public else [])


def test_a_restored_match_has_its_bots_where_they_were_with_their_memories(porches):
    match = open_porch(porches, ["open"] * 4, fill=3, options={"ticks": 12})
    with drop_in(porches, match, seat=4) as host:
        host.play(0, 0)
        turn = host.next_turn()
        saved = save(porches, match)
        seats = substitutes_of(porches, match)
        host.act(0)
        host.play(*[0] * (11 - turn["tick"]))
    restored = load(porches, saved)
    assert substitutes_of(porches, restored) == seats == [2, 3]
    with Person(porches, restored, 4) as host:
        assert host.next_turn()["state"] == turn["state"]
        host.act(0)
        host.play(*[0] * (11 - turn["tick"]))
    first, second = (scores_of(porches.wait_until_ended(it["id"])) for it in (match, restored))
    assert first == second
    assert all(first[1:3])
    assert_verifies(porches, restored)


def test_a_seat_that_changes_hands_in_a_restored_lobby_is_left_and_joined(porches):
    match = open_porch(porches, ["open"] * 3, fill=3)
    with drop_in(porches, match, seat=1) as host:
        past = len(host.next_turn()["state"]["log"])
        saved = save(porches, match)
    unfilled = porches.match(load(porches, saved, fill=0)["id"])
    assert [seat["name"] for seat in unfilled["seats"]] == ["Player 1", "open", "open"]

    restored = load(porches, saved)
    with drop_in(porches, restored, seat=2) as newcomer:
        give_up(porches, restored, 1)
        log = play_until_logged(newcomer, "join 1", times=3)[past:]
        assert log[:2] == ["leave 1", "leave 2"]
        assert sorted(log[2:]) == ["join 1", "join 2"]
        assert substitutes_of(porches, restored) == [1, 3]


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"fill": 2}, "fill: this needs a match with drop_in"),
        ({"fill": 3, "drop_in": True}, "fill: expected a whole number from 0 to 2"),
    ],
)
def test_a_wrong_number_is_refused(porches, members, words):
    order = {"game": "porch", "seats": ["open", "open"], **members}
    response = porches.order(order)
    assert (response.status, response.error[: len(words)]) == (400, words)
