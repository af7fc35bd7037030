"""A map under construction, in layers. Its rooms get their walls by themselves."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ..textures.canvas import Texture
from .brushes import Box, Brush, Face, Pair, Point, block
from .valve import Entity, lines_of

EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
WALL = 16


class Frame(NamedTuple):
    origin: Point
    yaw: int  # A multiple of 90.

    def locate(self, point: Point) -> Point:
        x, y, z = point
        for _ in range(self.yaw // 90 % 4):
            x, y = -y, x
        return self.origin[0] + x, self.origin[1] + y, self.origin[2] + z


class Room(NamedTuple):
    air: Box
    wall: Texture
    floor: Texture
    ceiling: Texture

    def slabs(self) -> Iterator[tuple[Box, Texture]]:
        for axis in (2, 0, 1):
            low, high = self.air[axis]
            first, second = (self.floor, self.ceiling) if axis == 2 else (self.wall, self.wall)
            yield self.air.with_span(axis, (low - WALL, low)), first
            yield self.air.with_span(axis, (high, high + WALL)), second


@dataclass
class Layer:
    name: str
    rooms: list[Room] = field(default_factory=list)
    brushes: list[Brush] = field(default_factory=list)
    entities: list[Entity] = field(default_factory=list)


class Plan:
    """What is added goes to the latest layer, and is measured in the present frame."""

    def __init__(self, **keys: object) -> None:
        self.world = Entity({"classname": "worldspawn", "mapversion": 220, **keys})
        self.layers: list[Layer] = []
        self.hollows: list[Box] = []
        self.frame = Frame((0, 0, 0), EAST)

    def layer(self, name: str) -> None:
        self.layers.append(Layer(name))

    @contextmanager
    def at(self, origin: Point, yaw: int = EAST) -> Iterator[None]:
        """Within this, zero is at `origin`, and +x points toward `yaw`."""
        outer = self.frame
        self.frame = Frame(outer.locate(origin), self.heading(yaw))
        yield
        self.frame = outer

    def heading(self, yaw: int) -> int:
        return (self.frame.yaw + yaw) % 360

    def located(self, brush: Brush) -> Brush:
        return [Face(list(map(self.frame.locate, face.corners)), face.texture) for face in brush]

    def hollow(self, x: Pair, y: Pair, z: Pair) -> Box:
        """Keeps walls out of a box."""
        ends = (self.frame.locate(corner) for corner in zip(x, y, z, strict=True))
        self.hollows.append(Box(*((min(pair), max(pair)) for pair in zip(*ends, strict=True))))
        return self.hollows[-1]

    def room(self, air: Box, wall: Texture, floor: Texture, ceiling: Texture) -> None:
        """Rooms that touch are open to each other. Where walls would overlap, the first wins."""
        self.layers[-1].rooms.append(Room(self.hollow(*air), wall, floor, ceiling))

    def add(self, *brushes: Brush) -> None:
        self.layers[-1].brushes.extend(map(self.located, brushes))

    def part(self, class_name: str, *brushes: Brush, **keys: object) -> None:
        entity = Entity({"classname": class_name, **keys}, list(map(self.located, brushes)))
        self.layers[-1].entities.append(entity)

    def point(self, class_name: str, origin: Point, **keys: object) -> None:
        self.part(class_name, origin=self.frame.locate(origin), **keys)

    def entities(self) -> Iterator[Entity]:
        yield self.world
        taken = list(self.hollows)
        for number, layer in enumerate(self.layers, start=1):
            walls = [wall for room in layer.rooms for wall in walls_of(room, taken)]
            keys = {"_tb_type": "_tb_layer", "_tb_name": layer.name, "_tb_id": number}
            yield Entity(
                {"classname": "func_group", **keys, "_tb_layer_sort_index": number - 1},
                walls + layer.brushes,
            )
            for entity in layer.entities:
                yield Entity({**entity.keys, "_tb_layer": number}, entity.brushes)

    def text(self) -> str:
        return "".join(f"{line}\n" for line in lines_of(list(self.entities())))


def walls_of(room: Room, taken: list[Box]) -> Iterator[Brush]:
    """They keep out of what is taken, and are then taken themselves."""
    for slab, texture in room.slabs():
        pieces = [slab]
        for hole in taken:
            pieces = [rest for piece in pieces for rest in piece.without(hole)]
        taken.extend(pieces)
        yield from (block(*piece, texture) for piece in pieces)
