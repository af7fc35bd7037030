"""A file or a flag may go up to each limit. One past it, the message names the limit."""

import json
import math
import os
import zipfile

from boundaries import Limit, each_side_of, match, try_limit
from bsp_files import Bsp
from entity_maps import FLOOR, box, brush, entity, map_of
from harness import write_files
from map_files import put, wad
from model_files import frame, mdl
from snippets import write_game
from sprite_files import box as area
from sprite_files import svg
from tiled_maps import small_map

MIB = 1 << 20


def picture(width=4, height=4):
    return svg(f'width="{width}" height="{height}"')


def loading(make):
    """A game that loads the first of some files."""

    def prepare(fray, size):
        files = make(size)
        write_files(fray.folder / "sample", files)
        write_game(fray, declare={"max_ticks": "1"}, init=f'fray.precache("{next(iter(files))}")')
        return match()

    return prepare


def warning(most, make, refusal, cheap=False):
    return Limit(most, loading(make), refusal, status=0, cheap=cheap)


def sheet(frames=1, side=4, width=4):
    listed = [{"frame": area(0, 0, side, side)}] * frames
    return {"a.json": {"frames": listed, "meta": {"image": "b.svg"}}, "b.svg": picture(width, side)}


def settings(**given):
    return {"a.svg": picture(), "a.json": given}


def turning(count):
    files = sheet(count)
    files["a.json"]["sequences"] = [{"name": "a", "rotations": count}]
    return files


SPRITES = {
    "a frame's side": warning(4096, lambda n: {"a.svg": picture(n)}, "4096 pixels"),
    "frames": warning(4096, sheet, "4096 frames"),
    "pixels": warning(4, lambda n: sheet(n, 4096, 4096), "67108864", cheap=True),
    "a sheet's side": warning(16384, lambda n: sheet(width=n), "16384", cheap=True),
    "sequences": warning(
        1024, lambda n: settings(sequences=[{"name": f"s{i}"} for i in range(n)]), "1024"
    ),
    "regions": warning(
        1024, lambda n: settings(regions={f"r{i}": [0, 0, 1, 1] for i in range(n)}), "1024"
    ),
    "repeat": warning(65536, lambda n: settings(repeat=n), "65536"),
    "fps": warning(1000, lambda n: settings(fps=n), "1000"),
    "scale": warning(1_000_000, lambda n: settings(scale=n), "1000000"),
    "rotations": warning(360, turning, "to 360"),
}

CORNERS = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
FACE = "f 1 2 3\n"


def polygon(corners):
    turns = [2 * math.pi * i / corners for i in range(corners)]
    points = "".join(f"v {99 * math.cos(turn)} {99 * math.sin(turn)} 0\n" for turn in turns)
    return {"a.obj": points + "f " + " ".join(map(str, range(1, corners + 1))) + "\n"}


def materials(count):
    uses = "".join(f"usemtl m{i}\n{FACE}" for i in range(count))
    library = "".join(f"newmtl m{i}\n" for i in range(count))
    return {"a.obj": f"mtllib a.mtl\n{CORNERS}{uses}", "a.mtl": library}


def libraries(count):
    names = [f"{i}.mtl" for i in range(count)]
    model = "".join(f"mtllib {name}\n" for name in names) + CORNERS + FACE
    return {"a.obj": model} | {name: "" for name in names}


MODELS = {
    "triangles": warning(131072, lambda n: {"a.obj": CORNERS + FACE * n}, "131072 triangles"),
    "corners": warning(256, polygon, "256", cheap=True),
    "a model's reach": warning(
        131072, lambda n: {"a.obj": f"v {n} 0 0\n{CORNERS}{FACE}"}, "131072"
    ),
    "a model's number": warning(
        1_000_000, lambda n: {"a.obj": f"vt {n} 0\n{CORNERS}{FACE}"}, "1000000"
    ),
    "materials": warning(256, materials, "256", cheap=True),
    "libraries": warning(32, libraries, "32", cheap=True),
    "a model's frames": warning(4096, lambda n: {"a.mdl": mdl([frame("a")] * n)}, "4096 frames"),
    "skins": warning(256, lambda n: {"a.mdl": mdl(skins=[bytes(8)] * n)}, "256"),
    "a skin's side": warning(4096, lambda n: {"a.mdl": mdl(skins=[bytes(n)], size=(n, 1))}, "4096"),
}


def level(name, make, files=lambda _: {}):
    def prepare(fray, size):
        put(fray, {name: make(size), "a.svg": picture(8, 8), **files(size)})
        return ["level", f"sample/{name}"]

    return prepare


def tiled(make, files=lambda _: {}, tilesets=lambda _: ""):
    return level("a.tmx", lambda n: small_map(make(n), tilesets(n)), files)


def tileset(first, tiles=1, image="a.svg"):
    return (
        f'<tileset firstgid="{first}" name="t{first}" tilewidth="8" tileheight="8" columns="1" '
        f'tilecount="{tiles}"><image source="{image}" width="8" height="{8 * tiles}"/></tileset>'
    )


def objects(each):
    return f"<objectgroup>{''.join(each)}</objectgroup>"


def cells(count):
    layer = {"type": "tilelayer", "width": count, "height": 2048, "data": [0] * (count * 2048)}
    size = {"width": count, "height": 2048, "tilewidth": 1, "tileheight": 1}
    return json.dumps({"type": "map", **size, "layers": [layer]}, separators=(",", ":"))


def padded(size):
    return small_map("", "").ljust(size)


TILED = {
    "a map's size": Limit(16 * MIB, level("a.tmx", padded), "16 MiB"),
    "nesting": Limit(31, tiled(lambda n: "<group>" * n + "</group>" * n), "32 deep", cheap=True),
    "cells": Limit(2048, level("a.tmj", cells), "4194304"),
    "layers": Limit(256, tiled(lambda n: "<objectgroup/>" * n), "256 layers"),
    "objects": Limit(32768, tiled(lambda n: objects(["<object/>"] * n)), "32768 objects"),
    "tiles": Limit(
        65536,
        tiled(lambda _: "", tilesets=lambda n: tileset(1, 65536) + tileset(65537, n)),
        "131072",
    ),
    "a place": Limit(1_000_000, tiled(lambda n: objects([f'<object x="{n}"/>'])), "1000000"),
    "parallax": Limit(1000, tiled(lambda n: f'<objectgroup parallaxx="{n}"/>'), "1000"),
    "tilesets": Limit(
        256, tiled(lambda _: "", tilesets=lambda n: "".join(map(tileset, range(1, n + 1)))), "256"
    ),
    "templates": Limit(
        1024,
        tiled(
            lambda n: objects(f'<object template="{i}.tx"/>' for i in range(n)),
            lambda n: {f"{i}.tx": "<template><object/></template>" for i in range(n)},
        ),
        "1024 templates",
    ),
}


def quake(make, files=lambda _: {}):
    return level("a.map", make, files)


def prism(sides):
    """Its top and its bottom have a corner for each other side."""
    turns = [2 * math.pi * i / sides for i in range(sides + 1)]
    ring = [(4000 * math.cos(turn), 4000 * math.sin(turn)) for turn in turns]
    walls = [[(*ring[i], 0), (*ring[i], 64), (*ring[i + 1], 0)] for i in range(sides)]
    ends = [[(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 0, 64), (0, 1, 64), (1, 0, 64)]]
    return map_of(brushes=[brush(walls + ends, "stone")])


def many_sided(sides):
    lines = box((0, 0, 0), (8, 8, 8)).split("\n")
    return map_of(brushes=["\n".join(lines[:-1] + lines[1:2] * (sides - 6) + ["}"])])


def textured(count):
    return entity(
        "worldspawn", *(box((i * 9, 0, 0), (i * 9 + 8, 8, 8), f"t{i}") for i in range(count))
    )


def bsp(fill):
    def make(size):
        file = Bsp()
        file.brush((0, 0, 0), (8, 8, 8), file.shader("stone"))
        fill(file, size)
        return bytes(file)

    return level("a.bsp", make)


def with_patch(file, size):
    side = size + 1 - size % 2
    file.patch([[(x * 8, y * 8, 0) for x in range(side)] for y in range(3)], 0)


SPACES = {
    "entities with brushes": Limit(
        4095, quake(lambda n: map_of(*[entity("func_wall", FLOOR)] * n)), "than 4095"
    ),
    "a .map's objects": Limit(
        32768, quake(lambda n: map_of(*[entity("light")] * n)), "32768 entities"
    ),
    "textures": Limit(8192, quake(textured), "8192 textures"),
    "a brush's sides": Limit(1024, quake(many_sided), "1024 sides", status=0, cheap=True),
    "a face's corners": Limit(127, quake(prism), "127 corners", status=0, cheap=True),
    "a brush's reach": Limit(
        131072,
        quake(lambda n: map_of(brushes=[box((0, 0, 0), (n, 8, 8))])),
        "131072 units",
        status=0,
        cheap=True,
    ),
    "WADs": Limit(
        64,
        quake(
            lambda n: map_of(wad=";".join(f"{i}.wad" for i in range(n))),
            lambda n: {f"{i}.wad": wad({}) for i in range(n)},
        ),
        "64 WADs",
        status=0,
    ),
    "shaders": Limit(4096, bsp(lambda file, n: [file.shader("a") for _ in range(n - 1)]), "4096"),
    "a patch's side": Limit(65, bsp(with_patch), "65 points"),
}


def with_hole(name, command):
    """A file of which all but the start is a hole."""

    def prepare(fray, size):
        write_game(fray, init=f'fray.precache("{name}")')
        os.truncate(fray.folder / fray.write(f"sample/{name}", "RIFF"), size)
        return command

    return prepare


def mounting(fray, count):
    write_game(fray)
    (fray.folder / "empty").mkdir()
    for i in range(1, count):
        zipfile.ZipFile(fray.folder / f"empty/{i}.pk3", "w").close()
    return match("--mount", "empty")


def zipped(fray, count):
    write_game(fray)
    with zipfile.ZipFile(fray.folder / "a.zip", "w") as archive:
        archive.write(fray.folder / "sample/game.lua", "game.lua")
        for i in range(1, count):
            archive.writestr(str(i), "")
    return ["match", "a.zip", "random", "random"]


def flag(name, most, *more):
    def prepare(fray, size):
        write_game(fray)
        return ["match", "sample", "random", "random", name, size, *more]

    return Limit(most, prepare, f"to {most}", status=2)


def entering(fray, count):
    write_game(fray, declare={"max_ticks": "1"})
    return ["tournament", "sample", *["random"] * count, "--format=ladder", "--matches=1"]


FILES = {
    "a game's file": Limit(64 * MIB, with_hole("a.wav", match()), "64 MiB", status=0),
    "mounts": Limit(256, mounting, "256"),
    "files in a zip": Limit(262144, zipped, "262144"),
    "--jobs": flag("--jobs", 256),
    "--turn-ms": flag("--turn-ms", 3600_000),
    "--start-ms": flag("--start-ms", 3600_000),
    "entrants": Limit(10_000, entering, "at most 10000", status=2),
}


@each_side_of(SPRITES | MODELS | TILED | SPACES | FILES)
def test_a_file_is_refused_only_past_a_limit_and_is_told_which(fray, limit, past):
    try_limit(fray, limit, past)
