"""Arena's rules, on its default map."""

import math

from harness import ROOT
from proving_ground import place_of, play, rest, spawn, thing

FOUNDRY = (ROOT / "games/arena/maps/foundry.map").read_text()


def test_a_player_who_falls_out_of_the_world_is_back_with_a_frag_less(fray):
    (states,) = play(fray, [spawn(2000, 0)], rest(220) + rest(20, fire=True))
    heights = [state["origin"]["z"] for state in states]
    assert min(heights) < -1000
    assert 24 in map(round, heights[heights.index(min(heights)) :])
    result = fray.match("arena", "random", "--set", "map=ground.map", "--max-ticks", 150)
    assert result["players"][0]["score"] == -1


def test_other_spawn_classes_serve_where_a_map_has_no_deathmatch_point(fray):
    (states,) = play(fray, [thing("team_CTF_bluespawn", 300, 300)], rest(1))
    assert place_of(states[0])[:2] == (300, 300)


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
