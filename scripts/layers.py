"""Checks that each folder of C includes only the layers above it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

CONTRACT = "fray"  # The headers in include/fray.
LAYERS = [
    "base",
    "schema",
    "physics",
    "assets",
    "navigation",
    "scene",
    "match",
    "script",
    "replay",
    "sdk",
    "sandbox",
    "runner",
    "contest",
    "store",
    "net",
    "remote",
    "queue",
    "server",
    "worker",
    "cli",
]
NARROWER = {"net": ["base", "net"], "physics": [CONTRACT, "physics"]}

INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def layers_open_to(layer: str) -> list[str]:
    return NARROWER.get(layer, [CONTRACT, *LAYERS[: LAYERS.index(layer) + 1]])


def may_include(home: list[Path], header: str, quoted: bool, allowed: list[str]) -> bool:
    folder, *rest = header.split("/")
    if ".." in (folder, *rest):
        return False
    if rest and folder in (CONTRACT, *LAYERS):
        # The system has a net/ too, and only its headers are written in angle brackets.
        return folder in allowed or (folder == "net" and not quoted)
    return not quoted or any((place / header).is_file() for place in home)


def breaches_in(root: Path, folder: Path, allowed: list[str]) -> Iterator[str]:
    for source in sorted(folder.rglob("*.[ch]")):
        for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), start=1):
            include = INCLUDE.match(line)
            if include and not may_include(
                [source.parent, folder], include[2], include[1] == '"', allowed
            ):
                place = f"{source.relative_to(root)}:{number}"
                yield f"{place}: {include[2]} is outside {', '.join(allowed)}"


def breaches(root: Path) -> Iterator[str]:
    for folder in (root / "include", *sorted(root.glob("games/*/"))):
        yield from breaches_in(root, folder, [CONTRACT])
    for folder in sorted(root.glob("src/*/")):
        if folder.name in LAYERS:
            yield from breaches_in(root, folder, layers_open_to(folder.name))
        else:
            yield f"src/{folder.name}: not a layer; give it a place in scripts/layers.py"


if __name__ == "__main__":
    sys.exit("\n".join(breaches(Path.cwd())) or None)
