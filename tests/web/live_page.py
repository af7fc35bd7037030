"""Drives the page of a live match, against the real server."""

import contextlib
import re
import socket
import threading
from pathlib import Path

from playwright.sync_api import expect
from viewer_page import Picture

GAMES = Path(__file__).parent / "games"


def invitation(match, seat):
    return f"/m/{match['id']}#{match['seats'][seat - 1]['token']}"


class Tab:
    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".prompt")
        self.result = page.locator(".result")
        self.stage = page.locator(".stage")

    def open_beside(self, address):
        """Another tab of the same browser."""
        page = self.page.context.new_page()
        page.goto(address)
        return Tab(page)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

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

    def point(self, x, y, columns):
        """Where a place in the scene is on the screen, by the canvas alone."""
        box = self.stage.locator("canvas").bounding_box()
        scale = box["width"] / columns
        return box["x"] + x * scale, box["y"] + y * scale

    def picture(self, columns):
        box = self.stage.locator("canvas").bounding_box()
        return Picture(self.page.screenshot(clip=box), columns)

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

    def fits_the_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]


class Cable:
    """Passes connections on to a server on loopback, unless it is unplugged."""

    def __init__(self, server):
        self.plugged = True
        self._address = (server.host, server.port)
        self._ends = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def unplug(self):
        self.plugged = False
        while self._ends:
            with contextlib.suppress(OSError), self._ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._ends.append(self._listener)
        self.unplug()

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection(self._address)
                self._ends += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    @staticmethod
    def _carry(source, sink):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
