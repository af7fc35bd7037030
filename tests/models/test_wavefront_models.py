"""Wavefront's .obj and .mtl, as clients get them."""

import math
import random

import pytest
from map_files import png
from model_files import bake
from sprite_games import runs

Z_UP = {"up": "z"}
WOOD = png("red")

# In the manner of Blender 4's exporter.
SIGN = """\
# Blender 4.2.0
# www.blender.org
mtllib old sign.mtl
o Sign
v 0.000000 0.000000 1.000000
v 2.000000 0.000000 1.000000
v 2.000000 3.000000 1.000000
v 0.000000 3.000000 1.000000
vn -0.0000 -0.0000 1.0000
vt 0.000000 0.000000
vt 1.000000 0.000000
vt 1.000000 0.750000
vt 0.000000 0.750000
s 0
usemtl Painted wood
f 1/1/1 2/2/1 3/3/1 4/4/1
usemtl Lamp
f 1//1 2//1 3//1
usemtl Glass
f -4 -3 -2
l 1 2
"""
SIGN_MATERIALS = """\
# Blender 4.2.0 MTL File: 'sign.blend'

newmtl Painted wood
Ns 250.000000
Ka 1.000000 1.000000 1.000000
Kd 0.800000 0.800000 0.800000
d 1.000000
illum 2
map_Kd -s 1.000000 1.000000 1.000000 -clamp on C:\\\\Users\\\\Zoë\\\\old wood.PNG

newmtl Lamp
Kd 1.000000 0.200000 0.000000
Ke 0.000000 0.400000 5.000000

newmtl Glass
Kd 0.2
d 0.600000
"""


def polygon(points):
    return (
        "".join(f"v {x} {y} {z}\n" for x, y, z in points)
        + "f "
        + " ".join(str(index - len(points)) for index in range(len(points)))
        + "\n"
    )


def triangle(height):
    return polygon([(0, 0, height), (1, 0, height), (0, 1, height)])


def area(corners):
    """Seen from above. It is negative if they go clockwise."""
    edges = zip(corners, [*corners[1:], corners[0]], strict=True)
    return sum(one[0] * other[1] - other[0] * one[1] for one, other in edges) / 2


def test_blenders_export_gets_its_axes_pictures_and_colours(fray):
    files = {"art/sign.obj": SIGN, "art/old sign.mtl": SIGN_MATERIALS, "art/old wood.png": WOOD}
    models, warnings = bake(fray, {**files, "art/sign.json": {"tinted": ["Lamp"]}})
    sign = models["art/sign.obj"]
    assert warnings == []
    front = [(0, -1, 0), (2, -1, 0), (2, -1, 3)]
    assert sign.corners() == [front, [front[0], front[2], (0, -1, 3)], front, front]
    for vertex in range(10):
        assert sign.normal(vertex) == pytest.approx([0, -1, 0], abs=0.02)
    assert sign.vertices[2] == (1, 0.25, 255, 255, 255, 255, 0, 0, 0, 0)
    assert sign.vertices[4][2:] == (255, 51, 0, 255, 0, 102, 255, 255)
    assert sign.vertices[7][2:] == (51, 51, 51, 153, 0, 0, 0, 0)
    surfaces = [
        (each["indexCount"], each["blended"], each["coats"][0]["picture"])
        for each in sign.description["surfaces"]
    ]
    assert surfaces == [(6, False, "art/old wood.png"), (3, False, None), (3, True, None)]
    assert sign.media["art/old wood.png"] == WOOD


def test_a_file_is_the_same_however_it_was_saved(fray):
    savings = {
        "clean": str.encode,
        "windows": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        "wide": lambda text: text.encode("utf-16"),
        "spaced": lambda text: text.replace("\n", " \t\n\n  ").replace("000 ", "000\t ").encode(),
        "folded": lambda text: (
            text.replace("/1 3", "/1 \\\n3").replace("-2\n", "-2 # A\n").strip().encode()
        ),
    }
    files = {}
    for folder, save in savings.items():
        files |= {f"{folder}/a.OBJ": save(SIGN), f"{folder}/Old Sign.MTL": save(SIGN_MATERIALS)}
        files[f"{folder}/old wood.png"] = WOOD
    models, warnings = bake(fray, files)
    assert (warnings, len(models)) == ([], len(savings))
    assert len({model.media[model.description["baked"]] for model in models.values()}) == 1


def test_names_in_latin1_lead_to_files_with_accents(fray):
    files = {
        "a.obj": SIGN.replace("old sign", "café").encode("latin-1"),
        "café.mtl": SIGN_MATERIALS.replace("old wood", "chêne").encode("latin-1"),
        "chêne.png": WOOD,
    }
    models, warnings = bake(fray, files)
    assert warnings == []
    assert "chêne.png" in models["a.obj"].media


def test_a_zero_byte_does_not_silently_end_a_file(fray):
    padded = triangle(0) + "\0" * 9
    files = {"holed.obj": padded + triangle(0), "padded.obj": padded}
    models, (said,) = bake(fray, files)
    assert (models["holed.obj"], len(models["padded.obj"].triangles)) == (None, 1)
    assert "holed.obj: it has a zero byte" in said


def test_a_garbled_line_and_an_empty_library_are_warned_of(fray):
    _, warnings = bake(fray, {"a.obj": SIGN + "f\xa01 2 3\n", "old sign.mtl": ""})
    assert len(warnings) == SIGN.count("usemtl") + 1
    assert "the material 'Painted wood' is drawn in white" in warnings[0]
    assert "the line is skipped: 'f\xa01' is no keyword" in warnings[-1]


def test_concave_polygons_are_covered_exactly(fray):
    chance, outlines = random.Random(3), {}
    for index in range(30):
        count = chance.randrange(4, 40)
        turns = [(chance.uniform(1, 9), 2 * math.pi * step / count) for step in range(count)]
        outlines[f"{index}"] = [
            (round(far * math.cos(turn), 2), round(far * math.sin(turn), 2), 0)
            for far, turn in turns
        ]
    outlines["comb"] = [
        (x, y, 0)
        for x, y in [(0, 0), (1, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
    ]
    files = {f"{name}.obj": polygon(outline) for name, outline in outlines.items()}
    models, _ = bake(fray, files | {f"{name}.json": Z_UP for name in outlines})
    for name, outline in outlines.items():
        areas = [area(corners) for corners in models[f"{name}.obj"].corners()]
        assert sum(map(abs, areas)) == pytest.approx(area(outline))


def test_polygons_without_normals_are_flat_unless_they_are_smooth(fray):
    roof = "v 0 0 1\nv 0 1 1\nv -1 0 0\nv 1 0 0 1 0.2 0\ns {}\nf 1 2 3\nf 2 1 4\n"
    files = {"flat.obj": roof.format("off"), "smooth.obj": roof.format(1)}
    models, _ = bake(fray, {**files, "flat.json": Z_UP, "smooth.json": Z_UP})
    assert models["flat.obj"].normal(0) == pytest.approx([-0.707, 0, 0.707], abs=0.02)
    assert models["smooth.obj"].normal(0) == pytest.approx([0, 0, 1], abs=0.02)
    assert models["flat.obj"].vertices[5][2:6] == (255, 51, 0, 255)


def test_settings_scale_move_and_turn_it(fray):
    settings = {"scale": 10, "origin": [1, 0, 0], "up": "y", "forward": "z", "filter": "nearest"}
    models, warnings = bake(
        fray, {"a.obj": polygon([(1, 0, 2), (4, 0, 0), (1, 5, 0)]), "a.json": settings}
    )
    assert models["a.obj"].corners() == [[(20, 0, 0), (0, 30, 0), (0, 0, 50)]]
    assert (warnings, models["a.obj"].description["filter"]) == ([], "nearest")


def test_frames_come_from_objects_or_from_files(fray):
    names = ["stand", "run.001", "run.002"]
    leap = {"name": "leap", "from": 1, "to": 2, "repeat": 1}
    files = {
        "one.obj": "".join(f"o {name}\n{triangle(height)}" for height, name in enumerate(names)),
        "one.json": {**Z_UP, "frames": "objects", "fps": 4, "sequences": [leap]},
        "stand.obj": triangle(0),
        "more/run1.obj": triangle(1),
        "more/run2.obj": triangle(2),
        "stand.json": {**Z_UP, "frames": ["more/run1.obj", "more\\run2.obj"]},
    }
    models, warnings = bake(fray, files, "one.obj", "stand.obj")
    assert warnings == []
    for model in models.values():
        assert [model.corners(frame)[0][1] for frame in range(3)] == [(1, 0, z) for z in range(3)]
    named = {"stand": (0, 0, 0), "run": (1, 2, None)}
    assert runs(models["stand.obj"].description, "from", "to", "duration") == named
    assert runs(models["one.obj"].description, "from", "to", "duration") == {
        **named,
        "leap": (1, 2, 0.5),
    }


def test_a_cut_or_inconsistent_file_is_refused_with_its_line(fray):
    good = triangle(0)
    cases = {
        ": it has no faces": "v 0 0 0\n",
        ":5: 'v' needs 3 numbers, and has 2": good + "v 1 2",
        ":1: expected a number from -1000000 to 1000000, got '0,5'": "v 0,5 0 0\n",
        ":1: expected a number from -1000000 to 1000000, got 'nan'": "vn nan 0 0\n",
        ":5: expected a face of 3 to 256 corners, got 2": good + "f 1 2",
        ":5: expected a face of 3 to 256 corners, got 257": good + "f" + " 1" * 257,
        ":5: there is no vertex 4: so far there are 3": good + "f 1 2 4",
        ":5: there is no vertex 0: so far there are 3": good + "f 0 1 2",
        ":5: there is no vertex -4: so far there are 3": good + "f -4 1 2",
        ":5: there is no normal 1: so far there are 0": good + "f 1//1 2//1 3//1",
        ":5: expected a corner such as 1/2/3, got '2.5'": good + "f 1 2.5 3",
        ": the faces of the frame 'b' have 6 corners, and the first frame's have 3": (
            f"o a\n{good}o b\n{good}{good}"
        ),
    }
    files = {f"{index}.obj": text for index, text in enumerate(cases.values())}
    models, warnings = bake(fray, {**files, "11.json": {"frames": "objects"}})
    assert set(models.values()) == {None}
    lead = "warning: a placeholder is drawn:"
    assert warnings == [f"{lead} {index}.obj{reason}" for index, reason in enumerate(cases)]


def test_what_only_spoils_the_look_is_warned_of(fray):
    files = {
        "a.obj": f"mtllib lost.mtl a.mtl\nusemtl odd\n{triangle(0)}usemtl none\n{triangle(1)}",
        "a.mtl": "newmtl odd\nKd red\nmap_Kd lost.png\n",
        "a.json": {"scael": 2, "up": "z", "forward": "-z", "frames": 3, "origin": [1, 2]},
    }
    models, warnings = bake(fray, files)
    assert models["a.obj"].corners()[1] == [(0, 0, 1), (1, 0, 1), (0, 1, 1)]
    causes = [
        "a.json: scael is skipped: there is no such setting",
        'a.json: frames is skipped: expected "objects", or a list',
        "the game has no 'lost.mtl'",
        "a.mtl:2: the line is skipped: expected a number",
        "a.mtl:3: the game has no picture 'lost.png'",
        "the material 'none' is drawn in white",
        "a.json: origin is skipped",
        "a.json: forward is skipped: expected another axis than the one that is up",
    ]
    for cause, warning in zip(causes, warnings, strict=True):
        assert cause in warning


def test_a_library_is_not_read_again_and_again(fray):
    files = {"a.obj": "mtllib a.mtl\n" * 1000 + triangle(0), "a.mtl": "# Nothing.\n"}
    _, (warning,) = bake(fray, files)
    assert ".mtl files after the first 32 are skipped" in warning
