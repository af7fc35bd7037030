"""`--set`: a game's options from the command line."""

import json

import pytest
from sample_games import adder

OPTIONS = """
  types = { Pace = fray.enum { "slow", "fast" } },
  options = {
    "size: int 5..40 = 11", "chance: float 0..1 = 0.5", "walls: bool = true",
    "pace: Pace", "title: string", "marks: int[..3]",
  },
"""
SHOW = """
    function game.init(_, match)
      local o = match.options
      fray.finish({ 0 }, table.concat({ o.size, o.chance, tostring(o.walls), o.pace, o.title,
        table.concat(fray.options.marks, "+") }, "|"))
    end
    function game.observe() return {} end
"""


def settings(*texts):
    return [word for text in texts for word in ("--set", text)]


@pytest.mark.parametrize(
    ("texts", "seen"),
    [
        ([], "11|0.5|true|slow||"),
        (["size=40", "chance=0", "walls=false", "pace=fast"], "40|0.0|false|fast||"),
        (["title=a=b é", "marks=[1, 2]"], "11|0.5|true|slow|a=b é|1+2"),
        (["title=007", "size=6", "size=7"], "7|0.5|true|slow|007|"),
    ],
)
def test_the_game_sees_what_was_set_and_defaults_for_the_rest(fray, texts, seen):
    assert fray.match(adder(fray, SHOW, OPTIONS), "random", *settings(*texts))["reason"] == seen


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("size", "expected NAME=VALUE"),
        ("szie=6", "did you mean 'size'?"),
        ("gravity=1", "size, chance, walls"),
        ("size=41", "options.size: expected int 5..40, got 41"),
        ("size=6.5", "options.size: expected int 5..40"),
        ("size=", "options.size: expected int 5..40"),
        ("size=4294967302", "options.size: expected int 5..40"),
        ("chance=nan", "options.chance: expected float"),
        ("chance=0,5", "options.chance: expected float"),
        ("walls=maybe", "options.walls: expected"),
        ("pace=fsat", "did you mean 'fast'?"),
        ("marks=[1,2,3,4]", "options.marks"),
    ],
)
def test_a_bad_setting_is_wrong_usage(fray, text, message):
    done = fray.run("match", adder(fray, SHOW, OPTIONS), "random", "--set", text, status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_a_replay_keeps_the_options(fray):
    fray.run("match", "walk", "random", "--set", "size=6", "--set", "turns=9", "--record", "r")
    info = json.loads(fray.run("replay", "info", "r", "--json").stdout)
    assert info["options"] == {"size": 6, "coins": 5, "turns": 9}
    assert "verified: 9 ticks" in fray.run("replay", "verify", "r").stdout
