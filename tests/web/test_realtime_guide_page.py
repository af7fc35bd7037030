"""The game that docs/realtime-guide.md builds is played in Chromium."""

import pytest
from gallery_scene import of_class, place
from guides import follow
from playwright.sync_api import expect
from real_time_page import RealTimeTab, spectate


@pytest.mark.acceptance
def test_the_guides_room_is_joined_by_its_link_and_steered_by_keys(fray, serve, visit):
    server = serve(*follow(fray, "realtime-guide.md", "fireflies")[1])
    visitor = visit(server, "/r/fireflies")
    visitor.button("Join").click()
    tab = RealTimeTab(visitor.page).playing()
    with spectate(server, visitor.arrive_at_match()) as follower:
        tab.keyboard.down("ArrowLeft")
        tab.keyboard.down("ArrowUp")
        corner = [{"x": 0, "y": 0}]
        follower.snapshot(lambda it: [place(jar) for jar in of_class(it, "player")] == corner)
    expect(tab.page.locator("canvas.hud")).to_be_visible()
    expect(tab.page.locator(".problem")).to_have_count(0)
