"""A bot that steers by the engine gets there, by every kind of link."""

import json
import math
import random

import pytest
import yards
from proving_ground import flags_of
from yards import write_errands

STYLES = ["quakeworld", "quake2"]

# What each yard's way needs, beside walking.
NEEDS = {
    yards.stairs: set(),
    yards.gap: {"jump"},
    yards.ledge: {"jump"},
    yards.cliff: {"drop"},
    yards.duct: {"crouch"},
    yards.slot: set(),
    yards.pool: {"swim", "jump"},
    yards.ladder: {"ladder"},
    yards.lift: {"lift"},
    yards.door: set(),
    yards.pad: {"pad"},
    yards.portal: {"teleporter"},
    yards.furnace: set(),
}


def play(fray, game, seats, ticks, **options):
    lines = fray.trace(game, *["house"] * seats, "--max-ticks", ticks, *flags_of(options))
    return lines[0]["states"], lines[-1]["states"]


@pytest.mark.parametrize("style", STYLES)
def test_a_bot_crosses_each_yard_by_the_way_that_it_has(fray, style):
    game = write_errands(fray, *NEEDS)
    first, last = play(fray, game, len(NEEDS), 480, movement=style)
    for (yard, needs), start, end in zip(NEEDS.items(), first, last, strict=True):
        travels = set(start["travels"].split()) - {"walk"}
        assert travels >= needs if needs else not travels, yard.__name__
        assert math.dist(end["origin"], end["goal"]) < 24, yard.__name__
        assert end["mishaps"] == 0, yard.__name__


def test_with_no_way_a_bot_stays_safe_and_less_gravity_makes_one(fray):
    game = write_errands(fray, yards.chasm, yards.barred)
    _, last = play(fray, game, 2, 90)
    assert [(each["travels"], each["mishaps"]) for each in last] == [("", 0), ("", 0)]
    assert all(each["origin"][0] < 100 for each in last)
    _, last = play(fray, game, 1, 240, sv_gravity=300)
    assert last[0]["trips"] > 0


def rubble(seed):
    """Blocks of many heights, with holes and lava between them."""

    def build(yard):
        draw = random.Random(seed * 100 + yard.seat)
        size = draw.choice([72, 88, 100])
        for column in range(-2, 3):
            for row in range(-2, 3):
                xs = (column * size - size // 2, column * size + size // 2)
                ys = (row * size - size // 2, row * size + size // 2)
                top = draw.choice([0, 0, 0, 12, 16, 30, 40, 64, -24, None, None, "lava"])
                top = 0 if column == row == 0 else top
                if top == "lava":
                    yard.build(xs, (-64, -32), "*lava", ys)
                elif top is not None:
                    yard.build(xs, (-64, top), ys=ys)
        yard.errand(0)

    return build


def roam(fray, style, seed, seats, ticks):
    game = write_errands(fray, *[rubble(seed)] * seats)
    flags = ["--max-ticks", ticks, "--set", f"movement={style}", "--set", "roam=true", "--json"]
    done = fray.run("match", game, *["house"] * seats, *flags)
    trips = sum(player["score"] for player in json.loads(done.stdout)["players"])
    return trips, done.stderr.count("mishap at")


@pytest.mark.parametrize("style", STYLES)
def test_every_path_through_random_rubble_can_be_travelled(fray, style):
    trips, mishaps = roam(fray, style, seed=1, seats=3, ticks=900)
    assert trips > 20
    assert mishaps == 0


@pytest.mark.acceptance
@pytest.mark.parametrize("style", STYLES)
def test_thousands_of_paths_through_rubble_are_travelled_with_hardly_a_mishap(fray, style):
    rounds = [roam(fray, style, seed, seats=16, ticks=3600) for seed in range(2, 6)]
    trips, mishaps = map(sum, zip(*rounds, strict=True))
    assert trips > 2000
    assert mishaps < trips / 200
