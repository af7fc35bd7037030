"""Shows a game's sprites in its exported page, with one pixel of the screen to a scene unit."""

from browsing import screenshot
from PIL import Image, ImageChops
from sprite_games import record, write_game
from viewer_page import Viewer

BACKGROUND = (32, 48, 64, 255)
SIZE = (1000, 700)
RENDER = f"""
    scene:grid{SIZE}
    scene:background("#203040")
    for _, item in ipairs(given) do scene:draw(item) end
"""
FILL_THE_WINDOW = """stage => Object.assign(stage.style, {
    position: "fixed", inset: 0, width: "100vw", height: "100vh", maxHeight: "none", zIndex: 99,
    margin: 0,
})"""


class Wall:
    """Items hung in rows, each beside what it should look like."""

    def __init__(self):
        self.items, self.expected = [], []
        self._x = self._y = self._bottom = 4

    def hang(self, picture, *items, origin=None, tolerance=1):
        """The items' position is at `origin` in the picture, by default its centre."""
        if self._x + picture.width > SIZE[0]:
            self._x, self._y = 4, self._bottom
        x, y = origin or (picture.width / 2, picture.height / 2)
        for item in items:
            position = [self._x + x, self._y + y]
            self.items.append({"id": str(len(self.items)), "position": position, **item})
        self.expected.append((items, (self._x, self._y), picture.convert("RGBA"), tolerance))
        self._x += picture.width + 4
        self._bottom = max(self._bottom, self._y + picture.height + 4)
        assert self._bottom <= SIZE[1]

    def open(self, fray, browser, files, tick=0, webgl=False):
        write_game(fray, files, self.items, max(tick, 1), render=RENDER)
        self.log = record(fray)
        window = {"width": SIZE[0], "height": SIZE[1]}
        viewer = Viewer(browser, fray.folder / "page.html", f"#tick={tick}", webgl, viewport=window)
        viewer.expect_drawn(tick)
        viewer.page.locator(".stage").evaluate(FILL_THE_WINDOW)
        viewer.page.locator(f".stage canvas[width='{SIZE[0]}']").wait_for()
        return viewer

    def check(self, fray, browser, files, **showing):
        viewer = self.open(fray, browser, files, **showing)
        seen = screenshot(viewer.page, path=fray.folder / "wall.png")
        said = [message.text for message in viewer.page.console_messages()]
        self.warnings = [line for line in said if "sprite" in line]
        viewer.page.close()
        assert not viewer.problems, viewer.problems
        wrong = self.differences(seen)
        assert not wrong, wrong

    def differences(self, seen):
        """A margin counts too, so that nothing may spill over."""
        wrong = []
        for items, (x, y), picture, tolerance in self.expected:
            wanted = Image.new("RGBA", (picture.width + 4, picture.height + 4), BACKGROUND)
            wanted.alpha_composite(picture, (2, 2))
            shown = seen.crop((x - 2, y - 2, x + picture.width + 2, y + picture.height + 2))
            worst = max(ImageChops.difference(wanted.convert("RGB"), shown).tobytes())
            if worst > tolerance:
                wrong.append((items, worst))
        return wrong
