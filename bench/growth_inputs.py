"""Writes the inputs of the row `growth`, at any size, into the working folder."""

import json
import math
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path

GAMES = Path(__file__).resolve().with_name("growth")
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="1024"/>'
SMALL_GAME = """
local fray = require("fray")
local game = fray.game {
  name = "small", author = "Fray", version = "1", players = { min = 1, max = 1 }, max_ticks = 1,
  player_state = { "count: int" }, player_action = { "number: int" }, %s
}
function game.init() %s end
function game.observe() return {} end
function game.step() end
return game
"""

Point = tuple[int, int, int]


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def small_game(declared: str = "", init: str = "") -> str:
    return write("game.lua", SMALL_GAME % (declared, init))


def bench_game(name: str) -> str:
    """A copy, so that it finds the other files."""
    return str(shutil.copy(GAMES / f"{name}.lua", "game.lua"))


def lua_list(texts: Iterable[str]) -> str:
    return "{" + ", ".join(f'"{text}"' for text in texts) + "}"


def game_with_types(types: int, fields: int) -> str:
    members = lua_list(f"field_{i}: int" for i in range(fields))
    declared = ", ".join(f"Type{i} = {members}" for i in range(types))
    state = lua_list(f"part_{i}: Type{i}" for i in range(types))
    return small_game(f"types = {{ {declared} }}, player_state = {state}")


def game_with_actors(count: int) -> str:
    actors = {f"actor{i}": {"extends": "actor0", "layer": i} for i in range(1, count)}
    write("actors.json", json.dumps({"actor0": {}, **actors}, indent=1))
    return small_game('capabilities = { "entities" }, entities = { actors = { "actors.json" } }')


def modules(count: int) -> str:
    """Returns the Lua that requires them."""
    for i in range(count):
        write(f"part{i}.lua", f"return {{ call = function() return {i} end }}")
    return f'for i = 0, {count - 1} do require("part" .. i) end'


def game_with_modules(count: int) -> str:
    return write("game.lua", modules(count) + SMALL_GAME % ("", ""))


def game_with_late_modules(count: int) -> str:
    return small_game(init=modules(count))


def game_with_frames(count: int) -> str:
    frames = [{"frame": {"x": i % 64 * 4, "y": i // 64 * 4, "w": 4, "h": 4}} for i in range(count)]
    tags = [{"name": f"tag{i}", "from": i, "to": i} for i in range(0, count, 4)]
    meta = {"image": "picture.svg", "frameTags": tags}
    write("picture.svg", PICTURE)
    write("sheet.json", json.dumps({"frames": frames, "meta": meta}, indent=1))
    return small_game(init='fray.precache("sheet.json")')


def game_with_triangles(count: int) -> str:
    corners = (f"v {i // 2 % 1000} {i % 2} {i // 2000}\n" for i in range(count + 2))
    faces = (f"f {i + 1} {i + 2} {i + 3}\n" for i in range(count))
    write("model.obj", "".join([*corners, *faces]))
    return small_game(init='fray.precache("model.obj", { mesh = true })')


def brush(low: Point, high: Point, texture: str = "stone") -> str:
    (x0, y0, z0), (x1, y1, z1) = low, high
    faces = [
        (low, (x0, y1, z0), (x0, y0, z1)),
        (low, (x0, y0, z1), (x1, y0, z0)),
        (low, (x1, y0, z0), (x0, y1, z0)),
        (high, (x0, y1, z1), (x1, y1, z0)),
        (high, (x1, y1, z0), (x1, y0, z1)),
        (high, (x1, y0, z1), (x0, y1, z1)),
    ]
    planes = (" ".join(f"( {x} {y} {z} )" for x, y, z in face) for face in faces)
    return "{\n" + "".join(f"{plane} {texture} 0 0 0 1 1\n" for plane in planes) + "}\n"


def entity(kind: str, brushes: Iterable[str] = (), **keys: str) -> str:
    pairs = (f'"{key}" "{value}"\n' for key, value in {"classname": kind, **keys}.items())
    return "".join(["{\n", *pairs, *brushes, "}\n"])


def flat_map(*entities: str) -> str:
    floor = brush((-16384, -16384, -16), (16384, 16384, 0))
    return write("./level.map", "".join([entity("worldspawn", [floor]), *entities]))


def paved_map(brushes: int) -> str:
    """Blocks of uneven height that touch, and a start on the first."""
    side = math.isqrt(brushes - 1) + 1
    corners = ((i % side * 64, i // side * 64, i * 7 % 3 * 4) for i in range(brushes))
    blocks = (brush((x, y, -16), (x + 64, y + 64, z)) for x, y, z in corners)
    start = entity("info_player_deathmatch", origin="32 32 40")
    return write("./level.map", entity("worldspawn", blocks) + start)


def linked_map(entities: int) -> str:
    """Each names the one before it."""
    names = ((f"name{i}", f"name{max(i - 1, 0)}") for i in range(entities))
    return flat_map(*(entity("mapped", targetname=own, target=other) for own, other in names))


def tiled_map(cells: int = 1, objects: int = 0) -> str:
    side = math.isqrt(cells)
    write("picture.svg", PICTURE)
    size = {"width": side, "height": side}
    tiles = {"tilewidth": 16, "tileheight": 16}
    picture = {"image": "picture.svg", "imagewidth": 1024, "imageheight": 1024}
    tileset = {"firstgid": 1, "name": "ground", "tilecount": 4096, "columns": 64}
    things = [
        {
            "id": i + 1,
            "type": "mapped",
            "x": i,
            "y": 0,
            "properties": [{"name": "target", "type": "object", "value": max(i, 1)}],
        }
        for i in range(objects)
    ]
    layers = [
        {"type": "tilelayer", "name": "floor", **size, "data": [i % 99 for i in range(side**2)]},
        {"type": "objectgroup", "name": "things", "objects": things},
    ]
    level = {"type": "map", "orientation": "orthogonal", **size, **tiles, "layers": layers}
    return write("./level.tmj", json.dumps({**level, "tilesets": [tileset | tiles | picture]}))


def zip_of_files(count: int) -> str:
    with zipfile.ZipFile("files.zip", "w") as archive:
        archive.write(small_game())
        for i in range(count):
            archive.writestr(f"textures/set{i // 100}/{i}.png", "")
    return "files.zip"


def folder_of_files(count: int) -> str:
    """They lie beside the map that is looked for."""
    write("mount/maps/level.map", Path(flat_map()).read_text(encoding="utf-8"))
    for i in range(count):
        Path(f"mount/maps/{i}.png").touch()
    return "mount"


def pictures(count: int) -> None:
    for i in range(1, count + 1):
        write(f"{i}.svg", PICTURE.replace("1024", "8"))
