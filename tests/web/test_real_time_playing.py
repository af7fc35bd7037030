"""People play a real-time game that has no client module, in Chromium, against the real server."""

import base64
import re

import pytest
from cables import Cable
from following import WHOLE
from live_page import invitation
from match_requests import command
from playwright.sync_api import expect
from real_time_page import RealTimeTab, data_now, serve_games
from serving import wait_for

COUNT_SOUNDS = """() => {
    const start = AudioBufferSourceNode.prototype.start;
    window.sounds = 0;
    AudioBufferSourceNode.prototype.start = function (...rest) {
        window.sounds += 1;
        start.apply(this, rest);
    };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, cache):
    with serve_games(tmp_path_factory.mktemp("range"), cache) as running:
        yield running


@pytest.fixture
def play(server, visit):
    def play(seats=("human",), phone=False, **members):
        match = server.create("range", list(seats), **members)
        tab = RealTimeTab(visit(server, invitation(match, 1), phone=phone).page)
        return match, tab

    return play


def flags_of(frame):
    """Those of a snapshot, or none for a message of text."""
    response = frame["response"]
    return base64.b64decode(response["payloadData"])[:1] if response["opcode"] == 2 else b""


def actions_sent(server, match):
    return data_now(server, match)["sent"] or []


def sent_with(server, match, field):
    return wait_for(lambda: [sent for sent in actions_sent(server, match) if sent[field]])


def test_a_press_says_where_it_was_and_which_tick_was_on_the_screen(server, play):
    match, tab = play(options={"camera": 3})
    tab.playing().wait_ticks(26)
    tab.page.evaluate(COUNT_SOUNDS)
    tab.stop_drawing()
    tab.wait_ticks(6)
    ball = tab.picture().red_bounds()[0] + 3
    tab.page.mouse.click(*tab.point(5, 6))

    [shot] = sent_with(server, match, "fire")
    assert (shot["x"], shot["y"]) == pytest.approx((8, 6), abs=0.03)
    assert shot["seen"] % 120 == pytest.approx(8 * ball, abs=0.7)
    assert shot["tick"] > shot["seen"] + 6
    wait_for(lambda: not actions_sent(server, match)[-1]["fire"])
    wait_for(lambda: tab.page.evaluate("window.sounds") == 1)

    tab.page.mouse.click(*tab.point(15, 0.5))
    [purchase] = sent_with(server, match, "buy")
    assert (purchase["buy"], purchase["fire"]) == ("hat", False)


@pytest.mark.acceptance
def test_typing_never_reaches_the_game_and_lets_go_of_what_was_held(server, play):
    match, tab = play(names=["Ada"])
    tab.playing().keyboard.down("j")
    wait_for(lambda: len(sent_with(server, match, "jump")) >= 3)

    tab.keyboard.press("Enter")
    wait_for(lambda: not actions_sent(server, match)[-1]["jump"])
    before = actions_sent(server, match)
    tab.keyboard.up("j")
    tab.keyboard.type("jj <b>t`</b>\n")
    expect(tab.chat).to_contain_text("Ada jj <b>t`</b>")

    tab.open_menu()
    tab.keyboard.press("j")
    tab.keyboard.press("`")
    tab.keyboard.type("jump\n")
    expect(tab.page.locator('[data-kind="error"]')).to_contain_text("jump")
    tab.keyboard.press("ArrowUp")
    expect(tab.page.get_by_label("Command")).to_have_value("jump")
    tab.keyboard.press("Escape")
    expect(tab.menu).to_be_visible()
    tab.keyboard.press("Escape")
    tab.wait_ticks(3)
    assert actions_sent(server, match) == before

    tab.keyboard.press("j")
    wait_for(lambda: len(actions_sent(server, match)) > len(before))


@pytest.mark.acceptance
def test_the_match_waits_behind_a_loading_screen_that_counts_the_assets(server, visit):
    match = server.create("range", ["human"])
    tab = RealTimeTab(visit(server, "/healthz").page)
    held = tab.hold_back("ping.wav")
    tab.page.goto(invitation(match, 1))
    expect(tab.page.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    expect(tab.page.locator(".loading-screen")).to_contain_text("50%")
    assert server.match(match["id"])["phase"] == "waiting_for_load"
    held[0].continue_()
    tab.playing()
    expect(tab.page.locator(".loading-screen")).to_have_count(0)


@pytest.mark.acceptance
def test_a_page_of_another_protocol_is_told_so(server, visit):
    tab = RealTimeTab(visit(server, "/healthz").page)
    tab.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
            constructor(address) { super(address.replace("protocol=1", "protocol=0")); }
        }"""
    )
    tab.page.goto(invitation(server.create("range", ["human"]), 1))
    expect(tab.page.get_by_role("alert")).to_contain_text("this server speaks protocol 1")


@pytest.mark.acceptance
def test_a_latecomer_joins_by_phone_and_the_list_of_players_follows(server, play, visit):
    match, ada = play(
        ["human", "open", "open"], drop_in=True, public=True, names=["Ada", None, None]
    )
    players = ada.playing().page.locator(".contender .name")
    grace = RealTimeTab(visit(server, f"/m/{match['id']}", phone=True).page)
    grace.expect_prompt("Watching")
    grace.button("Seat my bot").tap()
    expect(grace.page.get_by_label("Awaited seats")).to_contain_text("The token is this seat")
    grace.page.locator(".join input").fill("Grace")
    grace.button("Join").tap()
    expect(players).to_have_text(["Ada", "Remote bot", "Grace"])
    expect(ada.chat).to_contain_text("Grace joined")

    grace.playing().stage.scroll_into_view_if_needed()
    grace.page.touchscreen.tap(*grace.point(4, 2))
    [shot] = sent_with(server, match, "fire")
    assert (shot["seat"], shot["x"], shot["y"]) == pytest.approx((3, 4, 2), abs=0.1)
    grace.expect_no_sideways_scroll()

    grace.button("Menu").tap()
    expect(grace.menu.get_by_role("button", name="Pause")).to_have_count(0)
    grace.choose("Leave")
    grace.choose("Leave the match")
    expect(players).to_have_text(["Ada", "Remote bot"])
    expect(ada.chat).to_contain_text("Grace left")


@pytest.mark.acceptance
def test_the_host_pauses_from_the_menu_and_the_picture_stops_at_that_tick(server, play):
    match, tab = play()
    tab.playing().open_menu("Pause")
    tab.keyboard.press("Escape")
    banner = tab.page.locator(".paused-banner")
    expect(banner).to_contain_text("Paused")
    wait_for(lambda: tab.tick == server.match(match["id"])["tick"])
    paused_at = tab.tick
    tab.page.wait_for_timeout(600)
    assert tab.tick == paused_at
    banner.get_by_role("button", name="Resume").click()
    tab.playing().wait_ticks(5)


@pytest.mark.acceptance
def test_the_free_camera_takes_the_input_and_the_hud_can_be_off(server, play):
    match, tab = play()
    tab.playing().expect_color(15, 0.5, "#0000ff")
    tab.open_menu("Settings")
    tab.menu.get_by_label("Show the HUD").uncheck()
    tab.menu.get_by_label("Free camera").check()
    tab.choose("Close the menu")
    tab.expect_color(15, 0.5, "#102030")

    before = actions_sent(server, match)
    tab.page.mouse.move(*tab.point(8, 2))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.point(8, 5))
    tab.page.mouse.up()
    tab.keyboard.press("j")
    wait_for(lambda: tab.picture().red_bounds()[1] == pytest.approx(7, abs=0.1))
    assert actions_sent(server, match) == before
    tab.button("Leave the free camera").click()
    wait_for(lambda: tab.picture().red_bounds()[1] == pytest.approx(4, abs=0.1))


@pytest.mark.acceptance
def test_the_picture_goes_full_screen_with_its_menu_and_comes_back_at_the_end(server, play):
    match, tab = play()
    width = tab.playing().point(16, 0)[0] - tab.point(0, 0)[0]
    tab.button("Full screen").click()
    wait_for(lambda: tab.point(16, 0)[0] - tab.point(0, 0)[0] > 1.2 * width)
    tab.button("Menu").click()
    tab.choose("Resume")
    command(server, match, "pause")
    command(server, match, "resume")
    tab.keyboard.press("`")
    tab.type_command("finish")
    expect(tab.result).to_contain_text("asked to")
    wait_for(lambda: tab.page.evaluate("document.fullscreenElement === null"))
    tab.page.reload()
    expect(tab.result).to_contain_text("asked to")
    expect(tab.stage).to_have_attribute("data-tick", re.compile(r"\d+"))


@pytest.mark.acceptance
def test_play_goes_on_at_the_present_after_the_connection_was_cut(server, visit):
    match = server.create("range", ["human"])
    with Cable(server) as cable:
        visitor = visit(cable, invitation(match, 1))
        tab = RealTimeTab(visitor.page).playing()
        cable.unplug()
        tab.expect_prompt("Reconnecting")
        resumed = server.match(match["id"])["tick"] + 30
        wait_for(lambda: server.match(match["id"])["tick"] > resumed)
        cable.plugged = True
        tab.playing().page.mouse.click(*tab.point(1, 1))
        assert sent_with(server, match, "fire")[0]["seen"] >= resumed - 10


@pytest.mark.acceptance
def test_a_page_that_froze_is_skipped_ahead(play):
    _, tab = play()
    flags = []
    device = tab.page.context.new_cdp_session(tab.playing().page)
    device.send("Network.enable")
    device.on("Network.webSocketFrameReceived", lambda frame: flags.extend(flags_of(frame)))
    tab.wait_ticks(60)
    assert len(flags) > 20
    before, count = tab.tick, len(flags)
    tab.page.evaluate("{ const end = performance.now() + 4000; while (performance.now() < end); }")
    wait_for(lambda: tab.tick >= before + 80 and any(each & WHOLE for each in flags[count:]))
    ball = tab.picture().red_bounds()
    wait_for(lambda: tab.picture().red_bounds() != ball)


@pytest.mark.acceptance
def test_a_standing_room_goes_on_to_its_next_match(tmp_path, cache, visit):
    with serve_games(tmp_path, cache, "--room", "hall=range") as server:
        tab, viewer = (
            RealTimeTab(visit(server, path).page) for path in ("/r/hall", "/r/hall?watch")
        )
        tab.page.get_by_label("Your name").fill("Ada")
        tab.button("Join").click()
        first = tab.playing().page.url
        viewer.expect_prompt("Watching")
        tab.keyboard.press("`")
        tab.type_command("finish")
        expect(tab.result).to_contain_text("Join the next match")
        expect(tab.page).not_to_have_url(first)
        expect(viewer.page).to_have_url(tab.playing().page.url.replace("seat=1", "seat=0"))


@pytest.mark.acceptance
def test_in_lock_step_each_press_plays_one_turn_and_the_form_does_too(server, play):
    match, tab = play(pace_ms=0)
    tab.expect_turn(0)
    tab.page.mouse.click(*tab.point(3, 3))
    tab.expect_turn(1)
    tab.page.mouse.move(*tab.point(9, 3))
    tab.button("Move by form").click()
    tab.page.get_by_role("textbox", name="Buy").fill("boots")
    tab.button("Play").click()
    tab.expect_turn(2)
    sent = [(each["fire"], each["buy"]) for each in actions_sent(server, match)]
    assert sent == [(True, ""), (False, "boots")]
