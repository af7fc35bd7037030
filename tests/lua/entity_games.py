"""Builds small Lua entity games from snippets."""

import json

from snippets import spaced_prints, write_game


def write_entity_game(fray, top="", entities="{}", ticks=4, declare=None, **bodies):
    """A game of ten ticks a second, without a `step` unless one is given."""
    declared = {
        "capabilities": '{ "entities" }',
        "tick_rate": "10",
        "max_ticks": str(ticks),
        "entities": entities,
        **(declare or {}),
    }
    return write_game(fray, top, declared, **{"step": None, **bodies})


def said_by(fray, top="", **keywords):
    """What such a game prints."""
    write_entity_game(fray, top, **keywords)
    return spaced_prints(fray)


def write_level(fray, objects=(), rows=(), name="first.tmj", properties=None):
    """A Tiled map of 10-pixel cells. In `rows`, `#` is a solid tile and `.` a harmless one."""
    width, height = max(map(len, rows), default=1), max(len(rows), 1)
    cells = [" #.".index(cell) for row in rows or [" "] for cell in row.ljust(width)]
    tileset = {
        "firstgid": 1,
        "name": "ground",
        "image": "ground.svg",
        "imagewidth": 20,
        "imageheight": 10,
        "tilewidth": 10,
        "tileheight": 10,
        "tilecount": 2,
        "columns": 2,
        "tiles": [{"id": 0, "properties": properties_of({"solid": True})}],
    }
    layers = [
        {"type": "tilelayer", "name": "floor", "width": width, "height": height, "data": cells},
        {"type": "objectgroup", "name": "things", "objects": list(objects)},
    ]
    level = {"type": "map", "orientation": "orthogonal", "width": width, "height": height}
    level |= {"tilewidth": 10, "tileheight": 10, "tilesets": [tileset], "layers": layers}
    level["properties"] = properties_of(properties or {})
    fray.write(f"sample/{name}", json.dumps(level))
    fray.write(
        "sample/ground.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"/>'
    )


class Reference(int):
    """The id of another object, as a property's value."""


PROPERTY_TYPES = {
    bool: "bool",
    int: "int",
    float: "float",
    str: "string",
    dict: "class",
    Reference: "object",
}


def properties_of(values):
    return [
        {"name": name, "type": PROPERTY_TYPES[type(value)], "value": value}
        for name, value in values.items()
    ]


def thing(number, kind, properties=None, **members):
    """An object of a level."""
    described = {"id": number, "type": kind, "x": 0, "y": 0, **members}
    return {**described, "properties": properties_of(properties or {})}
