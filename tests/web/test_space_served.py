"""A 3D match in the web app, wherever it is shown without the real-time session."""

import shutil

import pytest
from browsing import screenshot
from harness import PROGRAM
from playwright.sync_api import expect
from space_games import BLUE, GREEN, write_room


def scripts_of(page):
    """The text of every script that the page has fetched."""
    names = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    files = [name.rsplit("/", 1)[1] for name in names if name.endswith(".js")]
    return "".join((PROGRAM.parent / "share/web/app" / file).read_text() for file in files)


def color_ahead(picture):
    """Beside the middle, where the players are."""
    image = screenshot(picture, animations="disabled")
    return image.getpixel((image.width * 2 // 5, image.height * 2 // 5))


def serve_room(fray, serve, ticks):
    write_room(fray.folder / "games")
    source = fray.folder / "games/room/game.lua"
    source.write_text(source.read_text().replace("tick_rate = 60", f"max_ticks = {ticks}"))
    return serve("--games", "games", "--open-rooms")


def test_a_2d_replay_fetches_no_3d_code(server, visit):
    match = server.create("connect4", ["random", "random"], public=True, pace_ms=0)
    server.wait_until_stored(match["id"])
    page = visit(server, f"/m/{match['id']}/replay#tick=0").page
    expect(page.locator(".stage")).to_have_attribute("data-tick", "0")
    scripts = scripts_of(page)
    assert "PixiJS" in scripts
    assert [sign for sign in ("THREE.", "WebAssembly") if sign in scripts] == []


@pytest.mark.acceptance
def test_a_3d_game_has_a_preview_a_broadcast_and_a_replay(fray, serve, visit):
    server = serve_room(fray, serve, ticks=100)
    visitor = visit(server, "/games/room", webgl=True)
    page = visitor.page
    assert color_ahead(page.locator('.preview[data-state="shown"] canvas').first) == GREEN
    assert "THREE." in scripts_of(page)

    waiting = server.create("room", ["house", "house"], public=True, pace_ms=10_000)
    page.goto(f"/m/{waiting['id']}")
    page.locator(".stage[data-tick] .space").wait_for()
    assert color_ahead(page.locator(".space")) == GREEN
    visitor.field("Follow").select_option("2")
    assert color_ahead(page.locator(".space")) == BLUE

    ended = server.create("room", ["house", "house"], public=True, pace_ms=0)
    server.wait_until_stored(ended["id"])
    page.goto(f"/m/{ended['id']}/replay#tick=90&follow=2")
    page.locator('.stage[data-tick="90"] .space').wait_for()
    assert color_ahead(page.locator(".space")) == BLUE


@pytest.mark.acceptance
def test_a_replay_waits_for_a_level_on_its_way_but_not_for_one_that_is_gone(fray, serve, visit):
    server = serve_room(fray, serve, ticks=10)
    match = server.create("room", ["house", "house"], public=True, pace_ms=0)
    server.wait_until_stored(match["id"])
    page = visit(server, "/", webgl=True).page

    page.route("**/assets/*/medium.baked", lambda route: route.fulfill(status=503), times=1)
    with page.expect_response(lambda response: response.status == 503):
        page.goto(f"/m/{match['id']}/replay#tick=5&follow=2")
    page.locator('.stage[data-tick="5"] .space').wait_for()
    assert color_ahead(page.locator(".space")) == BLUE

    shutil.rmtree(server.data / "media")
    page = visit(server, f"/m/{match['id']}/replay", webgl=True).page
    expect(page.get_by_role("alert")).to_contain_text("the server has no copy of its file")
