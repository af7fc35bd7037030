"""Levels, the camera and the HUD on the stage, from the real program to Chromium's pixels."""

import shutil

import numpy
import pytest
from browsing import Picture, screenshot
from harness import shared
from live_page import Tab, invitation
from page_code import bundle
from PIL import Image
from snippets import messages, write_game
from tiled_maps import SAMPLES, YARD, copy_yard, small_map, tile_layer
from tiled_reference import Reference
from viewer_page import Viewer

# Gives the stage an exact size in the window's corner, over the page's controls.
FIX_STAGE = """(stage, [width, height]) => {
    Object.assign(stage.style, { position: "fixed", inset: 0, zIndex: 99, width, height });
    Object.assign(stage.style, { maxHeight: "none", background: "black" });
    stage.querySelector("canvas").style.borderRadius = 0;
}"""
HAS_WIDTH = "width => document.querySelector('.stage canvas').width === width"


@pytest.fixture
def watch(fray, browser):
    """Records a game with this `render`, and opens its exported page with a stage of this size."""
    viewers = []

    def watch(render, width, height, webgl=False):
        write_game(fray, declare={"tick_rate": "10"}, render='scene:background("black")\n' + render)
        messages(fray)
        fray.run("replay", "export", "match.replay", "page.html")
        window = {"width": max(width, 900), "height": max(height, 560)}
        viewer = Viewer(browser, fray.folder / "page.html", "#tick=0", webgl, viewport=window)
        viewers.append(viewer)
        viewer.page.locator(".stage").evaluate(FIX_STAGE, [f"{width}px", f"{height}px"])
        viewer.page.screenshot()  # The stage learns its size with the screen's next frame.
        assert viewer.page.evaluate(HAS_WIDTH, width)
        return viewer

    yield watch
    for viewer in viewers:
        viewer.page.close()
    assert [problem for viewer in viewers for problem in viewer.problems] == []


def drawn(viewer, tick):
    viewer.seek(tick)
    return viewer.picture(1, tick).image


def share_that_differs(image, reference, tolerance=3):
    wanted = reference.image.convert("RGB").resize(image.size, Image.Resampling.NEAREST)
    distance = numpy.abs(numpy.asarray(image, int) - numpy.asarray(wanted, int)).max(axis=2)
    return (distance > tolerance).mean()


@pytest.mark.parametrize("webgl", [False, True], ids=["canvas", "webgl"])
def test_the_yard_matches_the_reference_as_time_passes_and_the_camera_moves(fray, watch, webgl):
    copy_yard(fray)
    render = """
        scene:background("#203040")
        scene:level("yard.tmx")
        scene:camera(fray.tick() < 3 and 0 or -14, fray.tick() < 3 and 0 or 5)
    """
    viewer = watch(render, 96 * 7, 64 * 7, webgl)
    for tick, corner in [(0, (0, 0)), (1, (0, 0)), (3, (-14, 5))]:
        reference = Reference(YARD / "yard.tmx", (*corner, 96, 64), milliseconds=100 * tick)
        assert share_that_differs(drawn(viewer, tick), reference) == 0


@pytest.mark.acceptance
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_looks_like_the_reference(fray, watch, name):
    folder = shutil.copytree(shared("samples/tiled"), fray.folder / "sample")
    reference = Reference((folder / name).with_suffix(".tmx"))
    render = f'scene:background(fray.level("{name}").background or "black") scene:level("{name}")'
    image = drawn(watch(render, *reference.image.size), 0)
    # Objects that are stretched, turned or between pixels are sampled a little differently.
    assert share_that_differs(image, reference, tolerance=24) < (
        0.01 if "knight" in name else 0.002
    )


def test_tiles_meet_without_seams_at_any_scale(fray, watch):
    copy_yard(fray)
    floor = f'<layer width="90" height="60"><data encoding="csv">{"1," * 5400}</data></layer>'
    fray.write("sample/lawn.tmx", small_map(floor, width=90, height=60))
    render = """
        local width = ({ 100, 233, 700 })[fray.tick() % 3 + 1]
        scene:grid(width, width * 0.6)
        scene:camera(3.3, 7.7)
        scene:level("lawn.tmx")
    """
    viewer = watch(render, 555, 333)
    for tick in range(3):  # The sheet is red between its tiles.
        assert [color for _, color in drawn(viewer, tick).getcolors()] == [(0x30, 0x80, 0x30)]


def test_placeholders_text_and_the_ways_to_fit_a_tile(fray, watch):
    copy_yard(fray)
    tilesets = """
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>
        <tileset firstgid="2000" tilerendersize="grid" fillmode="preserve-aspect-fit">
          <tile id="0" x="2" y="2" width="4" height="2"><image source="bird.png"/></tile>
        </tileset>"""
    text = '<text pixelsize="4" color="#00ff00" halign="right" valign="bottom" bold="1">HH</text>'
    sign = f'<objectgroup><object y="8" width="16" height="8">{text}</object></objectgroup>'
    fray.write("sample/a.tmx", small_map(tile_layer("1,2000,0,0") + sign, tilesets))
    render = 'scene:level(fray.tick() == 0 and "a.tmx" or "gone.tmx") scene:grid(16, 16)'
    viewer = watch(render, 320, 320)

    picture = viewer.picture(16, 0)
    assert [picture.at(2, 2), picture.at(6, 2)] == ["#d946ef", "#1a1020"]
    assert [picture.at(12, y) for y in (1.9, 2.1, 5.9, 6.1)] == [
        "#000000",
        *["#f08030"] * 2,
        "#000000",
    ]
    rows, columns = numpy.nonzero((numpy.asarray(picture.image) == (0, 255, 0)).all(axis=2))
    assert 160 < columns.min() < 300 < columns.max()
    assert 220 < rows.min() < rows.max() < 320
    assert drawn(viewer, 1).getpixel((100, 100))[0] > 40


def write_yard_with_buttons(fray):
    """A click on the red square turns the corner green, and one on the HUD's blue one yellow."""
    copy_yard(fray)
    render = """
        scene:grid(48, 32)
        scene:camera(40, 30)
        scene:level("yard.tmx")
        scene:draw { position = { 60, 40 }, size = { 8, 8 }, color = "red", action = { move = 1 } }
        scene:draw {
          position = { 24, 10 }, size = { 8, 8 }, color = "blue", action = { move = 2 },
          hud = true, layer = -99,
        }
        scene:draw { size = { 4, 4 }, hud = true, color = state.color }
    """
    step = 'state.color = ({ "lime", "yellow" })[actions[1].move]'
    write_game(fray, declare={"players": "{ min = 1, max = 1 }"}, step=step, render=render)


@pytest.mark.acceptance
def test_a_served_level_is_played_through_its_camera_replayed_and_previewed(fray, serve, visit):
    write_yard_with_buttons(fray)
    server = serve("--games", "sample", "--open-rooms")
    order = {"game": "sample", "seats": ["human"]}
    match = server.request("POST", "/api/matches", json=order).json()
    tab = Tab(visit(server, invitation(match, 1)).page)

    tab.expect_turn(0)
    tab.page.mouse.click(*tab.point(22, 14, columns=48))
    tab.expect_turn(1)
    first = tab.picture(48)
    tab.page.mouse.click(*tab.point(26, 14, columns=48))
    tab.expect_turn(2)
    assert [first.at(2, 2), tab.picture(48).at(2, 2)] == ["#00ff00", "#ffff00"]
    assert [first.at(30, 14), first.at(4, 30)] == ["#0000ff", "#308030"]

    root = f"/assets/{server.request('GET', '/api/games/sample').json()['version']}/"
    names = ["ground.png", "yard.tmx", "yard.tmj", "parts/ground.tsx", "parts/chest.tj"]
    assert [server.request("GET", root + name).status for name in names] == [200] + [404] * 4

    for tick in (2, 3):
        tab.expect_turn(tick)
        tab.page.mouse.click(*tab.point(22, 14, columns=48))
    tab.result.wait_for()
    tab.page.goto(f"/m/{match['id']}/replay#tick=0")
    tab.expect_drawn(0)
    assert tab.picture(48).at(4, 30) == "#308030"

    tab.page.goto("/games/sample")
    preview = tab.page.locator('.preview[data-state="shown"] canvas').first
    colors = screenshot(preview, animations="disabled").getcolors(1 << 20)
    assert (0x30, 0x80, 0x30) in [color for _, color in colors]


STEERED = """
    import { Stage } from "../../web/stage/stage";
    import { EMPTY_SCENE } from "../../web/scene/scene";
    const box = { type: "shape", shape: "rect", size: [2, 2], layer: 0 };
    const sceneAt = (x) => ({ ...EMPTY_SCENE, grid: [20, 10], items: [
      { ...box, id: "@camera", type: "area", position: [x, 0] },
      { ...box, id: "red", position: [32, 6], color: "#ff0000" },
      { ...box, id: "blue", position: [0, 8], color: "#0000ff", hud: true },
    ] });
    window.shown = Stage.create(document.querySelector("div"), () => undefined).then((stage) => {
      stage.showBetween(sceneAt(10), sceneAt(30), 0.25, 0);
      const glided = stage.toScene([8, 8]);
      stage.steer({ position: [30, 5], zoom: 2 });
      stage.show(sceneAt(30), 1);
      const middle = ["world", "hud"].map((plane) => stage.toScene([108, 58], plane));
      return [glided, ...middle, stage.toClient([32, 6])];
    });
"""


def test_the_camera_glides_and_a_steered_stage_converts_places(browser):
    with browser.new_page() as page:
        page.set_content('<div style="width: 200px; height: 100px"></div>')  # 8 pixels in.
        page.add_script_tag(content=bundle(STEERED, "--minify"))
        assert page.evaluate("shown") == [[15, 0], [35, 7.5], [10, 5], [48, 28]]
        picture = Picture(screenshot(page.locator("canvas")), 20)
    places = [(4.1, 2.1), (7.9, 5.9), (8.1, 5.9), (1.9, 8.1), (2.1, 8.1)]
    red, blue, white = "#ff0000", "#0000ff", "#ffffff"
    assert [picture.at(*place) for place in places] == [red, red, white, blue, white]


@pytest.mark.acceptance
def test_the_far_corner_of_a_million_cells_is_drawn(fray, watch):
    copy_yard(fray)
    cells = numpy.random.default_rng(1).integers(1, 3, (1024, 1024))
    data = ",".join(map(str, cells.flat))
    floor = f'<layer width="1024" height="1024"><data encoding="csv">{data}</data></layer>'
    fray.write("sample/vast.tmx", small_map(floor, width=1024, height=1024))
    render = 'scene:grid(800, 400) scene:camera(7392, 7792) scene:level("vast.tmx")'
    green = numpy.asarray(drawn(watch(render, 800, 400), 0))[4::8, 4::8, 1]
    assert (green == 0x70 + 0x10 * cells[-50:, -100:]).all()
