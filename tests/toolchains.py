"""Which languages and tools this machine has, and whether it can confine bots."""

import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from dotnet_sdk import find_dotnet
from worlds import OPENARENA

TOOLS = Path(__file__).resolve().parent.parent / ".tools"
NODE_TOOLS = TOOLS.with_name("node_modules") / ".bin"


@functools.cache
def find_bubblewrap():
    """Tried without Fray, so that a fault of Fray's own is never a reason to skip."""
    program = shutil.which("bwrap")
    trial = [program, "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    works = program and subprocess.run(trial, capture_output=True, check=False).returncode == 0
    return works and program


# What finds each language's toolchain, and what to say when that fails.
TOOLCHAINS = {
    "python": (lambda: shutil.which("python3"), "python3 is not on PATH"),
    "typescript": (lambda: shutil.which("node"), "node is not on PATH"),
    "csharp": (find_dotnet, "there is no .NET SDK: run `make toolchains`"),
    "c": (lambda: shutil.which("cc"), "cc is not on PATH"),
}


def give_up(reason):
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require(language):
    """Returns the language's main program. Without one the test is skipped, or fails in CI."""
    find, lack = TOOLCHAINS[language]
    return find() or give_up(f"{language} cannot be tested: {lack}")


def require_tool(name):
    program = shutil.which(TOOLS / name / "bin" / name) or shutil.which(name)
    return program or give_up(f"there is no {name}: `make test` installs it")


def require_proxy(path):
    """A program of Debian's nginx or Caddy, by its installed path."""
    program = shutil.which(TOOLS / "proxies" / path)
    return program or give_up(f"there is no {path}: `scripts/install.sh proxies` fetches it")


def require_nats():
    program = shutil.which(TOOLS / "nats-server/usr/sbin/nats-server") or shutil.which(
        "nats-server"
    )
    return program or give_up("there is no nats-server: `make test` installs it")


def require_sandbox():
    if not find_bubblewrap():
        give_up("the sandbox cannot be tested: `fray doctor` says why")


def require_openarena():
    """Returns the folder of its .pk3 files."""
    if not OPENARENA.exists():
        pytest.skip("OpenArena's maps are missing: `scripts/install.sh openarena` fetches them")
    return OPENARENA


def run_node_tool(name, *arguments, given="", **popen):
    """What a tool of package.json prints for this input. It must succeed."""
    command = [NODE_TOOLS / name, *map(str, arguments)]
    done = subprocess.run(
        command, input=given, capture_output=True, encoding="utf-8", check=False, **popen
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
