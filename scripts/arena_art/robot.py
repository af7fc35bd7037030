"""The player's model: a robot of boxes, which faces +x with its feet 24 below its origin."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float, float]

COLORS = {"armour": (0.95, 0.95, 0.95), "joint": (0.2, 0.21, 0.24), "visor": (1.0, 0.86, 0.4)}
FACES = [(1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4)]
THIGH, SHIN = 12, 13


class Bone(NamedTuple):
    root: Point
    swing: float  # Degrees. A limb that hangs down swings forward.

    def at(self, x: float, y: float, z: float) -> Point:
        sine, cosine = math.sin(math.radians(self.swing)), math.cos(math.radians(self.swing))
        return (
            self.root[0] + x * cosine - z * sine,
            self.root[1] + y,
            self.root[2] + x * sine + z * cosine,
        )

    def child(self, x: float, y: float, z: float, swing: float) -> "Bone":
        return Bone(self.at(x, y, z), self.swing + swing)

    def box(self, material: str, centre: Point, size: Point) -> Iterator[str]:
        xs, ys, zs = (
            (at - length / 2, at + length / 2) for at, length in zip(centre, size, strict=True)
        )
        for point in (self.at(x, y, z) for x in xs for y in ys for z in zs):
            yield "v {:g} {:g} {:g}".format(*(round(axis * 8) / 8 for axis in point))
        yield f"usemtl {material}"
        yield from ("f " + " ".join(str(corner - 9) for corner in face) for face in FACES)


@dataclass
class Pose:
    hip_height: float = 1
    lean: float = 0
    squat: float = 0  # How far both thighs are raised.
    stride: float = 0  # How far each limb swings.
    phase: float = 0  # Of a whole stride.

    def limbs(self, hips: Bone, chest: Bone, side: int) -> Iterator[str]:
        angle = 2 * math.pi * self.phase
        swing = side * self.stride * math.sin(angle)
        bend = self.stride * (0.7 + 0.7 * side * math.cos(angle))
        thigh = hips.child(0, 5 * side, 0, self.squat + swing)
        shin = thigh.child(0, 0, -THIGH, -2 * self.squat - bend)
        arm = chest.child(0, 13 * side, 17, self.lean - swing)
        forearm = arm.child(0, 0, -9, 35 + self.stride)
        yield from thigh.box("joint", (0, 0, -6), (6, 6, 13))
        yield from shin.box("armour", (0, 0, -5), (8, 8, 10))
        yield from shin.box("joint", (2, 0, 1.5 - SHIN), (12, 8, 3))
        yield from arm.box("armour", (0, 0, -1), (9, 6, 8))
        yield from arm.box("joint", (0, 0, -6), (4, 4, 8))
        yield from forearm.box("armour", (0, 0, -6), (6, 6, 11))

    def lines(self) -> Iterator[str]:
        hips = Bone((-self.lean / 8, 0, self.hip_height), 0)
        chest = hips.child(0, 0, 0, -self.lean)
        head = chest.child(0, 0, 21, self.lean)
        yield from chest.box("joint", (0, 0, 3), (9, 14, 9))
        yield from chest.box("armour", (0, 0, 13.5), (14, 20, 13))
        yield from chest.box("joint", (-9, 0, 13), (5, 13, 12))
        yield from head.box("armour", (0, 0, 5), (11, 11, 9))
        yield from head.box("visor", (5, 0, 5.5), (3, 9, 3))
        for side in (1, -1):
            yield from self.limbs(hips, chest, side)


SEQUENCES = {
    "stand": [Pose(squat=3)],
    "run": [Pose(-step % 2 - 1, 10, 8, 42, step / 8) for step in range(8)],
    "leap": [Pose(1, 6, 25, 30, 0.25)],
    "crouch": [Pose(-16, 58, 72)],
    "creep": [Pose(-16, 58, 68, 12, step / 4) for step in range(4)],
}


def files() -> dict[str, str]:
    frames = [
        line
        for name, poses in SEQUENCES.items()
        for number, pose in enumerate(poses, start=1)
        for line in (f"o {name}{number}", *pose.lines())
    ]
    materials = (f"newmtl {name}\nKd {r} {g} {b}\n" for name, (r, g, b) in COLORS.items())
    settings = {"up": "z", "forward": "x", "frames": "objects", "fps": 12, "tinted": ["armour"]}
    return {
        "models/robot.obj": "\n".join(["mtllib robot.mtl", *frames, ""]),
        "models/robot.mtl": "".join(materials),
        "models/robot.json": json.dumps(settings) + "\n",
    }
