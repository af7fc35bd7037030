"""How an IBSP file is drawn: its triangles, its light, and what its shader scripts come to."""

import itertools
import math
from pathlib import Path

import pytest
from bsp_files import FLARE, FOG, MESH, NO_DRAW, SKY, SOLID, WATER, Bsp
from harness import Fray
from map_files import UP, Baked, png, put


def bake(fray, bsp, files=None):
    return Baked(fray, bytes(bsp), files, name="maps/a.bsp")


def points_of(baked, surface):
    _, _, _, first, count, _, _ = baked.surfaces[surface]
    return [vertex[:3] for vertex in baked.vertices[first : first + count]]


def test_polygons_meshes_and_patches_face_the_way_that_they_did(fray):
    bsp = Bsp()
    bsp.tile(bsp.shader("polygon"))
    bsp.surface(MESH, [(0, 0, 0), (0, 8, 0), (8, 0, 0)], bsp.shader("mesh"), [0, 1, 2])
    bsp.patch([[(x, y, 0) for x in (0, 8, 16)] for y in (0, 8, 16)], bsp.shader("patch"))
    bsp.surface(FLARE, [], bsp.shader("flare"))
    bsp.tile(bsp.shader("caulk", SOLID, NO_DRAW))
    baked = bake(fray, bsp)
    areas = {name: baked.area(name, UP) for name in baked.materials}
    assert areas == {"polygon": 64 * 64, "mesh": 32, "patch": 16 * 16}


def distance_to_line(point, line):
    def to_chord(start, end):
        way = [b - a for a, b in zip(start, end, strict=True)]
        along = sum((p - a) * w for p, a, w in zip(point, start, way, strict=True))
        share = min(max(along / math.hypot(*way) ** 2, 0), 1)
        return math.dist(point, [a + share * w for a, w in zip(start, way, strict=True)])

    return min(to_chord(*chord) for chord in itertools.pairwise(line))


def test_patches_follow_their_curves_and_leave_no_crack_between_them(fray):
    def row(y, bulge):
        return [(0, y, 0), (100, y, bulge), (200, y, 0)]

    bsp = Bsp()
    bsp.patch([row(-64, 10), row(-32, 10), row(0, 10)], bsp.shader("stone"))
    bsp.patch([row(0, 10), row(32, 10), row(64, 200)], 0)
    baked = bake(fray, bsp)
    coarse, fine = ([each for each in points_of(baked, at) if each[1] == 0] for at in (0, 1))
    assert len(fine) > len(coarse) > 2
    assert max(distance_to_line(point, coarse) for point in fine) < 1e-4
    assert max(distance_to_line(point, fine) for point in coarse) < 1e-4

    rim = [each for each in points_of(baked, 1) if each[1] == 64]
    parabola = [(x, 64, 100 - (x - 100) ** 2 / 100) for x in range(201)]
    assert max(distance_to_line(point, rim) for point in parabola) <= 0.5


def test_light_is_doubled_and_keeps_its_hue_when_too_bright(fray):
    bsp = Bsp((-10, 0, 0), (200, 10, 10), gridsize="100 64 128")
    stone = bsp.shader("stone")
    _, dim, bright = (bsp.lightmap(color) for color in [(1, 1, 1), (64, 32, 0), (255, 102, 51)])
    for lightmap in (bright, dim, bright, -3):
        bsp.tile(stone, lightmap=lightmap, color=(10, 20, 30))
    bsp.lumps["vertices"][-1][5] = math.nan  # As compilers leave it where there is no lightmap.
    for point in ([0] * 8, [30, 30, 30, 30, 0, 0, 0, 0], [60] * 8):
        bsp.add("grid", *point)
    baked = bake(fray, bsp)
    assert [surface[2] for surface in baked.surfaces] == [0, 1, 0, -1]
    assert baked.lightmaps == bytes([255, 102, 51]) * 128**2 + bytes([128, 64, 0]) * 128**2
    assert (baked.colors[-1], baked.vertices[-1][8:]) == ((20, 40, 60, 255), (0, 0.75))
    assert (baked.heading["gridCounts"], baked.heading["gridStep"]) == ([3, 1, 1], [100, 64, 128])
    assert list(baked.grid) == [60, 40, 40] * 2 + [120] * 3  # The first is within a wall.


SCRIPT = Path(__file__).with_name("materials.shader").read_text()
SIDES = ["rt", "lf", "bk", "ft", "up", "dn"]


@pytest.fixture(scope="module")
def scripted(tmp_path_factory, cache):
    """A tile for each shader. Its script is as Notepad saves it, and overrides an earlier one."""
    bsp = Bsp()
    bsp.lightmap((64, 64, 64))
    kinds = {"water": (WATER,), "fog": (FOG,), "sky": (SOLID, SKY)}
    for name in ["art/stone", "lamp", "grate", "chrome", "flame", "belt", "stain", "lost", *kinds]:
        bsp.tile(bsp.shader(name, *kinds.get(name, ())), lightmap=0)
    bsp.tile(bsp.shader("terrain"), lightmap=0)
    bsp.lumps["vertices"][-1][-1] = 7
    pictures = ["ART/stone.JPG", "ART/glow.png", "ART/grain.tga"]
    pictures += [f"ART/box_{side}.png" for side in SIDES]
    files = {name: png((place, 0, 0)) for place, name in enumerate(pictures)}
    files["scripts/b.shader"] = "\ufeff" + SCRIPT.replace("\n", "\r\n")
    files["scripts/a.shader"] = "lamp { { map art/grain.tga } } unclosed { {"
    return bake(Fray(tmp_path_factory.mktemp("scripted"), cache), bsp, files)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("art/stone", {"kind": "solid", "frames": ["ART/stone.JPG"], "unlit": False}),
        ("lamp", {"kind": "solid", "frames": ["ART/stone.JPG"], "glow": "ART/glow.png"}),
        ("grate", {"kind": "cutout", "twoSided": True, "unlit": False}),
        ("chrome", {"kind": "solid", "frames": ["ART/stone.JPG"], "unlit": True}),
        ("flame", {"kind": "added", "frames": ["ART/glow.png", "ART/grain.tga"], "frameRate": 10}),
        ("belt", {"scroll": [3, -1]}),
        ("water", {"kind": "blended", "liquid": True, "opacity": pytest.approx(0.55)}),
        ("sky", {"kind": "sky", "skyBox": [f"ART/box_{side}.png" for side in SIDES]}),
        ("stain", {"kind": "brightened"}),
        ("lost", {"frames": []}),
    ],
)
def test_a_shader_becomes_the_material_that_shows_most_of_it(scripted, name, expected):
    assert {key: scripted.materials[name][key] for key in expected} == expected


def test_a_sky_has_its_clouds_and_fog_is_not_drawn(scripted):
    (cloud,) = scripted.materials["sky"]["clouds"]
    assert (cloud["picture"], cloud["kind"], cloud["scale"]) == ("ART/glow.png", "added", [1, 2])
    assert "fog" not in scripted.materials


def test_tint_scale_and_a_decals_lift_go_into_the_vertices(scripted):
    names = list(scripted.materials)
    flame, belt = (scripted.surfaces[names.index(name)] for name in ("flame", "belt"))
    assert (flame[2], scripted.colors[flame[3]]) == (-1, (64, 32, 128, 255))
    corner = scripted.vertices[belt[3] + 2]
    assert (corner[:3], corner[6:8]) == ((64, 64, 0.25), (3, 0.5))


def test_terrain_fades_into_a_second_picture_by_its_vertices(scripted):
    def describe(surface):
        material = scripted.heading["materials"][surface[1]]
        return material["kind"], material["frames"], surface[2], scripted.colors[surface[3] + 3][3]

    assert [describe(surface) for surface in scripted.surfaces[-2:]] == [
        ("solid", ["ART/stone.JPG"], 0, 255),
        ("blended", ["ART/grain.tga"], 0, 7),
    ]


STAGE = "{\n{\nmap art/chêne.tga\n}\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_script_is_the_same_however_it_was_saved(fray, encoding):
    bsp = Bsp()
    bsp.tile(bsp.add("shaders", "walls/été".encode("latin-1"), 0, SOLID))
    script = f"Walls\\été\n{STAGE}}}".replace("\n", "\r\n").encode(encoding)
    baked = bake(fray, bsp, {"Scripts/My Walls.SHADER": script, "art/chêne.png": png("red")})
    assert baked.materials["walls/été"]["frames"] == ["art/chêne.png"]


def test_a_shader_that_never_ends_is_warned_of(fray):
    bsp = Bsp()
    bsp.tile(bsp.shader("wall"))
    put(fray, {"maps/a.bsp": bytes(bsp), "scripts/a.shader": f"wall\n{STAGE}"})
    said = fray.run("level", "sample/maps/a.bsp").stderr
    assert "scripts/a.shader: the shader 'wall' has no }" in said
