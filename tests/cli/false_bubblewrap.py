"""Puts a shell script in the place of bubblewrap."""

import os


def replace_bubblewrap(fray, script):
    path = fray.folder / fray.write("tools/bwrap", f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    fray.environment["PATH"] = f"{path.parent}:{os.environ['PATH']}"
