"""What the drivers of all pages share."""

import io
from typing import Any

from PIL import Image
from playwright.sync_api import Locator, Page


def screenshot(subject: Page | Locator, **options: Any) -> Image.Image:
    return Image.open(io.BytesIO(subject.screenshot(**options))).convert("RGB")


class Picture:
    """A screenshot of the stage's canvas, addressed in cells."""

    def __init__(self, image: Image.Image, columns: float) -> None:
        self.image = image
        self.scale = self.image.width / columns

    def at(self, x: float, y: float) -> str:
        pixel = (int(x * self.scale), int(y * self.scale))
        return "#" + self.image.crop((*pixel, pixel[0] + 1, pixel[1] + 1)).tobytes().hex()

    def near(self, x: float, y: float, color: str) -> bool:
        channels = zip(bytes.fromhex(self.at(x, y)[1:]), bytes.fromhex(color[1:]), strict=True)
        return all(abs(seen - wanted) <= 6 for seen, wanted in channels)

    def red_bounds(self) -> list[float]:
        """The left, top, right and bottom of everything that is mostly red."""
        box = self.image.getchannel("R").point(lambda red: 255 * (red > 127)).getbbox()
        assert box, "nothing red is drawn"
        return [edge / self.scale for edge in box]


class Window:
    def __init__(self, page: Page) -> None:
        self.page = page

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def expect_no_sideways_scroll(self) -> None:
        width = self.page.viewport_size["width"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= width
