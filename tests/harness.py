"""Runs the real program for the tests."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from toolchains import require_sandbox

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("FRAY", ROOT / "build/fray")).resolve()

# Where the programs are that only the tests' builds have.
TEST_BUILD = PROGRAM.parent if (PROGRAM.parent / "unit").exists() else ROOT / "build/sanitize"

# The sanitizers exit with 1 by default, which would pass for an honest failure.
SANITIZER_STATUS = 99
SANITIZER_OPTIONS = {
    name: f"exitcode={SANITIZER_STATUS}" for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")
}


# Runs a test without the sandbox, and again with it.
FREE_OR_CONFINED = pytest.mark.parametrize("flags", [(), ("--sandbox",)], ids=["free", "confined"])


def shared(name):
    """A file from outside the project. The test is skipped where it is missing."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the outside file shared/{name} is not on this machine")
    return path


def program_with(games, cache):
    """A copy of the program with only these games, as a server loads each when it starts."""
    home = cache / "+".join([f"program-{os.getpid()}", *games])
    if not home.exists():
        share = PROGRAM.parent / "share"
        (home / "share/games").mkdir(parents=True)
        wanted = {*os.listdir(share), *(f"games/{game}" for game in games)} - {"games"}
        for name in wanted:
            (home / "share" / name).symlink_to(share / name)
        shutil.copy(PROGRAM, home)
    return home / PROGRAM.name


def json_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def write_file(path, content):
    """The content is bytes, text, or a value to write as JSON."""
    text = content if isinstance(content, bytes | str) else json.dumps(content, indent=1)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


def write_files(folder, files):
    for name, content in files.items():
        write_file(folder / name, content)
    return folder


def write_shell_script(path, commands):
    """Makes a program of them, and returns its path."""
    write_file(path, f"#!/bin/sh\n{commands}\n")
    path.chmod(0o755)
    return path


def is_running(process):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def children(process):
    """The ids of those that any of its threads has started. One that has gone has none."""
    found = []
    with contextlib.suppress(OSError):
        for task in Path(f"/proc/{process}/task").iterdir():
            found += map(int, (task / "children").read_text().split())
    return found


def descendants(process):
    return [each for child in children(process) for each in (child, *descendants(child))]


class Fray:
    """The program, run in a test's own folder."""

    def __init__(self, folder, cache):
        self.folder = folder
        self.cache = cache
        self.environment = {**os.environ, **SANITIZER_OPTIONS, "XDG_CACHE_HOME": str(cache)}
        self.environment["FRAY_PYTHON"] = sys.executable  # The one on PATH may be slow to start.

    def run(self, *arguments, status=0, program=PROGRAM, timeout=120, seed="tests"):
        """Runs one command, which must exit with `status`.

        A new match gets `seed` unless it names its own, so that no test depends on luck.
        """
        if "--sandbox" in arguments or arguments == ("doctor",):
            require_sandbox()
        if seed and arguments[:1] == ("match",) and "--load" not in arguments:
            arguments = ("match", "--seed", seed, *arguments[1:])  # The last --seed stands.
        done = subprocess.run(
            [program, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            check=False,
        )
        assert "Sanitizer" not in done.stderr, done.stderr
        assert "runtime error:" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr + done.stdout
        return done

    def matches(self, *arguments, **keywords):
        """The results of `fray match`."""
        return json_lines(self.run("match", *arguments, "--json", **keywords).stdout)

    def match(self, *arguments, **keywords):
        (result,) = self.matches(*arguments, **keywords)
        return result

    def trace(self, *arguments, **keywords):
        """The lines that `fray match --trace` writes."""
        self.run("match", *arguments, "--trace", "trace.jsonl", **keywords)
        return json_lines((self.folder / "trace.jsonl").read_text())

    def write(self, name, text):
        """Writes a file without its common indentation, and returns its name."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))
        return name

    def moves(self, name, actions):
        """A player that plays these actions."""
        return "moves:" + self.write(name, "".join(json.dumps(each) + "\n" for each in actions))
