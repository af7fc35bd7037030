"""Serves the tests' real-time games, and drives their page."""

import contextlib
import json
import shutil
import wave

from browsing import Picture, screenshot
from following import Follower
from harness import Fray
from live_page import GAMES, Tab
from PIL import Image
from playwright.sync_api import expect
from serving import Server, wait_for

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


def spectate(server, match):
    return Follower(server, match, 0, server.admin)


def data_in(snapshot):
    """What the game has given to `scene:data`."""
    return json.loads(snapshot.item("@data")["data"])


def data_now(server, match):
    with spectate(server, match) as follower:
        return data_in(follower.snapshot())


class RealTimeTab(Tab):
    """Places are in a scene that is 16 cells wide, as range and booth are, unless told."""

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
        return Picture(screenshot(self.page, clip=clip), columns)

    def expect_color(self, x, y, color):
        wait_for(lambda: self.picture().near(x, y, color))

    def stop_drawing(self):
        """The picture stays as it is, while the clock and the input go on."""
        self.page.evaluate("() => { window.requestAnimationFrame = () => 0; }")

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

    def save_and_load(self, name):
        """From the menu, with the state of seat 1's client module."""
        self.open_menu("Save")
        self.keyboard.type(name)
        with self.page.expect_response("**/state?seat=1") as kept:
            self.keyboard.press("Enter")
        assert kept.value.ok
        expect(self.menu).to_contain_text("Saved at tick")
        self.choose("Back to the menu")
        self.choose("Load")
        self.menu.get_by_role("button", name=name).click()

    def type_command(self, line):
        self.page.get_by_label("Command").fill(line)
        self.keyboard.press("Enter")

    def calls(self, *names):
        """Those that the game's client module has listed in `window.calls`."""
        return [call for call in self.page.evaluate("window.calls ?? []") if call[0] in names]

    def expect_calls(self, *wanted):
        names = {call[0] for call in wanted}
        wait_for(lambda: len(self.calls(*names)) >= len(wanted))
        assert self.calls(*names) == list(wanted)
