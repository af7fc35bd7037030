"""Textures that tile, each a function from a pixel's place to its colour."""

import math
import struct
import zlib
from collections.abc import Callable

Color = tuple[float, float, float]
Painter = Callable[[int, int], Color]

SIDE = 128
STEEL: Color = (104, 110, 120)


def speck(x: int, y: int, seed: int = 0) -> float:
    """From -1 to 1, unrelated to its neighbours."""
    mixed = (x * 374761393 + y * 668265263 + seed * 2246822519) % 2**32
    mixed = (mixed ^ mixed >> 13) * 1274126177 % 2**32
    return (mixed >> 16) / 32768 - 1


def cloud(x: int, y: int, size: int, seed: int = 0) -> float:
    """Smooth noise of that size, with finer noise on top."""
    if size < 2:
        return 0
    (column, across), (row, down) = divmod(x, size), divmod(y, size)
    u, v = ((part / size) ** 2 * (3 - 2 * part / size) for part in (across, down))
    count = SIDE // size
    corners = [speck((column + i) % count, (row + j) % count, seed) for j in (0, 1) for i in (0, 1)]
    weights = [(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v]
    coarse = sum(corner * weight for corner, weight in zip(corners, weights, strict=True))
    return coarse + cloud(x, y, size // 2, seed + 1) / 2


def shade(color: Color, amount: float) -> Color:
    return color[0] * (1 + amount), color[1] * (1 + amount), color[2] * (1 + amount)


def mix(first: Color, second: Color, share: float) -> Color:
    red, green, blue = (
        a + (b - a) * min(max(share, 0), 1) for a, b in zip(first, second, strict=True)
    )
    return red, green, blue


def bevel(x: int, y: int, width: int, height: int, joint: int = 1) -> float:
    """How much lighter a slab is there: its joints are dark, and its upper left edges lit."""
    near, far = min(x % width, y % height), min(-x % width or width, -y % height or height)
    if near < joint:
        return -0.45
    return 0.16 if near < joint + 2 else -0.2 if far <= 2 else 0


def rivet(x: float, y: float) -> float:
    return -0.14 * (x + y) if math.hypot(x, y) < 2.6 else 0


def wear(x: int, y: int, seed: int) -> float:
    return 0.07 * cloud(x, y, 32, seed) + 0.025 * speck(x, y, seed)


def brick(x: int, y: int) -> Color:
    shifted = (x + y // 32 % 2 * 32) % SIDE
    clay = mix((158, 92, 66), (172, 122, 88), 0.5 + 0.5 * speck(shifted // 64, y // 32, 3))
    return shade(clay, bevel(shifted, y, 64, 32, 2) + 1.4 * wear(x, y, 1))


def paving(x: int, y: int) -> Color:
    return shade(
        (146, 138, 124), bevel(x, y, 64, 64, 2) + wear(x, y, 2) + speck(x // 64, y // 64) / 16
    )


def concrete(x: int, y: int) -> Color:
    return shade(
        (156, 154, 148),
        bevel(x, y, SIDE, SIDE) / 2 + wear(x, y, 3) - rivet(x % 64 - 32, y % 64 - 32),
    )


def plate(x: int, y: int) -> Color:
    across, down = x % 16 - 7.5, (y % 16 - 7.5) * (1 if (x // 16 + y // 16) % 2 else -1)
    is_ridge = abs(across - down) < 2 and abs(across + down) < 9
    return shade(STEEL, (0.26 if is_ridge else 0) + bevel(x, y, SIDE, SIDE) + wear(x, y, 4))


def panel(x: int, y: int) -> Color:
    studs = rivet(abs(x - 64) - 54, y % 32 - 16)
    vent = -0.4 if 40 <= x < 88 and 88 <= y < 112 and y % 8 < 4 else 0
    return shade((92, 118, 128), bevel(x, y, SIDE, SIDE, 2) + studs + vent + wear(x, y, 5))


def trim(x: int, y: int) -> Color:
    return shade(
        (70, 72, 80), bevel(x, y, 64, 32) + rivet(x % 32 - 16, y % 32 - 16) + wear(x, y, 6)
    )


def hazard(x: int, y: int) -> Color:
    return shade((222, 172, 48) if (x + y) % 64 < 32 else (52, 50, 52), 1.5 * wear(x, y, 7))


def tile(x: int, y: int) -> Color:
    return shade((128, 176, 178), bevel(x, y, 32, 32) * 0.7 + speck(x // 32, y // 32, 8) / 12)


def crate(x: int, y: int) -> Color:
    is_frame = min(x, y % 64, SIDE - 1 - x, 63 - y % 64) < 10
    joints = bevel(x, y, SIDE, 64) if is_frame else bevel(x, y, 16, 64) / 2 - 0.16
    return shade((170, 128, 78), joints + 0.06 * cloud(x * 4, y, 16, 9))


def door(x: int, y: int) -> Color:
    if y >= 96:
        return hazard(x, y)
    return shade((176, 78, 52), bevel(x, y, SIDE, 32, 2) + wear(x, y, 10))


def ladder(x: int, y: int) -> Color:
    is_bar = abs(x - 64) >= 52 or y % 32 < 8
    return shade((214, 168, 60), wear(x, y, 11) - y % 8 / 40) if is_bar else (36, 38, 44)


def lamp(x: int, y: int) -> Color:
    return shade((255, 250, 236), bevel(x, y, 32, 32) / 3)


def furnace(x: int, y: int) -> Color:
    return (
        trim(x, y)
        if x % 32 < 8
        else mix((224, 60, 16), (255, 220, 90), 0.5 + cloud(x, y, 32, 12) / 2)
    )


def water(x: int, y: int) -> Color:
    return mix((30, 104, 130), (128, 204, 214), 0.55 - 1.1 * abs(cloud(x, y, 32, 13)))


def sky(x: int, y: int) -> Color:
    """As Quake has it: on the left the near clouds, black where they part; then the far ones."""
    if x >= SIDE:
        return mix((92, 142, 206), (196, 214, 236), 0.25 + cloud(x - SIDE, y, 64, 14) / 2)
    thickness = cloud(x, y, 64, 15) - 0.35
    return mix((160, 188, 224), (255, 248, 238), 2.5 * thickness) if thickness > 0 else (0, 0, 0)


def png(painter: Painter, width: int) -> bytes:
    def chunk(content: bytes) -> bytes:
        return (
            struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))
        )

    def row(y: int) -> bytes:
        return bytes([0, *(min(int(level), 255) for x in range(width) for level in painter(x, y))])

    header = b"IHDR" + struct.pack(">IIBBBBB", width, SIDE, 8, 2, 0, 0, 0)
    pixels = b"IDAT" + zlib.compress(b"".join(map(row, range(SIDE))), 9)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(pixels) + chunk(b"IEND")


def files() -> dict[str, bytes]:
    walls = (brick, paving, concrete, plate, panel, trim, hazard, tile, crate, door, ladder)
    painters: dict[str, Painter] = {painter.__name__: painter for painter in walls}
    painters |= {"lamp_fbr": lamp, "furnace_fbr": furnace, "star_water": water, "sky": sky}
    return {
        f"textures/{name}.png": png(painter, 2 * SIDE if painter is sky else SIDE)
        for name, painter in painters.items()
    }
