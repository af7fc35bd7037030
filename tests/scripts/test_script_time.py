"""A script answers for its own use of the processor, and not for a busy machine."""

import re
import subprocess

import pytest
from harness import ROOT
from modded_games import flags_for, script, write
from scripted_maps import outcome_of


@pytest.fixture
def play(fray):
    """Plays one tick, in which each mod has a hook for each of its lines of Lua."""
    (fray.folder / "toiling").mkdir()
    source = ROOT / "tests/scripts/toiling_game.c"
    build = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", source, "-o", "toiling/game.so"]
    subprocess.run(build, cwd=fray.folder, check=True)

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
