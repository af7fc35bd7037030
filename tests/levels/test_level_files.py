"""What fray level makes of Tiled's files, sound and broken."""

import base64
import json
import random
import re
import subprocess
import zlib
from xml.etree import ElementTree

import pytest
from harness import PROGRAM, shared
from snippets import cases
from tiled_maps import SAMPLES, YARD, copy_yard, report, small_map, tile_layer


def by_name(parts):
    return {part["name"]: part for part in parts}


def test_a_map_has_typed_properties_and_its_layers_without_their_groups(fray):
    level = report(fray, YARD / "yard.tmx")
    assert level["properties"] == {
        "boss": 2,
        "dark": True,
        "fog": "#10203080",
        "gravity": 9.5,
        "lives": -3,
        "next": "cellar.tmx",
        "story": 'Café "{one}"\n<two>',
    }
    assert (level["size"], level["background"]) == ([96, 64], "#203040ff")
    assert [level[key] for key in ("brushes", "entities", "spawns", "warnings")] == [0, 3, 1, []]
    layers = by_name(level["layers"])
    assert list(layers) == ["sky", "ground", "trees", "glaze", "things", "notes"]
    assert [layer["layer"] for layer in layers.values()] == [-6, -5, -4, -3, -2, -1]
    assert (layers["glaze"]["offset"], layers["glaze"]["properties"]) == (
        [3, 3],
        {"slippery": True},
    )


def test_objects_inherit_from_templates_and_tiles_and_are_placed_as_items(fray):
    objects = {each["id"]: each for each in report(fray, YARD / "yard.tmx")["objects"]}
    assert [(objects[at]["name"], objects[at]["class"]) for at in (1, 2)] == [
        ("box", "chest"),
        ("hoard", "chest"),
    ]
    assert objects[1]["properties"] == {"gold": 5, "locked": True, "wood": "oak"}
    assert objects[2]["properties"] == {"gold": 99, "locked": True, "wood": "oak"}
    boxes = {at: (each["shape"], *each["position"], *each["size"]) for at, each in objects.items()}
    assert boxes[1] == ("tile", 65, 54, 10, 6)  # Aligned by the middle of its bottom.
    assert boxes[4] == ("tile", 74, 7, 12, 16)  # Moved by its tileset's offset.
    assert boxes[5] == ("tile", 52, 48, 16, 8)  # Turned about its bottom left corner.
    assert boxes[6] == ("point", 4, 36, 0, 0)
    assert boxes[8] == ("rect", 28, 18, 20, 4)
    assert boxes[9] == ("polygon", 50, 30, 10, 20)
    assert objects[9]["points"] == [[10, 0], [0, 0], [10, 20]]
    assert boxes[12] == ("text", 101, 2, 90, 20)
    assert (objects[12]["text"], objects[12]["visible"]) == ("Dig here", False)


@pytest.mark.parametrize("name", ["yard", "orthogonal-outside", "sticker-knight/map/sandbox"])
def test_xml_and_json_give_the_same_level(fray, name):
    stem = (YARD if name == "yard" else shared("samples/tiled")) / name
    xml, as_json = (report(fray, f"{stem}.{ending}") for ending in ("tmx", "tmj"))
    assert {**xml, "name": ""} == {**as_json, "name": ""}


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.endswith(".tmx")])
def test_a_sample_loads_whole_and_without_a_warning(fray, name):
    path = shared(f"samples/tiled/{name}")
    level, root = report(fray, path), ElementTree.parse(path).getroot()
    assert level["warnings"] == []
    assert len(level["objects"]) == len(root.findall("objectgroup/object"))
    assert len(level["layers"]) == len(root.findall("layer") + root.findall("objectgroup"))


def test_the_plain_report_lists_the_layers(fray):
    said = fray.run("level", YARD / "yard.tmx").stdout
    assert "yard.tmx: 96 by 64 pixels, in cells of 8 by 8" in said
    assert re.search(r"-3 +tiles +4 +glaze\n", said)
    assert "notes (hidden)" in said


@cases(
    "change",
    {
        "byte order mark": lambda text: text.encode("utf-8-sig"),
        "UTF-16": lambda text: text.encode("utf-16"),
        "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    },
)
@pytest.mark.parametrize("name", ["yard.tmx", "yard.tmj"])
def test_files_as_other_editors_save_them_give_the_same_level(fray, name, change):
    folder = copy_yard(fray, "cour d'été")
    for path in folder.rglob("*.t*"):
        slash = "\\" if "x" in path.suffix else "\\\\"
        text = path.read_text().replace("parts/", f"parts{slash}").replace("../", f"..{slash}")
        path.write_bytes(change(text))
    assert report(fray, folder / name) == report(fray, YARD / name)


@pytest.mark.parametrize("name", ["yard.tmx", "yard.tmj"])
def test_a_map_in_another_code_page_is_told_to_be_utf8(fray, name):
    path = copy_yard(fray) / name
    path.write_bytes(path.read_text().replace("\\u00e9", "é").encode("cp1252"))
    assert "it is not in UTF-8" in fray.run("level", path, status=1).stderr


def test_a_class_property_is_a_record_in_either_format(fray):
    inner = '<property name="deep" type="class"><properties>{}</properties></property>'
    members = inner.format('<property name="on" type="bool" value="true"/>')
    members += '<property name="speed" type="float" value="1.5"/>'
    outer = f'<property name="body" type="class"><properties>{members}</properties></property>'
    body = {"deep": {"on": True}, "speed": 1.5}
    sizes = {"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1}
    properties = [{"name": "body", "type": "class", "value": body}]
    fray.write("a.tmx", small_map(f"<properties>{outer}</properties>", tilesets=""))
    fray.write("a.tmj", json.dumps({**sizes, "properties": properties}))
    assert [report(fray, name)["properties"] for name in ("a.tmx", "a.tmj")] == [{"body": body}] * 2


def test_a_map_may_refer_to_files_above_it_but_not_above_its_game(fray):
    copy_yard(fray, "top")
    above = '<tileset firstgid="1" source="../parts/ground.tsx"/>'
    name = fray.write("top/maps/a.tmx", small_map(tile_layer("1,0,0,1"), above))
    assert report(fray, name)["name"] == "maps/a.tmx"
    fray.write("top/maps/game.lua", "")
    assert "is outside the game's folder" in fray.run("level", name, status=1).stderr


def objects(*each):
    return f"<objectgroup>{''.join(each)}</objectgroup>"


def sheet(image, rest=""):
    return f'<tileset firstgid="1" tilewidth="8" tileheight="8">{image}{rest}</tileset>'


@cases(
    ("text", "warning"),
    {
        "attribute": (small_map("", skewx=3), "a.tmx:1: the map's 'skewx' is not supported"),
        "shape": (
            small_map(objects("<object><capsule/></object>" * 2)),
            "a.tmx:3: the object's 'capsule' is not supported",
        ),
        "blend mode": (small_map('<group mode="multiply"/>'), "the blend mode 'multiply'"),
        "list": (
            small_map('<properties><property name="loot" type="list"/></properties>'),
            "the property 'loot' is left out: its type 'list' is not supported",
        ),
        "justified": (
            small_map(objects('<object><text halign="justify">a</text></object>')),
            "justified text is not supported",
        ),
        "missing picture": (
            small_map(tile_layer("1,2,3,4"), sheet('<image source="gone.png"/>')),
            "a placeholder is drawn: the game has no file 'gone.png'",
        ),
        "picture's size": (
            small_map("", sheet('<image source="ground.png" width="16" height="8"/>')),
            "'ground.png' is 30 by 20, but was 16 by 8",
        ),
        "picture's format": (
            small_map('<imagelayer><image source="a.tga"/></imagelayer>'),
            "the format of 'a.tga' is not supported",
        ),
    },
)
def test_what_is_not_supported_is_named_once(fray, text, warning):
    copy_yard(fray, ".")
    (said,) = report(fray, fray.write("a.tmx", text))["warnings"]
    assert warning in said


def packed(data):
    return tile_layer(base64.b64encode(data).decode(), 'encoding="base64" compression="zlib"')


FAR_CHUNKS = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 9999))
PICTURE = '<image source="ground.png" width="30" height="20"/>'


@cases(
    ("text", "reason"),
    {
        "empty": ("", "1: expected a Tiled map, but the file is empty"),
        "cut": (small_map("")[:-4], "4: this is not valid XML: the file is cut short"),
        "tileset": ("<tileset/>", "1: expected a Tiled map, got a 'tileset'"),
        "isometric": (small_map("", orientation="isometric"), "1: the map's orientation is 'isom"),
        "no size": (small_map("", tilewidth=0), "1: the map's tilewidth: expected a whole number"),
        "too few": (small_map(tile_layer("1,1,1")), "3: the layer is 2 by 2, so expected 4 cells"),
        "no number": (small_map(tile_layer("1,-1,1,1")), "3: cell 2: expected a tile's number"),
        "no tile": (small_map(tile_layer("1,7,1,1")), "3: the layer uses tile 7, which is in no"),
        "base64": (
            small_map(tile_layer("A*AA", 'encoding="base64"')),
            "3: the cells are not valid",
        ),
        "cut zlib": (small_map(packed(zlib.compress(bytes(16))[:-5])), "3: the cells cannot be un"),
        "swelling": (small_map(packed(zlib.compress(bytes(1 << 20)))), "3: the cells cannot be un"),
        "lzma": (small_map(tile_layer("", 'compression="lzma"')), "3: the layer's compression is"),
        "vast": (small_map(tile_layer(FAR_CHUNKS)), "3: this layer spans 10000 by 10000 cells"),
        "deep": (small_map("<group>" * 40 + "</group>" * 40), "3: the elements are nested more"),
        "layers": (small_map("<imagelayer/>" * 257), "3: there are more than the limit of 256"),
        "entities": ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "1: a DOCTYPE with declarations"),
        "nan": (small_map(objects('<object x="nan"/>')), "3: the object's x: expected a number"),
        "points": (
            small_map(objects('<object><polygon points="0,0 1"/></object>')),
            "3: the polygon's points: expected pairs",
        ),
        "no template": (small_map(objects('<object template="b.tx"/>')), "3: the game has no file"),
        "own template": (
            small_map(objects('<object template="a.tmx"/>')),
            "1: expected a Tiled template, got a 'map'",
        ),
        "absolute": (
            small_map("", sheet(r'<image source="C:\a.png"/>')),
            r"2: 'C:\a.png' is an ab",
        ),
        "embedded": (
            small_map("", sheet("<image><data/></image>")),
            "2: a picture inside the file",
        ),
        "no frame": (
            small_map("", sheet(PICTURE, '<tile id="0"><frame tileid="9" duration="1"/></tile>')),
            "2: the animation shows tile 9",
        ),
        "cut JSON": ('{"width": 2,\n"he', "2: this is not valid JSON: the file is cut short"),
        "zero in JSON": (
            '{"class": "a\\u0000"}',
            r"1: this is not valid JSON: a string has \u0000",
        ),
        "old JSON": ('{"properties": {"a": 1}}', "1: the map's properties: expected a list"),
    },
)
def test_a_broken_map_is_refused_with_its_line_and_the_reason(fray, text, reason):
    copy_yard(fray, ".")
    assert f"a.tmx:{reason}" in fray.run("level", fray.write("a.tmx", text), status=1).stderr


def test_a_fault_in_json_has_the_line_of_its_object(fray):
    path = copy_yard(fray) / "yard.tmj"
    level = json.loads(path.read_text())
    by_name(level["layers"])["notes"]["objects"][0]["x"] = "left"
    text = json.dumps(level, indent=1, sort_keys=True)
    path.write_text(text)
    line = text[: text.rindex('"height": 20')].count("\n")  # That is the object's first member.
    said = fray.run("level", path, status=1).stderr
    assert f"yard.tmj:{line}: the object's x: expected a number" in said


def damage(text, chance):
    """Cuts a file short, drops a line, or puts something odd in the place of a value."""
    way = chance.random()
    if way < 0.1:
        return text[: chance.randrange(len(text))]
    if way < 0.3:
        lines = text.split("\n")
        del lines[chance.randrange(len(lines))]
        return "\n".join(lines)
    value = chance.choice(list(re.finditer(r'(?<=[=:])"[^"]*"|(?<=: )[-\w."]+', text)))
    odd = ["0", "-1", "1", "999999", "4294967295", "1e308", "0.5", "[]", "{}", "[{}]", "null", '""']
    other = chance.choice(odd)
    quoted = text.startswith("<") and other != '""'
    return text[: value.start()] + (f'"{other}"' if quoted else other) + text[value.end() :]


@pytest.mark.parametrize("rounds", [30, pytest.param(2000, marks=pytest.mark.acceptance)])
def test_a_damaged_file_is_read_or_refused_and_never_crashes(fray, rounds):
    folder, chance = copy_yard(fray), random.Random(rounds)
    paths = sorted(folder.rglob("*.t*")) + [folder / "yard.tmx", folder / "yard.tmj"] * 2
    for _ in range(rounds):
        path = chance.choice(paths)
        sound = path.read_text()
        path.write_text(damage(sound, chance))
        command = [PROGRAM, "level", folder / ("yard.tmx" if "x" in path.suffix else "yard.tmj")]
        done = subprocess.run(
            command, env=fray.environment, capture_output=True, text=True, timeout=60, check=False
        )
        refused = done.returncode == 1 and re.search(
            r"\.t\w+:\d+: \w", done.stderr.replace("'", "")
        )
        assert done.returncode == 0 or refused, done.stderr + path.read_text()
        path.write_text(sound)
