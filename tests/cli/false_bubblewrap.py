"""Puts a shell script in the place of bubblewrap."""

import os

from harness import write_shell_script


def replace_bubblewrap(fray, script):
    path = write_shell_script(fray.folder / "tools/bwrap", script)
    fray.environment["PATH"] = f"{path.parent}:{os.environ['PATH']}"
