"""Writes the arena's art: cd scripts && ../.venv/bin/python -m arena_art [PART...]"""

import argparse
from pathlib import Path

from . import ctf, icons, maps, models, sounds, textures

GAME = Path(__file__).resolve().parents[2] / "games/arena"
PARTS = {
    "ctf": ctf.files,
    "icons": icons.files,
    "maps": maps.files,
    "models": models.files,
    "sounds": sounds.files,
    "textures": textures.files,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="arena_art")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; or else all")
    parser.add_argument("--into", type=Path, default=GAME, help="in place of the game's folder")
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"there is no part '{unknown[0]}': expected {', '.join(PARTS)}")
    for part in arguments.parts or PARTS:
        for name, content in PARTS[part]().items():
            path = arguments.into / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


main()
