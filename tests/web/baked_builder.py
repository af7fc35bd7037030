"""Bakes a small 3D level as docs/formats.md lays it out, and makes a replay that shows it."""

import json
import struct

from replay_builder import address, item, replay
from sprite_files import encode

NAME = "made.bsp"
VERTEX_LIGHT = -1
MATERIAL = {
    "name": "",
    "kind": "solid",
    "frames": [],
    "frameRate": 0,
    "glow": None,
    "skyBox": [],
    "clouds": [],
    "scroll": [0, 0],
    "opacity": 1,
    "twoSided": False,
    "unlit": False,
    "liquid": False,
}
CORNERS = [(0, 0), (0, 1), (1, 1), (1, 0)]


def part(number, x=0, y=0, name=None, level=NAME, **fields):
    return item(name or f"part{number}", "part", x, y, asset=level, frame=number, **fields)


class Level:
    """It has nothing to collide with."""

    def __init__(self, name=NAME):
        self.name = name
        self.media, self.materials, self.surfaces = {}, [], []
        self.vertices = self.lightmaps = b""

    def picture(self, image, ending="png"):
        """Adds it to the media, and returns its name."""
        name = f"{self.name}/{len(self.media)}.{ending}"
        content = encode(image, {"jpg": "jpeg"}.get(ending, ending))
        self.media[name] = address(content, f"image/{ending}")
        return name

    def lightmap(self, image):
        self.lightmaps += image.resize((128, 128), 0).convert("RGB").tobytes()
        return len(self.lightmaps) // (128 * 128 * 3) - 1

    def face(self, corner, right, down, part=0, lightmap=VERTEX_LIGHT, light=(128,) * 3, **look):
        """One whole picture, from its top left corner. `look` is its material."""
        first = len(self.surfaces) * 4
        self.surfaces.append((part, len(self.materials), lightmap, first, 4, 0, 6))
        self.materials.append({**MATERIAL, **look})
        across = [down[a - 2] * right[a - 1] - down[a - 1] * right[a - 2] for a in range(3)]
        normal = [each / sum(each**2 for each in across) ** 0.5 for each in across]
        for u, v in CORNERS:
            position = [corner[a] + u * right[a] + v * down[a] for a in range(3)]
            self.vertices += struct.pack("<10f4B", *position, *normal, u, v, u, v, *light, 255)

    def baked(self):
        heading = {"mins": [0] * 3, "maxs": [0] * 3, "inPixels": False, "world": {}, "objects": []}
        heading |= {"gridOrigin": [0] * 3, "gridStep": [0] * 3, "gridCounts": [0] * 3}
        sections = [
            json.dumps({**heading, "materials": self.materials}).encode(),
            bytes(8 * (1 + max(surface[0] for surface in self.surfaces))),
            b"",
            b"",
            b"".join(struct.pack("<7i", *surface) for surface in self.surfaces),
            self.vertices,
            struct.pack("<6I", 0, 1, 2, 0, 2, 3),
            self.lightmaps,
            b"",
        ]
        padded = (struct.pack("<I", len(each)) + each + bytes(-len(each) % 4) for each in sections)
        return b"FRLV" + struct.pack("<I", 1) + b"".join(padded)


def replay_of(levels, changes_by_frame):
    """A tick lasts a second."""
    made = replay(changes_by_frame, tick_rate=1, grid=(16, 9))
    cues = made["streams"][0][0]["cues"] = []
    for level in levels:
        baked = f"{level.name}.baked"
        media = {**level.media, baked: address(level.baked())}
        data = {"kind": "level", "media": list(media), "description": {"baked": baked}}
        cues.append({"type": "asset", "name": level.name, "data": data})
        made["assets"] |= media
    return made
