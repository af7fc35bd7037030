"""Compiles games in C, above all the one in counter_game.c."""

import subprocess
from pathlib import Path

from harness import ROOT

COUNTER = ("counter", "random", "--trust", "--seed", 1)


def compile_game(source, folder, *flags):
    folder.mkdir(exist_ok=True)
    command = ["cc", "-shared", "-fPIC", f"-I{ROOT}/include", *flags, source]
    subprocess.run([*command, "-o", folder / "game.so"], check=True)


def build_counter(fray, **macros):
    defines = [f"-D{name}={value}" for name, value in macros.items()]
    compile_game(Path(__file__).with_name("counter_game.c"), fray.folder / "counter", *defines)


def has_run(fray):
    """Whether the file `mark` has been left, as the counter's library does when it is loaded."""
    return (fray.folder / "mark").exists()
