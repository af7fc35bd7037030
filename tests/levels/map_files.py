"""Writes .map and WAD2 files, and reads what Fray bakes of them by docs/formats.md."""

import io
import json
import struct

from entity_maps import box, entity
from exported import media_of, record
from harness import write_files
from PIL import Image
from snippets import write_game
from sprite_files import encode

SOLID, WATER, SLIME, LAVA, CLIP, _, LADDER, SKY, SLICK, OPAQUE = (1 << bit for bit in range(10))
UP, DOWN = (0, 0, 1), (0, 0, -1)


def cube(place, texture="stone", **keywords):
    """One of a row of cubes that do not touch."""
    return box((place * 128, 0, 0), (place * 128 + 64, 64, 64), texture, **keywords)


def world(*brushes, **keys):
    return entity("worldspawn", *brushes, **keys)


def wad(textures, palette=None):
    """Each texture is its width and its pixels."""
    lumps = [(b"PALETTE", b"@", palette)] if palette else []
    for name, (width, pixels) in textures.items():
        heading = struct.pack("<16s6I", name.encode(), width, len(pixels) // width, 40, 0, 0, 0)
        lumps.append((name.encode(), b"D", heading + bytes(pixels)))
    body = directory = b""
    for name, kind, lump in lumps:
        directory += struct.pack("<3Ic3x16s", 12 + len(body), len(lump), len(lump), kind, name)
        body += lump
    return b"WAD2" + struct.pack("<2I", len(lumps), 12 + len(body)) + body + directory


def png(color):
    return encode(Image.new("RGB", (4, 4), color), "PNG")


def put(fray, files):
    """Writes text or bytes into the game's folder."""
    write_files(fray.folder / "sample", files)


def report(fray, content, files=None):
    """What `fray level` says of a map, which lacks no picture of stone."""
    put(fray, {"maps/a.map": content, "maps/stone.png": png("grey"), **(files or {})})
    return json.loads(fray.run("level", "sample/maps/a.map", "--json").stdout)


class Baked:
    """A map as a browser gets it."""

    def __init__(self, fray, content, files=None, name="maps/a.map"):
        put(fray, {name: content, **(files or {})})
        render = f'scene:draw {{ id = "world", level = "{name}", part = 0 }}'
        self.media = media_of(record(fray, write_game(fray, render=render), "random", "random"))
        self.bytes = self.medium(".baked")
        sections, at = [], 8
        while at < len(self.bytes):
            (size,) = struct.unpack_from("<I", self.bytes, at)
            sections.append(self.bytes[at + 4 : at + 4 + size])
            at += 4 + size + -size % 4
        self.heading = json.loads(sections[0])
        self.materials = {each["name"]: each for each in self.heading["materials"]}
        nodes = enumerate(struct.iter_unpack("<6f4I", sections[2]))
        self.brushes = sorted((node[:6], node[7]) for at, node in nodes if node[6] == at + 1)
        self.surfaces = list(struct.iter_unpack("<2Ii4I", sections[4]))
        self.vertices = list(struct.iter_unpack("<10f4x", sections[5]))
        self.indices = [index for (index,) in struct.iter_unpack("<I", sections[6])]
        self.colors = list(struct.iter_unpack("<40x4B", sections[5]))
        self.lightmaps, self.grid = sections[7:]

    def medium(self, name):
        (found,) = [content for path, content in self.media.items() if path.endswith(name)]
        return found

    def pixels(self, name):
        image = Image.open(io.BytesIO(self.medium(name))).convert("RGBA")
        return [image.getpixel((x, y)) for y in range(image.height) for x in range(image.width)]

    def place_in_picture(self, point, normal):
        (place,) = {each[6:8] for each in self.vertices if each[:6] == (*point, *normal)}
        return place

    def area(self, texture, normal):
        """Of the triangles that face along an axis. One that is wound wrongly counts against it."""
        total, axis = 0, [abs(each) for each in normal].index(1)
        x, y = (axis + 1) % 3, (axis + 2) % 3
        for _, material, _, first, _, start, count in self.surfaces:
            corners = [self.vertices[first + index] for index in self.indices[start:][:count]]
            if self.heading["materials"][material]["name"] == texture and corners[0][3:6] == normal:
                for a, b, c in zip(corners[::3], corners[1::3], corners[2::3], strict=True):
                    total += (b[x] - a[x]) * (c[y] - a[y]) - (b[y] - a[y]) * (c[x] - a[x])
        return total * normal[axis] / 2
