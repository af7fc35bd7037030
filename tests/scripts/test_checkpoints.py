"""A replay goes on from a checkpoint where time or memory has switched a script off."""

import json

import pytest
from formats import CHECKPOINT, STEP, Record, read_replay, varint
from modded_games import flags_for
from proving_ground import thing
from scripted_games import write_flat_game
from scripted_maps import run_map, run_script, write_script

RECORD = ("--record", "a.replay")

# It takes 24 MiB: too much for a match, but not for a rerun, which would go on to the next line.
GORGE = """
local function gorge()
  hoard = {}
  for i = 1, 3 do hoard[i] = tostring(i):rep(1024):rep(8192) end
  for _ = 1, 2000 do end
end
"""


def verdict_of(fray, status=0):
    return fray.run("replay", "verify", "a.replay", status=status)


def test_a_rerun_takes_up_from_a_checkpoint_and_says_so(fray):
    greedy = """
    fray.on_tick(function()
      if fray.tick() == 5 then
        fray.set_score(1, 7)
        fray.particles { position = { 0, 0, 32 } }
        gorge()
        fray.finish({ 99 })
      end
    end)
    """
    # Lua's `#` finds 8 in this list, and 1 in a copy that has been saved and loaded.
    gappy = """
    local list, n = { 1, 2, 3, 4, 5, 6, 7, 8 }, 0
    for i = 2, 7 do list[i] = nil end
    fray.on_tick(function() n = n + #list end)
    """
    write_script(fray, "yard/count.lua", gappy)
    write_script(fray, "yard/odd.lua", "words = string.gmatch('a b', '%a')")
    things = [thing("info_notnull", 64, 0, script=name) for name in ("count", "odd")]
    played = run_script(fray, GORGE + greedy, *things, flags=RECORD)
    assert (played.result["end"], played.result["players"][0]["score"]) == ("tick_limit", 7)
    assert [(each["name"], each["off"]) for each in played.result["scripts"]] == [
        ("yard/test.lua", True),
        ("yard/count.lua", False),
        ("yard/odd.lua", True),
    ]
    assert "yard/odd.lua is switched off: it cannot be saved in a checkpoint" in played.warnings[-1]

    first, second = verdict_of(fray).stdout.splitlines()
    assert first == f"a.replay is partly verified: 10 ticks, hash {played.result['hash']}."
    assert second.startswith("At tick 6 it goes on from a checkpoint, which is taken on trust: ")
    assert "yard/test.lua was switched off" in second
    (told,) = json.loads(fray.run("replay", "info", "a.replay", "--json").stdout)["checkpoints"]
    assert told == {"tick": 6, "cause": second.partition("trust: ")[2]}
    assert "gap      at tick 6 " in fray.run("replay", "info", "a.replay").stdout

    assert run_map(fray, "--load", "a.replay", "--at", 8).result["scripts"][0]["off"]
    fed = json.loads(fray.run("replay", "feed", "a.replay", "moves:seat.jsonl", "--json").stdout)
    assert (fed["turns"], fed["differences"]) == (10, 0)

    fray.run("replay", "view", "a.replay", 1, "seat.replay")
    assert not read_replay(fray, "seat.replay").records(CHECKPOINT)
    fray.run("replay", "export", "a.replay", "a.html")
    assert "was switched off" not in (fray.folder / "a.html").read_text()


@pytest.mark.acceptance
def test_a_checkpoint_stands_in_for_the_start(fray):
    run_script(fray, GORGE + "gorge() fray.finish({ 1 })", flags=RECORD, ticks=3)
    verdict = verdict_of(fray).stdout
    assert "At tick 0 it goes on from a checkpoint" in verdict
    assert "16 MiB of memory" in verdict


@pytest.mark.acceptance
def test_a_step_in_which_a_script_was_stuck_is_not_taken_again(fray):
    stuck = """
    fray.on_tick(function()
      if fray.tick() == 2 then string.rep("a", 40):find(string.rep("a*", 40) .. "b") end
    end)
    """
    played = run_script(fray, stuck, flags=RECORD)
    assert "in one tick" in played.warnings[0]
    assert "At tick 3 it goes on from a checkpoint" in verdict_of(fray).stdout


def test_the_limit_of_instructions_needs_no_checkpoint_and_a_forged_one_shows(fray):
    # Each round of the loop counts, so a rerun must stop at the very same one.
    endless = """
    fray.on_start(function()
      local rounds = 0
      while true do
        rounds = rounds + 1
        if rounds % 16 == 0 then fray.set_server_flags(rounds) end
      end
    end)
    """
    write_script(fray, "yard/tell.lua", "fray.on_start(function() print(fray.server_flags()) end)")
    teller = thing("info_notnull", 64, 0, script="tell")
    played = run_script(fray, endless, teller, flags=RECORD, ticks=5)
    assert "is this an endless loop?" in played.warnings[0]
    assert int(played.prints[0]) > 100000
    assert verdict_of(fray).stdout.startswith("a.replay is verified: 5 ticks")
    replay = read_replay(fray, "a.replay")
    assert not replay.records(CHECKPOINT)

    chunk = replay.chunks[1]
    after_step = 1 + next(place for place, each in enumerate(chunk) if each.kind == STEP)
    chunk.insert(after_step, Record(CHECKPOINT, 0, None, varint(1) + b"\x02no\x03abc"))
    (fray.folder / "a.replay").write_bytes(replay.encode())
    assert "at tick 1, its checkpoint cannot be loaded" in verdict_of(fray, 1).stderr


@pytest.mark.acceptance
def test_a_fight_goes_on_exactly_from_a_checkpoint_whether_or_not_it_is_recorded(fray):
    greedy = """
    fray.on_start(function() fray.set_option("sv_gravity", 400) end)
    fray.on_tick(function() if fray.tick() == 301 then gorge() end end)
    """
    bulky = (
        'local text = ("x"):rep(1024):rep(1024) copies = {} for i = 1, 9 do copies[i] = text end'
    )
    mods = [
        write_script(fray, "greedy.lua", GORGE + greedy),
        write_script(fray, "bulky.lua", bulky),
    ]
    arguments = ("arena", "--players", 4, "--max-ticks", 900, *flags_for("homing", *mods))
    result = fray.match(*arguments, *RECORD)
    assert [each["off"] for each in result["scripts"]] == [False, True, True]
    verdict = verdict_of(fray).stdout
    assert f"partly verified: 900 ticks, hash {result['hash']}.\nAt tick 302 " in verdict
    fed = json.loads(fray.run("replay", "feed", "a.replay", "house", "--seat", 2, "--json").stdout)
    assert (fed["turns"] > 100, fed["differences"]) == (True, 0)
    assert fray.match(*arguments)["hash"] == result["hash"]


@pytest.mark.acceptance
def test_a_ranked_match_is_aborted_where_another_would_take_a_checkpoint(fray):
    write_flat_game(fray, "for i = 1, 34 do pcall(require, 'part' .. i) end")
    for number in range(1, 35):
        fray.write(f"sample/part{number}.lua", "--" + "x" * 1000000)
    done = fray.run("tournament", "sample", "random", "random", "--matches", 1, status=1)
    assert "first.lua was refused a file: scripts may read 32 MiB" in done.stderr
