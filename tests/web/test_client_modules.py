"""A game's client module runs in Chromium, against the real server."""

import pytest
from following import Follower
from live_page import GAMES, invitation
from match_requests import command
from playwright.sync_api import expect
from real_time_page import RealTimeTab, serve_games
from serving import wait_for

FRAME = ["startFrame", "think", "calcView", "updateRefDef", "draw", "drawOverlay"]


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    with serve_games(tmp_path_factory.mktemp("booth"), cache) as running:
        yield running


@pytest.fixture
def play(server, visit):
    def play(seats=("human",), **members):
        match = server.create("booth", list(seats), **members)
        return match, RealTimeTab(visit(server, invitation(match, 1)).page).playing()

    return play


def test_a_module_is_called_in_order_and_draws_the_world_and_its_hud(play):
    _, tab = play()
    tab.expect_calls(
        ["register"],
        ["create"],
        ["init", {"shots": 0}, {"wind": 0}, [0, -1], pytest.approx(0.4)],
        ["spawn", "crate", {"hits": 0}],
    )
    wait_for(lambda: tab.page.evaluate("frameCalls") == FRAME)
    picture = tab.picture()
    assert picture.image.height / picture.scale == pytest.approx(8 + 2, abs=0.05)
    colors = {
        "the overlay": (0.5, 0.5, "#ff0000"),
        "a mirrored entity, recoloured": (2.5, 2.5, "#00ff00"),
        "a figure": (4.5, 4.5, "#ffffff"),
        "the view model": (0.5, 7.5, "#ff8000"),
        "the strip": (6.5, 9, "#0000ff"),
        "a circle": (8, 9, "#00ff00"),
        "a line": (9.5, 9, "#ffff00"),
        "a tinted sprite": (12, 9, "#ff00ff"),
        "a sequence's region": (14, 9, "#808080"),
        "beside that region": (14.4, 9, "#0000ff"),
        "a faint sprite": (8, 6, "#808080"),
    }
    assert [name for name, place in colors.items() if not picture.near(*place)] == []

    tab.open_menu("Sights")
    tab.menu.get_by_label("Shift").fill("2")
    expect(tab.menu).to_contain_text("<b>Shift</b> is 2")
    tab.choose("Done")
    tab.expect_color(13.5, 0.5, "#ffffff")

    tab.keyboard.press("`")
    tab.type_command("hud")
    wait_for(lambda: tab.page.evaluate("frameCalls") == [call for call in FRAME if call != "draw"])


def test_a_module_hears_the_news_and_a_fault_leaves_the_stock_client(server, play):
    match, tab = play(["human", "open"], drop_in=True, public=True)
    tab.keyboard.press("s")
    first = [["data", {"shots": 0}, {"shots": 1}], ["changed", {"hits": 0}, {"hits": 1}]]
    tab.expect_calls(*first, ["shot", True, 10])
    tab.keyboard.press("s")
    tab.expect_calls(["shot", True, 10], ["shot", True, 20], ["remove", "crate"])
    tab.expect_color(7.5, 2.5, "#ffff00")

    command(server, match, "set wind 3")
    tab.expect_calls(["option", "wind", 3])
    route = f"/api/matches/{match['id']}"
    seat = server.request("POST", f"{route}/seats", json={"kind": "human", "name": "Eve"}).json()
    with Follower(server, {**match, "seats": [{}, seat]}, 2) as eve:
        eve.start()
        wait_for(lambda: ["joined", 2, "Eve"] in tab.calls("joined"))
        server.request("DELETE", f"{route}/seat?seat=2", seat["token"])
        tab.expect_calls(["left", 2, "Eve"])

    tab.keyboard.press("b")
    expect(tab.page.locator(".problem")).to_contain_text("failed in draw: <i>out of ink</i>")
    tab.expect_color(7.5, 2.5, "#000000")
    tab.expect_color(15.5, 0.5, "#ffffff")
    tab.wait_ticks(3)


@pytest.mark.acceptance
def test_a_savegame_brings_back_the_modules_state_and_its_persistent_entities(server, play):
    match, tab = play()
    tab.keyboard.type("xs")
    tab.expect_calls(["shot", True, 10])
    tab.save_and_load("Before the boss")

    # The page stays, so the module is registered once, but each match has an instance of its own.
    lifetime = ["register"], ["create"], ["shutdown"], ["create"], ["loadGame", {"keys": 2}, 1, 0]
    tab.expect_calls(*lifetime)
    assert match["id"] not in tab.page.url
    tab.playing().expect_color(6.5, 2.5, "#ffff00")


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("pretence", "reason"),
    [
        ("{name: 'duel'}", "is for “duel” by Fray, but the server is playing “booth” by Fray"),
        ("{version: '2.'}", "does not work with version 1.2.0 of “booth”"),
    ],
)
def test_a_module_for_another_game_or_version_is_refused_plainly(server, visit, pretence, reason):
    tab = RealTimeTab(visit(server, "/healthz").page)
    tab.page.add_init_script(f"window.pretence = {pretence}")
    tab.page.goto(invitation(server.create("booth", ["human"]), 1))
    expect(tab.page.get_by_role("alert")).to_contain_text(reason)
    assert tab.calls("create") == []


@pytest.mark.acceptance
def test_a_module_replaces_the_start_and_draws_its_own_loading_screen(server, visit):
    visitor = visit(server, "/games/booth")
    tab = RealTimeTab(visitor.page)
    held = tab.hold_back("ping.wav")
    tab.button("Create match").click()
    assert visitor.arrive_at_match()["options"] == {"wind": 7}
    tab.expect_color(7, 4, "#00ffff")
    assert not tab.picture().near(9, 4, "#00ffff")
    assert tab.calls("init") == []
    held[0].continue_()
    tab.playing()


@pytest.mark.acceptance
def test_a_module_that_is_not_trusted_is_named_and_the_stock_client_plays(serve, visit):
    server = serve("--games", GAMES)
    tab = RealTimeTab(visit(server, invitation(server.create("booth", ["human"]), 1)).page)
    expect(tab.playing().page.locator(".problem")).to_contain_text("--trust")
    expect(tab.page.locator(".move-form")).to_contain_text("What you know at tick")
