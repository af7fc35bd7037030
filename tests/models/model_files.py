"""Writes models, and reads Quake's and the baked form, from the formats' descriptions alone."""

import struct
from dataclasses import dataclass
from pathlib import Path

from exported import media_of, read_page
from sprite_games import assets_of, precache

SAMPLES = Path(__file__).parents[3] / "shared/samples/librequake"

# Each of its colours is unlike every other.
PALETTE = bytes(
    channel for color in range(256) for channel in (color, 255 - color, color * 7 % 256)
)

TRIANGLE = [(0, 0, 0), (0, 10, 0), (10, 0, 0)]


def _group(members, join):
    """A lone member, or a list of (the time at which it ends, member)."""
    if not isinstance(members, list):
        return struct.pack("<i", 0) + members
    ends = b"".join(struct.pack("<f", end) for end, _ in members)
    return struct.pack("<2i", 1, len(members)) + join + ends + b"".join(each for _, each in members)


def frame(name, points=TRIANGLE):
    return (
        bytes(8) + name.encode().ljust(16, b"\0") + b"".join(bytes([*each, 0]) for each in points)
    )


def mdl(
    frames=None,
    skins=(bytes(range(8)),),
    size=(4, 2),
    places=((0, 0, 0), (0, 1, 0), (0, 1, 1)),
    triangles=((1, 0, 1, 2),),
    scale=(1, 1, 1),
    offset=(0, 0, 0),
    version=6,
    random=0,
    flags=0,
):
    """A place is (on the seam, s, t), and a triangle (at the front, and its clockwise corners)."""
    frames = frames or [frame("only")]
    counts = (len(skins), *size, len(places), len(triangles), len(frames), random, flags)
    return b"".join(
        [
            struct.pack("<4si10f8if", b"IDPO", version, *scale, *offset, 0, 0, 0, 0, *counts, 0),
            *(_group(skin, b"") for skin in skins),
            *(struct.pack("<3i", *place) for place in places),
            *(struct.pack("<4i", *triangle) for triangle in triangles),
            *(_group(each, bytes(8)) for each in frames),
        ]
    )


def read_mdl(data):
    """Its skins' pixels; each triangle's corners as (point, u, v); each frame's points."""
    header = struct.unpack_from("<4si10f8if", data)
    scale, offset = header[2:5], header[5:8]
    skin_count, width, height, point_count, triangle_count, frame_count = header[12:18]
    at = 84

    def take(layout, count=1):
        nonlocal at
        start, at = at, at + struct.calcsize(layout) * count
        return list(struct.iter_unpack(layout, data[start:at]))

    def members(layout, padding):
        if not take("<i")[0][0]:
            return take(layout)
        count = take(f"<i{padding}x")[0][0]
        take("<f", count)
        return take(layout, count)

    def corner(point, front):
        seam, s, t = places[point]
        return (
            point,
            (s + 0.5 + (width // 2 if seam and not front else 0)) / width,
            (t + 0.5) / height,
        )

    skins = [each for _ in range(skin_count) for (each,) in members(f"{width * height}s", 0)]
    places = take("<3i", point_count)
    triangles = [
        [corner(each, front) for each in rest] for front, *rest in take("<4i", triangle_count)
    ]
    packed = [each for _ in range(frame_count) for (each,) in members(f"24x{point_count * 4}s", 8)]
    frames = [
        [
            [each[point * 4 + axis] * scale[axis] + offset[axis] for axis in range(3)]
            for point in range(point_count)
        ]
        for each in packed
    ]
    return skins, triangles, frames


@dataclass
class Baked:
    """A model as a client gets it."""

    description: dict
    media: dict

    def __post_init__(self):
        data, count = self.media[self.description["baked"]], self.description["vertexCount"]
        assert data[:8] == b"FRMD\1\0\0\0"
        poses_at = 8 + 16 * count
        indices_at = poses_at + 8 * count * len(self.description["frames"])
        self.vertices = list(struct.iter_unpack("<2f8B", data[8:poses_at]))
        self.poses = list(struct.iter_unpack("<3H2B", data[poses_at:indices_at]))
        self.triangles = list(struct.iter_unpack("<3I", data[indices_at:]))

    def point(self, vertex, frame=0):
        pose = self.poses[frame * len(self.vertices) + vertex]
        ends = zip(self.description["mins"], self.description["maxs"], pose, strict=False)
        return [least + (most - least) * share / 65535 for least, most, share in ends]

    def normal(self, vertex, frame=0):
        x, y = (each / 127.5 - 1 for each in self.poses[frame * len(self.vertices) + vertex][3:])
        z = 1 - abs(x) - abs(y)
        x, y = (each - max(-z, 0) * (1 if each >= 0 else -1) for each in (x, y))
        return [each / (x * x + y * y + z * z) ** 0.5 for each in (x, y, z)]

    def corners(self, frame=0):
        """Of each triangle, to a hundredth."""
        return [
            [tuple(round(axis, 2) for axis in self.point(vertex, frame)) for vertex in triangle]
            for triangle in self.triangles
        ]


def bake(fray, files, *names):
    """Each model as clients get it, None if it is missing; and the warnings."""
    names = names or [name for name in files if name.lower().endswith((".mdl", ".obj"))]
    warnings = precache(fray, files, names)
    page = read_page(fray)
    embedded = media_of(page)

    def content(name):
        return next(data for path, data in embedded.items() if f"/{path}".endswith(f"/{name}"))

    models = {}
    for name, asset in assets_of(page).items():
        description = asset.get("description")
        media = {medium: content(medium) for medium in asset["media"]}
        models[name] = description and Baked(description, media)
    assert len(models) == len(names)
    return models, warnings
