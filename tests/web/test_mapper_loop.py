"""A mapper chooses a map, and saves it while playing it, in Chromium."""

import time

import pytest
from court_page import CourtTab
from harness import write_files
from mounted_maps import BLUE, GREEN, YARD, plain, write_zip
from playwright.sync_api import expect
from real_time_page import spectate
from serving import wait_for


def stance(server, match):
    """Seat 1's, as the server has it."""
    with spectate(server, match) as follower:
        (item,) = [item for item in follower.snapshot().scene[1] if item["seat"] == 1]
        return [item[key] for key in ("x", "y", "z", "rotation", "pitch")]


def stance_at_rest(server, match):
    """Two looks in a row could be at one snapshot of a player who still slides."""
    first = stance(server, match)
    time.sleep(0.5)
    return first == stance(server, match) and first


def floor_color(tab):
    """The strongest of red, green and blue, low in the picture."""
    image = tab.photograph()
    pixel = image.getpixel((image.width // 3, image.height * 4 // 5))
    weaker, strongest = sorted(pixel)[1:]
    return "RGB"[pixel.index(strongest)] if strongest > 2 * weaker + 10 else None


@pytest.mark.acceptance
def test_a_save_appears_around_the_player_and_a_broken_one_says_why(fray, serve, visit):
    files = {"my.map": plain(), "moss.png": GREEN, "ice.png": BLUE}
    work = write_files(fray.folder / "work", files)
    server = serve("--games", YARD)
    match = server.create("yard", ["human"], options={"map": str(work / "my.map")})
    tab = CourtTab(visit, server, match).loaded()
    page = tab.page
    tab.lock()
    start = stance(server, match)
    x, y = tab.middle()
    page.mouse.move(x + 100, y + 100)
    page.keyboard.press("w", delay=100)
    wait_for(lambda: stance(server, match)[:2] != start[:2] and floor_color(tab) == "G")
    page.evaluate("window.unreloaded = true")

    write_files(work, {"my.map": plain()[:120]})
    expect(page.locator(".map-notice")).to_contain_text("the brush on line 3 never ends")
    assert floor_color(tab) == "G"
    before = wait_for(lambda: stance_at_rest(server, match))
    assert before[3] != start[3]

    write_files(work, {"my.map": plain(texture="ice")})
    wait_for(lambda: floor_color(tab) == "B")
    expect(page.locator(".map-notice")).to_have_count(0)
    expect(tab.field).to_have_attribute("data-lock", "locked")
    assert page.evaluate("window.unreloaded")
    assert stance(server, match) == before
    page.keyboard.down("w")
    moved = wait_for(lambda: (now := stance(server, match))[:2] != before[:2] and now)
    assert moved[3:] == before[3:]
    page.close()


def test_the_page_of_a_game_offers_its_maps(fray, serve, visit):
    pack = write_zip(fray.folder / "a.pk3", {f"maps/{name}.map": plain() for name in ("a", "b")})
    server = serve("--games", YARD, "--mount", pack, "--open-rooms")
    page = visit(server, "/games/yard").page
    page.locator("form summary").click()
    choice = page.get_by_label("Map", exact=True)
    expect(choice.locator("option")).to_have_text(["The game’s own", "a", "b"])
    choice.select_option("b")
    with page.expect_request("**/api/matches") as sent:
        choice.evaluate("(choice) => choice.form.requestSubmit()")
    assert sent.value.post_data_json["options"]["map"] == "b"
    page.close()
