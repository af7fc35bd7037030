"""Follows docs/realtime-guide.md as a reader would."""

import re
import shlex

from harness import ROOT

GUIDE = (ROOT / "docs/realtime-guide.md").read_text()
BLOCKS = re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)
ENDING = "return game\n"


def follow_guide(fray):
    """Saves each file and runs each command. Returns what they printed, and the server's flags."""
    folder = fray.folder / "fireflies"
    source, printed, flags = "", "", None
    for language, name, text in BLOCKS:
        if language == "lua":
            source += text.removesuffix(ENDING)
            (folder / "game.lua").write_text(source + ENDING)
        elif name:
            (folder / name).write_text(text)
        for line in text.splitlines() if language == "sh" else []:
            program, command, *arguments = shlex.split(line)
            assert program == "fray"
            if command == "serve":
                flags = arguments
            else:
                done = fray.run(command, *arguments)
                printed += done.stdout + done.stderr
    return printed, flags
