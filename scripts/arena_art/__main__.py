"""Writes the art into the game's folder, or into another: cd scripts && python3 -m arena_art"""

import sys
from pathlib import Path

from . import foundry, robot, textures

GAME = Path(__file__).resolve().parents[2] / "games/arena"


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else GAME
    texts = {"maps/foundry.map": foundry.build().text(), **robot.files()}
    files = {name: text.encode() for name, text in texts.items()} | textures.files()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


main()
