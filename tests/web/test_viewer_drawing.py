"""What each kind of item looks like."""

from map_files import png
from pytest import approx
from replay_builder import BLACK, BLUE, GREEN, RED, WHITE, address, item, line, rect, replay, svg
from viewer_page import OpenReplay


def test_layers_come_first_and_then_the_drawing_order(open_replay: OpenReplay) -> None:
    first = [
        rect("high", 1, 0, BLUE, layer=1, after=None),
        rect("red", 0, 0, RED, size=[2, 1], after="high"),
        rect("green", 0, 0, GREEN, size=[2, 1], after="red"),
    ]
    reordered = [rect("green", 0, 0, GREEN, size=[2, 1], after=None)]
    recoloured = [rect("green", 0, 0, WHITE, size=[2, 1])]
    viewer = open_replay(replay([first, reordered, recoloured]))
    for tick, on_top in enumerate([GREEN, RED, RED]):
        viewer.seek(tick)
        picture = viewer.picture(4, tick)
        assert (picture.at(0.5, 0.5), picture.at(1.5, 0.5)) == (on_top, BLUE)


def test_shapes_are_rounded_outlined_and_translucent_as_they_say(open_replay: OpenReplay) -> None:
    items = [
        item("circle", "shape", 1, 0, shape="circle"),
        rect("rounded", 2, 0, radius=0.4),
        rect("outline", 1, 1, stroke=0.2),
        rect("glass", 3, 1, "#ff000080", opacity=0.5),
        item("area", "area", 0, 1, action={"cell": 1}),
        line("dot", [(0.5, 2.5), (0.5, 2.5)]),
        line("faint", [(1.5, 2.5), (2.5, 2.5), (2.5, 3.5)], "#00ff0080"),
    ]
    picture = open_replay(replay([items])).picture(4, 0)
    assert (picture.at(1.5, 0.5), picture.at(1.1, 0.1)) == (WHITE, BLACK)
    assert (picture.at(2.5, 0.05), picture.at(2.05, 0.05)) == (RED, BLACK)
    assert [picture.at(x, 1.5) for x in (0.95, 1.05, 1.15, 1.25)] == [BLACK, RED, RED, BLACK]
    assert picture.near(3.5, 1.5, "#400000")
    assert (picture.at(0.5, 2.5), picture.at(0.5, 2.75)) == (RED, BLACK)
    assert picture.near(2, 2.5, "#008000")
    assert picture.near(2.45, 2.55, "#008000"), "a join is no darker than the rest"


def test_an_item_may_change_its_kind(open_replay: OpenReplay) -> None:
    kinds = [rect("it", 1, 1), line("it", [(2.5, 2.5)]), item("it", "area", 1, 1)]
    viewer = open_replay(replay([[kind] for kind in kinds]))
    for tick, colors in enumerate([(RED, BLACK), (BLACK, RED), (BLACK, BLACK)]):
        viewer.seek(tick)
        picture = viewer.picture(4, tick)
        assert (picture.at(1.5, 1.5), picture.at(2.5, 2.5)) == colors


def test_only_clickable_rects_that_touch_get_an_edge(open_replay: OpenReplay) -> None:
    clickable = [rect(f"cell{x}", x, 1, BLUE, action={"cell": x}) for x in (0, 1, 3)]
    plain = [rect(f"tile{x}", x, 2, BLUE) for x in (0, 1)]
    picture = open_replay(replay([clickable + plain])).picture(4, 0)
    assert not picture.near(1, 1.5, BLUE)
    assert (picture.at(3, 1.5), picture.at(1, 2.5)) == (BLUE, BLUE)


def test_text_fits_its_box_and_is_aligned_in_it(open_replay: OpenReplay) -> None:
    def label(text: str, **fields: str) -> list[dict[str, object]]:
        return [item("label", "text", 0.5, 1, size=[3, 1], text=text, color=RED, **fields)]

    labels = [label("H" * 20), label("H"), label("H", align="left"), label("H", align="right")]
    viewer = open_replay(replay(labels))
    bounds = []
    for tick in range(len(labels)):
        viewer.seek(tick)
        bounds.append(viewer.picture(4, tick).red_bounds())
    wide, centred, left, right = bounds
    assert (wide[0], wide[2]) == approx((0.5, 3.5), abs=0.1)
    assert centred[0] + centred[2] == approx(4, abs=0.1)
    assert (centred[1], centred[3]) == approx((1.15, 1.85), abs=0.14)
    assert (left[0], right[2]) == approx((0.5, 3.5), abs=0.15)


def test_an_svg_is_sharp_with_or_without_a_size_of_its_own(open_replay: OpenReplay) -> None:
    half = '<rect width="2" height="4" fill="red"/>'
    headers = [
        'viewBox="0 0 4 4"',
        'width="4" height="4"',
        'width="8" height="8" viewBox="0 0 4 4"',
    ]
    assets = {header: svg(header, half) for header in headers}
    items = [item(path, "object", 1, row, assetPath=path) for row, path in enumerate(assets)]
    picture = open_replay(replay([items], assets=assets), device_scale_factor=2).picture(4, 0)
    pixel = 1 / picture.scale
    for y in (0.05, 0.95, 1.05, 1.95, 2.05, 2.95):
        assert (picture.at(1.5 - 2 * pixel, y), picture.at(1.5 + 2 * pixel, y)) == (RED, BLACK)


def test_pictures_are_tinted_and_bad_ones_get_a_placeholder(open_replay: OpenReplay) -> None:
    assets = {
        "white.png": address(png(WHITE), "image/png"),
        "broken.png": "data:image/png;base64,AAAA",
    }
    items = [
        item("tinted", "object", 0, 1, assetPath="white.png", color=GREEN),
        item("broken", "object", 1, 1, assetPath="broken.png"),
        item("unlisted", "object", 2, 1, assetPath="constructor"),
    ]
    picture = open_replay(replay([items], assets=assets)).picture(4, 0)
    assert [picture.at(x + 0.25, 1.25) for x in range(3)] == [GREEN, "#d946ef", "#d946ef"]


def test_a_browser_without_webgl_still_draws(open_replay: OpenReplay) -> None:
    items = [rect("square", 1, 1), line("faint", [(0.5, 3), (3.5, 3)], "#00ff0080")]
    viewer = open_replay(replay([items]), webgl=False)
    picture = viewer.picture(4, 0)
    assert viewer.page.evaluate("document.querySelector('canvas').getContext('2d') !== null")
    assert picture.at(1.5, 1.5) == RED
    assert picture.near(2, 3, "#008000")


def test_a_faint_line_is_no_darker_where_it_turns_on_a_plain_canvas(
    open_replay: OpenReplay,
) -> None:
    items = [line("faint", [(0.5, 3), (3, 3), (3, 0.5)], "#00ff0080")]
    picture = open_replay(replay([items]), webgl=False).picture(4, 0)
    assert picture.near(2, 3, "#008000")
    assert picture.near(3, 3, "#008000")


def test_the_grid_clips_the_scene(open_replay: OpenReplay) -> None:
    picture = open_replay(replay([[rect("wide", -5, 0.5, size=[7, 1])]], grid=(4, 2))).picture(4, 0)
    assert picture.image.width / picture.image.height == approx(2, abs=0.02)
    assert picture.red_bounds() == approx([0, 0.5, 2, 1.5], abs=0.03)


def test_without_a_grid_the_items_fill_the_stage(open_replay: OpenReplay) -> None:
    items = [rect("first", -10, 20), rect("last", -8, 21, GREEN)]
    picture = open_replay(replay([items], grid=(0, 0))).picture(3, 0)
    assert picture.red_bounds() == approx([0, 0, 1, 1], abs=0.03)
    assert picture.at(2.5, 1.5) == GREEN


def test_the_picture_follows_the_window_down_to_a_phone(open_replay: OpenReplay) -> None:
    viewer = open_replay(replay([[rect("square", 1, 1)]], names=("bots/" + "long" * 40, "bob")))
    viewer.expect_drawn(0)
    viewer.page.set_viewport_size({"width": 320, "height": 640})
    viewer.page.locator('canvas[width="296"]').wait_for()
    assert viewer.picture(4, 0).red_bounds() == approx([1, 1, 2, 2], abs=0.03)
    assert viewer.page.evaluate("document.documentElement.scrollWidth") == 320
