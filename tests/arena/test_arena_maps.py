"""The bundled maps: that they are whole, and that each of their ways leads where it should."""

import itertools
import json
import re

import pytest
from arena_art import maps
from proving_ground import (
    ARENA,
    EAST,
    NORTH,
    ROCKETS,
    SOUTH,
    WEST,
    flags_of,
    place_of,
    rest,
    run,
    stage,
    thing,
)
from reports import report_in

SPAWN_POINT = r'\{\n"classname" "(info_player_deathmatch|team_CTF_\w+spawn)"[^}]*\}\n'
UPSTAIRS = 192

each_map = pytest.mark.parametrize("name", ["foundry", "skyway"])


def walk(fray, name, ways, things=(), **options):
    """Sends a player along each way at once. A way is the place of its feet, and its script."""
    ground = re.sub(SPAWN_POINT, "", (ARENA / f"maps/{name}.map").read_text())
    seats = stage(fray, dict(ways.values()), things, ground=ground, **options)
    return dict(zip(ways, seats, strict=True))


def floor_of(state):
    assert state["grounded"]
    return round(state["origin"]["z"]) - 24


def hop(ticks, yaw):
    return run(1, yaw, jump=True) + run(ticks, yaw)


@pytest.mark.acceptance
def test_the_maps_are_as_their_scripts_write_them():
    for name, content in maps.files().items():
        assert (ARENA / name).read_bytes() == content


@pytest.mark.parametrize("name", ["maps/vault.map", "mods/riders/maps/tramway.map"])
def test_an_examples_map_is_sound(fray, name):
    level = json.loads(fray.run("level", ARENA / name, "--mount", ARENA, "--json").stdout)
    assert (level["warnings"], level["missing_textures"]) == ([], [])


@each_map
def test_a_map_is_sound_and_has_every_weapon(fray, name):
    level = json.loads(fray.run("level", ARENA / f"maps/{name}.map", "--json").stdout)
    assert (level["warnings"], level["missing_textures"]) == ([], [])
    assert level["spawns"] >= 12
    guns = "machinegun shotgun grenadelauncher rocketlauncher lightning railgun plasmagun"
    ammunition = "bullets shells grenades rockets lightning slugs cells"
    assert level["classes"].keys() >= {
        *(f"weapon_{gun}" for gun in guns.split()),
        *(f"ammo_{kind}" for kind in ammunition.split()),
        *("item_quad", "item_armor_body", "item_health_mega", "info_intermission"),
    }


@pytest.mark.parametrize(
    "style", ["quakeworld", pytest.param("quake2", marks=pytest.mark.acceptance)]
)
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


def test_foundrys_machines_work_and_its_lava_can_be_survived(fray):
    aim = {"pitch": 89, "weapon": ROCKETS, "yaw": WEST}
    leap = run(1, **aim) + run(1, jump=True, fire=True, **aim) + run(30, WEST)
    ways = {
        "pad": ((-440, -832, 0), run(20, EAST) + rest(160)),
        "teleporter": ((-700, 592, 0), run(20, EAST)),
        "button": ((-96, 580, UPSTAIRS), run(20, SOUTH)),
        "under the hammer": ((0, 0, 4), []),
        "lava": ((-120, 100, -32), run(10, NORTH) + hop(30, NORTH)),
        "rocket jump": ((180, -600, UPSTAIRS), rest(20, **aim) + leap),
    }
    ends = walk(fray, "foundry", ways, [thing("weapon_rocketlauncher", 180, -600, UPSTAIRS + 24)])
    assert floor_of(ends["pad"][-1]) == floor_of(ends["rocket jump"][-1]) == 336
    assert floor_of(ends["teleporter"][-1]) == -96
    assert ends["under the hammer"][60]["health"] == 0
    assert floor_of(ends["lava"][-1]) == 0
    assert 50 < ends["lava"][-1]["health"] < 100


def test_skyway_can_be_got_round(fray):
    ways = {
        "causeway": ((360, 0, 0), run(190, EAST)),
        "stairs": ((1290, -320, 64), run(80, EAST)),
        "to the garden": ((1220, 252, 64), run(75, 135)),
        "to the dock": ((-1220, 252, 64), run(100, 45)),
        "teleporter": ((1620, 0, 64), run(25, EAST)),
        "pad to the dock": ((264, -264, 8), []),
        "pad to the crown": ((608, -832, 168), []),
        "pad from the garden": ((608, 608, 8), []),
        "pad from the lookout": ((0, -1248, 200), []),
        "ferry": ((-392, -736, 0), rest(230) + run(35, EAST) + rest(20)),
        "drop": ((0, 700, 0), []),
    }
    ends = walk(fray, "skyway", ways)
    assert ends.pop("drop")[120]["health"] == 0
    assert {name: floor_of(states[-1]) for name, states in ends.items()} == {
        "to the garden": 0,
        **dict.fromkeys(["pad from the garden", "pad from the lookout"], 8),  # The plaza's middle.
        **dict.fromkeys(["to the dock", "pad to the dock", "ferry"], 160),
        "causeway": 64,
        "teleporter": 192,
        "stairs": 256,
        "pad to the crown": 320,
    }
    assert all(state["health"] == 100 for states in ends.values() for state in states)


@each_map
def test_64_players_enter_apart_on_safe_ground_and_fill_every_spawn_point(fray, name):
    lines = fray.trace(
        "arena", *[fray.moves("rest.jsonl", rest(9))] * 64, "--set", f"map={name}", "--max-ticks", 9
    )
    assert all(state["grounded"] and state["health"] == 100 for state in lines[-1]["states"])
    places = [tuple(map(round, place_of(state))) for state in lines[-1]["states"]]
    for one, other in itertools.combinations(places, 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) >= 32
    text = (ARENA / f"maps/{name}.map").read_text()
    points = re.findall(r'"info_player_deathmatch"\n"origin" "(.*)"', text)
    assert set(places) > {tuple(map(int, point.split())) for point in points}


@pytest.mark.acceptance
@each_map
def test_house_bots_can_reach_every_item_and_seldom_die_by_the_map(fray, name):
    options = flags_of({"map": name, "report": "true", "frag_limit": 0, "time_limit": 5})
    report = report_in(fray.run("match", "arena", "--players", 8, *options).stderr)
    assert "warning" not in report.text
    assert report.reachable == report.items
    assert report.kills > max(100, 10 * report.mishaps)
    assert report.stay < 15
