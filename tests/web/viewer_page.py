"""Drives a replay page. Its clock stands still until a test moves it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from browsing import Picture, Window, screenshot
from harness import PROGRAM, Fray
from playwright.sync_api import Browser, ConsoleMessage, Request, expect
from replay_builder import Json

TEMPLATE = PROGRAM.parent / "share/web/replay.html"
PATIENCE_MS = 20_000

# The stage shuns WebGL in software, so the driver's name is kept from it.
GRAPHICS_CARD = """{
    const { prototype } = WebGLRenderingContext;
    const { getExtension } = prototype;
    prototype.getExtension = function (name) {
        return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
    };
}"""


def write_page(path: Path, replay: Json, template: Path = TEMPLATE) -> Path:
    """The page of a replay that a test has made up."""
    embedded = json.dumps(replay).replace("<", "\\u003c")
    path.write_text(template.read_text("utf-8").replace("{{replay}}", embedded), "utf-8")
    return path


def export_match(fray: Fray, *arguments: Any) -> Path:
    """The page of a `fray match`."""
    fray.run("match", *arguments, "--record", "match.replay")
    fray.run("replay", "export", "match.replay", "page.html")
    return fray.folder / "page.html"


class Viewer(Window):
    def __init__(
        self, browser: Browser, path: Path, fragment: str, webgl: bool = True, **options: Any
    ) -> None:
        self.problems: list[str] = []
        self._address = path.as_uri()
        super().__init__(browser.new_page(**{"viewport": {"width": 900, "height": 560}, **options}))
        self.page.on("console", self._on_console)
        self.page.on("request", self._on_request)
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.add_init_script(GRAPHICS_CARD if webgl else "delete window.WebGLRenderingContext")
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.page.goto(self._address + fragment)
        self.page.locator(".stage canvas, .vacancy, #root > .notice").first.wait_for()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def seek(self, tick: int) -> None:
        self.page.get_by_role("slider", name="Tick").fill(str(tick))

    def choose_speed(self, label: str) -> None:
        self.page.get_by_label("Speed").select_option(label=label)

    def watch_seat(self, seat: int) -> None:
        self.page.locator(".player").nth(seat - 1).click()

    def wait(self, milliseconds: int) -> None:
        """Lets this much time pass, as one frame of the screen."""
        self.page.clock.fast_forward(milliseconds)

    def expect_counter(self, tick: int) -> None:
        expect(self.page.locator(".counter b")).to_have_text(str(tick), timeout=PATIENCE_MS)

    def expect_drawn(self, tick: int) -> None:
        stage = self.page.locator(".stage")
        expect(stage).to_have_attribute("data-tick", str(tick), timeout=PATIENCE_MS)

    def picture(self, columns: float, tick: int | None = None) -> Picture:
        if tick is not None:
            self.expect_drawn(tick)
        box = self.page.locator(".stage canvas").bounding_box()
        return Picture(screenshot(self.page, clip=box), columns)

    def _on_console(self, message: ConsoleMessage) -> None:
        if message.type == "error" or "PixiJS" in message.text:
            self.problems.append(message.text)

    def _on_request(self, request: Request) -> None:
        if not request.url.startswith((self._address, "data:", "blob:")):
            self.problems.append(f"requested {request.url}")


OpenReplay = Callable[..., Viewer]
