"""From level to level in a live room: waiting for pages, and the host's commands."""

import re

import formats
import pytest
from authoring import edited, sample_game
from entity_maps import entity, map_of
from match_requests import assert_verifies, command, drop_in, give_up, load, save, token_of
from seating import Person, scores_of
from serving import Server, wait_for

EAST, WEST = "maps/east.map", "maps/west.map"


def write_halls(fray):
    fray.write("games/halls/game.lua", sample_game("halls"))
    fray.write(f"games/halls/{EAST}", map_of())
    fray.write(f"games/halls/{WEST}", map_of())
    fray.write("games/halls/maps/torn.map", map_of()[:-40])
    fray.write("games/halls/maps/trapped.map", map_of(entity("trap")))
    return "--games", fray.folder / "games"


@pytest.fixture(scope="module")
def halls(home):
    with Server(home, *write_halls(home)) as server:
        yield server


def step(person):
    """Plays the open turn, and returns the state of the next."""
    person.act(0)
    return person.next_turn()["state"]


def state_when(person, wanted):
    while not wanted(state := person.next_turn()["state"]):
        pass
    return state


def finish(server, match, person):
    command(server, match, "finish", token_of(match))
    person.act(0)
    assert_verifies(server, match)


def test_a_person_begins_on_each_level_once_their_page_has_loaded_it(halls):
    match = halls.create("halls", ["human", "random"], pace_ms=0)
    with Person(halls, match) as host:
        first = host.next_turn()["state"]
        assert (first["pages"], first["loading"]) == ([True, False], [True, False])
        assert first["log"] == ["begin 2"]
        assert step(host)["log"] == ["begin 2", "begin 1"]

        command(halls, match, "changelevel west", token_of(match))
        assert step(host)["log"] == ["begin 2"]
        changed_at = host.turn["tick"]
        host.say(type="ready", level=None)  # That was the first.
        assert step(host)["loading"] == [True, False]
        host.say(type="ready", level=changed_at)
        assert step(host)["log"] == ["begin 2", "begin 1"]
        finish(halls, match, host)


def test_a_savegame_waits_for_whoever_has_the_seat_now(halls):
    match = halls.create("halls", ["human", "random"], pace_ms=0)
    with Person(halls, match) as host:
        assert host.next_turn()["state"]["loading"] == [True, False]
        saved = save(halls, match)
    restored = load(halls, saved, seats=["random", "human"])
    with Person(halls, restored, 2) as guest:
        state = guest.next_turn()["state"]
        assert (state["pages"], state["loading"]) == ([False, True], [False, False])
        assert state["log"] == ["begin 2", "resume 2", "begin 1"]
        command(halls, restored, "finish", token_of(restored, 2))
        guest.act(0)
        assert_verifies(halls, restored)


def test_a_page_that_is_too_slow_is_dropped_and_joins_again_when_it_has_loaded(fray, serve):
    server = serve(*write_halls(fray), "--patience", 2)
    match = server.create("halls", ["human", "human"])
    with Person(server, match) as quick, Person(server, match, 2) as slow:
        quick.socket.close_timeout = slow.socket.close_timeout = 0  # They leave turns unread.
        quick.next_turn()
        command(server, match, "map west")
        state_when(quick, lambda state: state["level"] == WEST)
        quick.say(type="ready")
        gone = state_when(quick, lambda state: "leave 2" in state["log"])
        assert (gone["log"], gone["loading"]) == (["begin 1", "leave 2"], [False, False])
        slow.say(type="ready")
        state_when(quick, lambda state: state["log"][-1] == "begin 2")
        command(server, match, "finish", token_of(match))
        assert_verifies(server, match)


def test_one_who_drops_in_has_a_page_until_they_leave(halls):
    match = halls.create("halls", ["human", "open"], drop_in=True)
    with Person(halls, match) as host:
        state_when(host, lambda state: state["log"] == ["begin 1"])
        with drop_in(halls, match):
            assert state_when(host, lambda state: "begin 2" in state["log"])["pages"][1]
            give_up(halls, match, 2)
        assert not state_when(host, lambda state: "leave 2" in state["log"])["pages"][1]
        command(halls, match, "finish", token_of(match))
        assert_verifies(halls, match)


def test_a_substitute_goes_to_the_next_level_and_makes_way_there(halls):
    match = halls.create("halls", ["human", "open"], drop_in=True, fill=2)
    with Person(halls, match) as host:
        state_when(host, lambda state: "begin 1" in state["log"])
        command(halls, match, "changelevel west", token_of(match))
        assert state_when(host, lambda state: state["level"] == WEST)["log"] == ["begin 2"]
        with drop_in(halls, match) as guest:
            guest.socket.close_timeout = 0  # It leaves turns unread.
            state = state_when(host, lambda state: len(state["log"]) == 3)
            assert (state["log"][1:], state["pages"]) == (["leave 2", "begin 2"], [True, True])
            command(halls, match, "finish", token_of(match))
            assert_verifies(halls, match)


def test_changelevel_carries_what_map_and_restart_do_not(halls):
    match = halls.create("halls", ["human", "random"], pace_ms=0)
    with Person(halls, match) as host:
        host.next_turn()
        for line, expected in [
            ("changelevel west", (WEST, 1, 4, 10)),
            ("restart", (WEST, 0, 0, 0)),
            ("changelevel maps/WEST.map", (WEST, 1, 4, 10)),
            ("map east", (EAST, 0, 0, 0)),
        ]:
            command(halls, match, "earn", token_of(match))
            command(halls, match, line, token_of(match))
            state = step(host)
            assert (state["level"], state["coins"], state["flags"], state["score"]) == expected
        finish(halls, match, host)
    assert scores_of(halls.match(match["id"])) == [0, 0]


def test_no_wrong_map_harms_the_match_and_only_the_host_names_one(halls):
    match = halls.create("halls", ["human", "human"])
    with Person(halls, match) as host, Person(halls, match, 2):
        host.next_turn()
        assert "restart -- " in command(halls, match, "help", token_of(match, 2))
        for line in ("map west", "restart", "changelevel west"):
            assert "host" in command(halls, match, line, token_of(match, 2), 403)
        for line, words in [
            ("map wset", "'west'"),
            ("changelevel", "changelevel NAME"),
            ("restart now", "takes nothing"),
            ("map cellar.tmj", "no map called 'cellar.tmj'"),
            ("map maps/west@2.map", "no map called"),
            (f"map {halls.fray.folder}/games/halls/{WEST}", "not a path"),
            ("changelevel ../halls/maps/west.map", "not a path"),
        ]:
            assert words in command(halls, match, line, token_of(match), 400), line
        for name, words in [("torn", "maps/torn.map"), ("trapped", "a trap was sprung")]:
            command(halls, match, f"map {name}", token_of(match))
            wait_for(lambda words=words: words in (halls.match(match["id"]).get("notice") or ""))
        command(halls, match, "earn", token_of(match))
        assert state_when(host, lambda state: state["coins"])["level"] == EAST
        command(halls, match, "finish", token_of(match))
        assert_verifies(halls, match)
    replay = formats.Replay(halls.replay(match["id"]))
    assert "trapped" not in str(replay.records(formats.FILE)), "mending it would spoil the replay"


def test_a_game_can_ask_whether_a_level_would_load(fray):
    write_halls(fray)
    asking = 'for _, name in ipairs { "west", "wset", "torn" } do print(fray.check_level(name)) end'
    asking_first = {"state.level, state.log =": f"{asking}\nstate.level, state.log ="}
    fray.write("games/halls/game.lua", edited(sample_game("halls"), asking_first))
    said = fray.run("match", "games/halls", "random", "random", "--max-ticks", 1).stderr
    good, unknown, torn = said.splitlines()[:3]
    assert good.split()[-2:] == ["true", "nil"]
    assert re.search(r"false\s+there is no map called 'wset'", unknown)
    assert re.search(r"false\s+maps/torn.map", torn)
