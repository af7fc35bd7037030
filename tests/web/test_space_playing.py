"""People play and watch a 3D match, in Chromium, against the real server.

Seat 1 is a red box at the origin, and seat 2 a blue one 200 units along -x. They face each other.
"""

import re

import pytest
from cables import Cable
from court_page import CourtTab, serve_court
from following import Follower
from live_page import invitation
from match_requests import command
from playwright.sync_api import expect
from real_time_page import RealTimeTab
from serving import wait_for

EYE = 24 + 22
DEGREES_A_COUNT = 0.022 * 5


@pytest.fixture(scope="module")
def browser(whole_browser):
    return whole_browser


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    with serve_court(tmp_path_factory.mktemp("court"), cache) as running:
        yield running


@pytest.fixture
def play(server, visit):
    def play(seats=("human",), seat=1, phone=False, game="lawn"):
        match = server.create(game, list(seats), public=True)
        return CourtTab(visit, server, match, seat, phone).loaded()

    return play


def expect_to_stop(tab):
    """A wall would stop it too, so the game must also say that it no longer pushes."""
    tab.player(lambda player: not player["pushing"])
    wait_for(lambda: tab.player()["place"] == tab.player()["place"])


def test_a_player_looks_moves_and_fires_though_no_frame_is_drawn(play):
    tab = play()
    expect(tab.page.get_by_text("Click to play")).to_be_visible()
    expect(tab.page.get_by_text("Move by form")).to_have_count(0)
    tab.lock()
    expect(tab.page.get_by_text("Click to play")).to_have_count(0)
    tab.stop_drawing()
    tab.wait_ticks(30)
    x, y = tab.middle()
    tab.page.mouse.move(x + 100, y + 50)
    player = tab.player(lambda player: player["pitch"] != 0)
    assert player["yaw"] == pytest.approx(180 - 100 * DEGREES_A_COUNT, abs=0.01)
    assert player["pitch"] == pytest.approx(50 * DEGREES_A_COUNT, abs=0.01)
    assert player["shots"] == 0, "the click that locks the mouse is no shot"

    tick = tab.tick
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.page.mouse.wheel(0, -100)
    tab.player(lambda player: (player["shots"], player["weapon"]) == (1, 2))
    assert 0 < tab.data()["seen"] < tick - 10, "it carries the tick that was last drawn"

    tab.keyboard.down("w")
    tab.player(lambda player: player["pushing"] and player["place"][0] < -50)
    tab.keyboard.press("Escape")
    expect(tab.menu).to_be_visible()
    expect(tab.field).to_have_attribute("data-lock", "free")
    expect_to_stop(tab)


@pytest.mark.acceptance
def test_two_players_see_each_other_move(server, visit):
    match = server.create("lawn", ["human", "human"])
    red, blue = (CourtTab(visit, server, match, seat) for seat in (1, 2))
    for tab in red, blue:
        tab.loaded().lock()
    for watcher, mover, band in (red, blue, "B"), (blue, red, "R"):
        mover.order("put -200 0 0" if mover is blue else "put 0 0 180")
        watcher.order("put -200 0 0" if watcher is blue else "put 0 0 180")
        watcher.sees(band, lambda box: box[0] < 0.5 < box[2])
        mover.keyboard.down("c")
        mover.keyboard.down("d")
        mover.player(lambda player: abs(player["place"][1]) > 30)
        mover.keyboard.up("d")
        mover.keyboard.up("c")
        watcher.sees(band, lambda box: box[2] < 0.5)


@pytest.mark.acceptance
def test_keys_count_by_place_can_be_rebound_and_stay_out_of_typing(play):
    tab = play()
    start = tab.player(lambda player: player["place"][2] < 24.4)["place"]
    tab.keyboard.press("t")
    tab.keyboard.type("wasd 3 ")
    tab.keyboard.press("Enter")
    expect(tab.chat).to_contain_text("wasd 3")
    assert tab.ask("bind e weapon_3") == "KeyE is weapon_3."
    assert tab.ask("fov 110") == "The field of view is 110."

    tab.open_menu("Controls")
    tab.choose("Take W from Forward")
    tab.choose("Add a key for Forward")
    tab.keyboard.press("Control")
    expect(tab.menu).to_contain_text("they would close the tab")
    tab.choose("Add a key for Forward")
    tab.keyboard.press("s")
    expect(tab.menu.get_by_label("Take S from Forward")).to_be_visible()
    expect(tab.menu.get_by_label("Take S from Back")).to_have_count(0)

    tab.page.reload()
    tab.loaded().keyboard.press("w")
    tab.keyboard.press("e")
    assert tab.player(lambda player: player["weapon"] == 3)["place"] == start
    assert tab.ask("fov") == "The field of view is 110."
    # On a Turkish F keyboard, the key in the place of S types i.
    press = {"type": "keyDown", "code": "KeyS", "key": "i"}
    tab.page.context.new_cdp_session(tab.page).send("Input.dispatchKeyEvent", press)
    tab.player(lambda player: player["place"][0] < -20)
    tab.page.evaluate("dispatchEvent(new Event('blur'))")
    expect_to_stop(tab)
    assert tab.player()["place"][0] > -490, "it stopped before the wall"


@pytest.mark.acceptance
def test_the_console_says_what_is_wrong(play):
    tab = play()
    tab.stop_drawing()
    for line, answer in {
        "bind ctrl crouch": "would close the tab",
        "bind escape jump": "opens the menu",
        "bind pedal jump": "There is no key “pedal”",
        "bind q dance": "There is no control “dance”. There are: forward, back",
        "unbind": "Say which key",
        "fov 10": "from 60 to 130",
        "sensitivity fast": "from 0.1 to 20",
        "invert maybe": "on or off",
        "camera top": "There are: first, chase, free",
        "follow 1": "follows nobody else",
    }.items():
        assert answer in tab.ask(line)


@pytest.mark.acceptance
def test_the_chase_camera_shows_the_player_and_stops_at_a_wall(play):
    tab = play()
    tab.lock()
    assert tab.find("R") is None
    tab.keyboard.press("v")
    tab.sees("R", lambda box: box[0] < 0.5 < box[2])
    assert tab.camera()[0] > 100

    tab.order("put 450 0 180")  # The wall behind it is at 512.
    wait_for(lambda: 490 < tab.camera()[0] < 512)
    tab.order("put 0 -100 90")
    wait_for(lambda: tab.camera()[4] == 90)
    tab.keyboard.down("w")
    assert tab.player(lambda player: player["place"][1] > -50)["place"][0] == pytest.approx(0)


@pytest.mark.acceptance
def test_where_the_lock_is_refused_a_drag_looks(play):
    tab = play()
    tab.page.evaluate("() => { Element.prototype.requestPointerLock = () => Promise.reject(); }")
    tab.ask("invert on")
    tab.drag(40, 20)
    expect(tab.page.get_by_text("Click to play")).to_have_count(0)
    player = tab.player(lambda player: player["pitch"] != 0)
    assert player["pitch"] < 0 < player["yaw"] < 180
    tab.page.mouse.click(*tab.middle())
    tab.player(lambda player: player["shots"] == 1)


def expect_to_walk(tab):
    tab.order("put 0 0 180")
    tab.player(lambda player: player["place"][0] == 0)
    tab.keyboard.down("w")
    tab.player(lambda player: player["place"][0] < -50)
    tab.keyboard.up("w")


@pytest.mark.acceptance
def test_a_pause_a_lost_connection_and_a_new_level_are_played_through(server, visit):
    match = server.create("court", ["human"])
    with Cable(server) as cable:
        tab = CourtTab(visit, server, match, cable=cable).loaded()
        assert tab.ask("netgraph") == "The network graph is on."
        graph = tab.page.get_by_role("region", name="Network graph")
        expect(graph).to_contain_text(re.compile(r"Round trip[1-9]\d* ms.*Draw calls[1-9]"))

        command(server, match, "pause")
        tab.expect_prompt("Paused")
        tab.keyboard.press("w", delay=200)
        assert tab.camera()[:3] == pytest.approx([0, 0, EYE], abs=0.6)
        command(server, match, "resume")
        expect_to_walk(tab)

        cable.unplug()
        tab.expect_prompt("Reconnecting")
        cable.plugged = True
        tab.loaded()
        expect_to_walk(tab)

        tab.order("again")
        tab.expect_calls(["init"], ["shutdown"], ["init"])
        expect_to_walk(tab)


@pytest.mark.acceptance
def test_a_phone_has_a_stick_a_drag_and_buttons(play):
    tab = play(phone=True)
    tab.expect_no_sideways_scroll()
    tab.button("Fire").tap()
    tab.player(lambda player: player["shots"] == 1)

    stick = tab.page.get_by_label("Stick").bounding_box()
    thumb = {"id": 0, "x": stick["x"] + stick["width"] / 2, "y": stick["y"] + 5}
    finger = dict(zip(("id", "x", "y"), (1, *tab.middle()), strict=True))
    device = tab.page.context.new_cdp_session(tab.page)
    for kind, points in [
        ("touchStart", [thumb]),
        ("touchStart", [thumb, finger]),
        ("touchMove", [thumb, {**finger, "x": finger["x"] + 40}]),
    ]:
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    tab.player(lambda player: player["place"][0] < -50 and 0 < player["yaw"] < 175)

    tab.page.get_by_label("Stick").evaluate("stick => { stick.dataset.old = true; }")
    tab.order("again")
    expect(tab.page.get_by_label("Stick")).not_to_have_attribute("data-old", "true")
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.wait_ticks(60)  # An order would overtake the commands that the old stick has queued.
    tab.order("put 0 0 180")
    tab.wait_ticks(40)
    assert tab.player()["place"][:2] == [0, 0], "the stick has let go"


@pytest.mark.acceptance
def test_a_player_walks_in_lock_step_too(server, visit):
    tab = CourtTab(visit, server, server.create("lawn", ["human"], public=True, pace_ms=0))
    expect(tab.field).to_have_attribute("data-stage", "playing")
    tab.keyboard.down("w")
    assert abs(tab.player(lambda player: player["place"][0] < -20)["yaw"]) == 180


@pytest.mark.acceptance
def test_a_viewer_follows_a_player_in_two_ways_and_flies_off(server, visit):
    match = server.create("lawn", ["human", "human"], public=True)
    with Follower(server, match, 1) as red, Follower(server, match, 2) as blue:
        red.start()
        blue.start()
        tab = CourtTab(visit, server, match, 0).loaded()
        tab.sees("R", lambda box: box[0] < 0.5 < box[2])

        tab.button("First person").click()
        tab.keyboard.press("n")
        expect(tab.page.get_by_label("Follow")).to_have_value("2")
        assert tab.camera() == pytest.approx([-200, 0, EYE, 0, 0], abs=0.6)
        wait_for(lambda: tab.find("B") is None)

        tab.keyboard.down("Space")
        expect(tab.button("Free")).to_have_attribute("aria-pressed", "true")
        tab.keyboard.up("Space")
        tab.drag(0, 40)
        x, y, z, pitch, yaw = tab.camera()
        assert (x, y, yaw) == (-200, 0, 0)
        assert z > EYE + 1
        assert pitch > 0


@pytest.mark.acceptance
def test_a_module_draws_in_the_world_and_steers_the_view(play):
    tab = play(game="court")
    tab.lock()

    def ask(expression):
        return tab.page.evaluate(expression)

    wait_for(lambda: ask("engine.motion?.grounded"))
    assert ask("engine.motion.origin") == pytest.approx({"x": 0, "y": 0, "z": 24}, abs=0.1)
    places = ask("places")
    assert places["entity"] == places["motion"]
    trace = ask("engine.trace({x: 0, y: 0, z: 50}, {x: -1024, y: 0, z: 50})")
    assert (trace["fraction"], trace["normal"]["x"]) == pytest.approx((0.5, 1), abs=0.001)
    assert ask("[-50, 50].map((z) => engine.liquidAt({x: 300, y: -300, z}))") == ["water", None]
    width, height = ask("hudSize")
    assert height == pytest.approx(480)
    # At 90 degrees across 4 by 3, a slope of 1 is 320 from the middle. Here +y is to the right.
    place = ask(f"engine.toScreen({{x: -400, y: 200, z: {EYE}}})")
    assert place == pytest.approx({"x": width / 2 + 160, "y": 240}, abs=1)
    assert ask("engine.toScreen({x: 400, y: 0, z: 0})") is None

    tab.page.mouse.down()
    tab.page.mouse.up()
    mark = tab.sees("G", lambda box: box[0] < 0.5 < box[2])
    tab.keyboard.down("z")
    tab.sees("G", lambda box: box[2] - box[0] > 3 * (mark[2] - mark[0]))
    tab.keyboard.up("z")
    tab.keyboard.press("3")
    tab.player(lambda player: player["weapon"] == 7)
    keys = ["Mouse1", "fire"], ["KeyZ", "zoom"], ["Digit3", "weapon_3"]
    tab.expect_calls(*(["keyDown", *key] for key in keys))

    ask("""window.shown = {
        viewModel: {kind: "model", model: "block.obj", color: "#ff0000",
                    position: {x: 16, y: -8, z: -6}},
        figures: [{kind: "beam", position: {x: -100, y: -90, z: 110},
                   end: {x: -100, y: -30, z: 110}, width: 16, color: "#0000ff"}],
    }""")
    tab.sees("R", lambda box: box[0] > 0.5 and box[1] > 0.5)
    tab.sees("B", lambda box: box[2] < 0.5 and box[3] < 0.5)


@pytest.mark.acceptance
def test_a_2d_game_loads_no_3d_code(server, visit):
    visitor, scripts = visit(server, "/healthz"), []
    visitor.page.on("response", lambda got: got.url.endswith(".js") and scripts.append(got))
    visitor.page.goto(invitation(server.create("gallery", ["human"]), 1))
    RealTimeTab(visitor.page).playing()
    code = "".join(script.text() for script in scripts)
    assert "Loading…" in code or "Loading\\u2026" in code
    for sign in "THREE.", "workbench_trace", "unadjustedMovement", "Click to play":
        assert sign not in code
