"""Paints textures that tile: colours, and a relief which is lit from the upper left."""

import io
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

# A number for each sample. A shape is the distance inside its edge.
Field = NDArray[Any]
Color = tuple[int, int, int]
Size = tuple[int, int]

SAMPLES = 2  # Along each side of a pixel.
PALETTE_SIZE = 48


def fractal(shape: Size, grain: tuple[float, float], seed: int, roughness: float = 1.3) -> Field:
    """Noise that tiles, with a deviation of 1. Its largest features measure `grain` samples."""
    down, across = np.meshgrid(np.fft.fftfreq(shape[0]), np.fft.rfftfreq(shape[1]), indexing="ij")
    weights = (1 + (across * grain[0]) ** 2 + (down * grain[1]) ** 2) ** (-1.3 / roughness)
    white = np.random.RandomState(seed).standard_normal(shape)
    noise = np.fft.irfft2(np.fft.rfft2(white) * weights, shape)
    return np.asarray((noise - noise.mean()) / noise.std())


def ramp(values: Field, low: float, high: float) -> Field:
    """0 at `low`, and 1 at `high`."""
    return np.clip((values - low) / (high - low), 0, 1)


def gradient(values: Field, stops: dict[float, Color]) -> Field:
    channels = zip(*stops.values(), strict=True)
    return np.stack([np.interp(values, list(stops), channel) for channel in channels], axis=-1)


def mix(under: Field, over: Field | Color, share: Field) -> Field:
    return np.asarray(under + np.subtract(over, under) * share[..., None])


def repeat(values: Field, period: float) -> Field:
    """The distance from the nearest multiple of the period."""
    return np.abs((values + period / 2) % period - period / 2)


def span(values: Field, low: float, high: float) -> Field:
    return np.minimum(values - low, high - values)


class Canvas:
    """Its `x` and `y` are in a map's units, from the upper left."""

    def __init__(self, units: Size, pixels: Size, seed: int) -> None:
        self.width, self.height = units
        self.seed = seed
        across, down = (
            (np.arange(count * SAMPLES) + 0.5) * length / (count * SAMPLES)
            for length, count in zip(units, pixels, strict=True)
        )
        self.x: Field
        self.y: Field
        self.x, self.y = np.meshgrid(across, down)
        self.step = 2 * float(across[0]), 2 * float(down[0])
        self.everywhere = np.full_like(self.x, np.inf)
        self.relief = np.zeros_like(self.x)
        self.color: Field = np.zeros((*self.x.shape, 3))
        self.glow: Field = np.zeros_like(self.color)
        self.holes = np.zeros_like(self.x, dtype=bool)

    def noise(self, width: float, height: float = 0, roughness: float = 1.3) -> Field:
        self.seed += 1
        grain = width / self.step[0], (height or width) / self.step[1]
        return fractal((self.x.shape[0], self.x.shape[1]), grain, self.seed, roughness)

    def box(self, left: float, top: float, right: float, bottom: float) -> Field:
        return np.minimum(span(self.x, left, right), span(self.y, top, bottom))

    def inset(self, margin: float) -> Field:
        return self.box(margin, margin, self.width - margin, self.height - margin)

    def disc(self, radius: float) -> Field:
        return radius - np.hypot(self.x - self.width / 2, self.y - self.height / 2)

    def paint(self, shape: Field, color: Color | Field) -> None:
        self.color = mix(self.color, color, (shape > 0) * 1.0)

    def stain(self, share: Field, color: Color) -> None:
        self.color = mix(self.color, color, share)

    def shade(self, amount: Field) -> None:
        self.color *= 1 + amount[..., None]

    def emboss(self, shape: Field, color: Color | Field, rise: float, bevel: float = 1) -> None:
        """Paints a shape, which stands out or lies deeper."""
        self.paint(shape, color)
        self.relief += rise * ramp(shape, 0, bevel)

    def lay(
        self, shape: Field, size: Size, color: Color, bond: float = 0, vary: float = 0.06
    ) -> None:
        """Fills a shape with slabs. Every other row is shifted by `bond`."""
        row = (self.y // size[1]).astype(int)
        x = (self.x + row % 2 * bond) % self.width
        self.seed += 1
        tones = np.random.RandomState(self.seed).standard_normal((64, 64))
        tone = 1 + vary * tones[row, (x // size[0]).astype(int)]
        slabs = np.minimum(repeat(x, size[0]), repeat(self.y, size[1])) - 0.4
        self.emboss(shape, np.multiply(color, 0.6), 0)
        self.relief[shape > 0] = 0
        self.emboss(np.minimum(slabs, shape), tone[..., None] * color, 0.6)

    def rivet(self, spacing: float, *rows: float, start: float = 8) -> None:
        for y in rows:
            head = 1.5 - np.hypot(repeat(self.x - start, spacing), self.y - y)
            self.relief += ramp(head, 0, 1.2)
            self.shade(0.2 * (head > 0))

    def shine(self, shape: Field, color: Color, halo: float = 3) -> None:
        """A lamp, which is nearly white at its heart, and lights what is around it."""
        self.paint(shape, np.multiply(color, 0.2))
        self.glow += np.multiply.outer(0.4 * ramp(shape, -halo, 0) ** 2 * (shape <= 0), color)
        heart = 0.65 * ramp(shape, 0, shape.max())
        lit = mix(np.ones_like(self.color) * color, (255, 255, 255), heart)
        self.glow = mix(self.glow, lit, (shape > 0) * 1.0)

    def weather(self, amount: float = 1, streaks: float = 0) -> None:
        self.shade(amount * (0.04 * self.noise(48) + 0.025 * self.noise(2)))
        self.stain(streaks * ramp(self.noise(10, 160), 0.2, 3), (44, 34, 28))

    def lit(self) -> Field:
        """Slopes catch the light or lose it, and hollows are dark."""
        slope = sum(
            (np.roll(self.relief, -1, axis) - np.roll(self.relief, 1, axis)) / (2 * step) * weight
            for axis, step, weight in ((1, self.step[0], 0.25), (0, self.step[1], 0.45))
        )
        around = self.relief
        for axis in (0, 1, 0, 1):
            around = np.mean([np.roll(around, shift, axis) for shift in range(-5, 6)], axis=0)
        light = 1 + np.clip(slope, -0.5, 0.5) + np.clip(0.35 * (self.relief - around), -0.4, 0.05)
        return np.asarray(self.color * light[..., None])


def picture_of(samples: Field) -> Image.Image:
    return Image.fromarray(np.clip(samples, 0, 255).round().astype(np.uint8))


def png(samples: Field, holes: NDArray[np.bool_] | None = None) -> bytes:
    picture = picture_of(samples).reduce(SAMPLES)
    if holes is not None and holes.any():
        picture.putalpha(picture_of(255.0 * ~holes[::SAMPLES, ::SAMPLES]))
    else:
        picture = picture.quantize(PALETTE_SIZE, Image.Quantize.MAXCOVERAGE, kmeans=2)
    file = io.BytesIO()
    picture.save(file, "PNG", optimize=True)
    return file.getvalue()


class Fit(Enum):
    """How a texture lies on a face."""

    TILED = auto()  # By the map's grid, so that it runs on from brush to brush.
    BAND = auto()  # Once across the face, and repeated along its longest edge.
    WHOLE = auto()  # Just once.


Painter = Callable[[Canvas], None]


@dataclass(frozen=True)
class Texture:
    name: str
    units: Size
    pixels: Size
    fit: Fit
    painter: Painter

    def files(self) -> Iterator[tuple[str, bytes]]:
        canvas = Canvas(self.units, self.pixels, zlib.crc32(self.name.encode()) // 2)
        self.painter(canvas)
        yield f"textures/{self.name}.png", png(canvas.lit(), canvas.holes)
        if canvas.glow.any():
            yield f"textures/{self.name}_glow.png", png(canvas.glow)


def texture(
    width: int, height: int, fit: Fit = Fit.TILED, name: str = ""
) -> Callable[[Painter], Texture]:
    """Makes a texture of its painter, with up to two pixels to a unit."""
    across, down = (min(1 << length.bit_length(), 256) for length in (width, height))
    return lambda painter: Texture(
        name or painter.__name__, (width, height), (across, down), fit, painter
    )
