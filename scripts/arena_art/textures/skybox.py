"""Skyway's sky: a low sun over a sea of clouds, as the six sides of a box."""

import io
import math
from collections.abc import Iterator

import numpy as np

from .canvas import Color, Field, fractal, gradient, mix, picture_of, ramp

NAME = "cloudsea_"
SUN_YAW, SUN_HEIGHT = 72, 22  # In degrees.
SIDE, NOISE_SIDE = 768, 1024

# The middle of each side, and the ways to its right and down it.
SIDES = {
    "rt": ((1, 0, 0), (0, -1, 0), (0, 0, -1)),
    "lf": ((-1, 0, 0), (0, 1, 0), (0, 0, -1)),
    "bk": ((0, 1, 0), (1, 0, 0), (0, 0, -1)),
    "ft": ((0, -1, 0), (-1, 0, 0), (0, 0, -1)),
    "up": ((0, 0, 1), (0, -1, 0), (1, 0, 0)),
    "dn": ((0, 0, -1), (0, -1, 0), (-1, 0, 0)),
}
AIR: dict[float, Color] = {
    0: (232, 208, 200),
    0.1: (180, 192, 218),
    0.35: (104, 150, 212),
    1: (44, 88, 172),
}
CLOUD: dict[float, Color] = {
    0: (84, 104, 160),
    0.4: (156, 160, 200),
    0.7: (236, 208, 204),
    1: (255, 242, 222),
}
TO_SUN = np.array([math.cos(math.radians(SUN_YAW)), math.sin(math.radians(SUN_YAW))])


def sample(noise: Field, places: Field) -> Field:
    """Between the samples of a noise, which repeats."""
    whole = np.floor(places).astype(int)
    x, y = np.moveaxis(whole, -1, 0)
    u, v = np.moveaxis(places - whole, -1, 0)
    near, far = (
        noise[row % NOISE_SIDE, x % NOISE_SIDE] * (1 - u)
        + noise[row % NOISE_SIDE, (x + 1) % NOISE_SIDE] * u
        for row in (y, y + 1)
    )
    return np.asarray(near * (1 - v) + far * v)


def billows() -> Field:
    """The clouds' heights, from 0 to 1: round heaps, with smaller ones on them."""
    shape = NOISE_SIDE, NOISE_SIDE
    heaps = sum(
        grain**0.85 * abs(fractal(shape, (grain, grain), grain, 0.4))
        for grain in (256, 112, 48, 20, 9)
    )
    return ramp(np.asarray(heaps), float(np.min(heaps)), float(np.max(heaps)))


def sea(heights: Field, ways: Field) -> Field:
    """Each ray sinks until it is inside a cloud."""
    slope = 220 * ways[..., :2] / np.maximum(-ways[..., 2:], 0.02)
    depth = np.zeros(ways.shape[:2])
    for _ in range(24):
        depth += 0.22 * np.maximum(
            1 - depth - sample(heights, slope * (1 + 0.3 * depth[..., None])), 0
        )
    places = slope * (1 + 0.3 * depth[..., None])
    height = sample(heights, places)
    sunny = sum(
        (height - sample(heights, places + TO_SUN * step)) / step**0.6 for step in (2, 6, 18)
    )
    return gradient(0.22 + 0.95 * height + 3 * sunny, CLOUD)


def side(ways: Field, heights: Field, wisps: Field) -> Field:
    up = ways[..., 2]
    lift = math.radians(SUN_HEIGHT)
    facing = ways[..., :2] @ TO_SUN * math.cos(lift) + up * math.sin(lift)
    from_sun = np.degrees(np.arccos(np.clip(facing, -1, 1)))
    color = gradient(up, AIR)
    cirrus = sample(wisps, 170 * ways[..., :2] / (abs(up[..., None]) + 0.12))
    color = mix(color, (255, 234, 222), 0.7 * ramp(cirrus, 0.2, 2.6) * ramp(up, 0.02, 0.25))
    if up.min() < 0:
        color = mix(color, sea(heights, ways), ramp(-up, 0.01, 0.26) ** 0.7)
    color = mix(color, (255, 214, 150), 0.85 * np.exp(-from_sun / 30 - 1.5 * abs(up - 0.15)))
    color = mix(color, (255, 244, 208), np.minimum(1.3 * np.exp(-from_sun / 7), 1))
    return mix(color, (255, 255, 248), ramp(from_sun, 2.6, 2))


def files() -> Iterator[tuple[str, bytes]]:
    heights = billows()
    wisps = fractal((NOISE_SIDE, NOISE_SIDE), (420, 130), 1, 1.25)
    steps = (np.arange(SIDE) + 0.5) * 2 / SIDE - 1
    for name, (middle, right, down) in SIDES.items():
        ways = middle + steps[None, :, None] * right + steps[:, None, None] * down
        ways /= np.linalg.norm(ways, axis=-1, keepdims=True)
        file = io.BytesIO()
        picture_of(side(ways, heights, wisps)).save(file, "JPEG", quality=78, optimize=True)
        yield f"env/{NAME}{name}.jpg", file.getvalue()
