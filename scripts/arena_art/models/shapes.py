"""Low-poly solids of flat faces, and ways to place them. x is forward, y left and z up."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[float, float, float]
Outline = Sequence[tuple[float, float]]


def plus(point: Point, way: Point, times: float = 1) -> Point:
    return point[0] + way[0] * times, point[1] + way[1] * times, point[2] + way[2] * times


def unit(way: Point) -> Point:
    return plus((0, 0, 0), way, 1 / math.hypot(*way))


def cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def turn(across: float, up: float, degrees: float) -> tuple[float, float]:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return across * cosine - up * sine, across * sine + up * cosine


def circle(radius: float, sides: int) -> Outline:
    """It stands on a side."""
    return [turn(0, -radius, (side + 0.5) * 360 / sides) for side in range(sides)]


class Face(NamedTuple):
    material: str
    corners: Sequence[Point]  # Counter-clockwise from outside.


@dataclass(frozen=True)
class Shape:
    faces: Sequence[Face]

    def __add__(self, other: "Shape") -> "Shape":
        return join([self, other])

    def mapped(self, move: Callable[[float, float, float], Point]) -> "Shape":
        return Shape([Face(it.material, [move(*at) for at in it.corners]) for it in self.faces])

    def at(self, x: float, y: float, z: float) -> "Shape":
        return self.mapped(lambda *point: plus(point, (x, y, z)))

    def scaled(self, factor: float) -> "Shape":
        return self.stretched(factor, factor, factor)

    def stretched(self, length: float, width: float, height: float) -> "Shape":
        return self.mapped(lambda x, y, z: (x * length, y * width, z * height))

    def rolled(self, degrees: float) -> "Shape":
        return self.mapped(lambda x, y, z: (x, *turn(y, z, degrees)))

    def yawed(self, degrees: float) -> "Shape":
        return self.mapped(lambda x, y, z: (*turn(x, y, degrees), z))

    def raised(self, degrees: float) -> "Shape":
        """Its nose goes up."""
        return self.rolled(-90).yawed(degrees).rolled(90)

    def aimed(self, start: Point, end: Point, above: Point) -> "Shape":
        """Its origin goes to `start`, its nose towards `end`, and its top the way of `above`."""
        forward = unit(plus(end, start, -1))
        left = unit(cross(above, forward))
        up = cross(forward, left)
        return self.mapped(lambda x, y, z: plus(plus(plus(start, forward, x), left, y), up, z))

    def paired(self) -> "Shape":
        """With its mirror image on the other side."""
        mirrored = self.stretched(1, -1, 1).faces
        return self + Shape([Face(it.material, it.corners[::-1]) for it in mirrored])

    def around(self, count: int) -> "Shape":
        return join(self.rolled(360 * copy / count) for copy in range(count))

    def row(self, count: int, step: float) -> "Shape":
        return join(self.at(step * copy, 0, 0) for copy in range(count))


def join(shapes: Iterable[Shape]) -> Shape:
    return Shape([face for shape in shapes for face in shape.faces])


class Section(NamedTuple):
    x: float
    outline: Outline  # Of y and z, counter-clockwise from in front.
    material: str  # From here to the next section. The first and last also paint the ends.


def loft(sections: Sequence[Section], closed: bool = True) -> Shape:
    """A skin over sections that have equally many corners. A section may be a single spot."""
    rings = [[(it.x, y, z) for y, z in it.outline] for it in sections]
    faces = [
        Face(section.material, [near[i - 1], near[i], far[i], far[i - 1]])
        for section, (near, far) in zip(sections, itertools.pairwise(rings), strict=False)
        for i in range(len(near))
    ]
    if closed:
        faces += [
            Face(sections[0].material, rings[0][::-1]),
            Face(sections[-1].material, rings[-1]),
        ]
    distinct = (Face(it.material, list(dict.fromkeys(it.corners))) for it in faces)
    return Shape([face for face in distinct if len(face.corners) >= 3])


def lathe(sides: int, *profile: tuple[float, float, str]) -> Shape:
    """Turned about x. Each step of the profile is an x, a radius and a material."""
    return loft([Section(x, circle(radius, sides), material) for x, radius, material in profile])


def rod(material: str, start: float, end: float, radius: float, sides: int = 6) -> Shape:
    return lathe(sides, (start, radius, material), (end, radius, material))


def hoop(material: str, radius: float, thickness: float, sides: int = 12) -> Shape:
    """A ring about x."""
    rim = [*circle(thickness, 4)[::-1], circle(thickness, 4)[-1]]
    return loft([Section(x, circle(radius + out, sides), material) for x, out in rim], closed=False)


def ball(material: str, radius: float, sides: int = 8) -> Shape:
    bands = sides // 2
    steps = (turn(-radius, 0, -180 * band / bands) for band in range(bands + 1))
    return lathe(sides, *((x, round(across, 9), material) for x, across in steps))


def oblong(width: float, height: float, bevel: float, lift: float = 0) -> Outline:
    y, z = width / 2, height / 2
    half = [(y - bevel, -z), (y, bevel - z), (y, z - bevel), (y - bevel, z)]
    return [(side * across, side * up + lift) for side in (1, -1) for across, up in half]


def beam(material: str, bevel: float, *steps: tuple[float, float, float, float]) -> Shape:
    """With bevelled long edges. Each step is an x, a width, a height and the z of its middle."""
    return loft([Section(x, oblong(wide, high, bevel, z), material) for x, wide, high, z in steps])


def box(material: str, length: float, width: float, height: float, bevel: float = 0) -> Shape:
    x = length / 2
    steps = [(bevel - x, width, height, 0.0), (x - bevel, width, height, 0.0)]
    if bevel:
        end = (width - 2 * bevel, height - 2 * bevel, 0.0)
        steps = [(-x, *end), *steps, (x, *end)]
    return beam(material, bevel, *steps)


def inset(outline: Outline, depth: float) -> Outline:
    corners = [complex(*corner) for corner in outline]
    inward = [1j * (it - corners[i - 1]) / abs(it - corners[i - 1]) for i, it in enumerate(corners)]
    mitres = (2 / (a + b).conjugate() for a, b in itertools.pairwise([*inward, inward[0]]))
    moved = (corner + depth * mitre for corner, mitre in zip(corners, mitres, strict=True))
    return [(it.real, it.imag) for it in moved]


def plate(material: str, outline: Outline, thickness: float, bevel: float = 0) -> Shape:
    """A counter-clockwise outline of x and z, as seen from the right, made thick."""
    x = thickness / 2
    steps = [(bevel - x, outline), (x - bevel, outline)]
    if bevel:
        steps = [(-x, inset(outline, bevel)), *steps, (x, inset(outline, bevel))]
    return loft([Section(*step, material) for step in steps]).yawed(-90)
