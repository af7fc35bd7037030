"""People play gallery in Chromium, against the real server."""

import re
import shutil

import pytest
from cables import SlowCable
from gallery_scene import AVIATOR, DUCK_WIDTH, of_class, place, players
from harness import ROOT
from live_page import invitation
from match_requests import command
from playwright.sync_api import expect
from real_time_page import RealTimeTab, spectate
from serving import wait_for

WIDTH = 1280
INK = "#2b1533"
SUNSET = (458, 330)  # A bright place in the backdrop, in front of which no duck stands.

# Clicks on the aviator's green, once the picture has that over the middle of the booth. The page
# does so itself, as the duck would have moved on by the time that Playwright had told it to.
SHOOT_AVIATOR = """() => {
    const sky = new OffscreenCanvas(320, 180).getContext("2d");
    const canvas = document.querySelector(".stage canvas:not(.hud)");
    sky.drawImage(canvas, 0, 0, 320, 180);
    const { data } = sky.getImageData(0, 0, 320, 70);
    const green = [];
    for (let i = 0; i < data.length; i += 4) {
        const off = [0x5f, 0xd6, 0x8a].map((part, channel) => Math.abs(data[i + channel] - part));
        if (Math.max(...off) < 24) green.push([(i / 4) % 320, Math.floor(i / 4 / 320)]);
    }
    const mean = (axis) => green.reduce((sum, place) => sum + place[axis], 0) / green.length;
    if (green.length < 20 || mean(0) < 75 || mean(0) > 245) return false;
    const { left, top, width } = canvas.getBoundingClientRect();
    const [clientX, clientY] = [left + (mean(0) * width) / 320, top + (mean(1) * width) / 320];
    const mouse = { clientX, clientY, pointerId: 1, pointerType: "mouse", isPrimary: true };
    const under = document.elementFromPoint(clientX, clientY);
    under.dispatchEvent(new PointerEvent("pointerdown", { ...mouse, buttons: 1, bubbles: true }));
    under.dispatchEvent(new PointerEvent("pointerup", { ...mouse, bubbles: true }));
    return true;
}"""


def shoot(tab, x, y, touch=False):
    (tab.page.touchscreen.tap if touch else tab.page.mouse.click)(*tab.point(x, y, WIDTH))


def shoot_a_bandit(server, match, tab, seat, touch=False):
    """Fires at standing ducks until the seat has scored."""
    while True:
        with spectate(server, match) as follower:
            now = follower.snapshot(lambda it: it.scores[seat - 1] or of_class(it, "bandit"))
            if now.scores[seat - 1]:
                return
            shoot(tab, **place(of_class(now, "bandit")[-1]), touch=touch)
            follower.snapshot(lambda it, then=now.tick: it.tick > then + 8)


@pytest.mark.acceptance
def test_two_people_and_a_bot_play_together_and_the_replay_verifies(fray, serve, visit):
    server = serve("--open-rooms")
    options = {"first_wave": 3, "waves": 30, "hearts": 10, "pace": 0.5}
    match = server.create(
        "gallery", ["human", "house", "open"], options=options, drop_in=True, public=True
    )
    first = RealTimeTab(visit(server, invitation(match, 1)).page).playing()
    shoot_a_bandit(server, match, first, 1)
    with spectate(server, match) as follower:
        assert set(players(follower.snapshot())) == {1, 2}

    late = RealTimeTab(visit(server, f"/m/{match['id']}", phone=True).page)
    late.page.get_by_role("button", name="Join").click()
    late.playing()
    shoot_a_bandit(server, match, late, 3, touch=True)
    late.expect_no_sideways_scroll()

    command(server, match, "set pace 4")  # Too much for the bot alone.
    result = server.wait_until_ended(match["id"], timeout=120)["result"]
    assert result["end"] == "finished"
    assert all(player["score"] > 0 for player in result["players"])
    for tab in first, late:
        expect(tab.result).to_be_visible()
        expect(tab.page.locator(".contender", has_text="missed")).to_have_count(0)
        expect(tab.page.locator(".problem")).to_have_count(0)

    server.wait_until_stored(match["id"])
    (fray.folder / "match.replay").write_bytes(server.replay(match["id"]))
    assert result["hash"] in fray.run("replay", "verify", "match.replay").stdout


@pytest.mark.acceptance
@pytest.mark.parametrize("rewinds", [True, False], ids=["hits", "misses without the rewind"])
def test_a_shot_on_a_moving_target_at_200_ms_of_delay(server, visit, rewinds):
    match = server.create("gallery", ["human"], **AVIATOR)
    with SlowCable(server) as cable, spectate(server, match) as follower:
        tab = RealTimeTab(visit(cable, invitation(match, 1)).page).playing()
        tab.page.mouse.move(*tab.point(640, 690, WIDTH))
        if not rewinds:
            command(server, match, "set rewind_ms 0")
        tab.page.wait_for_function(SHOOT_AVIATOR)
        judged = follower.snapshot(lambda it: 1 in players(it) and players(it)[1]["ammo"] < 6)

    (aviator,) = of_class(judged, "aviator")
    assert (aviator["sequence"] == b"die", judged.scores[0] >= 250) == (rewinds, rewinds)
    # On the server, the duck had long left the place that was shot at.
    assert abs(place(aviator)["x"] - players(judged)[1]["x"]) > DUCK_WIDTH / 2


@pytest.mark.acceptance
def test_a_bullet_hole_is_the_modules_own_and_a_savegame_keeps_it(server, visit):
    def has_hole():
        return tab.picture(WIDTH).near(*SUNSET, INK)

    match = server.create("gallery", ["human"], options={"hearts": 10, "pace": 0.25}, seed="hole")
    tab = RealTimeTab(visit(server, invitation(match, 1)).page).playing()
    assert not has_hole()
    shoot(tab, *SUNSET)
    tab.page.mouse.move(*tab.point(640, 600, WIDTH))
    wait_for(has_hole)

    tab.save_and_load("Holed")
    expect(tab.page).not_to_have_url(re.compile(match["id"]))
    tab.playing()
    wait_for(has_hole)


@pytest.mark.acceptance
def test_without_its_module_the_game_is_played_with_the_stock_client(fray, serve, visit):
    shutil.copytree(ROOT / "games/gallery", fray.folder / "untrusted")
    server = serve("--games", "untrusted")
    assert server.get("/api/games/untrusted")["client"] is None
    match = server.create("untrusted", ["human"], options={"hearts": 10})
    tab = RealTimeTab(visit(server, invitation(match, 1)).page).playing()
    shoot_a_bandit(server, match, tab, 1)
    expect(tab.page.locator("canvas.hud")).to_have_count(0)
