"""Tells Fray which interpreter this is, behind any shim, what it needs, and where it searches.

A prefix may be somebody's home or project, so only the interpreter's own parts of it are named.
"""

import os
import sys

PARTS = ["bin", "lib", "lib64", "pyvenv.cfg"]


def mounts() -> "list[str]":
    prefixes = [sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix)]
    paths = [os.path.join(prefix, part) for prefix in prefixes for part in PARTS]
    link = sys.executable
    while os.path.islink(link):
        link = os.path.normpath(os.path.join(os.path.dirname(link), os.readlink(link)))
        paths.append(link)
    return [path for path in paths if os.path.exists(path)]


def bare_start() -> "list[str]":
    """How to start without the hooks that a machine's Python gathers. A venv keeps its own."""
    if sys.prefix != sys.base_prefix:
        return ["bare=", "search="]
    return ["bare=-S", *(f"search={path}" for path in sys.path if os.path.exists(path))]


def main() -> None:
    version = sys.version.split()[0]
    if tuple(sys.version_info) < (3, 9):
        sys.exit(f"Python {version} is too old")
    lines = [f"python={sys.executable}", f"version=Python {version}"]
    lines += [f"mounts={path}" for path in mounts()]
    lines += bare_start()
    sys.stdout.buffer.write(os.fsencode("\n".join(lines) + "\n"))


main()
