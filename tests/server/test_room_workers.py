"""A game that fails, and a worker that dies, cost only their own matches."""

import json
import os
import signal

import pytest
from authoring import PICTURE, lua_game
from harness import write_file
from seating import HOUSE, Person, losing_a_worker, scores_of, write_ledgers
from serving import wait_for
from watching import Stream

pytestmark = pytest.mark.games()


@pytest.mark.parametrize(
    ("fault", "words"),
    [("init", "a fault in init"), ("step", "a fault in step"), ("loop", "game.lua:")],
)
def test_a_games_error_aborts_its_match_and_no_other_of_the_worker(fray, serve, fault, words):
    server = serve("--workers", 1, *write_ledgers(fray))
    sound = server.create("ledger", ["human"], pace_ms=0)
    with Person(server, sound) as person:
        person.play(1)
        failing = server.create("ledger", ["house"], options={"fault": fault})
        ended = server.wait_until_ended(failing["id"])
        assert (ended["status"], words in ended["result"]["reason"]) == ("aborted", True)
        person.play(2, 3)
        assert scores_of(server.wait_until_ended(sound["id"])) == [6]
    assert server.metrics()["fray_workers_lost_total"] == 0


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGABRT])
def test_a_dead_worker_is_replaced_and_the_other_workers_go_on(fray, serve, blow):
    server = serve("--workers", 2, *write_ledgers(fray))
    with losing_a_worker(server) as (doomed, victim, worker):
        os.kill(worker, blow)
        assert victim.hear() == {"type": "done"}
    result = server.match(doomed["id"])["result"]
    assert (result["end"], signal.strsignal(blow) in result["reason"]) == ("aborted", True)
    assert "a worker for ledger was lost with 1 match" in server.log
    assert server.metrics()["fray_workers_lost_total"] == 1
    later = server.create("ledger", ["house"])
    assert scores_of(server.wait_until_ended(later["id"])) == [3 * HOUSE]


def test_many_matches_share_the_workers_that_are_allowed(fray, serve):
    server = serve("--workers", 2, *write_ledgers(fray))
    matches = [
        server.create("ledger", ["house"], pace_ms=5, options={"ticks": ticks})
        for ticks in range(20, 80)
    ]
    assert server.metrics()["fray_workers"] <= 2
    scores = [scores_of(server.wait_until_ended(match["id"])) for match in matches]
    assert scores == [[ticks * HOUSE] for ticks in range(20, 80)]


def test_a_match_that_never_rests_holds_up_no_other(fray, serve):
    server = serve("--workers", 1, *write_ledgers(fray))
    endless = server.create("ledger", ["house"], max_ticks=10**6, options={"ticks": 10**6})
    wait_for(lambda: server.match(endless["id"])["tick"] > 0)
    quick = server.create("ledger", ["house"])
    assert scores_of(server.wait_until_ended(quick["id"])) == [3 * HOUSE]
    assert server.match(endless["id"])["status"] == "running"


def serve_pebble_that_names_assets(fray, serve):
    names = """
        for number = 1, fray.options.names do
          local name = fray.options.first .. number .. ".svg"
          scene:draw { id = name, sprite = name, position = { 0, 0 } }
        end"""
    source = lua_game().replace("scene:grid(1, 1)", "scene:grid(1, 1)" + names)
    options = 'options = { "first: string", "names: int" }, player_state'
    write_file(fray.folder / "games/pebble/game.lua", source.replace("player_state", options))
    write_file(fray.folder / "games/pebble/real1.svg", PICTURE)
    return serve("--workers", 1, "--games", "games")


def test_the_assets_that_earlier_matches_named_leave_room_for_a_later_ones(fray, serve):
    server = serve_pebble_that_names_assets(fray, serve)
    held = server.create("pebble", ["human"], options={"first": "held", "names": 1})
    with Person(server, held) as person:
        person.next_turn()
        for first, count in ("a", 2100), ("b", 2100), ("real", 1):
            match = server.create("pebble", ["random"], options={"first": first, "names": count})
            assert server.wait_until_ended(match["id"])["status"] == "finished"
        (cue,) = json.loads(Stream(server, match).take(1)[0])["cues"]
        assert (cue["name"], cue["data"]["media"]) == ("real1.svg", ["real1.svg"])
        person.say(type="action", tick=0, action={"take": 1})
        assert server.wait_until_ended(held["id"])["status"] == "finished"


def test_a_worker_that_cannot_load_its_game_afresh_plays_on_with_the_one_it_has(fray, serve):
    server = serve_pebble_that_names_assets(fray, serve)
    for count in 2100, 1:
        match = server.create("pebble", ["random"], options={"first": "a", "names": count})
        assert server.wait_until_ended(match["id"])["status"] == "finished"
        copies = {picture.parent for picture in fray.folder.rglob("real1.svg")}
        (copy,) = copies - {fray.folder / "games/pebble"}
        (copy / "game.lua").write_text("damaged")
