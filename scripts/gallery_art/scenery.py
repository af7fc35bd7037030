"""The booth: a painted town at dusk, its curtains, and the tiles of its awning, lamps and waves."""

import random

from .svg import (
    BROWN,
    CREAM,
    GOLD,
    INK,
    RED,
    at,
    circle,
    document,
    flat,
    group,
    path,
    rect,
    star,
    tag,
)

WIDTH, HEIGHT, TILE = 1280, 720, 80
STREET = 520
WAVE_FRAMES = 8

# Where the middle of a duck goes. The town is drawn around them.
WINDOWS = [(205, 425), (345, 425), (570, 315), (710, 315), (935, 425), (1075, 425)]
DOORS = [(640, 445)]
ROOFS = [(275, 245), (1005, 245)]


def gradient(name: str, *colors: str) -> str:
    stops = (
        tag("stop", offset=i / (len(colors) - 1), stop_color=it) for i, it in enumerate(colors)
    )
    return tag("linearGradient", "".join(stops), id=name, x2=0, y2=1)


def hung(x: float, y: float, *parts: str, scale: float = 1) -> str:
    return path(f"M{x} 0V{y}", stroke=CREAM, stroke_width=1.5, opacity=0.5) + at(
        x, y, *parts, scale=scale
    )


def sky() -> str:
    chance = random.Random(4)
    stars = (
        at(
            chance.randrange(WIDTH),
            chance.randrange(80, 260),
            star(4, 8, 2, CREAM),
            scale=chance.choice([0.5, 0.7, 1]),
        )
        for _ in range(46)
    )
    cloud = path(
        "M-56 16Q-74 14-68-2Q-62-16-44-12Q-38-38-10-32"
        "Q10-46 30-24Q56-28 58-6Q76-2 70 10Q68 16 56 16Z",
        "#c98bc4",
        stroke="#5b2f78",
    )
    moon = path("M8-38A38 38 0 1 0 36 14A31 31 0 0 1 8-38Z", "#ffe9a8")
    moon += path("M-24-2Q-19 3-14-2M-14 16Q-6 23 2 20", stroke_width=2.5)
    mesas = "M0 400L40 330H120L160 400H400L425 362H455L475 400H800L815 372H850L880 400"
    mesas += "L1130 390L1165 310H1230L1280 390V560H0Z"
    return "".join(
        [
            flat(rect(0, 0, WIDTH, 470, "url(#dusk)"), *stars, path(mesas, "#8d3c74")),
            flat(rect(0, 450, WIDTH, HEIGHT - 450, "#b85f58")),
            hung(860, 165, moon),
            hung(150, 190, cloud, scale=0.8),
            hung(430, 175, cloud),
            hung(1130, 180, cloud, scale=0.9),
        ]
    )


def window(x: float, y: float) -> str:
    drapes = path("M-54-62H-22Q-26-24-54-10ZM54-62H22Q26-24 54-10Z", "#7c2450", stroke="none")
    frame = rect(-54, -62, 108, 114, "none", stroke=CREAM, stroke_width=6)
    room = rect(-58, -66, 116, 120, "url(#room)")
    return at(x, y, room, drapes, frame, rect(-64, 50, 128, 11, CREAM, rx=3))


def door(x: float, y: float) -> str:
    arch = path(
        "M-58 75V-30Q-58-62 0-62Q58-62 58-30V75Z", "url(#room)", stroke=CREAM, stroke_width=6
    )
    return at(x, y, arch, rect(-70, 50, 140, 25, BROWN, rx=3))


def sign(x: float, y: float, word: str, color: str) -> str:
    width = 24 * len(word)
    lettering = tag(
        "text",
        word,
        y=10,
        textLength=width - 8,
        font_size=28,
        font_weight="bold",
        font_family="Rockwell, Georgia, serif",
        text_anchor="middle",
        fill=color,
        stroke="none",
    )
    return at(x, y, rect(-width / 2 - 12, -19, width + 24, 38, CREAM, rx=7), lettering)


def house(left: int, width: int, top: int, paint: str, trim: str) -> str:
    boards = "".join(f"M{left} {y}h{width}" for y in range(top + 22, STREET, 22))
    return "".join(
        [
            flat(rect(left + 10, top + 10, width, STREET - top, INK), opacity=0.3),
            rect(left, top, width, STREET - top, paint),
            path(boards, stroke_width=2, opacity=0.18),
            rect(left, top, 14, STREET - top, trim),
            rect(left + width - 14, top, 14, STREET - top, trim),
            rect(left - 10, top - 6, width + 20, 16, trim, rx=3),
        ]
    )


def cactus(x: float, y: float, scale: float) -> str:
    limbs = "M0 0V-96M0-34H-16Q-26-34-26-46V-66M0-48H16Q26-48 26-60V-78"
    flesh = path(limbs, stroke_width=24) + path(limbs, stroke="#3fa672", stroke_width=18)
    return at(
        x,
        y,
        flesh,
        path("M0-8V-92", stroke_dasharray="3 9", opacity=0.4),
        at(4, -108, star(5, 9, 5, "#ff8fc0", stroke_width=2)),
        scale=scale,
    )


def backdrop() -> str:
    lamp = (
        flat(circle(0, 0, 30, GOLD), opacity=0.22)
        + path("M0-14V-30")
        + rect(-9, -14, 18, 26, GOLD, rx=5)
    )
    return document(
        WIDTH,
        HEIGHT,
        gradient("dusk", "#241454", "#4b2478", "#a8448a", "#f7805e", "#ffc46b"),
        gradient("room", "#22122e", "#552a4c"),
        sky(),
        cactus(452, 505, 0.95) + cactus(828, 510, 0.8),
        house(125, 300, 301, "#3b8f9c", "#22606f") + sign(275, 334, "BANK", "#22606f"),
        path("M540 232Q560 232 566 206Q640 160 714 206Q720 232 740 232Z", "#8f2f3f"),
        house(490, 300, 234, "#c9554d", "#8f2f3f") + sign(640, 214, "SALOON", "#8f2f3f"),
        house(855, 300, 301, "#7d63b8", "#51408a") + sign(1005, 334, "HOTEL", "#51408a"),
        *(window(x, y) for x, y in WINDOWS),
        *(door(x, y) for x, y in DOORS),
        at(540, 425, lamp) + at(740, 425, lamp),
    )


def curtains() -> str:
    cloth = path("M-5 0H104Q100 280 40 430Q84 520 80 660H-5Z", "#b81f45")
    folds = path(
        "M74 60Q70 280 26 428M42 60Q42 280 14 428M26 446Q52 540 50 650M12 446Q22 540 20 650",
        stroke="#7d1238",
        stroke_width=7,
    )
    tie = path("M-5 424Q22 432 44 420Q52 430 46 440Q22 452-5 444Z", GOLD)
    left = cloth + folds + tie
    return document(WIDTH, HEIGHT, left, group(left, transform=f"translate({WIDTH} 0) scale(-1 1)"))


def awning() -> str:
    scallops = path("M0-5V44A20 20 0 0 0 40 44V-5Z", RED) + path(
        "M40-5V44A20 20 0 0 0 80 44V-5Z", CREAM
    )
    return scallops + flat(rect(-5, -5, 90, 19, INK), opacity=0.25)


def lamps(lit: int) -> str:
    def bulb(place: int) -> str:
        glow = flat(circle(0, 0, 15, GOLD), opacity=0.35) if place == lit else ""
        return at(
            20 + 40 * place,
            30,
            glow,
            circle(0, 0, 7, "#fff6c2" if place == lit else "#d9963c", stroke_width=2),
        )

    return path("M-20 22Q0 8 20 22Q40 34 60 22Q80 8 100 22", stroke_width=2) + bulb(0) + bulb(1)


def wave(frame: int) -> str:
    """Pale, for each layer to tint."""
    crest = "q14 0 24-12q10-12 26-10q-8 8 0 16q8 6 30 6"
    start = f"M{frame * TILE / WAVE_FRAMES - 2 * TILE:g}"
    foam = path(f"{start} 35{crest * 4}", stroke="#fff", stroke_width=5)
    return path(f"{start} 28{crest * 4}V90H-200Z", "#bcd0e0") + foam


def counter() -> str:
    boards = flat(rect(-5, 0, 90, 90, "#7a3f2c"), rect(20, 0, 40, 90, "#6e3728"))
    return boards + rect(-5, 1.5, TILE + 10, 10, "#d08a4e")


TILES = [awning(), counter(), lamps(0), lamps(1), *map(wave, range(WAVE_FRAMES))]
MARGIN = 4  # Each tile runs on into it, so that no seam shows when the picture is scaled.


def tileset() -> str:
    side = TILE + 2 * MARGIN
    box = f"{-MARGIN} {-MARGIN} {side} {side}"
    cells = (
        tag("svg", tile, x=i * side, width=side, height=side, viewBox=box)
        for i, tile in enumerate(TILES)
    )
    return document(len(TILES) * side, side, *cells)
