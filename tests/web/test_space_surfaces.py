"""What a 3D level's surfaces look like, pixel by pixel, in levels that are baked here.

The eye is at the origin and looks along +x. With 90 degrees across 4 by 3, a wall at x = 320 fills
a picture of 640 by 480 with one unit to a pixel.
"""

import pytest
from baked_builder import NAME, Level, part, replay_of
from playwright.sync_api import expect
from replay_builder import address, rect, removed
from space_games import BLACK, BLUE, GREEN, GREY, QUARTERS, RED, YELLOW, near, plain, quartered
from space_page import AHEAD, SpacePage, write_space_page

SIZE = (640, 480)


class Gallery(Level):
    """Panels of 64 pixels in front of a grey wall, each with the colours of its four quarters."""

    def __init__(self):
        super().__init__()
        self.expected = {}
        self.face((330, 400, 300), (0, -800, 0), (0, 0, -600), frames=[self.picture(plain(GREY))])

    def reserve(self, name, now, later=None):
        """`later` is for a second after. Returns the panel's top left corner."""
        row, column = divmod(len(self.expected), 8)
        pixel = (8 + 80 * column, 8 + 80 * row)
        self.expected[name] = (pixel, now, later or now)
        return (320, 320 - pixel[0], 240 - pixel[1])

    def hang(self, name, now, later=None, **face):
        self.face(self.reserve(name, now, later), (0, -64, 0), (0, 0, -64), **face)

    def differences(self, picture, tick):
        wrong = {}
        for name, ((x, y), *by_tick) in self.expected.items():
            seen = [picture.getpixel((x + u, y + v)) for v in (16, 48) for u in (16, 48)]
            wanted = by_tick[tick] if isinstance(by_tick[tick], list) else [by_tick[tick]] * 4
            if seen != list(map(near, wanted)):
                wrong[name] = seen
        return wrong


def hang_pictures(gallery):
    for ending in ("png", "jpg", "tga"):
        gallery.hang(ending, QUARTERS, frames=[gallery.picture(quartered(), ending)])
    for size in [(16, 16), (256, 32), (48, 80), (2048, 1024)]:
        gallery.hang(size, QUARTERS, frames=[gallery.picture(quartered(size=size))])
    clear = gallery.picture(plain((*RED, 0)), "tga")
    gallery.hang("a solid has no use for alpha", RED, frames=[clear])


def hang_lights(gallery):
    grey = [gallery.picture(plain(GREY))]
    lights = quartered([(128, 128, 128), (255, 0, 0), (0, 64, 0), (0, 0, 0)])
    for color in (RED, GREEN, BLUE):
        gallery.lightmap(plain(color))
    lit = [GREY, RED, (0, 50, 0), BLACK]
    gallery.hang("lightmap", lit, frames=grey, lightmap=gallery.lightmap(lights))
    gallery.hang("another lightmap", (0, 156, 0), frames=grey, lightmap=1)
    gallery.hang("vertex light", (50, 100, 200), frames=grey, light=(64, 128, 255))
    gallery.hang("unlit", GREY, frames=grey, light=BLACK, unlit=True)
    gallery.hang("glow", QUARTERS, frames=grey, light=BLACK, glow=gallery.picture(quartered()))


def hang_kinds(gallery):
    red = [gallery.picture(plain(RED))]
    holed = [gallery.picture(quartered([(*RED, 255), (*GREEN, 0), (*BLUE, 200), (*RED, 60)]))]
    gallery.hang("cutout", [RED, GREY, BLUE, GREY], kind="cutout", frames=holed)
    blends = [RED, GREY, (22, 22, 178), (124, 76, 76)]
    gallery.hang("blended", blends, kind="blended", frames=holed)
    gallery.hang("half opaque", (150, 50, 50), kind="blended", frames=red, opacity=0.5)
    gallery.hang("added", (255, 100, 100), kind="added", frames=red)
    gallery.hang("multiplied", (78, 0, 0), kind="multiplied", frames=red)
    for name, seen, two_sided in [("the back", GREY, False), ("two sides", RED, True)]:
        x, y, z = gallery.reserve(name, seen)
        gallery.face((x, y - 64, z), (0, 64, 0), (0, 0, -64), frames=red, twoSided=two_sided)
    x, y, z = gallery.reserve("the nearer pane is over the farther", (125, 25, 75))
    for depth, color in [(0, RED), (4, BLUE)]:
        pane = {"kind": "blended", "opacity": 0.5, "frames": [gallery.picture(plain(color))]}
        gallery.face((x + depth, y, z), (0, -64, 0), (0, 0, -64), **pane)


def hang_movement(gallery):
    frames = [gallery.picture(plain(color)) for color in (RED, GREEN, BLUE)]
    gallery.hang("animation", RED, BLUE, frames=frames, frameRate=2)
    narrow = [gallery.picture(quartered(size=(16, 64)))]
    gallery.hang("scrolling", QUARTERS, [GREEN, RED, YELLOW, BLUE], frames=narrow, scroll=[0.5, 0])


def hang_parts(gallery):
    """Returns the changes of two frames."""
    frames = [gallery.picture(quartered())]
    for number in (1, 2, 3):
        gallery.face((0, 32, 32), (0, -64, 0), (0, 0, -64), part=number, frames=frames)
    gallery.face((32, 0, 32), (-64, 0, 0), (0, 0, -64), part=4, frames=frames, twoSided=True)

    def place(name, number, now, later=None, **fields):
        x, y, z = gallery.reserve(name, now, later)
        return part(number, x, y - 32, z=z - 32, **{"name": name, **fields})

    left = place("a part leaves", 1, QUARTERS, GREY)
    arrived = {**place("and arrives", 1, GREY, QUARTERS), "id": left["id"]}
    gone = place("removed", 2, QUARTERS, GREY)
    others = [
        place("rolled to the right", 3, [BLUE, RED, YELLOW, GREEN], roll=90),
        place("a tinted copy", 3, [RED, BLACK, BLACK, RED], color="#ff0000"),
        place("turned to the left", 4, QUARTERS, rotation=90),
    ]
    return [[part(0), left, gone, *others], [arrived, removed(gone["id"])]]


@pytest.mark.parametrize("card", [False, True], ids=["software", "card"])
def test_each_kind_of_surface_has_its_colours(browser, tmp_path, card):
    gallery = Gallery()
    for hang in (hang_pictures, hang_lights, hang_kinds, hang_movement):
        hang(gallery)
    changes = hang_parts(gallery)
    path = write_space_page(tmp_path, replay_of([gallery], changes))
    with SpacePage(browser, path, SIZE, card) as page:
        for tick in (0, 1):
            picture = page.look(AHEAD, tick, tmp_path / f"{tick}.png")
            assert gallery.differences(picture, tick) == {}


def enclose(level, **look):
    for axis in range(3):
        for way in (-1, 1):
            corner, right, down = [-99] * 3, [0] * 3, [0] * 3
            corner[axis], right[axis - 1], down[axis - 2] = 99 * way, 198, 198
            level.face(corner, right, down, twoSided=True, **look)


def test_a_sky_box_is_upright_and_does_not_move_with_the_eye(browser, tmp_path):
    level = Level()
    marks = [(40 * side, 0, 0) for side in range(6)]
    box = [level.picture(quartered([mark, GREEN, BLUE, YELLOW])) for mark in marks]
    enclose(level, kind="sky", skyBox=box)
    facings = [(0, 0), (0, 180), (0, 90), (0, -90), (-89, 0), (89, 0)]
    path = write_space_page(tmp_path, replay_of([level], [[part(0)]]))
    with SpacePage(browser, path, (160, 120)) as page:
        for mark, facing in zip(marks, facings, strict=True):
            picture = page.look((60, -70, 50, *facing))
            seen = [picture.getpixel((x, y)) for y in (50, 70) for x in (70, 90)]
            assert seen == [mark, GREEN, BLUE, YELLOW]


def room(name, color):
    level = Level(name)
    enclose(level, frames=[level.picture(plain(color))])
    return level


# Counts what the page has made in WebGL, less what it has deleted.
COUNT_OBJECTS = """() => {
    const context = document.querySelector(".space > canvas").getContext("webgl2");
    window.alive = 0;
    for (const kind of ["Buffer", "Texture", "Program", "VertexArray"]) {
        for (const [verb, step] of [["create", 1], ["delete", -1]]) {
            const call = context[verb + kind].bind(context);
            context[verb + kind] = (object) => { alive += step; return call(object); };
        }
    }
}"""
LOSE_CONTEXT = """() => {
    const context = document.querySelector(".space > canvas").getContext("webgl2");
    (window.losing = context.getExtension("WEBGL_lose_context")).loseContext();
}"""


def test_a_level_is_freed_for_the_next_and_outlives_a_lost_context(browser, tmp_path):
    levels = [room("red.bsp", RED), room("green.bsp", GREEN)]
    changes = [[part(0, level=level.name)] for level in levels]
    changes[0].append(rect("badge", 0, 0, "#0000c8", size=[4, 4], hud=True))
    path = write_space_page(tmp_path, replay_of(levels, changes))
    with SpacePage(browser, path, (160, 90)) as page:
        first = page.look(AHEAD)
        assert [first.getpixel((30, 30)), first.getpixel((50, 30))] == [BLUE, RED]
        page.page.evaluate(COUNT_OBJECTS)
        assert page.look(AHEAD, 1).getpixel((80, 45)) == GREEN
        assert page.page.evaluate("alive") == 0

        page.page.evaluate(LOSE_CONTEXT)
        expect(page.page.get_by_role("alert")).to_contain_text("taken 3D drawing away")
        page.page.evaluate("losing.restoreContext()")
        expect(page.page.get_by_role("alert")).to_be_hidden()
        assert page.photograph().getpixel((80, 45)) == GREEN


def test_a_level_that_cannot_be_shown_says_why(browser, tmp_path):
    whole = room(NAME, RED).baked()
    stray = room(NAME, RED)
    stray.surfaces[0] = (0, 0, -1, 23, 4, 0, 6)
    files = {
        "its file is cut short": whole[:-40],
        "its file is damaged": stray.baked(),
        "it is no level": b"<html></html>",
        "a later version of Fray baked it": b"FRLV\x63" + whole[5:],
        "there is no copy of '4.bsp.baked'": None,
    }
    levels = [room(f"{index}.bsp", RED) for index in range(len(files))]
    replay = replay_of(levels, [[part(0, level=level.name)] for level in levels])
    for level, content in zip(levels, files.values(), strict=True):
        replay["assets"][f"{level.name}.baked"] = content and address(content)
    with SpacePage(browser, write_space_page(tmp_path, replay), (320, 200)) as page:
        for tick, cause in enumerate(files):
            page.go(tick)
            sentence = f"The level “{tick}.bsp” cannot be shown: {cause}."
            expect(page.page.get_by_role("alert")).to_have_text(sentence)


def test_a_browser_without_webgl_2_is_told_so(browser, tmp_path):
    path = write_space_page(tmp_path, replay_of([room(NAME, RED)], [[part(0)]]))
    with browser.new_page() as page:
        page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
        page.goto(path.as_uri())
        expect(page.locator(".vacancy")).to_contain_text("it has no WebGL 2")
