"""Arena's rules, on its default map."""

import math

from proving_ground import ARENA, place_of, seats_of

FOUNDRY = (ARENA / "maps/foundry.map").read_text()


def test_the_time_limit_ends_the_match(fray):
    result = fray.match("arena", "house", "--set", "time_limit=0.05")
    assert (result["end"], result["ticks"]) == ("finished", 180)


def test_the_house_bot_roams_further_than_random(fray):
    lines = fray.trace("arena", "house", "random", "--max-ticks", 1800)
    house, random = (
        {tuple(math.floor(axis / 64) for axis in place_of(state)) for state in states}
        for states in seats_of(lines)
    )
    assert len(house) > max(60, 2 * len(random))


def test_an_empty_map_option_is_foundry(fray):
    flags = ("arena", "random", "--seed", 1, "--max-ticks", 2)
    assert fray.trace(*flags, "--set", "map=")[-1]["states"] == fray.trace(*flags)[-1]["states"]


def test_a_sensor_that_a_map_has_placed_does_nothing(fray):
    fray.write("one.map", FOUNDRY + '{\n"classname" "sensor"\n"size" "9999 9999 9999"\n}\n')
    lines = fray.trace("arena", "random", "--set", "map=one.map", "--max-ticks", 2)
    assert lines[-1]["states"][0]["health"] == 100
