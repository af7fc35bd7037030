"""Follows a guide in docs/ as a reader would."""

import re
import shlex

from harness import ROOT

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
ENDING = "return game\n"


def follow(fray, guide, game):
    """Saves each file in the game's folder, and runs each command but `serve`.

    Returns what they printed, and the server's flags.
    """
    folder = fray.folder / game
    source, printed, flags = "", "", None
    for language, name, text in BLOCK.findall((ROOT / "docs" / guide).read_text()):
        if language == "lua":
            source += text.removesuffix(ENDING)
            (folder / "game.lua").write_text(source + ENDING)
        elif name:
            (folder / name).write_text(text)
        for line in text.splitlines() if language == "sh" else []:
            program, command, *arguments = shlex.split(line, comments=True)
            assert program == "fray"
            if command == "serve":
                flags = arguments
            else:
                done = fray.run(command, *arguments)
                printed += done.stdout + done.stderr
    return printed, flags
