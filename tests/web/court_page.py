"""Serves the tests' 3D game, with its client module as `court` and without as `lawn`."""

import contextlib
import io
import json
import shutil

from following import Follower
from harness import Fray
from live_page import GAMES, invitation
from PIL import Image, ImageChops
from playwright.sync_api import expect
from real_time_page import RealTimeTab
from serving import Server, wait_for

YARD = GAMES.parents[1] / "games/yard"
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
    """With seat 0, it watches."""

    def __init__(self, visit, server, match, seat=1, phone=False):
        visitor = visit(server, "/healthz", webgl=True, phone=phone)
        super().__init__(visitor.page)
        self.server, self.match, self.seat = server, match, seat
        self.field = self.page.locator(".playfield.spatial")
        if not phone:
            self.page.set_viewport_size(SMALL)
        self.page.goto(invitation(match, seat) if seat else f"/m/{match['id']}")

    def loaded(self):
        expect(self.field).to_have_attribute("data-stage", "playing")
        self.expect_prompt("Playing" if self.seat else "Watching")
        return self

    def data(self):
        """What the game says in its scene, to another client than this page."""
        with Follower(self.server, self.match, 0, self.server.admin) as follower:
            return json.loads(follower.snapshot().item("@data")["data"])

    def player(self, wanted=lambda player: True):
        """This seat's, as the server has it, once it is as wanted."""
        return wait_for(lambda: wanted(found := self.data()["players"][self.seat - 1]) and found)

    def order(self, line):
        """Runs a command of the room, in this seat's name."""
        token = self.match["seats"][self.seat - 1]["token"]
        route = f"/api/matches/{self.match['id']}/console"
        response = self.server.request("POST", route, token, json={"line": line})
        assert response.status == 200, response.text

    def ask(self, line):
        """What the page's console answers. It is opened for that, and closed again."""
        self.keyboard.press("Backquote")
        self.type_command(line)
        answer = self.page.locator(".game-console .log-lines p").last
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

    def find(self, band):
        """The box around all that is red, green or blue ("R"...), in shares of the picture."""
        image = Image.open(io.BytesIO(self.page.screenshot(clip=self.field.bounding_box())))
        bands = dict(zip("RGB", image.convert("RGB").split(), strict=True))
        wanted = bands.pop(band)
        others = ImageChops.lighter(*bands.values()).point(lambda value: min(4 * value + 12, 255))
        box = ImageChops.subtract(wanted, others).getbbox()
        return box and [edge / side for edge, side in zip(box, image.size * 2, strict=True)]

    def sees(self, band, wanted=lambda box: True):
        return wait_for(lambda: (box := self.find(band)) and wanted(box) and box)
