"""Convex brushes, each the hull of its corners."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..textures.canvas import Texture

Point = tuple[int, int, int]
Pair = tuple[int, int]
Vector = Sequence[float]


def minus(one: Vector, other: Vector) -> Vector:
    return [a - b for a, b in zip(one, other, strict=True)]


def dot(one: Vector, other: Vector) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def cross(one: Vector, other: Vector) -> Vector:
    return [one[i - 2] * other[i - 1] - one[i - 1] * other[i - 2] for i in range(3)]


def unit(vector: Vector) -> Vector:
    return [each / math.hypot(*vector) for each in vector]


def normal_of(corners: Sequence[Point]) -> Vector:
    """Toward the side from which the corners run clockwise."""
    return cross(minus(corners[0], corners[1]), minus(corners[2], corners[1]))


class Box(NamedTuple):
    x: Pair
    y: Pair
    z: Pair

    def with_span(self, axis: int, span: Pair) -> "Box":
        return self._replace(**{"xyz"[axis]: span})

    def without(self, hole: "Box") -> Iterator["Box"]:
        if any(own[0] >= its[1] or own[1] <= its[0] for own, its in zip(self, hole, strict=True)):
            yield self
            return
        rest = self
        for axis in (0, 1, 2):
            (low, high), (hole_low, hole_high) = rest[axis], hole[axis]
            if low < hole_low:
                yield rest.with_span(axis, (low, hole_low))
            if high > hole_high:
                yield rest.with_span(axis, (hole_high, high))
            rest = rest.with_span(axis, (max(low, hole_low), min(high, hole_high)))


class Skin(NamedTuple):
    """A brush's textures. One that is left out is the side's."""

    side: Texture
    top: Texture | None = None
    bottom: Texture | None = None
    ends: Texture | None = None  # Toward +x and -x.

    def facing(self, normal: Vector) -> Texture:
        x, _, z = unit(normal)
        if abs(z) > 0.75:
            return (self.top if z > 0 else self.bottom) or self.side
        return self.ends if self.ends and abs(x) > 0.99 else self.side


class Face(NamedTuple):
    corners: Sequence[Point]  # Clockwise from outside.
    texture: Texture


Brush = list[Face]
Cover = Skin | Texture


def clockwise(corners: Sequence[Point], normal: Vector) -> list[Point]:
    first, *others = corners

    def count_before(corner: Point) -> int:
        return sum(dot(normal_of((first, other, corner)), normal) > 0 for other in others)

    return [first, *sorted(others, key=count_before)]


def hull(points: Iterable[Point], cover: Cover) -> Brush:
    skin = cover if isinstance(cover, Skin) else Skin(cover)
    corners = sorted(set(points))
    faces: Brush = []
    for three in itertools.combinations(corners, 3):
        if any(all(corner in face.corners for corner in three) for face in faces):
            continue
        normal = normal_of(three)
        heights = {corner: dot(minus(corner, three[0]), normal) for corner in corners}
        if (min(heights.values()) < 0) != (max(heights.values()) > 0):
            outward = normal if min(heights.values()) < 0 else minus((0, 0, 0), normal)
            flat = [corner for corner in corners if heights[corner] == 0]
            faces.append(Face(clockwise(flat, outward), skin.facing(outward)))
    return faces


def block(x: Pair, y: Pair, z: Pair, cover: Cover) -> Brush:
    return hull(itertools.product(x, y, z), cover)


def around(middle: int, half: int) -> Pair:
    return middle - half, middle + half


def rectangle(x: Pair, y: Pair, chamfer: int = 0) -> list[Pair]:
    inner_x, inner_y = ((low + chamfer, high - chamfer) for low, high in (x, y))
    return [*itertools.product(x, inner_y), *itertools.product(inner_x, y)]


def octagon(radius: int, x: int = 0, y: int = 0) -> list[Pair]:
    """Nearly regular, with its corners on a grid of 4."""
    return rectangle(around(x, radius), around(y, radius), 4 * round(radius * 0.146))


def loft(outlines: dict[int, list[Pair]], cover: Cover) -> Brush:
    """Joins level outlines, each at its height."""
    return hull(((x, y, z) for z, outline in outlines.items() for x, y in outline), cover)


def column(outline: list[Pair], z: Pair, cover: Cover) -> Brush:
    return loft(dict.fromkeys(z, outline), cover)


def along_x(outline: Sequence[Pair], x: Pair, cover: Cover) -> Brush:
    """The outline's pairs are y and z."""
    return hull(((end, y, z) for end in x for y, z in outline), cover)


def along_y(outline: Sequence[Pair], y: Pair, cover: Cover) -> Brush:
    """The outline's pairs are x and z."""
    return hull(((x, end, z) for end in y for x, z in outline), cover)
