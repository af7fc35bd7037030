"""Serves the tests' real-time games, and drives their page."""

import contextlib
import json
import shutil
import wave

from following import Follower
from harness import Fray
from live_page import GAMES, Tab
from PIL import Image
from playwright.sync_api import expect
from serving import Server, wait_for
from viewer_page import Picture

LAMP = {
    "filter": "nearest",
    "blend": "alpha",
    "regions": {"left": [0, 0, 4, 8]},
    "sequences": [{"name": "dim", "from": 1, "to": 2, "repeat": 1}],
}


def write_media(folder):
    """A lamp of 8 by 8 that is white, grey and black for 200 ms each, and a short sound."""
    first, *rest = (Image.new("RGB", (8, 8), color) for color in ("white", "#808080", "black"))
    first.save(folder / "lamp.gif", save_all=True, append_images=rest, duration=200, loop=0)
    (folder / "lamp.json").write_text(json.dumps(LAMP))
    with wave.open(str(folder / "ping.wav"), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([64, 192]) * 400)


@contextlib.contextmanager
def serve_games(folder, cache, *flags):
    for name in "range", "booth":
        write_media(shutil.copytree(GAMES / name, folder / "games" / name))
    games = "--games", folder / "games"
    with Server(Fray(folder, cache), *games, "--trust", "--open-rooms", *flags) as server:
        yield server


def console(server, match, line):
    route = f"/api/matches/{match['id']}/console"
    response = server.request("POST", route, server.admin, json={"line": line})
    assert response.status == 200, response.text


def actions_sent(server, match):
    """All that a match of range has been sent so far."""
    with Follower(server, match, 0, server.admin) as follower:
        return json.loads(follower.snapshot().item("@data")["data"])["sent"] or []


class RealTimeTab(Tab):
    """Both games are 16 cells wide."""

    def __init__(self, page):
        super().__init__(page)
        self.keyboard = page.keyboard
        self.menu = page.get_by_role("dialog", name="Menu")
        self.chat = page.get_by_role("log", name="Chat")

    def playing(self):
        self.expect_prompt("Playing")
        return self

    def point(self, x, y, columns=16):
        box = self.page.locator(".picture").bounding_box()
        return box["x"] + x * box["width"] / columns, box["y"] + y * box["width"] / columns

    def picture(self, columns=16):
        clip = self.page.locator(".picture").bounding_box()
        return Picture(self.page.screenshot(clip=clip), columns)

    def expect_color(self, x, y, color):
        wait_for(lambda: self.picture().near(x, y, color))

    def wait_ticks(self, count):
        later = self.tick + count
        wait_for(lambda: self.tick >= later)

    def hold_back(self, name):
        """The list into which requests for this file go, unanswered."""
        held = []

        def hold(route):
            held.append(route)

        self.page.route(f"**/{name}", hold)
        return held

    def open_menu(self, page=None):
        self.keyboard.press("Escape")
        expect(self.menu).to_be_visible()
        if page:
            self.choose(page)

    def choose(self, name):
        self.menu.get_by_role("button", name=name, exact=True).click()

    def type_command(self, line):
        self.page.get_by_label("Command").fill(line)
        self.keyboard.press("Enter")

    def calls(self, *names):
        """Those of booth's module."""
        return [call for call in self.page.evaluate("window.calls ?? []") if call[0] in names]

    def expect_calls(self, *wanted):
        names = {call[0] for call in wanted}
        wait_for(lambda: len(self.calls(*names)) >= len(wanted))
        assert self.calls(*names) == list(wanted)
