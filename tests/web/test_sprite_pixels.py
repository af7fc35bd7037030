"""Sprites of every format, from a game's folder to the pixels of its exported page."""

import io
import json
import struct

import pytest
from harness import shared
from PIL import Image, ImageChops, ImageSequence
from sprite_files import COLORS, Aseprite, Quake, box, encode, solid, svg, walker
from sprite_page import Wall


def corners(rectangle):
    x, y, w, h = (rectangle[key] for key in "xywh")
    return x, y, x + w, y + h


def untrimmed(picture, frame):
    whole = Image.new("RGBA", (frame["sourceSize"]["w"], frame["sourceSize"]["h"]))
    whole.paste(picture.crop(corners(frame["frame"])), corners(frame["spriteSourceSize"])[:2])
    return whole


def test_every_frame_and_slice_of_the_aseprite_samples_matches_its_sheet(fray, browser):
    folder, wall = shared("samples/aseprite"), Wall()
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.glob("*/*")}
    sheets = sorted(name for name in files if name.endswith(".json"))
    for name in sheets:
        sheet = json.loads(files[name])
        picture = Image.open(folder / f"{name.split('.')[0]}.png").convert("RGBA")
        entries = sheet["frames"].values() if isinstance(sheet["frames"], dict) else sheet["frames"]
        frames = [untrimmed(picture, entry) for entry in entries]
        for index, frame in enumerate(frames):
            wall.hang(frame, {"sprite": name, "frame": index})
        for tag in sheet["meta"]["frameTags"]:
            first = frames[tag["to" if "reverse" in tag["direction"] else "from"]]
            wall.hang(first, {"sprite": name, "sequence": tag["name"]})
        for part in sheet["meta"]["slices"]:
            bounds = corners(part["keys"][0]["bounds"])
            wall.hang(frames[0].crop(bounds), {"sprite": name, "region": part["name"]})
    assert len(sheets) >= 6
    wall.check(fray, browser, files)
    assert [line for line in wall.log if "user data" not in line] == []


def test_every_frame_of_the_quake_samples_has_the_palettes_colors(fray, browser):
    folder, wall = shared("samples/librequake"), Wall()
    sprites = {path.name: path.read_bytes() for path in sorted(folder.glob("progs/*.spr"))}
    palette = (folder / "palette.lmp").read_bytes()
    for name, content in sprites.items():
        file = io.BytesIO(content[36:])
        for index in range(content[24]):
            _, left, up, width, height = struct.unpack("<5i", file.read(20))
            frame = Image.frombytes("P", (width, height), file.read(width * height))
            frame.putpalette(palette)
            frame.info["transparency"] = 255
            wall.hang(frame, {"sprite": name, "frame": index}, origin=(-left, up))
    assert len(wall.items) >= 9
    wall.check(fray, browser, sprites | {"palette.lmp": palette})
    assert wall.log == []


@pytest.mark.parametrize(
    "webgl", [False, pytest.param(True, marks=pytest.mark.acceptance)], ids=["canvas", "webgl"]
)
def test_animations_and_stills_look_as_pillow_decodes_them(fray, browser, webgl):
    frames, wall = walker(), Wall()
    opaque = [frame.convert("RGB") for frame in frames]
    files = {
        "plain.png": encode(frames, "PNG"),
        "cleared.apng": encode(frames, "PNG", disposal=1, blend=1),
        "covered.png": encode(frames, "PNG", default_image=True),
        "indexed.png": encode([each.convert("P", dither=0) for each in opaque], "PNG"),
        "kept.gif": encode(frames, "GIF", disposal=1),
        "cleared.gif": encode(frames, "GIF", disposal=2),
        "restored.gif": encode(frames, "GIF", disposal=[1, 3, 3, 1]),
        "opaque.gif": encode(opaque, "GIF"),
        "interlaced.gif": encode(frames[1], "GIF", interlace=True),
        "lossless.webp": encode(frames, "WEBP", lossless=True, minimize_size=True),
        "lossy.webp": encode(frames, "WEBP", quality=100),
        "opaque.webp": encode(opaque, "WEBP", quality=100),
        "still.webp": encode(frames[2], "WEBP", lossless=True),
        "still.png": encode(frames[3], "PNG"),
        "still.jpg": encode(opaque[0], "JPEG", quality=100, subsampling=0),
    }
    for name, content in files.items():
        decoded = [
            each.convert("RGBA") for each in ImageSequence.Iterator(Image.open(io.BytesIO(content)))
        ]
        for index, frame in enumerate(decoded[name == "covered.png" :]):
            wall.hang(frame, {"sprite": name, "frame": index}, tolerance=4)
    # Pillow reads this one back differently, so the format's own rule is the judge.
    files["restored.png"] = encode(frames, "PNG", disposal=[0, 2, 2, 0], blend=1)
    for index, frame in enumerate(frames):
        wall.hang(
            Image.alpha_composite(frames[0], frame), {"sprite": "restored.png", "frame": index}
        )
    wall.check(fray, browser, files, webgl=webgl)


def hang_layers(wall, files):
    red, green, blue = (solid(color) for color in COLORS[:3])
    grey, dot = solid((128, 128, 128)), solid("white", (2, 2))
    layers = [
        Aseprite.layer("Base"),
        Aseprite.layer("Closed", flags=0, kind=1),
        Aseprite.layer("Inside", depth=1),
        Aseprite.layer("Faint", opacity=128),
        Aseprite.layer("Shade", blend=1),
        Aseprite.layer("Top"),
    ]
    dotted = red.copy()
    dotted.paste(dot, (-1, 3))
    frames = [
        (red, [*layers, Aseprite.cel(0, red), Aseprite.cel(2, green)]),
        (dotted, [Aseprite.link(0, 0), Aseprite.cel(5, dot, raw=True, at=(-1, 3))]),
        (Image.blend(red, blue, 0.25), [Aseprite.link(0, 0), Aseprite.cel(3, blue, opacity=128)]),
        (ImageChops.multiply(red, grey), [Aseprite.link(0, 0), Aseprite.cel(4, grey)]),
        (green, [Aseprite.cel(0, green, lift=5), Aseprite.cel(5, blue)]),
        (Image.new("RGBA", (4, 4)), []),
    ]
    for index, (wanted, _) in enumerate(frames):
        wall.hang(wanted, {"sprite": "layers.aseprite", "frame": index}, tolerance=2)
    files["layers.aseprite"] = Aseprite.file([(100, chunks) for _, chunks in frames])


def hang_still(wall, files, name, wanted, *chunks, **header):
    files[name] = Aseprite.file([(100, chunks)], wanted.size, **header)
    wall.hang(wanted, {"sprite": name})


def hang_color_depths(wall, files):
    greys = Image.new("LA", (4, 4), (200, 128))
    hang_still(wall, files, "grey.ase", greys, Aseprite.layer(), Aseprite.cel(0, greys), depth=16)
    indexed = Image.frombytes("P", (4, 2), bytes([0, 1, 2, 3] * 2))
    indexed.putpalette(b"".join(map(bytes, COLORS)))
    cel, indexing = Aseprite.cel(0, indexed), {"depth": 8, "transparent": 2}
    backdrop = Aseprite.old_palette(COLORS), Aseprite.layer(flags=9), cel
    hang_still(wall, files, "backdrop.ase", indexed, *backdrop, **indexing)
    indexed.info["transparency"] = 2
    layer = Aseprite.palette(COLORS), Aseprite.layer(), cel
    hang_still(wall, files, "indexed.ase", indexed, *layer, **indexing)


def hang_tiles(wall, files):
    tile, row = walker()[0].crop((2, 0, 6, 4)), Image.new("RGBA", (20, 4))
    flips = [Image.FLIP_LEFT_RIGHT, Image.FLIP_TOP_BOTTOM, Image.TRANSPOSE]
    for place, picture in enumerate([tile, *map(tile.transpose, flips)], 1):
        row.paste(picture, (4 * place, 0))
    tiles = Aseprite.tiles(0, [0, 1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29])
    tileset = Aseprite.tileset([solid(0), tile])
    hang_still(wall, files, "tiles.ase", row, tileset, Aseprite.layer(kind=2), tiles)


def test_the_layers_of_an_aseprite_file_are_flattened(fray, browser):
    wall, files = Wall(), {}
    for hang in hang_layers, hang_color_depths, hang_tiles:
        hang(wall, files)
    wall.check(fray, browser, files)
    assert wall.log == []


def test_packed_sheets_svgs_and_quake_groups_are_put_in_their_places(fray, browser):
    wall, frame = Wall(), walker()[0]
    trimmed = {"spriteSourceSize": box(0, 0, 10, 8), "sourceSize": {"w": 24, "h": 16}}
    packed = Image.new("RGBA", (24, 12))
    packed.paste(frame.crop((0, 0, 10, 8)).transpose(Image.ROTATE_270), (0, 0))
    packed.paste(frame.crop((0, 0, 10, 8)), (11, 1))
    places = [{"frame": box(0, 0, 10, 8), "rotated": True}, {"frame": box(10, 0, 12, 10)}]
    for index in range(2):
        wall.hang(frame, {"sprite": "packed.json", "frame": index})

    half = Image.new("RGBA", (64, 64))
    half.paste("red", (0, 0, 32, 64))
    wall.hang(half, {"sprite": "half.svg", "scale": 8})

    # With no palette, the ends of the first ramp are black and white.
    group = Quake.group([0.1, 0.2], [Quake.picture(-4, 6, 2, 4, 0), Quake.picture(1, 0, 4, 2, 15)])
    wall.hang(solid("black", (2, 4)), {"sprite": "a.spr", "frame": 0}, origin=(4, 6))
    wall.hang(solid("white", (4, 2)), {"sprite": "a.spr", "frame": 1}, origin=(-1, 0))
    files = {
        "packed.json": {"frames": [place | trimmed for place in places]},
        "packed.png": encode(packed, "PNG"),
        "half.svg": svg('viewBox="0 0 8 8"', '<rect width="4" height="8" fill="red"/>'),
        "a.spr": Quake.file(group),
    }
    wall.check(fray, browser, files)
