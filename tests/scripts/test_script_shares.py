"""A script gets less of a match than the game, and no value that would fail later."""

import pytest
from entity_games import thing, write_level
from entity_maps import map_of
from scripted_games import run_game, run_in_halves, write_flat_game
from scripted_maps import run_script, write_script

CRATES = "game.classes = { crate = {} }"

UNTIL_REFUSED = """
local function until_refused(deed)
  local count = 0
  local _, why = pcall(function() while true do deed(count) count = count + 1 end end)
  print(count, why:match(":%d+: (.*)") or why)
end
"""


@pytest.mark.acceptance
def test_the_game_finds_room_when_scripts_have_taken_all_they_can(fray):
    script = """
        until_refused(function() fray.spawn("crate") end)
        until_refused(function() fray.after(99, print) end)
        until_refused(function() fray.listen("news", print) end)
        until_refused(function(count) fray.precache(count .. ".png") end)
        fray.on_tick(function() for _ = 1, 300 do fray.send(nil, "news", ("x"):rep(1000)) end end)
    """
    step = """
        fray.send(nil, "news", ("x"):rep(100000))
        print(fray.spawn("crate").class, fray.after(1, print) > 0, fray.listen("news", print) > 0)
    """
    write_flat_game(fray, UNTIL_REFUSED + script, CRATES, step=step, ticks=1)
    outcome = run_game(fray)
    assert outcome.prints == [
        "8189\tscripts may fill a match up to 8192 entities; "
        "is there a crate that is never removed?",
        "8192\tscripts may fill a match up to 8192 timers at once; are old ones ever cancelled?",
        "2048\tscripts may fill a match up to 2048 listeners at once; are old ones ever cancelled?",
        "512\tscripts may name 512 sprites, models, sounds and levels in a match",
        "crate\ttrue\ttrue",
    ]
    (warning,) = outcome.warnings
    assert warning.startswith("events and sounds are left out")


def test_a_value_that_would_fail_later_is_refused_and_leaves_nothing(fray):
    script = """
        local function try(deed, ...) print((select(2, pcall(deed, ...)):gsub("^.-:%d+: ", ""))) end
        local crate = fray.spawn("crate", { size = { 2, 2 } })
        for name, value in pairs { movetype = "toss", solid = "mesh", part = 1, sprite = "" } do
          try(function() crate[name] = value end)
        end
        crate.mins = { 5, -5 }
        print(crate.movetype, crate.solid, crate.part, crate.sprite, crate.maxs)
        try(fray.class, "walker", { movetype = "walk" })
        try(fray.spawn, "crate", crate)
        try(fray.change_level, "deep.map")
        for _ = 1, 3 do pcall(fray.spawn, "crate", { name = "half", x = "far" }) end
        fray.after(0.1, function() print(fray.spawn("crate").id % 65536) end)
    """
    write_flat_game(fray, script, CRATES)
    fray.write("sample/deep.map", map_of())
    assert run_in_halves(fray, 1).prints == [
        "movetype: only none and fly work without a 3D level",
        "part: the level has only parts up to 0",
        "solid: a part or a mesh needs a 3D level",
        "a sprite or a model needs a name; for none, give nil",
        "none\tnot\tnil\tnil\t(5.0, 1.0, 0.0)",
        "in the class 'walker', movetype: only none and fly work without a 3D level",
        "fray.spawn: a field's name: expected a string, got 0",
        "change_level: a script cannot go from a 2D level to a 3D one",
        "4",  # After the world, two players and the first crate.
    ]


def test_a_change_of_level_that_is_pending_in_a_savegame_comes_no_sooner(fray):
    script = """
        local visit = fray.server_flags()
        fray.set_server_flags(visit + 1)
        if visit == 1 then fray.change_level("first.tmj") end
        fray.on_tick(function()
          print(visit)
          if visit == 0 then fray.change_level("first.tmj") end
        end)
    """
    write_flat_game(fray, script)
    assert run_in_halves(fray, 1).prints == ["0", "1", "2", "2"]


def test_a_script_cannot_change_the_level_for_ever(fray):
    script = 'print("visit") fray.on_start(function() fray.change_level("first.tmj") end)'
    write_flat_game(fray, script, ticks=20)
    outcome = run_game(fray)
    assert outcome.prints == ["visit"] * 5
    (warning,) = outcome.warnings
    assert "after 4 in a row, scripts may make one change in 10 seconds" in warning


@pytest.mark.acceptance
def test_a_script_that_overdraws_outside_its_vm_is_switched_off(fray):
    greeds = {
        "scratch": "local list = {} for i = 1, 4000 do list[i] = 1 end "
        "while true do pcall(function() fray.world().loot = list end) end",
        "texts": "for i = 1, 9000 do fray.world().text = ('x'):rep(4000) .. i end",
        "timers": "for _ = 1, 101 do fray.every(0.001, type) end",
    }
    crates = [thing(number, "crate", {"script": name}) for number, name in enumerate(greeds, 1)]
    write_flat_game(fray, "", CRATES, 'traits = { "loot: int[..1]" }', crates)
    for name, greed in greeds.items():
        write_script(fray, f"sample/{name}.lua", greed)
    outcome = run_game(fray)
    assert outcome.warnings == [
        "scratch.lua is switched off: scratch.lua:2: it used more than its 16 MiB of memory",
        "texts.lua is switched off: texts.lua:2: it used more than its 16 MiB of memory",
        "timers.lua is switched off: its timers came due more than 10000 times in one tick",
    ]


@pytest.mark.acceptance
def test_a_script_fills_neither_the_games_memory_nor_the_hosts(fray):
    script = """
        until_refused(function(count)
          local name = ""
          for bit = 0, 7 do name = name .. (count >> bit & 1 == 1 and "A" or "a") end
          require(name)
        end)
        fray.on_tick(function() for _ = 1, 4 do fray.hoard() end end)
    """
    top = "game.functions = { hoard = function(state) state[#state + 1] = ('x'):rep(1 << 20) end }"
    declare = {"scripting": "{ functions = { hoard = {} } }"}
    write_flat_game(fray, UNTIL_REFUSED + script, top, declare=declare, ticks=30)
    fray.write("sample/aaaaaaaa.lua", "--" + "x" * 1000000)
    outcome = run_game(fray, "--record", "greedy.replay")
    assert outcome.prints == ["33\tscripts may read 32 MiB of files in a match"]
    (warning,) = outcome.warnings
    assert warning.startswith("first.lua is switched off")
    assert "memory" in warning
    fray.run("replay", "verify", "greedy.replay")


def test_a_mistake_of_the_games_that_a_script_brings_out_is_only_a_warning(fray):
    script = """
        fray.after(0.1, function() fray.find({ class = "crate" })[1]:remove() end)
        fray.after(0.2, function() fray.player(1).x = 500 end)
    """
    write_flat_game(
        fray,
        script,
        CRATES,
        declare={"player_state": '{ "x: float 0..100" }'},
        init="state.crate = fray.spawn('crate')",
        step="if fray.tick() == 1 then print(state.crate.x) end",
        observe="return { x = fray.player(seat).x }",
        house="print(view.x)",
    )
    done = fray.run("match", "sample", "house", "random", "--record", "match.replay")
    assert "a script's doing: game.lua" in done.stderr
    assert "cannot read 'x' of an entity that has been removed" in done.stderr
    assert "] 100.0\n" in done.stderr
    fray.run("replay", "verify", "match.replay")


def test_an_action_is_a_miss_if_the_game_fails_to_judge_it(fray):
    write_flat_game(fray, "", allows='assert(seat == 2, "no verdict") return true')
    result = run_game(fray).result
    assert [player["missed"] for player in result["players"]] == [result["ticks"], 0]
    assert result["end"] == "tick_limit"


def test_a_broken_level_that_a_script_has_chosen_aborts_only_a_ranked_match(fray):
    write_flat_game(
        fray,
        'fray.after(0.1, function() fray.change_level("broken.tmj") end)',
        CRATES,
        init='assert(fray.level().name ~= "broken.tmj", "no start")',
        step='if fray.tick() == 3 then print(#fray.find { class = "crate" }) end',
    )
    crates = [thing(1, "crate", {"wieght": 1}), thing(2, "crate")]
    write_level(fray, crates, name="broken.tmj", properties={"gravity": "much"})
    outcome = run_game(fray)
    assert outcome.prints == ["2"]
    for warning, words in zip(outcome.warnings, ("no start", "gravity", "wieght"), strict=True):
        assert words in warning
    done = fray.run("tournament", "sample", "random", "random", "--matches", 1, status=1)
    assert "no start" in done.stderr


@pytest.mark.acceptance
def test_a_heap_of_entities_that_would_stall_the_match_is_removed(fray):
    script = """
        fray.class("clod", { solid = "box", movetype = "bounce", size = { 30, 30, 30 } })
        fray.on_start(function()
          for i = 1, 8000 do fray.spawn("clod", { origin = { 200, i % 7, 99 } }) end
        end)
    """
    outcome = run_script(fray, script, flags=("--record", "heap.replay"))
    assert outcome.result["ticks"] == 10
    assert "its 8000 entities are removed" in outcome.warnings[0]
    fray.run("replay", "verify", "heap.replay")
