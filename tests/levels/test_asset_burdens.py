"""Small files that name one large thing many times are read or refused in little time."""

import math
import random
import resource
import struct

import pytest
from bsp_files import Bsp
from entity_maps import box
from harness import write_files
from map_files import wad, world
from snippets import cases
from sprite_files import svg
from sprite_games import write_game
from tiled_maps import small_map

pytestmark = pytest.mark.acceptance

MOST_SECONDS = 2  # Of processor time.


def run_briefly(fray, *arguments, status=0):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = fray.run(*arguments, status=status)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime < MOST_SECONDS
    return done.stdout + done.stderr


def balls():
    """A brush of 1,024 sides, a thousand times."""
    heights = [1 - (2 * step + 1) / 1018 for step in range(1018)]
    cuts = [
        (math.cos(2.4 * step), math.sin(2.4 * step), z / math.sqrt(1 - z * z), 4000)
        for step, z in enumerate(heights)
    ]
    bsp = Bsp()
    bsp.brush((-5000,) * 3, (5000,) * 3, bsp.shader("stone"), cuts)
    bsp.lumps["brushes"] *= 1000
    bsp.lumps["models"][0][9] = 1000
    return {"a.bsp": bytes(bsp)}


def repeated_sides():
    side = box((0, 0, 0), (8, 8, 8)).split("\n")[1] + "\n"
    return {"a.map": world(*["{\n" + side * 1024 + "}"] * 33)}


def skies(**keys):
    corners = [(step % 30 * 128, step // 30 * 128) for step in range(900)]
    cubes = [box((x, y, 0), (x + 64, y + 64, 64), f"sky{x}_{y}") for x, y in corners]
    return world(*cubes, **keys)


def many_wads():
    empty = b"WAD2" + struct.pack("<2I", 1 << 16, 12) + bytes(32 << 16)
    return {"a.map": skies(wad="a.wad;" * 64), "a.wad": empty}


def large_wads():
    large = wad({}).ljust(64 << 20, b"\0")
    wads = {f"{number}.wad": large for number in range(5)}
    return {"a.map": skies(wad=";".join(wads)), **wads}


def templates():
    objects = "<objectgroup>" + '<object template="a.tx"/>' * 8000 + "</objectgroup>"
    template = "<template><object>" + "<a/>" * 30_000 + "</object></template>"
    return {"a.tmx": small_map(objects, ""), "a.tx": template}


def drawings():
    tile = '<tile id="{0}"><image source="a.svg" trans="{1:06}"/></tile>'
    tiles = "".join(tile.format(number, number % 1000) for number in range(3000))
    drawing = svg('width="8" height="8"', "<g/>" * 30_000)
    return {"a.tmx": small_map("", f'<tileset firstgid="1">{tiles}</tileset>'), "a.svg": drawing}


@cases(
    ("make", "status", "words"),
    {
        "brush": (balls, 1, "its brushes are too intricate"),
        "side": (repeated_sides, 1, "its brushes are too intricate"),
        "sky": (lambda: {"a.map": skies(sky="x" * 200_000)}, 0, "brushes: 900"),
        "WAD": (many_wads, 0, "brushes: 900"),
        "large WADs": (large_wads, 0, "4.wad is passed over: the WADs before it have 256 MiB"),
        "template": (templates, 1, "templates add up to more than the limit of 128 MiB"),
        "picture": (drawings, 0, "16 by 16 pixels"),
    },
)
def test_a_level_that_repeats_itself_is_read_or_refused_quickly(fray, make, status, words):
    files = make()
    write_files(fray.folder, files)
    assert words in run_briefly(fray, "level", next(iter(files)), status=status)


def tangles():
    chance = random.Random(1)
    points = "".join(f"v {chance.random()} {chance.random()} 0\n" for _ in range(256))
    face = "f " + " ".join(str(number + 1) for number in range(256)) + "\n"
    return {"a.obj": points + face * 500}


def frames():
    frame = "v 0 0 0\nf 1 1 1\n#" + " " * 100_000
    return {"a.obj": frame, "a.json": {"frames": ["a.obj"] * 4000}}


def tints():
    faces = "v 0 0 0\n" + "usemtl a\nf 1 1 1\n" * 20_000
    return {"a.obj": faces, "a.json": {"tinted": ["b"] * 30_000}}


@cases(
    ("make", "words"),
    {
        "polygon": (tangles, "127000 triangles"),
        "frame": (frames, "frames: their files may have 128 MiB in all"),
        "tint": (tints, "20000 triangles"),
    },
)
def test_a_model_that_repeats_itself_is_read_or_refused_quickly(fray, make, words):
    init = 'fray.precache("a.obj") print(fray.model("a.obj").triangle_count .. " triangles")'
    write_game(fray, make(), init=init)
    assert words in run_briefly(fray, "match", "sample", "random", "--record", "match.replay")
