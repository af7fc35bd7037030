"""A script answers for its own use of the processor, and not for a busy machine.

The profile shows where its time went.
"""

import re

import pytest
from modded_games import flags_for, script, write
from scripted_games import build_game
from scripted_maps import outcome_of, write_map


@pytest.fixture
def play(fray):
    """Plays one tick, in which each mod has a hook for each of its lines of Lua."""
    build_game(fray.folder / "toiling", "toiling_game.c")

    def with_mods(**mods):
        for name, lines in mods.items():
            hooks = "".join(f"fray.on_tick(function() {line} end)\n" for line in lines)
            write(fray, name, {"mod.lua": script(hooks)})
        flags = ("--trust", "--max-ticks", 1, "--json", "--profile", *flags_for(*mods))
        return fray.run("match", "./toiling", "random", *flags)

    return with_mods


def test_a_stall_is_no_fault_even_after_others_have_worked_for_long(play):
    others = {name: ["fray.toil()"] for name in "abcdef"}
    outcome = outcome_of(play(**others, unlucky=["fray.stall()", 'print("awake")']))
    assert (outcome.warnings, outcome.prints) == ([], ["awake"])


def test_a_stall_excuses_no_work(play):
    (warning,) = outcome_of(play(greedy=["fray.stall()", *["fray.toil()"] * 12])).warnings
    assert warning.startswith("greedy/mod.lua is switched off: ")
    assert warning.endswith("it took over 50 ms in one tick")


def test_the_profile_counts_a_stall_alike_in_its_heading_and_its_rows(play):
    said = play(unlucky=["fray.stall()"]).stderr
    worst = float(re.search(r"([\d.]+) at worst", said)[1])
    assert worst >= 80
    assert float(re.search(r"tick +1 +([\d.]+)", said)[1]) == pytest.approx(worst, abs=0.1)


def test_the_profile_counts_each_hooks_calls_and_finds_the_slow_one(fray):
    script = """
        fray.on_start(function() end)
        fray.on_tick(function() for _ = 1, fray.tick() == 7 and 500000 or 0 do end end)
        hoard = ("x"):rep(1 << 10):rep(3 << 10)
        """
    write_map(fray, script)
    flags = ("--set", "map=yard/test.map", "--max-ticks", 20, "--profile")
    said = fray.run("match", "arena", "random", *flags).stderr
    heading = re.search(
        r"test.lua: running, (\d+) KiB; ([\d.]+) ms a tick, ([\d.]+) at worst", said
    )
    memory, mean, worst = map(float, heading.groups())
    rows = re.findall(r"^  (\S+) +(\d+) +([\d.]+)", said, re.MULTILINE)
    assert {name: calls for name, calls, _ in rows} == {
        "start": "1",
        "tick": "20",
        "(loading)": "1",
    }
    assert memory > 3 << 10
    (in_ticks,) = [float(time) for name, _, time in rows if name == "tick"]
    assert abs(20 * mean - in_ticks) < 0.1
    assert mean < worst <= in_ticks + 0.1
