"""The bundled maps: that they are whole, and that each of their ways leads where it should."""

import json
import re

import pytest
from arena_art import maps
from harness import ROOT
from proving_ground import EAST, NORTH, SOUTH, WEST, rest, run, stage

GAME = ROOT / "games/arena"
SPAWN_POINT = r'\{\n"classname" "(info_player_deathmatch|team_CTF_\w+spawn)"[^}]*\}\n'
UPSTAIRS = 192

each_map = pytest.mark.parametrize("name", ["foundry"])


def walk(fray, name, ways, things=(), **options):
    """Sends a player along each way at once. A way is the place of its feet, and its script."""
    ground = re.sub(SPAWN_POINT, "", (GAME / f"maps/{name}.map").read_text())
    seats = stage(fray, dict(ways.values()), things, ground=ground, **options)
    return dict(zip(ways, seats, strict=True))


def floor_of(state):
    assert state["grounded"]
    return round(state["origin"]["z"]) - 24


def test_the_maps_are_as_their_scripts_write_them():
    for name, content in maps.files().items():
        assert (GAME / name).read_bytes() == content


@each_map
def test_a_map_is_sound_and_has_every_weapon(fray, name):
    level = json.loads(fray.run("level", GAME / f"maps/{name}.map", "--json").stdout)
    assert (level["warnings"], level["missing_textures"]) == ([], [])
    assert level["spawns"] >= 12
    guns = "machinegun shotgun grenadelauncher rocketlauncher lightning railgun plasmagun"
    ammunition = "bullets shells grenades rockets lightning slugs cells"
    assert level["classes"].keys() >= {
        *(f"weapon_{gun}" for gun in guns.split()),
        *(f"ammo_{kind}" for kind in ammunition.split()),
        *("item_quad", "item_armor_body", "item_health_mega", "info_intermission"),
    }


@pytest.mark.parametrize("style", ["quakeworld", "quake2"])
def test_foundry_can_be_got_round(fray, style):
    upward = {
        "hall stairs": ((448, 160, 0), run(110, SOUTH)),
        "stairwell": ((-1040, 752, 0), run(140, EAST)),
        "boiler stairs": ((880, 896, 0), run(110, WEST)),
        "ramp": ((768, -1100, 0), run(170, NORTH)),
        "ladder": ((-1056, -280, 0), run(110, NORTH)),
        "lift": ((960, -384, 0), run(25, EAST) + rest(90) + run(25, WEST)),
    }
    level = {
        "doors": ((-192, -300, 0), run(90, SOUTH)),
        "pool": ((-760, -60, -100), run(150, NORTH) + rest(30)),
        "pit": ((640, 0, -96), run(60, NORTH)),
    }
    ends = walk(fray, "foundry", upward | level, movement=style)
    assert {name: floor_of(states[-1]) for name, states in ends.items()} == {
        **dict.fromkeys(upward, UPSTAIRS),
        **dict.fromkeys(level, 0),
    }
    assert ends["stairwell"][-1]["origin"]["x"] > -512
    assert ends["doors"][-1]["origin"]["y"] < -512
    assert {state["water_level"] for state in ends["pool"]} == {0, 1, 2, 3}
