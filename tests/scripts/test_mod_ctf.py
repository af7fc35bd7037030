"""The mod ctf: its rules, acted out on a small map, and house bots on real ones."""

import os

import pytest
from entity_maps import box, entity
from proof_runs import play_twice, scores_of
from proving_ground import flags_of, rest, thing
from scripted_maps import outcome_of, run_script, write_map
from toolchains import require_openarena

CTF = ("--mod", "ctf")
FLAGS = [
    thing("team_CTF_redflag", -600, 0, gametype="oneflag, ctf"),
    thing("team_CTF_blueflag", 600, 0),
    thing("team_CTF_blueflag", 600, 600, gametype="dd"),
]
PITS = [
    entity("func_detail", box((-100, 500, 0), (100, 700, 16), "*lava")),
    entity("trigger_hurt", box((-100, -700, 0), (100, -500, 16)), dmg=1),
    entity("trigger_multiple", box((200, -700, 0), (400, -500, 16)), target="doom"),
    thing("target_kill", 0, 0, targetname="doom"),
]

# The map's script acts out a story, with a step every tenth of a second.
# The line of fray.status is in the field `map`.
DIRECTOR = """
    local red, blue = fray.player(1), fray.player(2)
    local function go(player, x, y, z) fray.teleport(player, { x, y, z or 25 }) end
    local function take() fray.respawn(red); go(red, 600, 0) end
    local function show(side)
      local flag = fray.find { class = "team_CTF_" .. side .. "flag" }[1]
      print(("%s at %.0f %.0f"):format(side, flag.x, flag.y))
    end
    local function act(steps)
      local story = {}
      for _, step in ipairs(steps) do
        table.insert(story, 0.1)
        table.insert(story, step)
      end
      fray.sequence(story)
    end
"""


def act_out(fray, story, ticks, half, *things, **options):
    write_map(fray, DIRECTOR + story, *FLAGS, *things)
    players = [fray.moves("rest.jsonl", rest(ticks))] * 2
    return play_twice(fray, players, ticks, half, *CTF, map="yard/test.map", **options)


def test_a_capture_counts_only_while_the_own_flag_is_at_home(fray):
    story = """
        act {
          function() go(red, 600, 0); go(blue, -600, 0) end,
          function() go(blue, 0, 300); go(red, -600, 0) end,
          function() show("blue"); print(red.map) end,
          function() fray.kill(blue, red) end,
          function() show("red"); print(red.map, fray.team_score(1)); go(red, 0, 300) end,
          function() print(red.frags); go(red, -600, 0) end,
          function() show("blue"); print(red.frags, fray.team_score(1)); go(red, 600, 0) end,
          function() go(red, -600, 0) end,
        }
    """
    outcome = act_out(fray, story, 90, 15, capture_limit=2)
    assert outcome.prints == [
        "The blue flag was taken",
        "The red flag was taken",
        "blue at -611 0",  # On the back of its carrier.
        "You have their flag, but yours must be at home",
        "The red flag was dropped",
        "red at 0 300",
        "You have their flag, but yours must be at home\t0",
        "The red flag was returned",
        "4",  # A frag, 2 for stopping a carrier, and 1 for the return.
        "The blue flag was captured",
        "blue at 600 0",
        "9\t1",
        "The blue flag was taken",
        "The blue flag was captured",
    ]
    assert outcome.result["reason"] == "the capture limit was reached"
    assert scores_of(outcome) == [2, 0]


@pytest.mark.acceptance
def test_a_lost_flag_goes_home(fray):
    story = """
        local function look() show("blue") end
        local function wait() end
        local function lose(x, y, z)
          return function()
            go(red, x, y, z)
            fray.after(0.04, function() fray.kill(red) end)
          end
        end
        act {
          take, lose(0, 600, 44), wait, look,
          take, lose(0, -600, 44), wait, look,
          take, lose(300, -600, 44), wait, look,
          take, lose(2000, 0, -40), wait, wait, wait, look,
          take, function() go(red, 200, 200) end, function() red.spectating = true end,
        }
        fray.after(31.5, look)
        fray.after(32.5, look)
    """
    outcome = act_out(fray, story, 33 * 60, 600, *PITS)
    taken, dropped, returned = (
        f"The blue flag was {it}" for it in ("taken", "dropped", "returned")
    )
    assert outcome.prints == [
        *[taken, dropped, returned, "blue at 600 0"] * 4,  # Lava, two kinds of pit, and the void.
        *[taken, dropped, "blue at 200 200", returned, "blue at 600 0"],
    ]


@pytest.mark.parametrize(
    ("things", "teams", "obstacle"),
    [
        (FLAGS[:1], 2, "This map lacks a flag"),
        pytest.param(FLAGS, 0, "Capture the flag needs two teams", marks=pytest.mark.acceptance),
    ],
)
def test_frags_count_where_flags_cannot(fray, things, teams, obstacle):
    script = """
        fray.after(0.1, function()
          fray.kill(fray.player(2), fray.player(1))
          print(#fray.find { class = "ctf_flag" }, fray.world().map)
        end)
    """
    outcome = run_script(fray, script, *things, flags=("random", *CTF), teams=teams)
    text = f"{obstacle}, so frags count"
    assert (outcome.prints, outcome.warnings) == ([text, f"0\t{text}"], [])
    assert scores_of(outcome) == [1, 0]


def tally(outcome):
    return [sum(line.endswith(it) for line in outcome.prints) for it in ("taken", "captured")]


@pytest.mark.acceptance
def test_house_bots_win_skyway_by_captures_and_play_on_through_a_rotation(fray):
    options = {"capture_limit": 1, "rotation": "skyway"}
    outcome = play_twice(fray, ["house"] * 6, 60 * 60 * 20, 900, *CTF, **options)
    assert outcome.result["reason"] == "the capture limit was reached"
    assert tally(outcome)[1] == sum(scores_of(outcome)[:2]) == 2


# Every map of OpenArena that has both flags for this mode.
FLAG_MAPS = """
    am_lavactf am_lavactfxl am_mckinleyish2 am_thornish cbctf1 ctf_compromise ctf_gate1 ctf_inyard
    czest2ctf czest3ctf delta hydronex hydronex2 islandctf mlctf1beta oa_bases3 oa_bases3cl
    oa_bases3p3ta oa_bases3plus3 oa_bases5 oa_bases7 oa_ctf2 oa_ctf2old oa_ctf4ish oa_reptctf11
    oa_spirit3 oa_thor oacmpctf1 oacmpctf2 oacmpctf3 oacmpdm10 oacmpdm6 oasago1 oasago2 ps37ctf
    ps37ctf2 ps9ctf pul1ctf
"""


@pytest.mark.acceptance
def test_house_bots_take_and_capture_flags_on_openarenas_maps(fray, capsys):
    """Eight play five minutes on every fifth map, or with FRAY_SURVEY=all, on each."""
    flags = (*CTF, "--mount", require_openarena(), "--players", 8, "--json")
    tallies = {}
    for name in FLAG_MAPS.split()[:: 1 if os.environ.get("FRAY_SURVEY") == "all" else 5]:
        options = flags_of({"map": name, "capture_limit": 0, "time_limit": 5})
        outcome = outcome_of(fray.run("match", "arena", *flags, *options, timeout=600))
        assert [warning for warning in outcome.warnings if ".lua" in warning] == []
        tallies[name] = tally(outcome)
        assert sum(scores_of(outcome)[:2]) == tallies[name][1]
    with capsys.disabled():
        rows = (f"{name:16} {takes:5} {captures:8}" for name, (takes, captures) in tallies.items())
        print("", "map              takes captures", *rows, sep="\n")
    assert [name for name, (takes, _) in tallies.items() if takes == 0] == []
    assert sum(captures > 0 for _, captures in tallies.values()) >= 0.6 * len(tallies)
