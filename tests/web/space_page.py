"""Takes still pictures of 3D levels, through the exported page. Nothing is drawn in between.

with SpacePage(browser, export_level(fray, "any/path/my.map")) as page:
    page.look(path="outlook.png")               # The level's own view, or from a spawn point.
    page.look((x, y, z, pitch, yaw)).getpixel((10, 10))
    page.draw_calls
"""

import io
import json

from harness import PROGRAM
from PIL import Image
from playwright.sync_api import expect
from sprite_page import FILL_THE_WINDOW
from viewer_page import Viewer

TEMPLATE = PROGRAM.parent / "share/web/replay-3d.html"
LIGHTING_MS = 120_000

# It shows every part but the triggers, where the mapper put it.
SURVEYOR = """
local fray = require("fray")
local game = fray.game {
  name = "surveyor", author = "Tests", version = "1", players = { min = 1, max = 1 }, tick_rate = 1,
  options = { "map: string" },
  player_state = { "nothing: bool" }, player_action = { "nothing: bool" },
}
function game.init() end
function game.observe() return {} end
function game.step() end
function game.render(_, scene)
  local level = fray.level(fray.options.map)
  scene:draw { id = "world", level = level.name, part = 0 }
  for _, object in ipairs(level:objects()) do
    if (object.part or 0) > 0 and not object.class:find("^trigger") then
      scene:draw { id = "part" .. object.part, level = level.name, part = object.part,
                   position = object.origin }
    end
  end
end
return game
"""


def export_match(fray, *arguments):
    """The page of a `fray match`."""
    fray.run("match", *arguments, "--record", "space.replay")
    fray.run("replay", "export", "space.replay", "space.html")
    return fray.folder / "space.html"


def export_level(fray, level, *flags, ticks=1):
    """`level` is a path, or a name in one of the `--mount`s among the flags."""
    fray.write("surveyor/game.lua", SURVEYOR)
    settings = ["--set", f"map={level}", "--max-ticks", ticks, *flags]
    return export_match(fray, "surveyor", "random", *settings)


def write_page(path, replay):
    """The 3D page of a replay that a test has made up."""
    embedded = json.dumps(replay).replace("<", "\\u003c")
    path.write_text(TEMPLATE.read_text("utf-8").replace("{{replay}}", embedded), "utf-8")
    return path


class SpacePage(Viewer):
    """With `card`, it draws as it would on a graphics card. Leaving it checks for problems."""

    def __init__(self, browser, path, size=(640, 360), card=False, fragment="#tick=0", bare=True):
        super().__init__(
            browser, path, fragment, card, viewport={"width": size[0], "height": size[1]}
        )
        self.stage = self.page.locator(".stage")
        if bare:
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
        shot = self.page.screenshot(path=path, clip=self.stage.bounding_box())
        return Image.open(io.BytesIO(shot)).convert("RGB")


# React renders in a task of its own, which a message to ourselves comes after.
FOLLOW_LINK = """async fragment => {
    history.replaceState(null, "", `#${fragment}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => { port1.onmessage = resolve; port2.postMessage(0); });
}"""
