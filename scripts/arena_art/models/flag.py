"""The flag of the mod ctf, which flies toward -x from the foot of its pole, and its stand."""

import math

from .shapes import Section, Shape, hoop, join, lathe, loft, rod

FRAMES = 8
LENGTH, STEPS = 36, 9
TOP, MIDDLE, HALF_HEIGHT = 64, 50, 11
SETTINGS = {"frames": "objects", "fps": 10, "tinted": ["white", "white_glow"]}


def band(material: str, heights: tuple[float, float], notch: float, phase: float) -> Shape:
    """A strip of the cloth, whose waves grow toward its free end."""
    low, high = heights
    sections = []
    for step in range(STEPS, -1, -1):
        share = step / STEPS * (1 - notch)
        y = 4 * share * math.sin(2 * math.pi * (1.2 * share - phase))
        z = MIDDLE - 3 * share**2
        outline = [(y - 0.3, z + low), (y + 0.3, z + low), (y + 0.3, z + high), (y - 0.3, z + high)]
        sections.append(Section(-LENGTH * share, outline, material))
    return loft(sections)


def pole() -> Shape:
    head = lathe(4, (TOP, 0.8, "white_glow"), (TOP + 3, 2.6, "white_glow"), (TOP + 9, 0, ""))
    collars = rod("brass", MIDDLE - HALF_HEIGHT - 2, MIDDLE - HALF_HEIGHT, 1.7).row(2, 24)
    return (rod("steel", 0, TOP, 1) + collars + head).raised(90)


def frames() -> dict[str, Shape]:
    def cloth(phase: float) -> Shape:
        return join(
            [
                band("white", (-HALF_HEIGHT, -2), 0, phase),
                band("shell", (-2, 2), 0.2, phase),
                band("white", (2, HALF_HEIGHT), 0, phase),
            ]
        )

    return {f"wave{frame + 1}": pole() + cloth(frame / FRAMES) for frame in range(FRAMES)}


def stand() -> Shape:
    foot = lathe(8, (0, 14, "iron"), (2, 13, "dark"), (3, 5, "brass"), (7, 3, "dark"))
    return (foot + hoop("white_glow", 20, 1.4, 16).at(1, 0, 0)).raised(90)
