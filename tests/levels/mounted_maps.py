"""Small maps, and the folders and zips that hold them, for the game in tests/games/yard."""

import zipfile

from entity_maps import box
from harness import ROOT
from map_files import entity, png, world

YARD = ROOT / "tests/games/yard"
RED, GREEN, BLUE = png("red"), png("green"), png("blue")


def plain(height=0, *more, start="0 0", texture="moss", **keys):
    """A floor whose top is at `height`, on which players start."""
    floor = box((-512, -512, height - 16), (512, 512, height), texture)
    spawn = entity("info_player_start", origin=f"{start} {height + 24}", angle=90)
    return "".join([world(floor, **keys), spawn, *more])


def write_zip(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path
