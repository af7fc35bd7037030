"""A page that the real program exports, in Chromium."""

from playwright.sync_api import expect
from viewer_page import Viewer, export_match


def test_a_recorded_match_is_drawn_without_errors(fray, browser):
    red, yellow = fray.moves("red", [{"column": 0}] * 4), fray.moves("yellow", [{"column": 6}] * 3)
    viewer = Viewer(browser, export_match(fray, "connect4", red, yellow), "#tick=0")
    empty = viewer.picture(8, 0)
    viewer.press("End")
    won = viewer.picture(8, 7)
    expect(viewer.page.locator(".player").first).to_contain_text(red)
    viewer.page.close()

    assert viewer.problems == []
    assert [is_red(picture.at(0.8, 6)) for picture in (empty, won)] == [False, True]
    assert not is_red(won.at(6.8, 6))


def is_red(color):
    red, green, blue = bytes.fromhex(color[1:])
    return red > 1.8 * max(green, blue)
