"""Writes the art into the game's folder, or into another: cd scripts && python3 -m gallery_art"""

import sys
from pathlib import Path

from . import ducks, level, props, sounds

GAME = Path(__file__).resolve().parents[2] / "games/gallery"


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else GAME
    texts = {**ducks.files(), **props.files(), **level.files()}
    files = {name: text.encode() for name, text in texts.items()} | sounds.files()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


main()
