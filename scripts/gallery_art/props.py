"""Corks, balloons, effects, and the pieces of the HUD."""

from .svg import (
    BROWN,
    CORK,
    CREAM,
    DENSITY,
    GOLD,
    INK,
    RED,
    STEEL,
    Sequence,
    at,
    circle,
    document,
    flat,
    group,
    json_lines,
    path,
    rect,
    sheet,
    star,
    use,
)

HEART = "M0 22C-34 0-24-24-10-21Q-3-20 0-12Q3-20 10-21C24-24 34 0 0 22Z"
SHINE = path("M-16-8Q-16-14-11-15", stroke="#fff")
SIGHTS = "M0-34V-14M0 14V34M-34 0H-14M14 0H34M22 0A22 22 0 1 0-22 0A22 22 0 1 0 22 0M0 0V0.1"

# Each lies about (0, 0) in a box of this width and height. What is white is there to be tinted.
PIECES = {
    "heart": (60, 60, path(HEART, RED) + SHINE),
    "lost_heart": (60, 60, path(HEART, "#5b4166")),
    "pellet": (
        30,
        50,
        path("M-8 16V-6Q-8-18 0-21Q8-18 8-6V16Z", STEEL)
        + rect(-8, -4, 16, 20, GOLD)
        + rect(-10, 15, 20, 6, GOLD, rx=2),
    ),
    "hole": (30, 30, flat(star(7, 13, 7, CREAM, opacity=0.55), circle(0, 0, 5.5, INK))),
    "feather": (30, 40, path("M0 16Q-15-2 0-17Q15-2 0 16V-6", "#fff", stroke_width=2)),
    "plaque": (
        150,
        70,
        rect(-71, -31, 142, 62, "#3a1d3f", rx=12)
        + rect(-66, -26, 132, 52, "none", rx=8, stroke="#fff", stroke_width=2.5),
    ),
    "ribbon": (
        620,
        130,
        path("M-230-22H-304L-282 18L-304 58H-200ZM230-22H304L282 18L304 58H200Z", "#a82444")
        + rect(-250, -52, 500, 96, RED, rx=8)
        + rect(
            -240, -42, 480, 76, "none", rx=4, stroke=GOLD, stroke_dasharray="1 11", stroke_width=5
        ),
    ),
}


def hud() -> dict[str, str]:
    """One picture, with a settings file that names its regions."""
    parts, regions, left = [], {}, 0
    for name, (width, height, piece) in PIECES.items():
        parts.append(at(left + width / 2, height / 2, piece))
        regions[name] = [round(each * DENSITY) for each in (left, 0, width, height)]
        left += width
    tallest = max(height for _, height, _ in PIECES.values())
    return {
        "art/hud.svg": document(left, tallest, *parts, density=DENSITY),
        "art/hud.json": json_lines({"scale": 1 / DENSITY, "regions": regions}),
    }


def burst(color: str) -> list[str]:
    def frame(age: int) -> str:
        sparks = (
            at(0, 0, at(0, -22 - 10 * age, star(4, 12 - 2 * age, 4, color)), turn=turn + 8 * age)
            for turn in range(0, 360, 60)
        )
        flash = star(8, 38 - 14 * age, 16 - 5 * age, "#fff") if age < 2 else ""
        return group(flash, *sparks, stroke_width=2)

    return [frame(age) for age in range(4)]


def cork() -> dict[str, str]:
    """It tumbles towards the players. The game makes it grow."""
    plug = path("M-24-22L-18 26Q0 36 18 26L24-22Z", CORK)
    plug += path("M-24-22A24 10 0 1 1 24-22A24 10 0 1 1-24-22", "#f3cf9c")
    plug += flat(
        *(circle(x, y, 2.4, BROWN) for x, y in [(-10, 2), (8, -3), (2, 12), (-8, 21), (12, 18)])
    )
    halo = circle(0, 0, 50, RED + "66", stroke=RED, stroke_width=5)
    tumbling = [halo + at(0, 0, use("plug"), turn=turn) for turn in range(0, 360, 45)]
    sequences = [Sequence("idle", 60, tumbling, loops=True), Sequence("die", 60, burst(CORK))]
    return sheet("cork", 130, sequences, plug=plug)


def balloon() -> dict[str, str]:
    def frame(sway: int) -> str:
        string = path(f"M0 34Q{sway * 3} 48 0 60", stroke=CREAM, stroke_width=2)
        heart = group(path(HEART, "#ff5c8a"), SHINE, stroke_width=1.8)
        return string + at(0, -2, heart, scale=1.7, turn=sway)

    swaying = Sequence("idle", 180, [frame(sway) for sway in (-4, 0, 4, 0)], loops=True)
    return sheet("balloon", 130, [swaying, Sequence("die", 60, burst("#ff5c8a"))])


def impact() -> dict[str, str]:
    def puff(age: int) -> str:
        clouds = (
            at(0, 0, circle(0, -6 - 5 * age, 9 - 1.5 * age, "#fff"), turn=turn + 15 * age)
            for turn in range(0, 360, 72)
        )
        return flat(*clouds, opacity=0.9 - 0.18 * age)

    missing = Sequence("miss", 60, [puff(age) for age in range(4)])
    return sheet("impact", 130, [Sequence("hit", 60, burst("#fff")), missing])


def crosshair() -> dict[str, str]:
    sights = path(SIGHTS, stroke_width=9) + path(SIGHTS, stroke="#fff", stroke_width=4.5)
    return {
        "art/crosshair.svg": document(80, 80, at(40, 40, sights), density=DENSITY),
        "art/crosshair.json": json_lines({"scale": 1 / DENSITY}),
    }


def files() -> dict[str, str]:
    return hud() | crosshair() | cork() | balloon() | impact()
