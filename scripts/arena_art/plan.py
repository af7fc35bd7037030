"""A map under construction: rooms, which get their walls by themselves, and what stands in them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from .brushes import Box, Brush, block

WALL = 16


@dataclass
class Room:
    air: Box
    wall: str
    floor: str
    ceiling: str

    def slabs(self) -> Iterator[tuple[Box, str]]:
        for axis in (2, 0, 1):
            low, high = self.air[axis]
            first, second = (self.floor, self.ceiling) if axis == 2 else (self.wall, self.wall)
            yield self.air.with_span(axis, (low - WALL, low)), first
            yield self.air.with_span(axis, (high, high + WALL)), second


@dataclass
class Entity:
    keys: dict[str, object]
    brushes: list[Brush] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        yield "{"
        for key, value in self.keys.items():
            words = " ".join(map(str, value)) if isinstance(value, tuple) else value
            yield f'"{key}" "{words}"'
        for brush in self.brushes:
            yield from ("{", *(face.text() for face in brush), "}")
        yield "}"


class Plan:
    def __init__(self, **keys: object) -> None:
        self.rooms: list[Room] = []
        self.entities = [Entity({"classname": "worldspawn", "mapversion": 220, **keys})]

    def room(self, air: Box, wall: str, floor: str, ceiling: str) -> None:
        """Rooms that touch are open to each other. Where walls would overlap, the first wins."""
        self.rooms.append(Room(air, wall, floor, ceiling))

    def add(self, *brushes: Brush) -> None:
        self.entities[0].brushes.extend(brushes)

    def place(self, class_name: str, *brushes: Brush, **keys: object) -> None:
        self.entities.append(Entity({"classname": class_name, **keys}, list(brushes)))

    def walls(self) -> Iterator[Brush]:
        taken = [room.air for room in self.rooms]
        for room in self.rooms:
            for slab, texture in room.slabs():
                pieces = [slab]
                for hole in taken:
                    pieces = [rest for piece in pieces for rest in piece.without(hole)]
                taken.extend(pieces)
                yield from (block(piece, texture) for piece in pieces)

    def text(self) -> str:
        world, *others = self.entities
        walled = Entity(world.keys, [*self.walls(), *world.brushes])
        lines = [line for entity in (walled, *others) for line in entity.lines()]
        return "\n".join(["// Game: Generic", "// Format: Valve", *lines, ""])
