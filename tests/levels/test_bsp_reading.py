"""What a match gets from an IBSP file, and which files are refused."""

import json
import math
import random
import struct
import subprocess

import bsp_files
import pytest
from bsp_files import Bsp
from harness import ROOT
from map_files import CLIP, LADDER, LAVA, OPAQUE, SKY, SLICK, SLIME, SOLID, WATER, Baked, put
from toolchains import require_openarena
from worlds import openarena_maps

SANITIZED = ROOT / "build/sanitize/fray"
ARCH = [[(0, y, 0), (0, y, 64), (64, y, 64)] for y in (0, 32, 64)]


def room():
    """It has one of each kind of record."""
    bsp = Bsp(message="A room")
    stone = bsp.shader("textures/stone")
    bsp.brush((-64, -64, -16), (64, 64, 0), stone, cuts=[(1, 1, 0, 100)])
    bsp.tile(stone, lightmap=bsp.lightmap((10, 20, 30)))
    bsp.patch(ARCH, stone)
    bsp.entity("info_player_deathmatch", origin="8 16 24")
    bsp.model("func_door", origin="100 0 0", targetname="gate")
    bsp.brush((-8, -32, 0), (8, 32, 96), stone)
    return bsp


def read(fray, content, status=0):
    put(fray, {"maps/a.bsp": bytes(content)})
    return fray.run("level", "sample/maps/a.bsp", "--json", status=status)


def test_entities_own_the_models_that_they_name(fray):
    report = json.loads(read(fray, room()).stdout)
    assert (report["brushes"], report["spawns"]) == (2, 1)
    spawn, door = report["objects"]
    assert (spawn["origin"], spawn["part"]) == ([8, 16, 24], 0)
    assert (door["name"], door["origin"], door["part"]) == ("gate", [100, 0, 0], 1)
    assert (door["mins"], door["maxs"]) == ([-8, -32, 0], [8, 32, 96])
    assert report["missing_textures"] == ["textures/stone"]


def test_only_what_surely_hides_things_is_opaque(fray):
    solid, translucent = bsp_files.SOLID, bsp_files.TRANSLUCENT
    bsp = Bsp()
    stone, caulk = bsp.shader("stone"), bsp.shader("caulk", solid, bsp_files.NO_DRAW)
    kinds = [  # The shader of a brush, that of its top, and what the brush is made of.
        (stone, None, SOLID | OPAQUE),
        (caulk, stone, SOLID | OPAQUE),
        (caulk, None, SOLID),
        (stone, bsp.shader("pane", solid | translucent), SOLID),
        (stone, bsp.shader("floors/Rusty_Grate2"), SOLID),
        (caulk, bsp.shader("bars", solid, bsp_files.ALPHA_SHADOW), SOLID),
        (caulk, bsp.shader("fire", solid, bsp_files.NO_LIGHTMAP), SOLID),
        (caulk, bsp.shader("sky", solid, bsp_files.SKY), SOLID | OPAQUE | SKY),
        (stone, bsp.shader("ice", solid, bsp_files.SLICK), SOLID | OPAQUE | SLICK),
        (bsp.shader("rungs", bsp_files.PLAYER_CLIP, bsp_files.LADDER), None, CLIP | LADDER),
        (bsp.shader("water", bsp_files.WATER | translucent), None, WATER),
        (bsp.shader("slime", bsp_files.SLIME), None, SLIME),
        (bsp.shader("lava", bsp_files.LAVA | bsp_files.WATER | bsp_files.FOG), None, LAVA),
        (bsp.shader("fog", bsp_files.FOG), None, None),
    ]
    for place, (shader, top, _) in enumerate(kinds):
        bsp.brush((place * 16, 0, 0), (place * 16 + 8, 8, 8), shader, top=top)
    bsp.model("trigger_hurt")
    bsp.brush((900, 0, 0), (908, 8, 8), bsp.shader("trigger", bsp_files.TRIGGER))
    brushes = Baked(fray, bytes(bsp), name="maps/a.bsp").brushes
    assert [contents for _, contents in brushes] == [*(kind[2] for kind in kinds[:-1]), SOLID]


def test_a_brush_that_encloses_nothing_is_skipped_with_its_number(fray):
    bsp = room()
    bsp.brush((0, 0, 0), (8, 8, 8), 0, cuts=[(0, 0, 1, -5)])
    report = json.loads(read(fray, bsp).stdout)
    assert report["brushes"] == 2
    assert "brush 2 is skipped: its sides enclose nothing" in report["warnings"]


@pytest.mark.parametrize(
    ("start", "words"),
    [
        (struct.pack("<i", 29), "a compiled map of Quake. Fray reads only Quake III's"),
        (b"BSP2", "load the .map that it was made from"),
        (b"IBSP" + struct.pack("<i", 38), "a compiled map of Quake 2."),
        (b"IBSP" + struct.pack("<i", 59), "a compiled map of version 59."),
        (b"PK\3\4", "it does not begin with IBSP"),
    ],
)
def test_another_games_map_is_refused_by_name(fray, start, words):
    assert words in read(fray, start + bytes(200), status=1).stderr


def test_a_cut_file_is_refused_with_where_it_ends(fray):
    whole = bytes(room())
    assert "cut short, within its header" in read(fray, whole[:100], status=1).stderr
    words = f"it has {len(whole) - 1} bytes, but its lump of lightmaps ends at {len(whole)}"
    assert words in read(fray, whole[:-1], status=1).stderr


@pytest.mark.parametrize(
    ("lump", "record", "field", "value", "words"),
    [
        ("planes", 3, 0, math.nan, "brush side 3 has no direction or no distance"),
        ("planes", 3, 3, math.inf, "brush side 3 has no direction or no distance"),
        ("sides", 1, 0, 13, "brush side 1 names a plane that is not there"),
        ("sides", 1, 1, -1, "brush side 1 names a shader that is not there"),
        ("brushes", 1, 0, 8, "brush 1 names sides that are not there"),
        ("brushes", 1, 1, -1, "brush sides, but can have only 1048576"),
        ("brushes", 0, 2, 1, "brush 0 names a shader that is not there"),
        ("vertices", 5, 2, math.nan, "vertex 5 lies over 131072 units out, or at no number"),
        ("indices", 2, 0, 4, "surface 0 has a triangle with a corner that is not among"),
        ("surfaces", 0, 0, 1, "surface 0 names a shader that is not there"),
        ("surfaces", 0, 2, 9, "surface 0 is of an unknown kind"),
        ("surfaces", 0, 3, -2, "surface 0 names vertices that are not there"),
        ("surfaces", 0, 6, 5, "surface 0 names triangles that are not there"),
        ("surfaces", 0, 7, 1, "surface 0 names a lightmap that is not there"),
        (
            "surfaces",
            1,
            8,
            5,
            "surface 1 is a patch of an impossible size, or over 65 points across",
        ),
        ("models", 1, 8, 2, "model 1 names brushes that are not there"),
        ("models", 0, 6, 1, "model 0 names surfaces that are not there"),
    ],
)
def test_an_inconsistent_file_is_refused_with_the_record(fray, lump, record, field, value, words):
    bsp = room()
    bsp.lumps[lump][record][field] = value
    assert words in read(fray, bsp, status=1).stderr


def test_broken_entities_are_refused(fray):
    bsp = room()
    bsp.entity("func_plat", model="*2")
    assert "entity 3 names a model that is not there" in read(fray, bsp, status=1).stderr
    bsp.text = bsp.text[:-2]
    assert "in its entities: it is cut short" in read(fray, bsp, status=1).stderr


@pytest.mark.acceptance
def test_no_damage_to_a_file_crashes_the_reader(fray):
    chance, whole = random.Random("damage"), bytes(room())
    words = [struct.pack("<i", number) for number in (-1, 0, 1, 3, 1 << 30, -(1 << 31))]
    words += [struct.pack("<f", number) for number in (math.nan, math.inf, 1e-30, 1e5, 3e38)]
    for _ in range(120):
        content = bytearray(whole)
        for _ in range(3):
            at = len(whole) - 49152 - 4 * chance.randrange(1, (len(whole) - 49152) // 4)
            content[at : at + 4] = chance.choice(words)
        put(fray, {"maps/a.bsp": bytes(content)})
        command = [SANITIZED, "level", fray.folder / "sample/maps/a.bsp"]
        done = subprocess.run(command, env=fray.environment, capture_output=True, check=False)
        assert done.returncode == 0 or (done.returncode == 1 and b"a.bsp: " in done.stderr)


# No package has these.
MISSING = {
    "cbctf1": ["radiant/notex"],
    "oa_spirit3": [
        "dsi/cretebase",
        "spirit3ctfduel1_ctf/c_bluelines",
        "spirit3ctfduel1_ctf/c_redlines",
    ],
    "oacmpdm2": ["evil6_trims/e6trim_basic128"],
    "oacmpdm5": ["grass/moss2"],
    "oacmpdm6": ["evil8_wall/e8_mtlwall3"],
    "ps37ctf": ["trak2/trak2_wall4a"],
}


@pytest.mark.acceptance
def test_every_openarena_map_loads_with_its_textures_and_spawns(fray):
    folder = require_openarena()
    reports = {
        name[5:-4]: json.loads(fray.run("level", name, "--mount", folder, "--json").stdout)
        for name in openarena_maps()
    }
    assert len(reports) == 85
    brushes = [report["brushes"] for report in reports.values()]
    assert (min(brushes), max(brushes)) == (52, 9384)
    assert [name for name, report in reports.items() if report["spawns"] == 0] == []
    assert {
        name: sorted(texture.removeprefix("textures/") for texture in report["missing_textures"])
        for name, report in reports.items()
        if report["missing_textures"]
    } == MISSING
