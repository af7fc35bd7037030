"""The tin ducks: one figure, in several costumes."""

from dataclasses import dataclass

from .svg import (
    BROWN,
    CORK,
    CREAM,
    GOLD,
    INK,
    ORANGE,
    RED,
    STEEL,
    Sequence,
    at,
    circle,
    flat,
    group,
    path,
    rect,
    sheet,
    star,
    use,
)

SIZE = 160
BODY = "M-48-4Q-38 10-22 7Q-6 2 12 6Q44 4 44 28Q42 50 4 50H-12Q-52 46-48-4Z"
BELLY = "M-44 26Q-34 49-12 49H4Q38 49 43 30Q28 43 0 42Q-30 43-44 26Z"
BEAK = "M30-17Q42-22 47-16Q54-13 61-16Q62-5 48-4Q50 3 30-1Q25-9 30-17Z"


@dataclass
class Costume:
    paint: str
    clothes: str = ""  # Under the beak and the eye.
    hat: str = ""
    rotor: bool = False


COSTUMES = {
    "bandit": Costume(
        GOLD,
        clothes=path("M-12 1Q12 14 34 1L26 15L16 27L2 15Z", RED)
        + path("M-14-28Q12-36 37-28L38-16Q12-8-15-17L-27-10L-24-21L-30-29Z", INK),
        hat=path("M-8-38L-4-62Q4-67 12-60Q20-67 28-62L32-38Z", BROWN)
        + path("M-7-46H31L32-38H-8Z", RED)
        + path("M-28-46Q-18-36 12-39Q42-36 52-46Q52-29 12-31Q-28-29-28-46Z", "#a85c34"),
    ),
    "paddler": Costume(
        "#fdfaf2",
        clothes=path("M-13 1Q12 14 34 1L20 17L26 28L16 23L8 29L11 17Z", "#2f62c9"),
        hat=at(
            8,
            -40,
            path("M-17-6Q0-28 17-6Z", "#fff"),
            path("M-25-10Q0-3 25-10L20 5Q0 10-20 5Z", "#2f62c9"),
            circle(0, -21, 5, RED),
            turn=-10,
        ),
    ),
    "aviator": Costume(
        "#5fd68a",
        clothes=path("M-8 3Q-26-14-40-14Q-52-16-58-26L-64-12Q-50-2-36-4Q-22-2-8 11Z", CREAM)
        + path("M-13 0Q12 12 34 0L32 10Q12 20-11 10Z", CREAM),
        hat=path("M12-44V-58")
        + path("M-16-14Q-18-46 12-46Q32-46 37-31Q14-38 2-28L0-8Q-10 0-16-14Z", BROWN)
        + circle(21, -22, 13, "#bfefff55", stroke=GOLD, stroke_width=4),
        rotor=True,
    ),
    "ironclad": Costume(
        "#8794b3",
        clothes=path("M-13 1Q12 14 34 1L36 11Q12 25-15 11Z", STEEL)
        + flat(
            *(
                circle(x, y, 2.2, INK)
                for x, y in [(-39, 16), (-34, 32), (18, 42), (33, 34), (36, 21)]
            )
        ),
        hat=path("M8-52Q0-76-26-66Q-14-64-16-56Q-24-56-30-46Q-10-54 4-46Z", RED)
        + path("M-17-30Q-16-56 12-56Q38-56 40-30Z", "#d3dcec")
        + rect(-21, -36, 65, 9, STEEL, rx=4)
        + path("M-5-42Q-2-49 6-50", stroke="#fff"),
    ),
}

EYES = {
    "open": circle(21, -21, 8.5, "#fff", stroke_width=2)
    + flat(circle(23, -20, 4.2, INK), circle(24.5, -22, 1.4, "#fff"))
    + path("M10-32L31-26", stroke_width=4.5),
    "shut": circle(21, -21, 8.5, "#fff", stroke_width=2) + path("M14-21Q21-17 28-21"),
    "mad": circle(21, -21, 9.5, "#fff", stroke_width=2)
    + flat(circle(20, -19, 4.6, RED), circle(20, -19, 2, INK))
    + path("M9-34L32-24", stroke_width=5.5),
    "out": circle(21, -21, 9.5, "#fff", stroke_width=2) + path("M16-26L26-16M26-26L16-16"),
}

# A popgun that points out of the picture.
MUZZLE = circle(0, 0, 21, "#4a4160") + circle(0, 0, 15, STEEL)
GUN = MUZZLE + circle(0, 0, 10, CORK) + flat(circle(-3, -2, 1.6, BROWN), circle(4, 3, 1.3, BROWN))


def figure(paint: str, clothes: str = "") -> str:
    return "".join(
        [
            path(BODY, paint),
            flat(path(BELLY, INK), opacity=0.16),
            circle(-13, 28, 14, CREAM, stroke_width=2),
            flat(circle(-13, 28, 10, RED), circle(-13, 28, 6, CREAM), circle(-13, 28, 3, RED)),
            circle(12, -17, 27, paint),
            flat(circle(7, -5, 5.5, RED), opacity=0.35),
            clothes,
            path(BEAK, ORANGE),
            path("M34-8Q42-5 48-5", stroke_width=2),
        ]
    )


def hinged(height: float, *parts: str, width: float = 1, turn: float = 0) -> str:
    """A tin target folds, spins and rocks about its foot."""
    moves = f"translate(0 50) rotate({turn:g}) scale({width:g} {height:g}) translate(0 -50)"
    return group(*parts, transform=moves)


def duck_sheet(name: str, costume: Costume) -> dict[str, str]:
    def duck(eye: str, beat: int = 0) -> str:
        reach = (36, 12)[beat % 2]
        rotor = rect(12 - reach, -64, 2 * reach, 7, RED, rx=3.5) if costume.rotor else ""
        return use("figure") + use(eye) + use("hat") + rotor

    def aiming(beat: int) -> str:
        alarm = star(12, 76 - 6 * beat, 58, (RED, ORANGE)[beat], stroke=CREAM)
        return alarm + duck("mad", beat) + at(24, 26, use("gun"), scale=1 + beat / 10)

    def firing(beat: int) -> str:
        flash = star(8, 44 - 12 * beat, 20, GOLD) + flat(star(8, 26 - 8 * beat, 12, "#fff"))
        return hinged(0.94, duck("shut", beat), turn=-10 + 5 * beat) + at(24, 26, MUZZLE, flash)

    rocking = [-3, 0, 3, 0]
    falling = [(1.08, 1.08), (1, 0.4), (0.9, -0.9), (0.65, -0.4), (0.4, 1), (0.14, 1)]
    sequences = [
        Sequence(
            "idle",
            130,
            [hinged(1, duck("open", i), turn=turn) for i, turn in enumerate(rocking)],
            loops=True,
        ),
        Sequence("appear", 70, [hinged(height, duck("shut")) for height in (0.2, 0.65, 1.1, 1)]),
        Sequence("aim", 110, [aiming(0), aiming(1)], loops=True),
        Sequence("fire", 120, [firing(0), firing(1)]),
        Sequence(
            "die", 90, [hinged(height, duck("out"), width=width) for height, width in falling]
        ),
    ]
    body = figure(costume.paint, costume.clothes)
    return sheet(name, SIZE, sequences, figure=body, hat=costume.hat, gun=GUN, **EYES)


def duckling_sheet() -> dict[str, str]:
    """It has no target on its side, and no gun."""
    down = "#ffe98a"
    bow = path("M4-42L-14-56V-32ZL22-56V-32Z", "#ff8fc0") + circle(4, -43, 5, "#ff8fc0")
    body = path(BODY, down) + path("M-28 22Q-14 42 6 26") + circle(12, -14, 31, down)
    body += flat(circle(10, 0, 7, "#ff8fc0")) + at(8, 2, path(BEAK, ORANGE), scale=0.85) + bow
    happy = flat(circle(22, -19, 7, INK), circle(24, -22, 2.6, "#fff"))
    crying = path("M14-25L26-19L14-14") + path("M4-14Q-12-4-6 4Q4 8 4-14Z", "#8fdcff")

    def pose(eye: str, turn: float) -> str:
        return at(0, 0, use("figure"), eye, scale=0.55, turn=turn)

    sequences = [
        Sequence("idle", 160, [pose(happy, turn) for turn in (-6, 0, 6, 0)], loops=True),
        Sequence("cry", 80, [pose(crying, turn) for turn in (-14, 14)], loops=True),
    ]
    return sheet("duckling", 90, sequences, figure=group(body, stroke_width=5))


def files() -> dict[str, str]:
    sheets = [duckling_sheet(), *(duck_sheet(name, each) for name, each in COSTUMES.items())]
    return {name: text for each in sheets for name, text in each.items()}
