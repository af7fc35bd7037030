"""Serves the tests' 3D game, with its client module as `court` and without as `lawn`."""

import contextlib
import shutil

from browsing import screenshot
from harness import Fray
from live_page import GAMES, invitation
from match_requests import command, token_of
from mounted_maps import YARD
from PIL import ImageChops
from playwright.sync_api import expect
from real_time_page import RealTimeTab, data_now
from serving import Server, wait_for

# Without a graphics card, a frame costs by the pixel.
SMALL = {"width": 770, "height": 420}
BLOCK = """v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4\nf 4 3 2 1\n"""


@contextlib.contextmanager
def serve_court(folder, cache):
    for name in "court", "lawn":
        game = shutil.copytree(YARD, folder / "games" / name)
        shutil.copytree(GAMES / "court", game, dirs_exist_ok=True)
        (game / "block.obj").write_text(BLOCK)
    (folder / "games/lawn/client.ts").unlink()
    with Server(Fray(folder, cache), "--games", folder / "games", "--trust") as server:
        yield server


class CourtTab(RealTimeTab):
    """With seat 0, it watches. With no match, it is left to find its own way to one."""

    def __init__(self, visit, server, match=None, seat=1, phone=False, cable=None):
        self.visitor = visit(cable or server, "/healthz", webgl=True, phone=phone)
        super().__init__(self.visitor.page)
        self.server, self.match, self.seat = server, match, seat
        self.field = self.page.locator(".playfield.spatial")
        if not phone:
            self.page.set_viewport_size(SMALL)
        self.prepare()
        if match:
            self.page.goto(invitation(match, seat) if seat else f"/m/{match['id']}")

    def prepare(self):
        """For a subclass to act before the match's page opens."""

    def loaded(self):
        expect(self.field).to_have_attribute("data-stage", "playing")
        self.expect_prompt("Playing" if self.seat else "Watching")
        return self

    def data(self):
        """What the game says in its scene, to another client than this page."""
        return data_now(self.server, self.match)

    def player(self, wanted=lambda player: True):
        """This seat's, as the server has it, once it is as wanted."""
        return wait_for(lambda: wanted(found := self.data()["players"][self.seat - 1]) and found)

    def order(self, line):
        """Runs a command of the room, in this seat's name."""
        command(self.server, self.match, line, token_of(self.match, self.seat))

    def ask(self, line):
        """What the page's console answers. It is opened for that, and closed again."""
        self.keyboard.press("Backquote")
        self.type_command(line)
        # The notice that an option has changed may come before the answer, or after it.
        answer = self.page.locator('.game-console .log-lines p:not([data-kind="notice"])').last
        expect(answer).not_to_have_attribute("data-kind", "echo")
        text = answer.inner_text()
        self.keyboard.press("Escape")
        return text

    def camera(self):
        """Its x, y, z, pitch and yaw."""
        words = self.ask("where").replace(",", "").removesuffix(".").split()
        return [float(word) for word in words if word[-1].isdigit()]

    def middle(self):
        box = self.field.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def lock(self):
        self.page.mouse.click(*self.middle())
        expect(self.field).to_have_attribute("data-lock", "locked")

    def drag(self, across, down):
        x, y = self.middle()
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + across, y + down)
        self.page.mouse.up()

    def photograph(self):
        return screenshot(self.page, clip=self.field.bounding_box())

    def find(self, band):
        """The box around all that is red, green or blue ("R"...), in shares of the picture."""
        image = self.photograph()
        bands = dict(zip("RGB", image.split(), strict=True))
        wanted = bands.pop(band)
        others = ImageChops.lighter(*bands.values()).point(lambda value: min(4 * value + 12, 255))
        box = ImageChops.subtract(wanted, others).getbbox()
        return box and [edge / side for edge, side in zip(box, image.size * 2, strict=True)]

    def sees(self, band, wanted=lambda box: True):
        return wait_for(lambda: (box := self.find(band)) and wanted(box) and box)
