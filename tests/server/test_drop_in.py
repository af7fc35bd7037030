"""Players who come and go while a match runs."""

import json
import re
import time

import pytest
from connecting import Connector, aim
from following import Follower
from match_requests import (
    assert_verifies,
    command,
    drop_in,
    give_up,
    kinds_of,
    route_of,
    take_seat,
    token_of,
)
from porches import open_porch, play_until_logged, ticks_of, write_porches
from seating import Person, scores_of
from serving import TIMEOUT, wait_for
from watching import Stream, open_socket


def await_open(server, match, seat=1):
    wait_for(lambda: kinds_of(server, match)[seat - 1] == "open")


def test_only_a_game_with_join_and_leave_can_be_dropped_in_on(porches):
    order = {"game": "cellar", "seats": ["open"], "drop_in": True}
    response = porches.order(order)
    assert (response.status, "it needs join and leave" in response.error) == (400, True)


def test_the_clock_is_held_until_a_person_is_ready_and_again_once_they_go(porches):
    match = open_porch(porches, ["open", "house"], "breeze")
    with Person(porches, match, take_seat(porches, match), ready=False) as person:
        time.sleep(0.15)
        assert porches.match(match["id"])["tick"] == 0
        person.say(type="ready")
        assert person.next_turn()["state"]["log"] == ["join 2", "join 1"]
        give_up(porches, match)
    await_open(porches, match)
    time.sleep(0.05)
    held = porches.match(match["id"])
    time.sleep(0.15)
    assert (porches.match(match["id"])["tick"], held["status"]) == (held["tick"], "running")


def test_a_match_finishes_though_its_game_cannot_observe_a_vacant_seat(porches):
    match = open_porch(porches, ["open", "open"], options={"ticks": 2})
    with drop_in(porches, match) as person:
        person.play(1)
        assert porches.wait_until_ended(match["id"])["result"]["end"] == "finished"


def test_actions_do_not_pile_up_in_the_worker_while_the_clock_is_held(porches):
    match = open_porch(porches, ["open"], "breeze")
    with Follower(porches, match, take_seat(porches, match)) as person:
        person.snapshot()
        person.act(number="unread")
        person.say(type="ready")
        person.message("asked", lambda message: message["asked"])
    assert "refused" not in {message["type"] for message in person.messages}


def test_a_seat_changes_hands_a_vacant_one_misses_nothing_and_the_replay_verifies(porches):
    match = open_porch(porches, ["open", "open", "open"])
    with drop_in(porches, match, name="Ada") as ada:
        ada.play(5)
        ada.next_turn()
        with drop_in(porches, match, name="Bo") as bo:
            wait_for(lambda: porches.match(match["id"])["seats"][1]["connected"])
            while "join 2" not in ada.turn["state"]["log"]:
                ada.act(0)
                ada.next_turn()
            bo.play(3)
            old_token = token_of(match, 2)
            give_up(porches, match, 2)
            assert bo.parting() == (4000, "the seat has been given up")
        assert porches.request("GET", route_of(match), old_token).status == 401
        assert porches.match(match["id"])["seats"][1]["left"]
        refusal = porches.request("POST", route_of(match, "/seats"), json={"seat": 2})
        assert refusal.status == 409  # Its view is still Bo's.
        ada.act(0)
        assert play_until_logged(ada, "leave 2") == ["join 1", "join 2", "leave 2"]
        await_open(porches, match, 2)
        assert take_seat(porches, match) == 2
        assert token_of(match, 2) != old_token
        command(porches, match, "set ticks 0")
        ada.act(0)
        ada.play(0)
        ended = porches.wait_until_ended(match["id"])
    assert scores_of(ended)[::2] == [5, 0]
    assert [player["missed"] for player in ended["result"]["players"]][::2] == [0, 0]
    assert_verifies(porches, match)


def test_a_bot_drops_in_with_fray_connect(fray, porches):
    match = open_porch(porches, ["open", "open"], options={"ticks": 6})
    take_seat(porches, match, kind="remote")
    aim(fray, porches.url, match)
    fray.moves("moves", [{"number": 2}] * 5)
    with Connector(fray, "moves:moves", "--name", "Robbie") as bot:
        bot.finish()
    first, second = porches.match(match["id"])["result"]["players"]
    assert (first["name"], first["score"], first["missed"]) == ("Robbie", 10, 0)
    assert (second["name"], second["missed"]) == ("open", 0)
    assert_verifies(porches, match)


@pytest.mark.parametrize("public", [False, True])
def test_a_later_holder_is_shown_nothing_of_an_earlier_ones(porches, public):
    match = open_porch(porches, ["open"], public=public, options={"ticks": 8})
    with drop_in(porches, match) as first:
        first.play(1, 1)  # Ticks 1 and 2. It is still there at 3, and gone at 4.
        first.next_turn()
        give_up(porches, match)
    await_open(porches, match)
    with drop_in(porches, match) as second:
        second.play(2, 2, 2)
    porches.wait_until_stored(match["id"])
    token = token_of(match)
    events = "".join(Stream(porches, match, token=token))
    viewing = porches.get(route_of(match, "/viewer"), token)
    for seen in events, json.dumps(viewing):
        assert ticks_of("secret", seen) == [5, 6, 7, 8]
        assert ticks_of("whisper", seen) == [5, 6, 7]
        assert ticks_of("for all", seen) == ([0, 1, 2, 3, 4] if public else [])
    assert '"number": 2' in json.dumps(viewing)
    assert '"number": 1' not in json.dumps(viewing)
    assert ticks_of("secret", "".join(Stream(porches, match, "seat=1"))) == [1, 2, 3, 5, 6, 7, 8]
    assert_verifies(porches, match)


def test_a_new_holders_first_snapshot_has_neither_the_last_ones_view_nor_the_spectators(porches):
    match = open_porch(porches, ["open", "open"], "breeze")
    watch = route_of(match, "/watch?protocol=1&seat=1")
    with open_socket(porches, watch, porches.admin), drop_in(porches, match) as first:
        while first.next_turn()["tick"] < 12:
            pass
        give_up(porches, match)
        await_open(porches, match)
        take_seat(porches, match)
        with open_socket(porches, watch, token_of(match)) as second:
            while isinstance(snapshot := second.recv(TIMEOUT), str):
                pass
    assert not re.search(b"secret|for all", snapshot)


def test_the_lobby_lists_a_running_match_that_has_an_open_seat(porches):
    match = open_porch(porches, ["open"], public=True)
    assert match["id"] in [each["id"] for each in porches.get("/api/lobby")["open"]]
    take_seat(porches, match)
    lobby = porches.get("/api/lobby")
    assert [match["id"] in str(lobby[part]) for part in ("open", "live")] == [False, True]


def test_giving_up_is_a_leave_in_any_match_of_a_game_that_has_one(porches):
    match = porches.create("cellar", ["human", "human"], pace_ms=0, options={"ticks": 4})
    with Person(porches, match) as stayer, Person(porches, match, 2) as leaver:
        leaver.next_turn()
        give_up(porches, match, 2)
        assert play_until_logged(stayer, "leave 2") == ["leave 2"]
        stayer.act(0)
        stayer.play(0, 0)
        ended = porches.wait_until_ended(match["id"])
    assert (ended["seats"][1]["kind"], ended["result"]["players"][1]["missed"]) == ("human", 1)
    assert_verifies(porches, match)


def test_being_dropped_is_a_leave_and_coming_back_a_join(fray, serve):
    server = serve(*write_porches(fray), "--patience", 1)
    match = server.create("porch", ["human", "human"], pace_ms=0)
    with Person(server, match) as stayer:
        with Person(server, match, 2) as leaver:
            leaver.next_turn()
        play_until_logged(stayer, "leave 2")
        with Person(server, match, 2):
            stayer.act(0)
            while (log := stayer.next_turn()["state"]["log"])[-1] != "join 2":
                stayer.act(0)
    assert log[-2:] == ["leave 2", "join 2"]


@pytest.mark.acceptance
def test_a_refresh_resumes_and_a_longer_absence_opens_the_seat(fray, serve):
    server = serve(*write_porches(fray), "--patience", 6)
    match = open_porch(server, ["open"])
    with drop_in(server, match) as person:
        person.play(4)
        person.next_turn()
    with Person(server, match) as refreshed:
        assert refreshed.next_turn()["state"] == {"log": ["join 1"], "score": 4}
    await_open(server, match)
    assert server.request("GET", route_of(match), token_of(match)).status == 401
    with drop_in(server, match) as other:
        assert other.next_turn()["state"]["log"] == ["join 1", "leave 1", "join 1"]


@pytest.mark.acceptance
def test_a_seat_that_is_never_joined_opens_again_and_an_empty_match_is_abandoned(fray, serve):
    server = serve(*write_porches(fray), "--patience", 0.2)
    match = open_porch(server, ["open"])
    with Person(server, match, take_seat(server, match), ready=False) as idler:
        assert idler.parting() == (4000, "its player did not join within 2 s")
    assert kinds_of(server, match) == ["open"]
    assert server.wait_until_ended(match["id"])["result"]["reason"] == "the match was abandoned"
