"""The light on a .map, in the exported page, against the formulas of docs/maps.md.

Each room is seen from its middle, along +x. Its far wall is 320 away, and so fills the picture with
one unit to a pixel.
"""

import json
import math

import pytest
from entity_maps import box, entity
from harness import PROGRAM
from map_files import Baked, png, put, world
from page_code import run_script
from space_page import SpacePage, export_level

GREY = 100
GLIMMER = 9.5  # On a wall that faces -x.
ROOM_SPACING = 1024


def room(y, ceiling="stone"):
    """Its far wall is two brushes, which meet off the lattice of the light."""
    return [
        box((320, y - 336, -256), (336, y + 21, 256)),
        box((320, y + 21, -256), (336, y + 336, 256)),
        box((-80, y - 336, -256), (-64, y + 336, 256)),
        box((-64, y - 336, -256), (320, y - 320, 256)),
        box((-64, y + 320, -256), (320, y + 336, 256)),
        box((-64, y - 320, -256), (320, y + 320, -240)),
        box((-64, y - 320, 240), (320, y + 320, 256), ceiling),
    ]


def lamp(y, **keys):
    return entity("light", origin=f"192 {y} 0", **keys)


def shown(*lights):
    channels = lights * 3 if len(lights) == 1 else lights
    return pytest.approx([GREY * ((each + GLIMMER) / 128) ** 0.6 for each in channels], abs=3)


def linear(across):
    """From a plain lamp that is 128 before the wall."""
    distance = math.hypot(128, across)
    return max(300 - distance, 0) * (0.5 + 0.5 * 128 / distance)


def photograph(fray, browser, text, room_count=1):
    """For each room, the colour of the wall at a y and a z from its middle."""
    files = {"maps/a.map": text, "maps/stone.png": png((GREY,) * 3), "maps/sky.png": png("blue")}
    put(fray, {**files, "maps/panel.png": png((GREY,) * 3)})
    with SpacePage(browser, export_level(fray, "sample/maps/a.map"), (640, 480)) as page:
        images = [page.look((0, index * ROOM_SPACING, 0, 0, 0)) for index in range(room_count)]
    return [lambda y, z, image=image: image.getpixel((320 - y, 240 - z)) for image in images]


def test_lamps_fade_aim_and_cast_shadows_as_their_keys_say(fray, browser):
    rooms = [index * ROOM_SPACING for index in range(7)]
    things = [
        box((250, rooms[1] + 40, -16), (256, rooms[1] + 72, 16)),
        box((250, rooms[1] - 72, -16), (256, rooms[1] - 40, 16), "clip"),
        box((312, rooms[1] - 13, -100), (330, rooms[1] + 13, 100)),
        box((-64, rooms[5] + 8, 8), (-60, rooms[5] + 24, 24), "panel"),
    ]
    lamps = [
        lamp(rooms[0]),
        lamp(rooms[0], targetname="switched", spawnflags=1),
        lamp(rooms[1]),
        lamp(rooms[2], light=400, delay=2, wait=2, _color="255 128 0"),
        lamp(rooms[3], light=200, delay=3, target="aim", angle=90),
        entity("info_null", origin=f"320 {rooms[3]} 0", targetname="aim"),
        lamp(rooms[4], light=200, delay=3, mangle="0 45 0"),
        lamp(rooms[6], light=100, delay=3, _surface="PANEL", _surface_spotlight=1),
    ]
    text = world(*(brush for y in rooms for brush in room(y)), *things) + "".join(lamps)
    plain, shaded, tinted, aimed, tilted, glowing, dark = photograph(fray, browser, text, 7)
    for across in (0, 20, 22, 100, -200, 300):
        assert plain(across, 0) == shown(linear(across))
    assert (shaded(120, 0), shaded(-120, 0)) == (shown(0), shown(linear(120)))
    assert shaded(-16, 0) == shown(linear(16)), "a seam beside the pilaster"
    assert tinted(0, 0) == shown(100, 50, 0)
    assert (aimed(0, 0), aimed(160, 0)) == (shown(200), shown(0))
    assert (tilted(0, 128), tilted(0, 0)) == (shown(200 * (0.5 + 0.5 * 0.5**0.5)), shown(0))
    assert (glowing(16, 16), dark(0, 0)) == (shown(100), shown(0))


def test_the_sun_comes_only_through_the_sky_and_the_rest_has_the_least_light(fray, browser):
    awning = box((256, 0, 100), (320, 320, 108))
    brushes = [*room(0, "sky"), awning, *room(ROOM_SPACING)]
    keys = {"_sunlight": 200, "_sunlight_color": "1 1 0.5", "_sun_mangle": "0 -60 0", "light": 40}
    text = world(*brushes, **keys) + entity("info_player_start", origin="0 0 0")
    yard, cellar = photograph(fray, browser, text, 2)
    assert yard(-100, 40) == yard(100, -100) == shown(150, 150, 75)
    assert yard(100, 40) == cellar(-100, 40) == shown(40)


@pytest.mark.acceptance
def test_an_open_map_has_the_void_for_its_sky(fray, browser):
    (wall,) = photograph(fray, browser, world(*room(0)[:2], _sunlight2=200, _sunlight3=100))
    # Half of each dome, at a mean slant of 0.75.
    assert wall(0, 0) == shown((200 + 100) / 2 * 0.75)


@pytest.mark.acceptance
def test_bounced_light_fills_a_shadow(fray, browser):
    screen = box((250, -64, -64), (256, 64, 64))
    text = world(*room(0), screen, _bounce=1) + lamp(0, light=200, delay=3)
    (wall,) = photograph(fray, browser, text)
    light = 128 * (wall(112, 0)[0] / GREY) ** (1 / 0.6) - GLIMMER
    assert 0.3 * 100 * 0.5 < light < 0.3 * 200 * 0.75  # The walls in sight have from 100 to 200.


@pytest.mark.acceptance
def test_a_map_without_lights_is_lit_evenly(fray, browser):
    (wall,) = photograph(fray, browser, world(*room(0)))
    assert wall(0, 0) == wall(300, 200) == pytest.approx([GREY] * 3, abs=1)


def test_models_get_the_light_of_their_own_room(fray, tmp_path):
    rooms = [*room(0), *room(656)]
    text = world(*rooms) + lamp(0, light=200, delay=3) + entity("info_null", origin="0 0 0")
    (tmp_path / "a.baked").write_bytes(Baked(fray, text).bytes)
    points = json.dumps([[0, 0, -216], [100, 270, 100], [100, 400, -216]])
    files = [tmp_path / "a.baked", PROGRAM.parent / "share/web/physics.wasm"]
    lights = json.loads(run_script("light_models.mjs", *files, points))
    lit = ((200 * 0.75 + 11) / 128) ** 0.6
    assert [red for red, _, _ in lights] == pytest.approx([lit, lit, 0.25], abs=0.02)
