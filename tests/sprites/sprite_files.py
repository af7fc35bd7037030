"""Makes sprites in each format, from its published layout or with Pillow."""

import io
import struct
import zlib

from PIL import Image

# Far enough apart to tell after any codec.
COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (255, 0, 255), (0, 255, 255)]


def solid(color, size=(4, 4)):
    return Image.new("RGBA", size, color)


def encode(frames, kind, **options):
    """One picture, or a list of them as an animation."""
    first, *rest = frames if isinstance(frames, list) else [frames]
    file = io.BytesIO()
    if rest:
        options.update(save_all=True, append_images=rest)
    first.save(file, kind, **options)
    return file.getvalue()


def counter(count=4, duration=100, kind="PNG", **options):
    """An animation whose frame N is all COLORS[N]."""
    return encode([solid(color) for color in COLORS[:count]], kind, duration=duration, **options)


def walker(size=(24, 16)):
    """A clear canvas, on which a square moves and a corner stays: encoders make patches of it."""
    frames = [Image.new("RGBA", size) for _ in range(4)]
    for index, frame in enumerate(frames):
        frame.paste(solid("white"), (0, 0))
        frame.paste(solid(COLORS[index], (6, 6)), (4 + 4 * index, 2 + 2 * index))
    return frames


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def strip(count=4):
    """The picture of `sheet`."""
    picture = Image.new("RGBA", (4 * count, 4))
    for index, color in enumerate(COLORS[:count]):
        picture.paste(solid(color), (4 * index, 0))
    return encode(picture, "PNG")


def sheet(durations=(100, 200, 300, 400), image="strip.png", **meta):
    frames = [
        {
            "frame": box(4 * index, 0, 4, 4),
            "spriteSourceSize": box(0, 0, 4, 4),
            "sourceSize": {"w": 4, "h": 4},
            "duration": duration,
        }
        for index, duration in enumerate(durations)
    ]
    return {"frames": frames, "meta": {"image": image, **meta}}


def tag(name, first, last, direction="forward", **more):
    return {"name": name, "from": first, "to": last, "direction": direction, **more}


def svg(attributes, content=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{content}</svg>'


class Quake:
    @staticmethod
    def picture(left, up, width, height, index):
        return struct.pack("<4i", left, up, width, height) + bytes([index]) * (width * height)

    @staticmethod
    def single(picture):
        return struct.pack("<i", 0) + picture

    @staticmethod
    def group(ends, pictures):
        return struct.pack(f"<2i{len(ends)}f", 1, len(ends), *ends) + b"".join(pictures)

    @staticmethod
    def file(*entries, version=1, kind=2, random=False):
        header = struct.pack("<4s2if3ifi", b"IDSP", version, kind, 9, 8, 8, len(entries), 0, random)
        return header + b"".join(entries)


class Aseprite:
    """A frame is its milliseconds and a list of chunks."""

    @staticmethod
    def file(frames, size=(4, 4), depth=32, flags=1, transparent=0, ratio=(1, 1)):
        body = b""
        for milliseconds, chunks in frames:
            content = b"".join(chunks)
            count = len(chunks)
            body += struct.pack("<I3H2xI", 16 + len(content), 0xF1FA, count, milliseconds, count)
            body += content
        fields = (128 + len(body), 0xA5E0, len(frames), *size, depth, flags, 100, transparent, 0)
        return struct.pack("<I5HIH8xB3xH2B", *fields, *ratio).ljust(128, b"\0") + body

    @staticmethod
    def chunk(kind, content):
        return struct.pack("<IH", 6 + len(content), kind) + content

    @staticmethod
    def string(text):
        return struct.pack("<H", len(text.encode())) + text.encode()

    @classmethod
    def layer(cls, name="Layer", flags=1, kind=0, depth=0, blend=0, opacity=255):
        fields = struct.pack("<3H4xHB3x", flags, kind, depth, blend, opacity)
        return cls.chunk(0x2004, fields + cls.string(name) + (bytes(4) if kind == 2 else b""))

    @classmethod
    def any_cel(cls, layer, kind, content, at=(0, 0), opacity=255, lift=0):
        return cls.chunk(
            0x2005, struct.pack("<H2hBHh5x", layer, *at, opacity, kind, lift) + content
        )

    @classmethod
    def cel(cls, layer, picture, raw=False, **placing):
        pixels = picture.tobytes() if raw else zlib.compress(picture.tobytes())
        content = struct.pack("<2H", *picture.size) + pixels
        return cls.any_cel(layer, 0 if raw else 2, content, **placing)

    @classmethod
    def link(cls, layer, frame, **placing):
        return cls.any_cel(layer, 1, struct.pack("<H", frame), **placing)

    @classmethod
    def tiles(cls, layer, row):
        masks = (0x1FFFFFFF, 0x80000000, 0x40000000, 0x20000000)
        content = struct.pack("<3H4I10x", len(row), 1, 32, *masks)
        return cls.any_cel(layer, 3, content + zlib.compress(struct.pack(f"<{len(row)}I", *row)))

    @classmethod
    def tileset(cls, tiles, flags=2):
        pixels = zlib.compress(b"".join(tile.tobytes() for tile in tiles))
        fields = struct.pack("<3I2Hh14x", 0, flags, len(tiles), *tiles[0].size, 1)
        content = fields + cls.string("Ground") + struct.pack("<I", len(pixels)) + pixels
        return cls.chunk(0x2023, content)

    @classmethod
    def palette(cls, colors):
        entries = b"".join(struct.pack("<H4B", 0, *color, 255) for color in colors)
        return cls.chunk(0x2019, struct.pack("<3I8x", len(colors), 0, len(colors) - 1) + entries)

    @classmethod
    def old_palette(cls, colors):
        entries = b"".join(map(bytes, colors))
        return cls.chunk(0x0004, struct.pack("<H2B", 1, 0, len(colors)) + entries)

    @classmethod
    def tags(cls, *tags):
        """Each is a name, the first and last frames, a direction and a count of repeats."""
        entries = [struct.pack("<2HBH10x", *rest) + cls.string(name) for name, *rest in tags]
        return cls.chunk(0x2018, struct.pack("<H8x", len(tags)) + b"".join(entries))

    @classmethod
    def slice(cls, name, bounds, pivot=(), centre=(), keys=1):
        flags = bool(centre) + 2 * bool(pivot)
        numbers = (0, *bounds, *centre, *pivot)
        key = struct.pack(f"<{len(numbers)}i", *numbers)
        return cls.chunk(0x2022, struct.pack("<2I4x", keys, flags) + cls.string(name) + key * keys)

    @classmethod
    def counter(cls, *chunks, durations=(100, 200, 300, 400), **header):
        """Frame N is all COLORS[N]. The chunks go in the first."""
        frames = [(ms, [cls.cel(0, solid(COLORS[index]))]) for index, ms in enumerate(durations)]
        frames[0][1][:0] = [cls.layer(), *chunks]
        return cls.file(frames, **header)
