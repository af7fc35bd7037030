"""Draws a .tmx with Pillow, from Tiled's manual alone: what the stage's picture is held against."""

import base64
import functools
import math
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageColor

FLIPS = [
    (29, Image.Transpose.TRANSPOSE),
    (31, Image.Transpose.FLIP_LEFT_RIGHT),
    (30, Image.Transpose.FLIP_TOP_BOTTOM),
]


def number(element, name, default=0):
    return float(default if element is None else element.get(name, default))


@functools.cache
def picture(path, transparent):
    image = Image.open(path).convert("RGBA")
    if transparent:
        key = ImageColor.getrgb(f"#{transparent}")
        image.putdata([(0, 0, 0, 0) if p[:3] == key else p for p in image.get_flattened_data()])
    return image


def tile_image(tileset, folder, local, milliseconds):
    frames = tileset.findall(f"tile[@id='{local}']/animation/frame")
    reel = [int(f.get("tileid")) for f in frames for _ in range(int(f.get("duration")))] or [local]
    local = reel[milliseconds % len(reel)]
    tile, sheet = tileset.find(f"tile[@id='{local}']"), tileset.find("image")
    if sheet is None:
        image = picture(folder / tile.find("image").get("source"), None)
        x, y = number(tile, "x"), number(tile, "y")
        width, height = number(tile, "width", image.width), number(tile, "height", image.height)
    else:
        image = picture(folder / sheet.get("source"), sheet.get("trans"))
        width, height = number(tileset, "tilewidth"), number(tileset, "tileheight")
        margin, spacing = number(tileset, "margin"), number(tileset, "spacing")
        row, column = divmod(local, (image.width - margin + spacing) // (width + spacing))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
    return image.crop((x, y, x + width, y + height))


class Reference:
    """`view` is the top left and the size of what is shown. The default is the whole map."""

    def __init__(self, path, view=None, milliseconds=0):
        self.folder, self.root = Path(path).parent, ElementTree.parse(path).getroot()
        self.milliseconds = milliseconds
        self.cell = [int(self.root.get(name)) for name in ("tilewidth", "tileheight")]
        columns, rows = int(self.root.get("width")), int(self.root.get("height"))
        *self.corner, width, height = view or (0, 0, columns * self.cell[0], rows * self.cell[1])
        self.image = Image.new("RGBA", (width, height), self.root.get("backgroundcolor", "black"))
        self.draw_group(self.root, (0, 0), (255, 255, 255, 255))

    def tile(self, owner, folder, gid):
        """Its image, and its tileset."""
        local = gid & 0x0FFFFFFF
        tilesets = owner.findall("tileset")
        tileset = [each for each in tilesets if number(each, "firstgid") <= local][-1]
        local -= int(tileset.get("firstgid"))
        if source := tileset.get("source"):
            tileset, folder = ElementTree.parse(folder / source).getroot(), (folder / source).parent
        image = tile_image(tileset, folder, local, self.milliseconds)
        for bit, flip in FLIPS:
            image = image.transpose(flip) if gid >> bit & 1 else image
        return image, tileset

    def paste(self, image, x, y, color):
        tinted = ImageChops.multiply(image, Image.new("RGBA", image.size, color))
        place = (math.floor(x + 0.5) - self.corner[0], math.floor(y + 0.5) - self.corner[1])
        self.image.alpha_composite(tinted, place)

    def draw_group(self, group, outer_offset, outer_color):
        painters = {
            "group": self.draw_group,
            "layer": self.draw_tiles,
            "objectgroup": self.draw_objects,
            "imagelayer": self.draw_image,
        }
        for layer in group:
            if layer.tag not in painters or layer.get("visible") == "0":
                continue
            offset = []
            for axis, name in enumerate("xy"):
                middle = self.corner[axis] + self.image.size[axis] / 2
                away = middle - number(self.root, f"parallaxorigin{name}")
                lag = (1 - number(layer, f"parallax{name}", 1)) * away
                offset.append(outer_offset[axis] + number(layer, f"offset{name}") + lag)
            own = (
                *ImageColor.getrgb(layer.get("tintcolor", "white")),
                255 * number(layer, "opacity", 1),
            )
            color = tuple(round(a * b / 255) for a, b in zip(outer_color, own, strict=True))
            painters[layer.tag](layer, offset, color)

    def draw_tiles(self, layer, offset, color):
        data, columns = layer.find("data"), int(layer.get("width"))
        if data.get("encoding") == "csv":
            gids = [int(gid) for gid in data.text.split(",")]
        else:
            unpacked = zlib.decompress(base64.b64decode(data.text))
            gids = [gid for (gid,) in struct.iter_unpack("<I", unpacked)]
        cells = [(*divmod(at, columns), gid) for at, gid in enumerate(gids) if gid]
        backwards = {"right-down": False, "left-up": True}[
            self.root.get("renderorder", "right-down")
        ]
        tile = functools.cache(lambda gid: self.tile(self.root, self.folder, gid))
        for row, column, gid in sorted(cells, reverse=backwards):
            image, tileset = tile(gid)
            shift = tileset.find("tileoffset")
            x = offset[0] + number(shift, "x") + column * self.cell[0]
            y = offset[1] + number(shift, "y") + (row + 1) * self.cell[1] - image.height
            self.paste(image, x, y, color)

    def draw_objects(self, layer, offset, color):
        objects = layer.findall("object")
        if layer.get("draworder") != "index":
            objects.sort(key=lambda each: number(each, "y"))
        for each in objects:
            owner, folder, given = self.root, self.folder, each.attrib
            if template := each.get("template"):
                root = ElementTree.parse(folder / template).getroot()
                given = {**root.find("object").attrib, **given}
                if "gid" not in each.attrib:
                    owner, folder = root, (folder / template).parent
            if "gid" in given and given.get("visible") != "0":
                self.draw_object(given, *self.tile(owner, folder, int(given["gid"])), offset, color)

    def draw_object(self, given, image, tileset, offset, color):
        width, height = number(given, "width", image.width), number(given, "height", image.height)
        shift, angle = tileset.find("tileoffset"), number(given, "rotation")
        across = {"bottomleft": 0.5, "bottom": 0}[tileset.get("objectalignment", "bottomleft")]
        middle = complex(
            width * (across + number(shift, "x") / image.width),
            height * (-0.5 + number(shift, "y") / image.height),
        )
        middle *= complex(math.cos(math.radians(angle)), math.sin(math.radians(angle)))
        image = image.resize((round(width), round(height)), Image.Resampling.NEAREST)
        image = image.rotate(-angle, expand=True)
        x = offset[0] + number(given, "x") + middle.real - image.width / 2
        y = offset[1] + number(given, "y") + middle.imag - image.height / 2
        self.paste(image, x, y, color)

    def draw_image(self, layer, offset, color):
        image = picture(self.folder / layer.find("image").get("source"), None)
        for copy in range(-50, 50) if layer.get("repeatx") == "1" else [0]:
            self.paste(image, offset[0] + copy * image.width, offset[1], color)
