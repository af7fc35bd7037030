"""Maps for the tests. yard/ has most features; Tiled 1.8.2 exported its .tmj and .tsj files."""

import json
import shutil
from pathlib import Path

YARD = Path(__file__).parent / "yard"

SAMPLES = [
    "forest/forest.tmx",
    "orthogonal-outside.tmj",
    "orthogonal-outside.tmx",
    "perspective_walls.tmx",
    "sticker-knight/map/sandbox.tmj",
    "sticker-knight/map/sandbox.tmx",
    "sticker-knight/map/sandbox2.tmx",
]

GROUND = '<tileset firstgid="1" source="parts/ground.tsx"/>'


def copy_yard(fray, folder="sample"):
    return Path(shutil.copytree(YARD, fray.folder / folder, dirs_exist_ok=True))


def small_map(body, tilesets=GROUND, **attributes):
    """Two cells by two, to lie beside the yard's files. The body begins on line 3."""
    attributes = {"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, **attributes}
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items())
    return f"<map {written}>\n{tilesets}\n{body}\n</map>\n"


def tile_layer(cells, attributes='encoding="csv"'):
    return f'<layer name="floor" width="2" height="2"><data {attributes}>{cells}</data></layer>'


def report(fray, path):
    return json.loads(fray.run("level", path, "--json").stdout)
