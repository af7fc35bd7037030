"""Traces and movement, judged by the brute-force reference of the C files beside this one."""

import json
import math
import random
import subprocess

import pytest
from bsp_files import PLAYER_CLIP, WATER, Bsp
from harness import PROGRAM, shared
from toolchains import require_openarena
from worlds import openarena_maps

SAMPLES = ["lqdm1", "lqdm2", "lqdm11", "lqdm13", "lq_e0m4", "slope"]
# Thick with curves, but for the last two: the benchmark's map, and one of terrain.
ARENAS = ["am_thornish", "oa_dm5", "oacmpdm1", "delta", "oa_ctf2", "czest1dm", "islanddm"]


def prove(subject, count, folder, level):
    """Returns how often each kind of case came up."""
    command = [PROGRAM.with_name("prove_collision"), subject, str(count), folder, level]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    tally = json.loads(done.stdout)
    assert tally.pop("faults") == 0
    return tally


def prove_traces(count, folder, level):
    tally = prove("traces", count, folder, level)
    assert min(tally.values()) > count / 200, tally


def prove_movement(count, folder, level):
    tally = prove("movement", count, folder, level)
    assert tally["commands"] == count
    assert tally["grounded"] > count / 10
    assert tally["steps"] > 0


def add_rock(bsp, chance, shader):
    centre = [chance.uniform(-450, 450), chance.uniform(-450, 450), chance.uniform(-30, 60)]
    reach = [chance.choice([0.5, 8, 30, 70]) for _ in centre]
    ways = [[chance.gauss(0, 1) for _ in centre] for _ in range(chance.randrange(6))]
    cuts = [(*way, sum(a * b for a, b in zip(way, centre, strict=True)) + 12) for way in ways]
    mins, maxs = ([a + side * b for a, b in zip(centre, reach, strict=True)] for side in (-1, 1))
    bsp.brush(mins, maxs, shader, cuts)


@pytest.fixture(scope="module")
def quarry(tmp_path_factory):
    """A walled yard with a pond, steps, rocks of any shape, rolling ground and a round wall."""
    chance = random.Random("quarry")
    bsp = Bsp()
    stone, clip = bsp.shader("stone"), bsp.shader("clip", PLAYER_CLIP)
    bsp.brush((-512, -512, -64), (512, 512, 0), stone)
    for low, high in ((-513, -512), (512, 513)):
        bsp.brush((low, -512, 0), (high, 512, 400), stone)
        bsp.brush((-512, low, 0), (512, high, 400), clip)
    bsp.brush((-512, 200, 0), (-200, 512, 100), bsp.shader("pond", WATER))
    for step in range(6):
        bsp.brush((100 + 24 * step, 300, 0), (400, 512, 16 + 16 * step), stone)
    for _ in range(40):
        add_rock(bsp, chance, stone)
    across = range(-500, 101, 100)
    bsp.patch([[(x, y, chance.uniform(-20, 70)) for x in across] for y in across], stone)
    ring = [(math.cos(turn * math.pi / 4), math.sin(turn * math.pi / 4)) for turn in range(7)]
    bsp.patch(
        [[(300 + 150 * round(x), 150 * round(y), z) for x, y in ring] for z in (0, 60, 120)], stone
    )
    folder = tmp_path_factory.mktemp("quarry")
    return folder, bsp.save(folder)


def test_traces_agree_with_the_reference(quarry):
    prove_traces(8000, *quarry)


def test_random_players_never_enter_a_solid_and_are_never_snagged(quarry):
    prove_movement(10_000, *quarry)


@pytest.mark.acceptance
@pytest.mark.parametrize("name", SAMPLES)
def test_traces_and_movement_hold_on_a_sample(name):
    level = shared("samples/librequake"), f"maps/{name}.map"
    prove_traces(20_000, *level)
    prove_movement(100_000, *level)


@pytest.mark.acceptance
@pytest.mark.parametrize("name", ARENAS)
def test_traces_and_a_million_commands_hold_on_openarena(name):
    level = require_openarena(), f"maps/{name}.bsp"
    prove_traces(20_000, *level)
    prove_movement(150_000, *level)


@pytest.mark.acceptance
def test_players_come_to_stand_at_the_spawns_of_every_openarena_map():
    folder = require_openarena()
    tallies = {name: prove("spawns", 180, folder, name) for name in openarena_maps()}
    assert len(tallies) == 85
    assert {name: each for name, each in tallies.items() if each["standing"] < 1} == {}
    spawns, standing = (
        sum(each[key] for each in tallies.values()) for key in ("spawns", "standing")
    )
    assert standing >= 0.97 * spawns
