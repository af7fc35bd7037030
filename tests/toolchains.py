"""Which languages this machine can build bots in."""

import functools
import os
import shutil
import subprocess

import pytest
from harness import ROOT

OLDEST_DOTNET = 8


@functools.cache
def find_dotnet():
    """The program of a .NET SDK that is new enough, or None."""
    for program in filter(
        None, map(shutil.which, [ROOT / ".tools/dotnet/lib/dotnet/dotnet", "dotnet"])
    ):
        sdks = subprocess.run([program, "--list-sdks"], capture_output=True, text=True, check=False)
        if any(int(line.split(".")[0]) >= OLDEST_DOTNET for line in sdks.stdout.splitlines()):
            return str(program)
    return None


# What finds each language's toolchain, and what to say when that fails.
TOOLCHAINS = {
    "python": (lambda: shutil.which("python3"), "python3 is not on PATH"),
    "typescript": (lambda: shutil.which("node"), "node is not on PATH"),
    "csharp": (find_dotnet, "there is no .NET SDK: run `make toolchains`"),
    "c": (lambda: shutil.which("cc"), "cc is not on PATH"),
}


def require(language):
    """Returns the language's main program. Without one the test is skipped, or fails in CI."""
    find, lack = TOOLCHAINS[language]
    if program := find():
        return program
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"{language} cannot be tested: {lack}")
