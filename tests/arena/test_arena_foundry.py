"""Arena's rules, and that its map can be got round."""

import itertools
import math
import re

import pytest
from harness import ROOT

ONE_MAP = ("--set", "map=one.map", "--set", "act_every=1")
FOUNDRY = (ROOT / "games/arena/maps/foundry.map").read_text()
SPAWN_POINT = r'\{\n"classname" "info_player_deathmatch"[^}]*\}\n'
EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
UPSTAIRS = 192

each_style = pytest.mark.parametrize("style", ["quakeworld", "quake2"])


def run(ticks, yaw, **more):
    return [{"forward": 1, "yaw": yaw, **more}] * ticks


def rest(ticks):
    return [{}] * ticks


def tour(fray, start, actions, *flags, spawn_class="info_player_deathmatch"):
    """The states of one player in Foundry, whose feet start at `start`."""
    x, y, floor = start
    point = f'{{\n"classname" "{spawn_class}"\n"origin" "{x} {y} {floor + 24}"\n}}\n'
    fray.write("one.map", re.sub(SPAWN_POINT, "", FOUNDRY) + point)
    player = fray.moves("moves.jsonl", actions)
    lines = fray.trace("arena", player, *ONE_MAP, "--max-ticks", len(actions), *flags)
    return [line["states"][0] for line in lines]


def feet(state):
    return pytest.approx(state["origin"]["z"] - 24, abs=0.1)


@each_style
def test_the_stairs_lead_to_the_gallery(fray, style):
    states = tour(fray, (-512, 0, 0), run(130, NORTH), "--set", f"movement={style}")
    assert feet(states[-1]) == UPSTAIRS
    assert all(state["grounded"] for state in states[1:])


@each_style
def test_a_swimmer_crosses_the_pool_and_jumps_out(fray, style):
    actions = run(40, EAST) + rest(60) + run(300, EAST, jump=True) + rest(40)
    states = tour(fray, (-300, 100, 0), actions, "--set", f"movement={style}")
    assert {state["water_level"] for state in states} == {0, 1, 2, 3}
    assert feet(states[-1]) == 0
    assert states[-1]["origin"]["x"] > 256


def test_the_lift_carries_a_player_up_waits_and_goes_back_down_once_left(fray):
    actions = run(45, NORTH) + rest(200) + run(25, NORTH) + rest(200) + run(40, SOUTH) + rest(40)
    states = tour(fray, (512, 150, 0), actions)
    assert feet(states[245]) == UPSTAIRS
    assert states[245]["origin"]["y"] < 448 < states[470]["origin"]["y"]
    assert min(state["origin"]["z"] for state in states[470:]) - 24 < 30


def test_a_door_opens_for_a_runner_and_the_ladder_leads_to_the_catwalk(fray):
    through = tour(fray, (-256, -300, 0), run(90, SOUTH))
    assert through[-1]["origin"]["y"] < -600
    assert feet(tour(fray, (-384, -700, 0), run(110, NORTH))[-1]) == UPSTAIRS


def test_a_player_who_falls_out_of_the_world_is_back_with_a_frag_less(fray):
    states = tour(fray, (2000, 0, 0), rest(150))
    heights = [state["origin"]["z"] for state in states]
    assert min(heights) < -1000
    assert heights[heights.index(min(heights)) + 1] == 24
    result = fray.match("arena", "moves:moves.jsonl", *ONE_MAP, "--max-ticks", 150)
    assert result["players"][0]["score"] == -1


def test_other_spawn_classes_serve_where_a_map_has_no_deathmatch_point(fray):
    (first, _) = tour(fray, (300, 300, 0), rest(1), spawn_class="team_CTF_bluespawn")
    assert (first["origin"]["x"], first["origin"]["y"]) == (300, 300)


def test_64_players_enter_apart_from_each_other(fray):
    first = fray.trace("arena", "--players", 64, "--max-ticks", 1)[0]
    places = [list(state["origin"].values()) for state in first["states"]]
    for one, other in itertools.combinations(places, 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) >= 32


def test_the_time_limit_ends_the_match(fray):
    result = fray.match("arena", "house", "--set", "time_limit=0.05")
    assert (result["end"], result["ticks"]) == ("finished", 180)


def test_the_house_bot_roams_further_than_random(fray):
    lines = fray.trace("arena", "house", "random", "--max-ticks", 1800)
    house, random = (
        {tuple(math.floor(axis / 64) for axis in state["origin"].values()) for state in states}
        for states in zip(*(line["states"] for line in lines), strict=True)
    )
    assert len(house) > max(60, 2 * len(random))


def test_an_empty_map_option_is_foundry(fray):
    flags = ("arena", "random", "--seed", 1, "--max-ticks", 2)
    assert fray.trace(*flags, "--set", "map=")[-1]["states"] == fray.trace(*flags)[-1]["states"]


def test_a_sensor_that_a_map_has_placed_does_nothing(fray):
    fray.write("one.map", FOUNDRY + '{\n"classname" "sensor"\n"size" "9999 9999 9999"\n}\n')
    lines = fray.trace("arena", "random", "--set", "map=one.map", "--max-ticks", 2)
    assert lines[-1]["states"][0]["health"] == 100
