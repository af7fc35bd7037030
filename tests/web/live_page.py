"""Drives the page of a live match, against the real server."""

import re
from pathlib import Path

from browsing import Picture, Window, screenshot
from match_requests import token_of
from playwright.sync_api import expect
from serving import wait_for

GAMES = Path(__file__).parent / "games"


def invitation(match, seat):
    return f"/m/{match['id']}#{token_of(match, seat)}"


class Tab(Window):
    def __init__(self, page):
        super().__init__(page)
        self.prompt = page.locator(".prompt")
        self.result = page.locator(".result")
        self.stage = page.locator(".stage")

    def open_beside(self, address):
        """Another tab of the same browser."""
        page = self.page.context.new_page()
        page.goto(address)
        return Tab(page)

    def target(self, action):
        return self.page.locator(f'.target[aria-label="{action}"]')

    def expect_prompt(self, text):
        expect(self.prompt).to_contain_text(text)

    def expect_drawn(self, tick):
        expect(self.stage).to_have_attribute("data-tick", str(tick))

    def expect_turn(self, tick):
        self.expect_drawn(tick)
        self.expect_prompt("Your turn")

    @property
    def tick(self):
        return int(re.sub(r"\D", "", self.page.locator(".vitals .tick").inner_text()))

    def wait_ticks(self, count):
        later = self.tick + count
        wait_for(lambda: self.tick >= later)

    def point(self, x, y, columns):
        """Where a place in the scene is on the screen, by the canvas alone."""
        box = self.stage.locator("canvas").bounding_box()
        scale = box["width"] / columns
        return box["x"] + x * scale, box["y"] + y * scale

    def picture(self, columns):
        box = self.stage.locator("canvas").bounding_box()
        return Picture(screenshot(self.page, clip=box), columns)

    def swipe(self, across, down):
        x, y = self.point(0.5, 0.5, columns=1)
        device = self.page.context.new_cdp_session(self.page)
        for kind, points in [
            ("touchStart", [{"x": x, "y": y}]),
            ("touchMove", [{"x": x + across, "y": y + down}]),
            ("touchEnd", []),
        ]:
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def set_hidden(self, hidden):
        """A headless browser's tabs are always in sight, so the page is only told otherwise."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )
