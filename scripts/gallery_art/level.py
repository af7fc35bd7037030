"""The booth as a Tiled map, whose objects are the spots where targets appear."""

from . import scenery
from .scenery import HEIGHT, MARGIN, TILE, TILES, WAVE_FRAMES, WIDTH
from .svg import json_lines

COLUMNS, ROWS = WIDTH // TILE, HEIGHT // TILE
AWNING, COUNTER, LAMPS, WAVE = 0, 1, 2, 4  # Places in TILES.
LEFT, RIGHT = -50, WIDTH + 50

Json = dict[str, object]


def picture(name: str) -> Json:
    size = {"imagewidth": WIDTH, "imageheight": HEIGHT}
    return {"type": "imagelayer", "name": name, "image": f"art/{name}.svg", **size}


def strip(name: str, tile: int, top: int, **more: object) -> Json:
    """One row of one tile, at any height."""
    row, offset = divmod(top, TILE)
    data = [tile + 1 if y == row else 0 for y in range(ROWS) for _ in range(COLUMNS)]
    size = {"width": COLUMNS, "height": ROWS}
    return {"type": "tilelayer", "name": name, **size, "offsety": offset, **more, "data": data}


def spot(habitat: str, x: float, y: float) -> Json:
    properties = [{"name": "habitat", "type": "string", "value": habitat}]
    return {"type": "spot", "point": True, "x": x, "y": y, "properties": properties}


def animation(first: int, count: int, milliseconds: int) -> Json:
    frames = [{"tileid": first + i, "duration": milliseconds} for i in range(count)]
    return {"id": first, "animation": frames}


def booth() -> Json:
    ids = iter(range(1, 1000))

    def spots(name: str, *objects: Json) -> Json:
        numbered = [{"id": next(ids), **each} for each in objects]
        return {"type": "objectgroup", "name": name, "objects": numbered}

    stands = scenery.WINDOWS + scenery.DOORS + scenery.ROOFS
    layers = [
        picture("backdrop"),
        spots("town", *(spot("town", x, y) for x, y in stands)),
        spots("sky", spot("sky", LEFT, 150), spot("sky", RIGHT, 170), spot("sky", LEFT, 215)),
        strip("far wave", WAVE, 492, tintcolor="#4a6fd0"),
        spots("far lane", spot("water", LEFT, 522)),
        strip("middle wave", WAVE, 540, offsetx=-30, tintcolor="#45a0ec"),
        spots("near lane", spot("water", RIGHT, 568), spot("nursery", LEFT, 588)),
        strip("near wave", WAVE, 588, offsetx=20, tintcolor="#6fdcff"),
        spots("balloons", spot("fair", 455, 660), spot("fair", 825, 660)),
        picture("curtains"),
        strip("lamps", LAMPS, 52),
        strip("awning", AWNING, 0),
        strip("counter", COUNTER, 640),
    ]
    side = TILE + 2 * MARGIN
    tileset = {
        "firstgid": 1,
        "name": "booth",
        "image": "art/tiles.svg",
        "imagewidth": len(TILES) * side,
        "imageheight": side,
        "tilewidth": TILE,
        "tileheight": TILE,
        "margin": MARGIN,
        "spacing": 2 * MARGIN,
        "columns": len(TILES),
        "tilecount": len(TILES),
        "tiles": [animation(LAMPS, 2, 500), animation(WAVE, WAVE_FRAMES, 150)],
    }
    usual = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "width": COLUMNS,
        "height": ROWS,
        "tilewidth": TILE,
        "tileheight": TILE,
        "backgroundcolor": "#241454",
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "tilesets": [tileset],
        "layers": [{"id": i, **usual, **layer} for i, layer in enumerate(layers, 1)],
    }


def files() -> dict[str, str]:
    return {
        "booth.tmj": json_lines(booth()),
        "art/backdrop.svg": scenery.backdrop(),
        "art/curtains.svg": scenery.curtains(),
        "art/tiles.svg": scenery.tileset(),
    }
