"""Compiles games in C, above all the one in counter_game.c."""

import subprocess
from pathlib import Path

from harness import ROOT
from toolchains import require

COUNTER = ("counter", "random", "--trust", "--seed", 1)


def compile_game(folder, *arguments, given=None):
    """Makes the folder's game.so of the sources and flags, and returns the folder.

    `given` is the compiler's standard input.
    """
    folder.mkdir(parents=True, exist_ok=True)
    command = [require("c"), "-shared", "-fPIC", f"-I{ROOT}/include", *arguments]
    subprocess.run([*command, "-o", folder / "game.so"], input=given, text=True, check=True)
    return folder


def build_counter(fray, **macros):
    defines = [f"-D{name}={value}" for name, value in macros.items()]
    compile_game(fray.folder / "counter", Path(__file__).with_name("counter_game.c"), *defines)


def has_run(fray):
    """Whether the file `mark` has been left, as the counter's library does when it is loaded."""
    return (fray.folder / "mark").exists()
