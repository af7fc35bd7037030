"""A map's text, in the format Valve 220."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..textures.canvas import Fit
from .brushes import Brush, Face, Vector, cross, dot, minus, normal_of, unit

DOWN = (0, 0, -1)
# Slanted, so that they settle the way of any line, and neighbouring bands agree.
ONWARD, DOWNWARD = (4, 2, 1), (-1, -2, -64)


class Entity(NamedTuple):
    keys: dict[str, object]
    brushes: Sequence[Brush] = ()


def words(value: object) -> str:
    if isinstance(value, tuple | list):
        return " ".join(map(words, value))
    return f"{round(value, 4) + 0.0:g}" if isinstance(value, float) else str(value)


def either_way(way: Vector, toward: Vector) -> Vector:
    return way if dot(way, toward) > 0 else minus((0, 0, 0), way)


def axes_of(face: Face) -> tuple[Vector, Vector]:
    """The ways in which its texture runs to the right and downward."""
    normal = unit(normal_of(face.corners))
    if face.texture.fit is Fit.BAND:
        edges = [minus(corner, face.corners[i - 1]) for i, corner in enumerate(face.corners)]
        right = unit(max(edges, key=lambda edge: dot(edge, edge)))
        return either_way(right, ONWARD), either_way(cross(right, normal), DOWNWARD)
    if abs(normal[2]) > 0.75:
        return (1, 0, 0), (0, -1, 0)
    return unit(cross(normal, DOWN)), DOWN


def face_text(face: Face) -> str:
    texture = face.texture
    axes, scales = [], []
    is_fitted = texture.fit is Fit.WHOLE, texture.fit is not Fit.TILED
    for i, axis in enumerate(axes_of(face)):
        places = [dot(corner, axis) for corner in face.corners]
        start, length = (
            (min(places), max(places) - min(places)) if is_fitted[i] else (0, texture.units[i])
        )
        scales.append(length / texture.pixels[i])
        axes.append(f"[ {words(axis)} {words(round(-start / scales[i], 1) % texture.pixels[i])} ]")
    corners = (f"( {words(corner)} )" for corner in face.corners[:3])
    return words([*corners, texture.name, *axes, 0, *scales])


def lines_of(entities: Sequence[Entity]) -> Iterator[str]:
    yield from ("// Game: Fray arena", "// Format: Valve")
    for keys, brushes in entities:
        yield "{"
        yield from (f'"{key}" "{words(value)}"' for key, value in keys.items())
        for brush in brushes:
            yield from ("{", *map(face_text, brush), "}")
        yield "}"
