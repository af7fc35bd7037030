"""Colours and pictures for tests in 3D, and a small room as a .map, for room.lua."""

from pathlib import Path

from entity_maps import box
from harness import write_files
from map_files import entity, world
from PIL import Image
from pytest import approx

RED, GREEN, BLUE, YELLOW = (200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)
GREY, BLACK = (100, 100, 100), (0, 0, 0)
QUARTERS = [RED, GREEN, BLUE, YELLOW]

# The walls are 128 from the middle: a poster toward +x, then green, a missing texture and blue.
ROOM = world(
    box((-128, -128, -80), (128, 128, -64), "grey"),
    box((-128, -128, 128), (128, 128, 144), "sky1"),
    box((128, -128, -64), (144, 128, 128), "poster"),
    box((-128, 128, -64), (128, 144, 128), "green"),
    box((-144, -128, -64), (-128, 128, 128), "absent"),
    box((-128, -144, -64), (128, -128, 128), "blue"),
    box((-128, -128, -64), (-64, 128, -16), "*water"),
) + entity("func_door", box((64, -16, -16), (72, 16, 16), "yellow"))

GAME = Path(__file__).with_name("room.lua")


def plain(color, size=(8, 8)):
    return Image.new("RGBA" if len(color) == 4 else "RGB", size, color)


def quartered(colors=QUARTERS, size=(64, 64)):
    """Top left, top right, bottom left, bottom right."""
    image = Image.new("RGBA" if len(colors[0]) == 4 else "RGB", (2, 2))
    image.putdata(colors)
    return image.resize(size, Image.Resampling.NEAREST)


def near(color):
    return approx(color, abs=6)


def write_room(folder):
    """The sky's front is red, with holes through which its back shows blue."""
    sky = plain(BLUE, (128, 64))
    sky.paste(quartered([RED, BLACK, BLACK, RED]))
    colors = {"grey": GREY, "green": GREEN, "blue": BLUE, "yellow": YELLOW}
    textures = {name: plain(color) for name, color in colors.items()}
    textures |= {"poster": quartered(), "star_water": quartered(), "sky1": sky}
    write_files(folder / "room", {"game.lua": GAME.read_text(), "room.map": ROOM})
    for name, image in textures.items():
        image.save(folder / "room" / f"{name}.png")
