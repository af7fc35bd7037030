"""How the text of a .map is read, and what `fray level` says of it."""

import collections
import json
import re
import zipfile

import pytest
from entity_maps import box, entity
from harness import shared
from map_files import cube, put, report, world

SAMPLES = [
    "lq_e0m2",
    "lq_e0m4",
    "lq_e0m7",
    "lqdm1",
    "lqdm2",
    "lqdm11",
    "lqdm13",
    "old-start",
    "slope",
]
DISSOLVED = re.compile(r"worldspawn|func_group|func_detail.*|func_illusionary")

PLAIN = (
    "// Game: Quake\n"
    + world(cube(0), cube(1), message="Café")
    + entity("info_player_deathmatch", origin="32 32 88")
    + entity("func_door", cube(2))
)


def refusal(fray, content):
    put(fray, {"a.map": content})
    return fray.run("level", "sample/a.map", status=1).stderr


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_has_what_the_editor_wrote_into_it(fray, name):
    path = shared(f"samples/librequake/maps/{name}.map")
    text = path.read_text()
    classes = re.findall(r'^"classname" "(.*)"', text, re.MULTILINE)
    kept = collections.Counter(each for each in classes if not DISSOLVED.fullmatch(each))
    level = json.loads(fray.run("level", path, "--json").stdout)
    assert level["brushes"] == text.count("\n// brush ")
    assert (level["classes"], level["entities"]) == (kept, kept.total())
    assert level["spawns"] == (kept["info_player_deathmatch"] or kept["info_player_start"])
    assert len(level["warnings"]) == (0 if name.startswith("lq") else 1)


def test_a_map_is_the_same_however_it_was_saved(fray):
    wanted = report(fray, PLAIN)
    assert (wanted["brushes"], wanted["properties"]["message"]) == (3, "Café")
    for content in [
        PLAIN.replace("\n", "\r\n"),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("latin-1"),
        PLAIN.replace("( ", "(").replace(" )", ")").rstrip(),
        PLAIN.replace(" 64 ", " 6.4e+1 ").replace(" 0 0 0 1", "\t-0 0. .0 1E0"),
        PLAIN.replace(" 1 1\n", " 1 1 // a } remark\n"),
        PLAIN.replace(" 1 1\n", " 1 1 134217728 0 0\n"),
        PLAIN.replace("stone 0 0 0", '"STONE" [ 1 0 0 0 ] [ 0 -1 0 0 ] 0'),
    ]:
        assert report(fray, content) == wanted


def test_a_value_may_have_escapes_and_may_end_in_a_backslash(fray):
    keys = {"message": r"a \"b\" c\nd // e", "folder": "C:\\new\\", "both": r"x\\y"}
    properties = report(fray, world(cube(0), **keys))["properties"]
    assert [properties[key] for key in keys] == ['a "b" c\nd // e', "C:\\new\\", "x\\y"]


def test_a_broken_brush_is_skipped_with_its_line(fray):
    lines = cube(9).split("\n")
    broken = [
        cube(9, "{grate").replace("( 1152 0 0 )", "( 1152 zero 0 )", 1),
        cube(9).replace(" 0 0 0 1 1", " 0 0 nan 1 1", 1),
        cube(9).replace("( 1152 64 0 )", "( 1152 0 32 )", 1),
        "\n".join([*lines[:6], "", "}"]),
        box((0, 0, 0), (64, 64, 64)).replace("( 64 ", "( -64 "),
        "{\n}",
    ]
    level = report(fray, world(*broken, cube(0)))
    assert (level["brushes"], level["size"]) == (1, [64, 64, 64])
    assert [each.replace("a brush is skipped, as ", "") for each in level["warnings"]] == [
        "line 3: its side on line 4 does not start with three points",
        "line 11: its side on line 12 lacks its texture, or a number that places it",
        "line 19: its side on line 20 has its three points in a row",
        "line 27: it is not closed, or lies over 131072 units out",
        "line 35: its sides enclose nothing",
        "line 43: it has fewer than four sides",
    ]


def test_curves_and_brush_primitives_are_named_in_a_warning(fray):
    patch = "{\npatchDef2\n{\nstone\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) )\n)\n}\n}"
    primitive = "{\nbrushDef\n{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) ( ( 1 0 0 ) ( 0 1 0 ) ) stone\n}\n}"
    level = report(fray, world(patch, cube(0), primitive, patch))
    assert level["brushes"] == 1
    (warning,) = level["warnings"]
    assert re.match(r"line 3: .*\(patchDef2, brushDef\) are left out, 3 in all", warning)


def test_a_file_that_is_cut_within_an_entity_is_refused(fray):
    text = world(cube(0, "{grate"))
    for size in range(1, len(text) - 1, 19):
        assert "a.map: it is cut short: the " in refusal(fray, text[:size])
    assert "the brush on line 3 never ends" in refusal(fray, text[:100])


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("// nothing\n", "it is empty"),
        (entity("light"), "it has no worldspawn"),
        ("Version 2\n", "line 1: 'Version' stands where an entity's { should"),
        (world(cube(0)) + "}", "line 12: '}' stands where an entity's { should"),
        (world(cube(0)[:-1], cube(1)), "line 11: the brush on line 3 has no }"),
        (world()[:-2] + entity("light"), "line 3: the entity on line 1 has no }"),
        ('{\n"classname"\n"a" "b"\n}', "line 2: a key and its value must each be in quotes"),
    ],
)
def test_a_file_that_is_no_map_is_refused_with_the_reason(fray, content, reason):
    assert f"a.map: {reason}" in refusal(fray, content)


def layer(number, *brushes, **keys):
    return entity("func_group", *brushes, _tb_type="_tb_layer", _tb_id=number, **keys)


def group(number, *brushes, **keys):
    return entity("func_group", *brushes, _tb_type="_tb_group", _tb_id=number, **keys)


def test_a_layer_that_is_omitted_from_export_is_left_out_with_all_in_it(fray):
    rest = [
        entity("in_group", _tb_group=4),
        layer(1, cube(1)),
        layer(2, cube(7), _tb_layer_omit_from_export=1),
        group(3, cube(8), _tb_layer=2),
        group(4, cube(9), _tb_group=3),
        group(5, cube(2), _tb_layer=1),
        group(6, _tb_group=6),
        entity("in_layer", cube(6), _tb_layer=2),
        entity("kept", _tb_group=5),
        entity("by_default"),
    ]
    level = report(fray, "".join([world(cube(0)), *rest]))
    assert (level["brushes"], level["classes"]) == (3, {"by_default": 1, "kept": 1})
    level = report(fray, "".join([world(cube(0), _tb_layer_omit_from_export=1), *rest]))
    assert (level["position"], level["classes"]) == ([128, 0, 0], {"kept": 1})


def test_linked_groups_stay_where_they_were_saved(fray):
    moved = "1 0 0 128 0 1 0 0 0 0 1 0 0 0 0 1"
    first = group(1, cube(0), _tb_linked_group_id="{a}")
    second = group(2, cube(1), _tb_linked_group_id="{a}", _tb_transformation=moved)
    assert report(fray, world() + first + second)["size"] == [192, 64, 64]


def test_an_origin_brush_places_its_entity_and_is_no_part_of_it(fray):
    pivot = box((120, -8, 0), (136, 8, 16), "origin")
    text = world(cube(0)) + entity("func_rotating", cube(1), pivot) + entity("func_door", cube(2))
    places = [
        [each[key] for key in ("part", "origin", "mins", "maxs")]
        for each in report(fray, text)["objects"]
    ]
    assert places == [
        [1, [128, 0, 8], [0, 0, -8], [64, 64, 56]],
        [2, [0, 0, 0], [256, 0, 0], [320, 64, 64]],
    ]


def test_other_classes_serve_as_spawns_where_there_is_none_for_deathmatch(fray):
    text = world(cube(0))
    for classes, wanted in [
        (["info_teleport_destination"], 0),
        (["info_player_start"] * 3, 3),
        (["team_CTF_redspawn", "team_CTF_bluespawn"], 2),
        (["info_player_deathmatch"], 1),
    ]:
        text += "".join(map(entity, classes))
        assert report(fray, text)["spawns"] == wanted


def test_a_map_in_a_mount_is_found_by_name_and_reported_in_words(fray):
    with zipfile.ZipFile(fray.folder / "pack.pk3", "w") as pack:
        pack.writestr("Maps/Hall.map", PLAIN)
    done = fray.run("level", "hall", "--mount", "pack.pk3")
    assert done.stdout.split("\n") == [
        "Maps/Hall.map (Café): 192 by 64 units, and 64 high",
        "brushes: 3, entities: 2 (1 with brushes), spawns: 1",
        "",
        "count  class",
        "    1  func_door",
        "    1  info_player_deathmatch (spawns)",
        "",
        "missing textures:",
        "  stone",
        "",
    ]
    assert "warning: a grid is shown for missing textures: stone" in done.stderr
    assert "for arena's, add --mount /" in done.stderr
    assert "cellar" in fray.run("level", "cellar", "--mount", "pack.pk3", status=1).stderr
