"""The player's model: a robot that faces +x, with its feet 24 below its origin.

A pose places its hips, hands and feet, and its elbows and knees follow. The right hand keeps still
while it runs, so that a client can put a gun there.
"""

import math
from dataclasses import dataclass, replace

from .shapes import Point, Shape, beam, box, cross, join, lathe, plate, plus, rod, turn, unit

HAND: Point = (10, -9, 8)
CROUCHED_HAND: Point = (13, -9, -13)
ANKLE = -20  # Its height on the floor.
LEG_BONE, ARM_BONE = 11.5, 10.5  # Both bones of a limb are equally long.


def column(material: str, bevel: float, *steps: tuple[float, float, float, float]) -> Shape:
    """Each step is a z, a width, a depth and the x of its middle."""
    return beam(material, bevel, *((z, wide, deep, -x) for z, wide, deep, x in steps)).raised(90)


PELVIS = column("iron", 0, (-3.5, 5, 6, 0), (2, 12, 9, 0))
CHEST = join(
    [
        column("dark", 0, (1, 8, 6, 0), (8, 10, 7, 0)),
        column("shell", 2.4, (6, 12, 9, 0), (14, 20, 15, 0.8), (19.5, 17, 11, 0)),
        column("iron", 0, (7, 9, 4, -7), (19, 13, 6, -8)),
        rod("dark", 6.4, 8.6, 3.4).at(0, 0, 13.6),
    ]
)
CHEST_LAMPS = rod("lightning_glow", 7, 9, 2.1).at(0, 0, 13.6) + (
    box("ember_glow", 2, 2, 7).at(-10, 3, 14).paired()
)
HEAD = join(
    [
        column("shell", 1.8, (0.5, 9, 9, 0.4), (6.5, 11.4, 11.4, 0.4), (9.6, 8, 8, -0.2)),
        box("dark", 4, 9.6, 4.6).at(4.4, 0, 4.6),
        box("iron", 3.6, 13, 3.6).at(-0.6, 0, 4.6),
        lathe(3, (0, 0.9, "dark"), (8, 0, "dark")).raised(108).at(-1, 6, 5.5),
    ]
)
VISOR = box("lightning_glow", 2, 7.8, 1.9).at(5.8, 0, 4.8)
PAULDRON = column("shell", 1.4, (-2.6, 7, 9.6, 0), (2, 7, 9.6, 0), (4, 4.4, 6.4, 0))

UPPER_ARM = beam("dark", 0, (0, 3.6, 3.6, 0), (ARM_BONE + 1, 3.2, 3.2, 0))
FOREARM = beam("shell", 1.3, (0, 6, 6, 0), (8, 4.8, 4.8, 0)) + box("iron", 4.4, 4, 4).at(10, 0, 0)
THIGH = beam("iron", 0, (-1, 5.6, 6.4, 0), (LEG_BONE, 4.2, 4.6, 0))
SHIN = beam("shell", 1.5, (-2, 4.6, 4, 1.6), (1.5, 6.6, 7.4, 0.4), (LEG_BONE - 0.5, 7.4, 7, 0))
FOOT = plate("dark", [(-4.6, -4), (8, -4), (7.4, -1.6), (2.6, 0.6), (-4, 0.6)], 7.6)


def limb(upper: Shape, lower: Shape, bone: float, ends: tuple[Point, Point], out: Point) -> Shape:
    """Its joint bends the way of `out`."""
    root, tip = ends
    way, half = unit(plus(tip, root, -1)), min(math.dist(root, tip) / 2, bone)
    aside = unit(cross(cross(way, out), way))
    joint = plus(plus(root, way, half), aside, math.sqrt(bone**2 - half**2))
    return upper.aimed(root, joint, aside) + lower.aimed(joint, tip, aside)


@dataclass(frozen=True)
class Pose:
    hips: Point = (0, 0, 1.5)
    lean: float = 3  # Degrees forward.
    feet: tuple[Point, Point] = ((3, 6.5, ANKLE), (-3, -6.5, ANKLE))  # The left, then the right.
    toes: tuple[float, float] = (0, 0)  # Degrees upward.
    hands: tuple[Point, Point] = ((16, -3, 8), HAND)
    head: Point | None = None  # Where it is once it has come off.
    head_tilt: float = 0
    lamps: float = 1  # They go out by shrinking into the body.

    def on_chest(self, x: float, y: float, z: float) -> Point:
        forward, up = turn(x, z, -self.lean)
        return plus(self.hips, (forward, y, up))

    def side(self, index: int, sign: int) -> Shape:
        hip, foot = plus(self.hips, (0, 4.6 * sign, -1)), self.feet[index]
        shoulder = self.on_chest(0.5, 12 * sign, 16)
        knee_way = plus(self.on_chest(1, 0.25 * sign, 0.5), self.hips, -1)
        return join(
            [
                limb(THIGH, SHIN, LEG_BONE, (hip, foot), plus(knee_way, (0.3, 0, 0.3))),
                FOOT.raised(self.toes[index]).at(*foot),
                PAULDRON.rolled(-14 * sign).raised(-self.lean).at(*shoulder),
                limb(
                    UPPER_ARM, FOREARM, ARM_BONE, (shoulder, self.hands[index]), (-0.3, sign, -0.8)
                ),
            ]
        )

    def shape(self) -> Shape:
        lamps = CHEST_LAMPS.stretched(self.lamps, 1, 1)
        head = (HEAD + VISOR.stretched(self.lamps, 1, 1)).raised(self.head_tilt)
        return join(
            [
                (PELVIS + CHEST + lamps).raised(-self.lean).at(*self.hips),
                head.at(*(self.head or self.on_chest(0.5, 0, 20))),
                self.side(0, 1),
                self.side(1, -1),
            ]
        )


def striding(pose: Pose, frames: int, reach: float, lift: float) -> list[Pose]:
    def frame(degrees: float) -> Pose:
        steps = [turn(1, 0, -degrees - behind) for behind in (0, 180)]
        left, right = (
            (reach * ahead - 1, y, ANKLE + lift * max(0, up + 0.3 - 0.35 * ahead))
            for (ahead, up), (_, y, _) in zip(steps, pose.feet, strict=True)
        )
        left_toe, right_toe = (
            lift * (2.5 * ahead - 2 * up - 1) * (up > -0.5) for ahead, up in steps
        )
        hips = plus(pose.hips, (0, 0, lift / 6 * abs(steps[0][0])))
        return replace(pose, hips=hips, feet=(left, right), toes=(left_toe, right_toe))

    return [frame(360 * step / frames) for step in range(frames)]


def falling(hips: Point, lean: float, hand: Point, head: Point, head_tilt: float) -> Pose:
    """On its back, as its head flies off."""
    fallen = min(1, -lean / 80)
    return Pose(
        hips=hips,
        lean=lean,
        feet=((3 + 12 * fallen, 6.5 + 4 * fallen, ANKLE), (-3 + 13 * fallen, -7, ANKLE)),
        toes=(65 * fallen, 10 * fallen),
        hands=(hand, (hand[0] + 14 * fallen, -hand[1], hand[2])),
        head=head,
        head_tilt=head_tilt,
        lamps=1 if fallen < 1 else 0.5,
    )


CROUCH = Pose(
    hips=(-9, 0, -15),
    lean=62,
    feet=((-1, 8, ANKLE), (-7, -8, ANKLE)),
    hands=((19, -3, -13), CROUCHED_HAND),
    head=(9, 0, -5.5),
)
SEQUENCES = {
    "stand": [Pose(), Pose(hips=(0, 0, 0.7), lean=5)],
    "run": striding(Pose(hips=(-2, 0, -1.5), lean=13), 8, 13, 8),
    "crouch": [CROUCH],
    "creep": striding(replace(CROUCH, hips=(-9, 0, -15.2)), 4, 6, 2),
    "leap": [Pose(lean=8, feet=((7, 6, -11), (-9, -6, -16)), toes=(-15, -50))],
    "die": [
        falling((-1, 0, 1), -14, (10, 18, 16), (-5, 0, 22), 20),
        falling((-3, 0, -4), -36, (-2, 25, 20), (-15, 4, 25), 70),
        falling((-4, 0, -13), -62, (-16, 26, 6), (-22, 9, 16), 140),
        falling((-4, 0, -18.5), -79, (-26, 25, -19), (-26, 15, -4), 215),
        falling((-4, 0, -17.5), -74, (-28, 24, -16), (-22, 22, -15), 300),
        falling((-4, 0, -18.8), -80, (-28, 24, -22), (-15, 27, -23.5), 372),
    ],
}
SETTINGS = {
    "frames": "objects",
    "fps": 12,
    "tinted": ["shell"],
    "sequences": [
        {"name": "stand", "fps": 1},
        {"name": "creep", "fps": 8},
        {"name": "die", "fps": 9, "repeat": 1},
    ],
}


def frames() -> dict[str, Shape]:
    return {
        f"{name}{number}": pose.shape()
        for name, poses in SEQUENCES.items()
        for number, pose in enumerate(poses, start=1)
    }
