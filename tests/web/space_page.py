"""Takes still pictures of 3D levels, through the exported page. Nothing is drawn in between.

with SpacePage(browser, export_level(fray, "any/path/my.map")) as page:
    page.look(path="outlook.png")               # The level's own view, or from a spawn point.
    page.look((x, y, z, pitch, yaw)).getpixel((10, 10))
    page.draw_calls
"""

from pathlib import Path

from browsing import screenshot
from harness import PROGRAM
from playwright.sync_api import expect
from sprite_page import FILL_THE_WINDOW
from viewer_page import Viewer, export_match, write_page

TEMPLATE = PROGRAM.parent / "share/web/replay-3d.html"
SURVEYOR = Path(__file__).with_name("surveyor.lua")
LIGHTING_MS = 120_000
AHEAD = (0, 0, 0, 0, 0)  # An eye at the origin, which looks along +x.

# React renders in a task of its own, which a message to ourselves comes after.
FOLLOW_LINK = """async fragment => {
    history.replaceState(null, "", `#${fragment}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
}"""


def export_level(fray, level, *flags, ticks=1):
    """`level` is a path, or a name in one of the `--mount`s among the flags."""
    fray.write("surveyor/game.lua", SURVEYOR.read_text())
    settings = ["--set", f"map={level}", "--max-ticks", ticks, *flags]
    return export_match(fray, "surveyor", "random", *settings)


def write_space_page(folder, replay):
    return write_page(folder / "page.html", replay, TEMPLATE)


class SpacePage(Viewer):
    """With `card`, it draws as it would on a graphics card. Leaving it checks for problems."""

    def __init__(self, browser, path, size=(640, 360), card=False):
        viewport = {"width": size[0], "height": size[1]}
        super().__init__(browser, path, "#tick=0", card, viewport=viewport)
        self.stage = self.page.locator(".stage")
        self.stage.evaluate(FILL_THE_WINDOW)
        self.page.locator(".camera-choice").evaluate("choice => choice.style.display = 'none'")
        self.page.locator(f".space > canvas[width='{size[0]}']").wait_for()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.page.close()
        assert not self.problems, self.problems

    @property
    def draw_calls(self):
        return int(self.stage.get_attribute("data-draw-calls"))

    def go(self, tick=0, **address):
        """Follows a link, such as `camera="chase", follow=2`, and waits until all is drawn."""
        fragment = "&".join(f"{key}={value}" for key, value in {"tick": tick, **address}.items())
        self.page.evaluate(FOLLOW_LINK, fragment)
        expect(self.stage).to_have_attribute("data-tick", str(tick), timeout=LIGHTING_MS)

    def look(self, eye=None, tick=0, path=None, **address):
        """`eye` is x, y, z, pitch and yaw."""
        self.go(tick, **address, **({"eye": ",".join(map(str, eye))} if eye else {}))
        return self.photograph(path)

    def photograph(self, path=None):
        return screenshot(self.page, path=path, clip=self.stage.bounding_box())
