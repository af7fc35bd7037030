"""Which frame of a sprite shows, and how its settings and its item change it."""

import pytest
from browsing import screenshot
from PIL import Image
from sprite_files import COLORS, Aseprite, counter, encode, solid, walker
from sprite_page import Wall

NOW = 40  # The tick on show, of twenty a second.


def test_the_frame_on_show_follows_from_the_time(fray, browser):
    # Its frames last 1, 2, 1 and 1 ticks. Each digit is the frame at one more tick since the start.
    expected = {
        "forward": ({}, "011230112301"),
        "reverse": ({"direction": "reverse"}, "321103211032"),
        "twice": ({"from": 1, "to": 2, "repeat": 2}, "112112222222"),
        "back once": ({"direction": "reverse", "repeat": 1}, "321100000000"),
        "pingpong": ({"direction": "pingpong"}, "011232110112"),
        "there and back": ({"direction": "pingpong", "to": 2, "repeat": 2}, "011211000000"),
        "three passes": ({"direction": "pingpongReverse", "from": 1, "repeat": 3}, "321123211111"),
        "even": ({"fps": 10}, "001122330011"),
        "front view": ({"rotations": 2}, "011011011011"),
    }
    sequences = [{"name": name, **settings} for name, (settings, _) in expected.items()]
    files = {"a.png": counter(4, [50, 100, 50, 50]), "a.json": {"sequences": sequences}}
    wall = Wall()

    def expect(shown, sprite="a.png", **item):
        wall.hang(solid(COLORS[shown]), {"sprite": sprite, **item})

    for name, (_, frames) in expected.items():
        for age, frame in enumerate(frames):
            expect(int(frame), sequence=name, since=NOW - age)
    expect(0, since=NOW + 3)
    expect(2, sequence="unknown", since=NOW - 3)
    expect(2, sequence="twice", frame=1)
    expect(2, sequence="twice", frame=9)

    once = {"name": "once", "repeat": 1}
    files |= {"b.png": counter(3), "b.json": {"phase": "global", "sequences": [once]}}
    for age in range(4):
        expect(NOW // 2 % 3, "b.png", since=NOW - age)
        expect(age // 2, "b.png", sequence="once", since=NOW - age)
    wall.check(fray, browser, files, tick=NOW)
    assert wall.warnings == ["The sprite 'a.png' has no sequence 'unknown'."]


def test_sprites_play_on_while_the_scene_stands_still_each_in_its_own_phase(fray, browser):
    wall = Wall()
    for _ in range(24):
        wall.hang(solid(0), {"sprite": "a.png"})
    viewer = wall.open(fray, browser, {"a.png": counter(), "a.json": {"phase": "random"}}, tick=8)

    def frames():
        seen = screenshot(viewer.page)
        return [COLORS.index(seen.getpixel(tuple(item["position"]))) for item in wall.items]

    last = frames()
    viewer.press("ArrowLeft", "ArrowLeft")
    viewer.wait(1000)
    viewer.expect_drawn(6)
    earlier = frames()
    viewer.page.close()
    assert set(last) == {0, 1, 2, 3}
    assert [(frame + 1) % 4 for frame in earlier] == last


@pytest.mark.parametrize("webgl", [False, True], ids=["canvas", "webgl"])
def test_settings_and_items_change_how_it_is_drawn(fray, browser, webgl):
    wall, files, frame = Wall(), {}, walker()[0]

    def sprite(picture, **settings):
        name = str(len(files))
        files.update({f"{name}.png": encode(picture, "PNG"), f"{name}.json": settings})
        return {"sprite": f"{name}.png"}

    def row(*colors):
        return Image.frombytes("RGBA", (len(colors), 1), b"".join(map(bytes, colors))).resize(
            (4 * len(colors), 4), Image.NEAREST
        )

    large = frame.resize((144, 96), Image.NEAREST)
    wall.hang(large, sprite(frame, scale=2, filter="nearest") | {"scale": 3})
    wall.hang(frame, sprite(frame, origin=[3, 15]), origin=(3, 15))
    corner = sprite(frame, origin=[0, 0], filter="nearest", regions={"part": [2, 2, 6, 4]})
    wall.hang(frame.transpose(Image.FLIP_LEFT_RIGHT), corner | {"scale": [-1, 1]}, origin=(24, 0))
    wall.hang(frame.transpose(Image.ROTATE_270), corner | {"rotation": 90}, origin=(16, 0))
    wall.hang(frame.crop((2, 2, 8, 6)), corner | {"region": "part"}, origin=(0, 0))

    white = sprite(solid("white"))
    wall.hang(solid((255, 128, 0, 128)), white | {"color": "#ff8000", "opacity": 0.5}, tolerance=2)
    clear, faint, strong = (0, 0, 0, 0), (255, 0, 0, 100), (255, 0, 0, 200)
    wall.hang(row(faint, strong), sprite(row(faint, strong)))
    wall.hang(row(clear, (255, 0, 0, 255)), sprite(row(faint, strong), blend="alphaTest"))
    pinks, key = [(255, 0, 255, 255), (250, 5, 255, 255), (249, 0, 255, 255)], "#f0f"
    wall.hang(
        row(clear, clear, pinks[2]), sprite(row(*pinks), colorKey={"color": key, "tolerance": 5})
    )
    light = sprite(solid((100, 50, 0)), blend="additive")
    wall.hang(solid((200, 150, 100)), sprite(solid((100, 100, 100))), light, tolerance=2)
    wall.hang(solid(clear), sprite(solid("black"), blend="additive"))

    ramp = Image.new("RGBA", (2, 1), "white")
    ramp.putpixel((0, 0), (0, 0, 0, 255))
    smooth = ramp.resize((32, 16), Image.BILINEAR)
    wall.hang(smooth, sprite(ramp, scale=16, filter="linear"), tolerance=20)
    wall.check(fray, browser, files, webgl=webgl)
    assert wall.log == []


def test_a_missing_or_broken_sprite_is_a_placeholder_with_one_warning(fray, browser):
    checks = Image.new("RGBA", (2, 2), "#1a1020")
    for place in range(2):
        checks.putpixel((place, place), (0xD9, 0x46, 0xEF, 255))
    wall = Wall()
    for name in ("lost.png", "lost.png", "garbled.ase", "garbled.ase"):
        wall.hang(checks.resize((32, 32), Image.NEAREST), {"sprite": name})
    # Only the browser finds this fault, as the engine decodes no pixels.
    garbled = Aseprite.any_cel(0, 2, b"\4\0\4\0not compressed")
    files = {"garbled.ase": Aseprite.file([(100, [Aseprite.layer(), garbled])], (32, 32))}
    wall.check(fray, browser, files, tick=3)
    assert sorted(line.split("'")[1] for line in wall.warnings) == ["garbled.ase", "lost.png"]
    assert ["lost.png" in line for line in wall.log] == [True]
