"""How a Lua game asks about a level."""

import base64
import gzip
import json
import random
import struct
import zlib

import zstandard
from manuals import examples
from snippets import assert_blamed, cases, play, prints_of, write_game
from tiled_maps import copy_yard, small_map, tile_layer

YARD = 'local level = fray.level("yard.tmx")\n'

LIST_CELLS = """
    local function list(name, from, to)
      local level, cells = fray.level(name), {}
      for row = from, to do
        for column = from, to do
          local cell = level:cell(column, row, "floor")
          local gid = cell and cell.id + 1 or 0
          for bit, flip in pairs { [31] = "flip_x", [30] = "flip_y", [29] = "flip_diagonal" } do
            gid = gid | (cell and cell[flip] and 1 << bit or 0)
          end
          cells[#cells + 1] = gid
        end
      end
      print(table.unpack(cells))
    end
"""

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


def encodings(gids):
    """The attributes and the content of <data>, in each way that Tiled writes them."""
    yield 'encoding="csv"', ",\n".join(map(str, gids))
    yield "", "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
    for name, pack in PACKERS.items():
        text = base64.b64encode(pack(struct.pack(f"<{len(gids)}I", *gids))).decode()
        yield f'encoding="base64" compression="{name}"', f"\n   {text}\n  "


def random_gids(chance, count):
    return [
        chance.choice([0, *[chance.randint(1, 6) | chance.randrange(8) << 29] * 3])
        for _ in range(count)
    ]


def test_every_encoding_gives_the_same_cells(fray):
    copy_yard(fray)
    chance, wanted, calls = random.Random(1), [], ""
    for gids in [random_gids(chance, 4) for _ in range(5)]:
        for attributes, content in encodings(gids):
            fray.write(f"sample/{len(wanted)}.tmx", small_map(tile_layer(content, attributes)))
            calls += f'list("{len(wanted)}.tmx", 0, 1)\n'
            wanted.append([str(gid) for gid in gids])
    assert prints_of(fray, calls, LIST_CELLS) == wanted


def test_an_infinite_map_has_all_of_its_chunks(fray):
    copy_yard(fray)
    chunks = {(-2, -2): [0, 0, 1, 2], (2, 0): [3, 4, 5, 6], (0, 2): [2, 0, 0, 0]}
    names = ["json.tmj"]
    for ways in zip(*map(encodings, chunks.values()), strict=True):
        content = "".join(
            f'<chunk x="{x}" y="{y}" width="2" height="2">{text}</chunk>'
            for (x, y), (_, text) in zip(chunks, ways, strict=True)
        )
        names.append(f"{len(names)}.tmx")
        fray.write(f"sample/{names[-1]}", small_map(tile_layer(content, ways[0][0]), infinite=1))
    listed = [{"x": x, "y": y, "width": 2, "height": 2, "data": d} for (x, y), d in chunks.items()]
    level = {
        "infinite": True,
        "width": 2,
        "height": 2,
        "tilewidth": 8,
        "tileheight": 8,
        "tilesets": [{"firstgid": 1, "source": "parts/ground.tsj"}],
        "layers": [{"type": "tilelayer", "name": "floor", "chunks": listed}],
    }
    fray.write("sample/json.tmj", json.dumps(level))

    calls = "".join(f'list("{name}", -2, 3)\n' for name in names)
    calls += 'local l = fray.level("1.tmx") print(l.position.x, l.position.y, l.size.x, l.size.y)'
    *cells, box = prints_of(fray, calls, LIST_CELLS)
    assert cells == [list("000000" "120000" "000034" "000056" "002000" "000000")] * 7  # fmt: skip
    assert box == ["-16", "-8", "48", "32"]


def test_a_cell_has_its_tiles_class_properties_and_shapes(fray):
    copy_yard(fray)
    body = """
        local wall = level:cell_at(95.5, 32)
        print(wall.tileset, wall.id, wall.class, wall.properties.solid, wall.column, wall.row)
        print(wall.shapes[1].shape, wall.shapes[1].position.y, wall.shapes[1].size.x)
        print(level:cell(2, 6).layer_name, level:cell(2, 6, "ground").layer_name)
        print(level:cell_at(18, 55).layer_name, level:cell_at(19, 55).layer_name)
        print(level:cell(5, 0), level:cell(-1, 5), level:cell(1 << 40, 5))
        print(level:cell_at(0 / 0, 1e99))
    """
    assert prints_of(fray, YARD + body) == [
        ["ground", "3", "wall", "true", "11", "4"],
        ["rect", "4", "8"],
        ["glaze", "ground"],
        ["ground", "glaze"],  # The glaze is 3 pixels off the grid.
        ["nil"] * 3,
        ["nil"],
    ]


def test_objects_are_found_by_name_id_class_and_place(fray):
    copy_yard(fray)
    body = """
        print(level:object(level.properties.boss).name, level:object("path").points[2].x)
        print(level:object("none"), #level:objects(), #level:objects("chest"), #level:layers())
        print(math.type(level.properties.lives), level.properties.gravity, level:layer("sky").kind)
        local places = { { 20, 15 }, { 11, 11 }, { 38, 28 }, { 50, 12 }, { 59, 40 }, { 51, 40 } }
        for _, at in ipairs(places) do
          local found = level:objects_at(at[1], at[2])[1]
          print(found and found.name)
        end
    """
    assert prints_of(fray, YARD + body) == [
        ["hoard", "10"],
        ["nil", "12", "2", "6"],
        ["integer", "9.5", "picture"],
        *[[name] for name in ("pond", "nil", "gate", "nil", "wedge", "nil")],
    ]


def test_a_savegame_keeps_a_level_even_if_its_files_change(fray):
    folder = copy_yard(fray)
    step = "state.sum = (state.sum or 0) + state.level:object('hoard').properties.gold"
    write_game(fray, init=YARD + "state.level = level", step=step)
    whole = play(fray)
    play(fray, "--max-ticks", 2, "--save", "half.save")
    (folder / "yard.tmx").write_text((folder / "yard.tmx").read_text().replace('"99"', '"1"'))
    assert play(fray)["hash"] != whole["hash"]
    assert fray.match("sample", "random", "random", "--load", "half.save")["hash"] == whole["hash"]


@cases(
    ("body", "reason"),
    {
        "no file": ('fray.level("yrad.tmx") -- here', "did you mean 'yard.tmx'"),
        "no layer": (YARD + 'level:cell(0, 0, "grund") -- here', "did you mean 'ground'"),
        "no colon": (YARD + "level.cell(0, 0) -- here", "call it with a colon"),
    },
)
def test_a_mistake_is_blamed_on_its_line(fray, body, reason):
    copy_yard(fray)
    write_game(fray, init=body)
    assert_blamed(fray, reason)


def test_the_manuals_example_lands_its_hero_on_the_ground(fray):
    copy_yard(fray)
    example = examples("levels.md", "lua")[0]
    ledge = '<objectgroup><object name="start" x="3" y="5"/></objectgroup>'
    body = tile_layer("0,0,4,4").replace("floor", "ground") + ledge
    fray.write("sample/maps/cave.tmx", small_map(body).replace("parts/", "../parts/"))
    write_game(fray, example, init=None, step=None, observe="return { count = state.hero.y }")
    lines = fray.trace("sample", "random", "random", "--record", "match.replay")
    assert [line["states"][0]["count"] for line in lines] == [5, 6, 7, 7, 7]
