"""Convex brushes, and their text in Valve 220."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[int, int, int]
Span = tuple[int, int]

TEXTURE_SCALE = 0.5


class Box(NamedTuple):
    x: Span
    y: Span
    z: Span

    def with_span(self, axis: int, span: Span) -> "Box":
        return self._replace(**{"xyz"[axis]: span})

    def without(self, hole: "Box") -> Iterator["Box"]:
        if any(own[0] >= its[1] or own[1] <= its[0] for own, its in zip(self, hole, strict=True)):
            yield self
            return
        rest = self
        for axis in (2, 0, 1):
            (low, high), (hole_low, hole_high) = rest[axis], hole[axis]
            if low < hole_low:
                yield rest.with_span(axis, (low, hole_low))
            if high > hole_high:
                yield rest.with_span(axis, (hole_high, high))
            rest = rest.with_span(axis, (max(low, hole_low), min(high, hole_high)))


@dataclass
class Face:
    points: Sequence[Point]  # Three of them, clockwise from outside.
    texture: str

    def text(self) -> str:
        first, second, third = self.points
        one = [a - b for a, b in zip(first, second, strict=True)]
        other = [a - b for a, b in zip(third, second, strict=True)]
        x, y, z = (abs(one[i - 2] * other[i - 1] - one[i - 1] * other[i - 2]) for i in range(3))
        across = "0 1 0" if x > y and x > z else "1 0 0"
        down = "0 -1 0" if z >= max(x, y) else "0 0 -1"
        points = " ".join("( {} {} {} )".format(*point) for point in self.points)
        scale = TEXTURE_SCALE
        return f"{points} {self.texture} [ {across} 0 ] [ {down} 0 ] 0 {scale} {scale}"


Brush = list[Face]


def prism(outline: Sequence[Point], reach: Point, side: str, end: str) -> Brush:
    """Pulls out an outline, which is counter-clockwise as seen from where `reach` leads."""
    far = [(x + reach[0], y + reach[1], z + reach[2]) for x, y, z in outline]
    sides = [Face((outline[i], outline[i - 1], far[i]), side) for i in range(len(outline))]
    return [*sides, Face(outline[:3], end), Face(far[2::-1], end)]


def column(outline: Sequence[Span], z: Span, side: str, top: str = "") -> Brush:
    return prism([(x, y, z[0]) for x, y in outline], (0, 0, z[1] - z[0]), side, top or side)


def block(box: Box, side: str, top: str = "") -> Brush:
    (west, east), (south, north), z = box
    return column([(west, south), (east, south), (east, north), (west, north)], z, side, top)


def pillar(x: int, y: int, radius: int, z: Span, texture: str) -> Brush:
    half = radius // 2
    quarter = [(radius, half), (half, radius), (-half, radius), (-radius, half)]
    outline = [*quarter, *((-across, -along) for across, along in quarter)]
    return column([(x + across, y + along) for across, along in outline], z, texture)


def ramp(box: Box, side: str, top: str) -> Brush:
    """It rises to the north."""
    (west, east), (south, north), (low, high) = box
    outline = [(west, south, low), (west, north, low), (west, north, high)]
    return prism(outline, (east - west, 0, 0), top, side)
