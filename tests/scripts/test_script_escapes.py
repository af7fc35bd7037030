"""No script gets round its limits, and the match goes on without one that tries."""

import contextlib
import time

import pytest
from escapes import ESCAPES, TIME, assert_stopped, script_of, write_attached
from following import Follower
from harness import write_files
from match_requests import assert_verifies, await_running
from mounted_maps import YARD, plain
from scripted_games import build_game
from scripted_maps import PRELUDE, outcome_of, run_map, write_script
from serving import wait_for

# Each of these takes its whole time before it is stopped, so only the live test tries them all.
SLOW = {name for name, escape in ESCAPES.items() if TIME in escape.words}
WITNESS = 'fray.on_tick(function() if fray.tick() == 11 then print("still here") end end)'


def test_each_quick_escape_is_stopped_at_its_line_and_the_replay_verifies(fray):
    tried = {name: escape for name, escape in ESCAPES.items() if name not in SLOW}
    write_attached(fray, {name: script_of(escape) for name, escape in tried.items()}, WITNESS)
    outcome = run_map(fray, "--record", "a.replay", ticks=12)
    for name, escape in tried.items():
        assert_stopped(outcome.warnings, name, escape)
    assert (outcome.prints, outcome.result["end"]) == (["still here"], "tick_limit")
    fray.run("replay", "verify", "a.replay")


def test_a_hook_that_is_stuck_within_another_costs_only_its_own_script(fray):
    spawner = 'fray.on_tick(function() fray.spawn("snare") print("back") end)'
    stuck = script_of(ESCAPES["find"], 'on_spawn("snare", ')
    own = script_of(ESCAPES["move_chain"], 'on_spawn("pit", ') + spawner.replace("snare", "pit")
    write_attached(fray, {"stuck": stuck, "own": own}, spawner)
    outcome = run_map(fray, ticks=2)
    assert_stopped(outcome.warnings, "stuck", ESCAPES["find"])
    assert_stopped(outcome.warnings, "own", ESCAPES["move_chain"])
    assert outcome.prints == ["back", "back"]


def test_a_lua_game_outlives_its_maps_stuck_script(fray):
    fray.write("yard/my.map", plain())
    write_script(fray, "yard/my.lua", script_of(ESCAPES["gmatch"]))
    flags = ("--set", "map=yard/my.map", "--max-ticks", 3, "--json")
    outcome = outcome_of(fray.run("match", YARD, "random", *flags))
    assert_stopped(outcome.warnings, "my", ESCAPES["gmatch"])
    assert outcome.result["ticks"] == 3


def test_a_flood_of_prints_hides_no_warning(fray):
    flood = 'fray.on_tick(function() for _ = 1, 99 do print(("x"):rep(999)) end end)'
    late = 'fray.on_tick(function() assert(fray.tick() ~= 70, "heard") end)'
    write_attached(fray, {"late": late}, flood)
    outcome = run_map(fray, ticks=72)
    assert 500 < len(outcome.prints) <= 512
    assert outcome.warnings[-2:] == [
        "yard/test.lua: scripts may print 512 KiB on a level; the rest is dropped",
        "yard/late.lua:2: heard",
    ]


def test_deep_recursion_through_many_scripts_does_not_overflow_the_stack(fray):
    link = """
        local function sink(depth)
          if depth == 0 then return fray.spawn("link_%d") end
          ("x"):gsub(".", function() sink(depth - 1) end)
        end
        fray.on_spawn("link_%d", function() sink(170) end)
        """
    chain = {f"link{i}": link % (i + 1, i) for i in range(16)}
    start = 'fray.on_spawn("link_16", print) fray.on_start(function() fray.spawn("link_0") end)'
    write_attached(fray, chain, start)
    (warning,) = run_map(fray, ticks=1).warnings
    assert warning.endswith("a hook is within 4 scripts that are each over 32 calls deep")


@pytest.mark.acceptance
def test_a_file_that_takes_seconds_to_compile_is_left_by_force(fray):
    tangle = "function f() " + "goto a " * 32000 + "::a:: end\n"
    write_attached(fray, {}, tangle * 4)
    (warning,) = run_map(fray).warnings
    assert warning.startswith("yard/test.lua is switched off: yard/test.lua:1: it took over 500 ms")


@contextlib.contextmanager
def neighbour_keeping_time(server):
    """A room without scripts, which must keep its 60 ticks a second meanwhile."""
    match = server.create("arena", ["human", "house"], options={"time_limit": 0})
    with Follower(server, match) as follower:
        follower.start()
        await_running(server, match)
        marks = []

        def mark():
            marks.append((server.match(match["id"])["tick"], time.monotonic()))

        wait_for(lambda: server.match(match["id"])["tick"] > 0)
        mark()
        yield mark
        mark()
    ticks_behind = [60 * (at - marks[0][1]) - (tick - marks[0][0]) for tick, at in marks]
    assert len(marks) > 10
    assert max(ticks_behind) < 12, "a stuck script would hold it up for 18 ticks at the least"


@pytest.mark.acceptance
def test_every_escape_is_stopped_in_a_live_match_while_another_room_keeps_its_rate(fray, serve):
    server = serve("--workers", 1)
    matches = []
    with neighbour_keeping_time(server) as mark:
        for name, escape in ESCAPES.items():
            write_script(fray, f"yard/{name}.lua", script_of(escape))
            options = {"map": str(fray.folder / fray.write(f"yard/{name}.map", plain()))}
            match = server.create("arena", ["human"], options=options, max_ticks=12)
            with Follower(server, match) as host:
                host.start()
                wait_for(lambda: mark() or server.match(match["id"])["result"])  # noqa: B023
                host.message("done")
            said = [each["text"] for each in host.messages if each["type"] == "console"]
            assert_stopped([line.removeprefix("warning: ") for line in said], name, escape)
            assert server.match(match["id"])["result"]["end"] == "tick_limit"
            matches.append(match)
    for match in matches:
        assert_verifies(server, match)


@pytest.mark.acceptance
def test_a_call_that_cannot_be_interrupted_loses_only_its_own_match(fray, serve):
    script = PRELUDE + "fray.on_tick(function() fray.sink() end)"
    work = write_files(fray.folder / "work", {"my.map": plain(), "my.lua": script})
    game = build_game(work / "toiling", "toiling_game.c")
    server = serve("--games", game, "--trust", "--workers", 1)
    with neighbour_keeping_time(server) as mark:
        match = server.create("toiling", ["random"], options={"map": str(work / "my.map")})
        result = wait_for(lambda: mark() or server.match(match["id"])["result"])
    assert result["end"] == "aborted"
    assert "the game ran for over 1000 ms without returning" in result["reason"]
    spared = server.create(
        "toiling", ["random"], options={"map": "", "scripting": "off"}, max_ticks=2
    )
    assert server.wait_until_ended(spared["id"])["status"] == "finished"
