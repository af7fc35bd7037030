"""Models, sprites, beams, labels, lights and particles in 3D, from a real match to its pixels.

From the origin, looking along +x, the plane x = 320 has one unit to a pixel.
"""

import math
from math import cos, sin

import pytest
from entity_maps import box as brush
from exported import record
from harness import Fray
from map_files import world
from model_files import SAMPLES, frame, mdl
from replay_builder import item
from space_games import BLACK, BLUE, GREEN, QUARTERS, RED, YELLOW, near, plain, quartered
from space_page import AHEAD, SpacePage, write_space_page
from sprite_files import encode
from sprite_games import write_game
from viewer_page import export_match

SIZE = (640, 480)
ORIENTATIONS = ["parallel", "parallelUpright", "facingUpright", "oriented", "parallelOriented"]
LOOKING_DOWN, YAW, ROLL = 40, 35, 30
SPOTS = [(250, 170, -120), (250, -170, -120), (150, 170, -230), (200, 0, -170), (150, -170, -230)]

# One brush, behind the eye.
LEVEL = world(brush((-90, -8, -8), (-80, 8, 8)))
RENDER = """
scene:draw { id = "level", level = "void.map", part = 0 }
for _, item in ipairs(given[tostring(fray.tick())] or {}) do scene:draw(item) end
"""


def panel(left):
    """The corners of a square of 20 that faces the eye, clockwise from its top left."""
    return [(0, left + 20, 20), (0, left, 20), (0, left, 0), (0, left + 20, 0)]


FILES = {
    "void.map": LEVEL,
    **{f"{name}.png": encode(quartered(), "PNG") for name in ORIENTATIONS},
    **{f"{name}.json": {"orientation": name, "filter": "nearest"} for name in ORIENTATIONS},
    **{
        f"{name}.png": encode(plain(RED, (64, 64)), "PNG")
        for name in ("alpha", "additive", "alphaTest")
    },
    **{f"{name}.json": {"blend": name} for name in ("alpha", "additive", "alphaTest")},
    "views.png": encode([plain(color, (32, 32)) for color in QUARTERS], "PNG", duration=100),
    "views.json": {"sequences": [{"name": "stand", "rotations": 4}]},
    # Its colours all glow, so no light changes them.
    "palette.lmp": bytes(224 * 3) + bytes([*RED, *GREEN, *BLUE, *YELLOW]) * 8,
    "slider.mdl": mdl(
        frames=[frame("go1", panel(0)), frame("go2", panel(100))],
        skins=[bytes([224] * 8), [(0.1, bytes([225] * 8)), (0.2, bytes([226] * 8))]],
        places=[(0, 0, 0)] * 4,
        triangles=[(1, 0, 1, 2), (1, 0, 2, 3)],
    ),
    "slider.json": {"fps": 5, "sequences": [{"name": "once", "repeat": 1}]},
    "sign.obj": "mtllib sign.mtl\nusemtl a\nv 0 0 -20\nv 0 0 20\nv 0 40 20\nv 0 40 -20\n"
    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n",
    "sign.mtl": "newmtl a\nKd 0 0 0\nmap_Ke parallel.png\n",
}


def at(x, y, distance=320):
    """The place that is seen at a pixel."""
    return [distance, (320 - x) * distance / 320, (240 - y) * distance / 320]


def slider(y, **fields):
    return {"model": "slider.mdl", "position": at(220, y), **fields}


def box(x, y, distance=320, **fields):
    return {
        "shape": "rect",
        "position": at(x + 20, y + 20, distance),
        "size": [1, 40, 40],
        **fields,
    }


MODELS = [
    slider(40),
    slider(80, sequence="once"),
    slider(120, frame=1),
    slider(160, frame=0, skin=1),
    slider(200, frame=0, color="#804040"),
    slider(240, frame=0, opacity=0.5),
    slider(280, frame=0, scale=[1, -2, 1]),
    slider(320, frame=0, roll=90),
    slider(360, frame=0, pitch=89, seat=1),
    {"model": "sign.obj", "position": at(400, 100)},
    {"model": "lost.mdl", "position": at(320, 440)},
]
OTHERS = [
    *(
        {"sprite": f"{name}.png", "position": at(x, 50, 300), "opacity": 0.5}
        for x, name in [(100, "alpha"), (200, "additive")]
    ),
    {"sprite": "alphaTest.png", "position": at(300, 50, 340)},
    *(
        {"shape": "circle", "position": at(x, 50), "size": [40, 40], "color": "#0000c8"}
        for x in (100, 200, 300)
    ),
    *(
        {
            "sprite": "views.png",
            "sequence": "stand",
            "position": at(320, 120 + 40 * view),
            "rotation": 180 - 90 * view,
        }
        for view in range(4)
    ),
    {
        "shape": "line",
        "position": at(20, 300),
        "points": [[0, 0], [0, -200, -100]],
        "stroke": 12,
        "color": "#00c800",
    },
    {"text": "IIII", "position": at(500, 150), "size": [200, 80], "color": "#c8c800"},
    box(450, 350, color="#404040"),
    box(580, 350, color="#404040"),
    {"light": 80, "color": "red", "position": [290, -130, -110]},
]
CROWD = [
    *(
        {
            "model": "slider.mdl",
            "position": at(9 * seat, 40),
            "seat": seat,
            "since": seat,
            "color": f"#{seat:02x}ffff",
        }
        for seat in range(1, 65)
    ),
    *(
        {"text": f"Player {seat}", "position": at(9 * seat, 80), "size": [30, 9]}
        for seat in range(1, 65)
    ),
    *(
        {"sprite": "views.png", "position": at(9 * index, 140), "since": index}
        for index in range(60)
    ),
    *({"model": "sign.obj", "position": at(9 * index, 240)} for index in range(60)),
    *(box(9 * index, 300, opacity=1 - index % 2 / 2) for index in range(60)),
]
SCENES = {
    **{tick: MODELS for tick in (0, 2, 6, 20)},
    21: [
        {"sprite": f"{name}.png", "position": spot, "rotation": YAW, "roll": ROLL}
        for name, spot in zip(ORIENTATIONS, SPOTS, strict=True)
    ],
    22: OTHERS,
    23: CROWD,
}
BURST = """
if fray.tick() == 23 then
  fray.particles { position = { 320, 0, 0 }, velocity = { 0, -400, 400 }, gravity = 1600,
    color = "#00c800", size = 20, count = 64, life = 1 }
end
"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory, cache):
    fray = Fray(tmp_path_factory.mktemp("figures"), cache)
    write_game(fray, FILES, SCENES, ticks=50, step=BURST, render=RENDER)
    with SpacePage(browser, export_match(fray, "sample", "random"), SIZE) as opened:
        yield opened


def span(picture, y):
    """The first and the last pixel of a row, to the left of the middle, that are not black."""
    lit = [x for x in range(300) if picture.getpixel((x, y)) != BLACK]
    return pytest.approx((lit[0], lit[-1] + 1), abs=1)


def test_a_model_moves_evenly_between_its_frames(page):
    # A frame lasts four ticks, and the second is 100 units to the left.
    for tick, looping, once in [(0, 200, 200), (2, 150, 150), (6, 150, 100), (20, 100, 100)]:
        picture = page.look(AHEAD, tick)
        assert [(left, left + 20) for left in (looping, once, 100)] == [
            span(picture, y) for y in (30, 70, 110)
        ]
        assert picture.getpixel((210, 150)) == near(BLUE if tick in (2, 6) else GREEN)


def test_a_model_is_tinted_faded_mirrored_and_turned(page):
    picture = page.look(AHEAD, 0)
    assert [picture.getpixel((210, y)) for y in (190, 230)] == [near((100, 0, 0))] * 2
    assert [span(picture, y) for y in (270, 310, 350)] == [(220, 260), (220, 240), (200, 220)]
    assert [picture.getpixel((x, y)) for y in (70, 90) for x in (390, 410)] == list(
        map(near, QUARTERS)
    )
    checks = [picture.getpixel((x, 448)) for x in (312, 328)]
    red, green, blue = max(checks)
    assert min(red, blue) > 2 * green > 0


def test_no_wall_hides_a_model_that_is_held(browser, fray):
    """Only a client module can put one in the viewer's hands, so the scene is made up."""
    write_game(fray, FILES, {0: [slider(0)]}, render=RENDER)
    replay = record(fray, "sample", "random")

    def placed(name, kind, place, **fields):
        x, y, z = place
        return item(name, kind, x, y, z=z, **fields)

    model = {"asset": "slider.mdl", "frame": 0}
    changes = [
        placed("level", "part", (0, 0, 0), asset="void.map", frame=0),
        placed(
            "wall", "shape", (10, -20, -20), shape="rect", size=[1, 40], depth=40, color="#000000"
        ),
        placed("loose", "model", at(220, 230), **model),
        placed("held", "model", at(220, 250), **model, held=True),
    ]
    replay["streams"] = [[{"index": 0, "cues": replay.pop("packed")["cues"], "changes": changes}]]
    with SpacePage(browser, write_space_page(fray.folder, replay), SIZE) as opened:
        picture = opened.look(AHEAD)
    assert [picture.getpixel((210, y)) for y in (220, 240)] == [BLACK, near(RED)]


def axes(pitch, yaw, roll):
    """Forward, right and up."""
    pitch, yaw, roll = map(math.radians, (pitch, yaw, roll))
    level, right, zenith = (cos(yaw), sin(yaw), 0), (sin(yaw), -cos(yaw), 0), (0, 0, 1)
    forward = mixed((cos(pitch), level), (-sin(pitch), zenith))
    up = mixed((sin(pitch), level), (cos(pitch), zenith))
    return (
        forward,
        mixed((cos(roll), right), (-sin(roll), up)),
        mixed((sin(roll), right), (cos(roll), up)),
    )


def mixed(*terms):
    return [sum(factor * vector[axis] for factor, vector in terms) for axis in range(3)]


def test_sprites_face_as_their_orientations_say(page):
    picture = page.look((0, 0, 0, LOOKING_DOWN, 0), 21)
    angles = [
        (LOOKING_DOWN, 0, 0),
        (0, 0, 0),
        (0, math.degrees(math.atan2(SPOTS[2][1], SPOTS[2][0])), 0),
        (0, YAW, ROLL),
        (LOOKING_DOWN, 0, ROLL),
    ]

    def seen(point):
        far, right, up = (
            sum(map(math.prod, zip(axis, point, strict=True))) for axis in axes(LOOKING_DOWN, 0, 0)
        )
        return picture.getpixel((int(320 + 320 * right / far), int(240 - 320 * up / far)))

    for name, spot, turned in zip(ORIENTATIONS, SPOTS, angles, strict=True):
        _, right, up = axes(*turned)
        for reach, colors in [(28, QUARTERS), (37, [BLACK] * 4)]:
            corners = [
                mixed((1, spot), (x, right), (y, up))
                for y in (reach, -reach)
                for x in (-reach, reach)
            ]
            assert list(map(seen, corners)) == list(map(near, colors)), name


def test_sprites_blend_and_show_the_view_from_the_eye(page):
    picture = page.look(AHEAD, 22)
    assert [picture.getpixel((x, 50)) for x in (100, 200, 300)] == [
        near((100, 0, 100)),
        near((100, 0, 200)),
        near(BLUE),
    ]
    assert picture.getpixel((325, 50)) == near(RED)
    assert [picture.getpixel((320, 120 + 40 * view)) for view in range(4)] == list(
        map(near, QUARTERS)
    )


def test_lines_are_beams_text_is_a_label_and_a_light_falls_on_what_is_near(page):
    picture = page.look(AHEAD, 22)
    assert [picture.getpixel((120, y)) for y in (335, 350, 365)] == [BLACK, near(GREEN), BLACK]
    assert YELLOW in {picture.getpixel((x, 150)) for x in range(460, 540)}
    lit, unlit = picture.getpixel((450, 350)), picture.getpixel((580, 350))
    assert lit[0] > unlit[0] + 30
    assert lit[1] == lit[2] == unlit[1] == unlit[0] > 0


def test_particles_fly_fall_and_are_gone(page):
    # A quarter of a second after tick 24: 100 to the right, and 100 up less 50 of falling.
    picture = page.look(AHEAD, 29)
    assert (picture.getpixel((420, 190)), picture.getpixel((320, 240))) == (near(GREEN), BLACK)
    assert page.look(AHEAD, 48).crop((20, 20, 620, 480)).getbbox() is None


def test_a_crowd_takes_a_draw_call_for_each_kind_of_thing(page):
    page.look(AHEAD, 48)
    alone = page.draw_calls
    assert page.look(AHEAD, 23).getpixel((320, 140)) in QUARTERS
    assert page.draw_calls - alone == 5  # Two models, boxes, faded boxes, and all that is flat.


@pytest.mark.acceptance
@pytest.mark.skipif(not SAMPLES.exists(), reason=f"there are no samples in {SAMPLES}")
def test_every_sample_model_and_sprite_can_be_seen(browser, fray):
    files = {path.name: path.read_bytes() for path in sorted(SAMPLES.glob("progs/*"))}
    assert files
    spots = {
        name: (64 + 128 * (index % 5), 90 + 150 * (index // 5)) for index, name in enumerate(files)
    }
    items = [
        {
            "model" if name.endswith(".mdl") else "sprite": name,
            "position": at(*spot, 190),
            "rotation": 130,
            "frame": 0,
        }
        for name, spot in spots.items()
    ]
    files |= {"void.map": LEVEL, "palette.lmp": (SAMPLES / "palette.lmp").read_bytes()}
    write_game(fray, files, {0: items}, render=RENDER)
    with SpacePage(browser, export_match(fray, "sample", "random"), SIZE) as opened:
        picture = opened.look(AHEAD, path=fray.folder / "samples.png")
    for name, (x, y) in spots.items():
        assert picture.crop((x - 40, y - 50, x + 40, y + 50)).getbbox(), name
