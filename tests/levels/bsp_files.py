"""Writes small IBSP 46 files, from the format's layout alone."""

import math
import struct

SOLID, LAVA, SLIME, WATER, FOG = 0x1, 0x8, 0x10, 0x20, 0x40
PLAYER_CLIP, TRANSLUCENT, TRIGGER = 0x10000, 0x20000000, 0x40000000
SLICK, SKY, LADDER, NO_DRAW, NO_LIGHTMAP, ALPHA_SHADOW = 0x2, 0x4, 0x8, 0x80, 0x400, 0x10000
POLYGON, PATCH, MESH, FLARE = 1, 2, 3, 4

# Each lump's number, and the layout of its records.
LUMPS = {
    "shaders": (1, "<64s2I"),
    "planes": (2, "<4f"),
    "models": (7, "<6f4i"),
    "brushes": (8, "<3i"),
    "sides": (9, "<2i"),
    "vertices": (10, "<10f4B"),
    "indices": (11, "<i"),
    "surfaces": (13, "<8i64x2i"),
    "lightmaps": (14, "49152s"),
    "grid": (15, "8B"),
}


class Bsp:
    """Each lump is a list of records, and each record a list of fields that a test may spoil."""

    def __init__(self, mins=(-512, -512, -128), maxs=(512, 512, 256), **world):
        self.lumps = {name: [] for name in LUMPS}
        self.lumps["models"].append([*mins, *maxs, 0, 0, 0, 0])
        self.text = ""
        self.entity("worldspawn", **world)

    def add(self, lump, *fields):
        self.lumps[lump].append(list(fields))
        return len(self.lumps[lump]) - 1

    def entity(self, classname, **keys):
        lines = [f'"{name}" "{value}"' for name, value in {"classname": classname, **keys}.items()]
        self.text += "\n".join(["{", *lines, "}\n"])

    def model(self, classname, **keys):
        """All that is added from now on belongs to this entity."""
        surfaces, brushes = len(self.lumps["surfaces"]), len(self.lumps["brushes"])
        number = self.add("models", *[0] * 6, surfaces, 0, brushes, 0)
        self.entity(classname, model=f"*{number}", **keys)

    def shader(self, name, contents=SOLID, flags=0):
        return self.add("shaders", name.encode(), flags, contents)

    def brush(self, mins, maxs, shader, cuts=(), top=None):
        """A box, less what is in front of the planes in `cuts`. Its top may have its own shader."""
        planes = []
        for axis in range(3):
            unit = [float(other == axis) for other in range(3)]
            planes += [(*(-part for part in unit), -mins[axis]), (*unit, maxs[axis])]
        self.add("brushes", len(self.lumps["sides"]), 6 + len(cuts), shader)
        for place, plane in enumerate([*planes, *cuts]):
            number = self.add("planes", *(part / math.hypot(*plane[:3]) for part in plane))
            self.add("sides", number, top if place == 5 and top is not None else shader)
        self.lumps["models"][-1][9] += 1

    def surface(self, kind, points, shader, indices=(), size=(0, 0), lightmap=-1, color=(64,) * 3):
        """A point's place in its picture is its x and y, in 64ths."""
        runs = (len(self.lumps["vertices"]), len(points), len(self.lumps["indices"]), len(indices))
        self.add("surfaces", shader, -1, kind, *runs, lightmap, *size)
        for x, y, z in points:
            self.add("vertices", x, y, z, x / 64, y / 64, 0.25, 0.75, 0, 0, 1, *color, 255)
        for index in indices:
            self.add("indices", index)
        self.lumps["models"][-1][7] += 1

    def tile(self, shader, **more):
        """A square that faces up, in triangles that are clockwise from above."""
        corners = [(0, 0, 0), (0, 64, 0), (64, 64, 0), (64, 0, 0)]
        self.surface(POLYGON, corners, shader, [0, 1, 2, 0, 2, 3], **more)

    def patch(self, rows, shader):
        """With rows that run along +x, and follow each other along +y, it faces up."""
        points = [point for row in rows for point in row]
        self.surface(PATCH, points, shader, size=(len(rows[0]), len(rows)))

    def lightmap(self, color):
        return self.add("lightmaps", bytes(color) * 128 * 128)

    def __bytes__(self):
        """The entities come first, so that the other lumps may lie at any offset."""
        contents = [self.text.encode() + b"\0"] + [b""] * 16
        for name, (number, layout) in LUMPS.items():
            contents[number] = b"".join(struct.pack(layout, *fields) for fields in self.lumps[name])
        heading, offset = b"IBSP" + struct.pack("<i", 46), 8 + 17 * 8
        for content in contents:
            heading += struct.pack("<2i", offset, len(content))
            offset += len(content)
        return heading + b"".join(contents)

    def save(self, folder, name="maps/test.bsp"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(self))
        return name
