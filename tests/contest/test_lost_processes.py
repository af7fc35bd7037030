"""Workers and chores that are killed, or stopped for good, at any moment."""

import random
import signal
import time

import pytest
from authoring import listed, lua_game
from contesting import bidder, sleeping
from harness import children, descendants, write_file
from match_requests import assert_verifies
from mishaps import children_that_run, send
from seating import HOUSE, Person, scores_of, write_ledgers
from serving import wait_for


def test_a_worker_that_stays_stopped_is_killed_and_replaced(fray, serve):
    server = serve("--workers", 1, "--patience", 4, *write_ledgers(fray))
    match = server.create("ledger", ["human"], pace_ms=0)
    with Person(server, match) as person:
        person.next_turn()
        send(children_that_run(server, "rooms"), signal.SIGSTOP)
        assert person.hear() == {"type": "done"}
    assert "stopped from outside" in server.match(match["id"])["result"]["reason"]
    later = server.create("ledger", ["house"])
    assert scores_of(server.wait_until_ended(later["id"])) == [3 * HOUSE]


@pytest.mark.acceptance
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stopped"])
def test_a_round_and_its_errands_count_once_whenever_their_workers_are_hit(hold, blow):
    chance = random.Random(blow)
    contest = hold("--patience", 2)
    contest.field(10, 20, **sleeping(0.05))
    contest.start_round(matches=30)
    (late,) = contest.enrol(1)
    contest.send(late.token, bidder(5))
    test = contest.call("POST", "/api/tests", late.token)
    blows = 0
    while blows < 12 and contest.round(1)["status"] == "running":
        time.sleep(chance.uniform(0, 0.6))
        if workers := children_that_run(contest, "rooms"):
            send([chance.choice(workers)], blow)
            blows += 1
    if contest.round(1)["status"] == "paused":  # One match may have been hit four times.
        contest.steer(1, "running")

    assert (contest.await_round(1)["aborted"], blows > 3) == (0, True)
    assert contest.standings() == [(2, 30, 0, 0), (1, 0, 0, 30)]
    assert contest.verdict(late.token)["status"] == "ready"
    assert contest.wait_until_ended(test["id"])["status"] == "finished"
    for match in contest.matches("round=1") + contest.matches(token=late.token):
        assert_verifies(contest, match)
    wait_for(lambda: descendants(contest.process.pid) == [])


@pytest.mark.acceptance
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stopped"])
def test_a_game_whose_load_was_hit_says_so_and_is_loaded_again(fray, serve, blow):
    write_file(fray.folder / "games/pebble/game.lua", lua_game(first="for _ = 1, 5e7 do end"))
    time.sleep(0.2)  # A file that has only just been saved is loaded again at the next request.
    server = serve("--games", "games")
    send(wait_for(lambda: children_that_run(server, "describe"), pause=0), blow)
    assert "loading failed" in listed(server)["pebble"]["error"]
    wait_for(lambda: listed(server)["pebble"]["error"] is None, pause=0.5)
    assert (children(server.process.pid), list(server.data.glob("games/*.draft*"))) == ([], [])


@pytest.mark.acceptance
def test_a_contest_learns_its_languages_though_the_first_look_was_killed(hold):
    contest = hold()
    send(wait_for(lambda: children_that_run(contest, "machine"), 5, pause=0), signal.SIGKILL)
    languages = wait_for(lambda: contest.get("/api/contest")["languages"], 40, pause=0.5)
    assert "python" in [language["name"] for language in languages]


@pytest.mark.acceptance
def test_a_round_goes_on_though_the_load_of_its_game_was_killed(fray, hold):
    contest = hold()
    contest.field(10, 20)
    source = (fray.folder / "bids/game.lua").read_text()
    version = contest.game_version()
    fray.write("bids/game.lua", "for _ = 1, 5e7 do end " + source)
    wait_for(lambda: contest.game_version() != version)
    contest.steer(contest.start_round(matches=4), "paused")
    contest.stop()
    fray.write("bids/game.lua", source)

    contest = hold(data=contest.data)
    wait_for(lambda: not children_that_run(contest, "describe"))
    contest.steer(1, "running")
    send(wait_for(lambda: children_that_run(contest, "describe"), pause=0), signal.SIGKILL)
    assert contest.await_round(1, timeout=30)["finished"] == 4
