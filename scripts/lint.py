"""Runs every formatter, linter and type checker, from the project's root."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from dotnet_sdk import BRIEF, QUIET, find_dotnet

Command = list[str]

SOURCE_FOLDERS = [
    "bench",
    "examples",
    "games",
    "include",
    "packaging",
    "scripts",
    "sdk",
    "src",
    "templates",
    "tests",
]

SHELL_FILES = ["*.bash", "postinst", "prerm", "postrm"]

INSTALLED = {".venv", "node_modules"}

# How many states clang's analyser may visit in one function. Its own default, which `--thorough`
# leaves in force, takes three times as long.
QUICK_ANALYSIS = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=20000"]

# The analyser allocates much, and spends less on page faults with these.
CLANG_TIDY = [
    "env",
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x2000000:glibc.malloc.tcache_count=999",
    "clang-tidy",
    "--quiet",
]
BATCH_SIZE = 10

# The folders of C, and how clang-tidy learns the way to compile each.
COMPILED = [
    (["src", "games", "tests/unit", "tests/physics", "tests/fuzz"], ["-p=build/sanitize"]),
    (["sdk"], ["--", "-std=c11", "-Isdk/c/fray_bot"]),
    (["bench"], ["--", "-Isrc", "-Iinclude", "-D_GNU_SOURCE"]),
]


def sources(*patterns: str, under: Sequence[str] = SOURCE_FOLDERS) -> list[str]:
    found = (path for folder in under for each in patterns for path in Path(folder).rglob(each))
    return sorted(str(path) for path in found if not INSTALLED & set(path.parts))


def python_tool(*arguments: str) -> Command:
    return [sys.executable, "-m", *arguments]


def node_tool(name: str, *arguments: str) -> Command:
    return [f"node_modules/.bin/{name}", *arguments]


@dataclass
class Check:
    """Commands that must all succeed, and that can run side by side."""

    name: str
    commands: list[Command]


def dotnet_format(*arguments: str) -> list[Check]:
    """The compiler's and the analysers' warnings are in tests/sdk/test_csharp_generated.py."""
    if not (dotnet := find_dotnet()):
        print("dotnet format: skipped, as there is no .NET SDK: run `make toolchains`")
        return []
    program = ["env", *(f"{name}={value}" for name, value in (QUIET | BRIEF).items()), dotnet]
    command = [*program, "format", "whitespace", "--folder", *arguments]
    return [Check("dotnet format", [[*command, "--include", *sources("*.cs")]])]


def formatters() -> list[Check]:
    return [
        Check("clang-format", [["clang-format", "-i", *sources("*.[ch]")]]),
        Check("StyLua", [node_tool("stylua", *sources("*.lua"))]),
        Check("ruff imports", [python_tool("ruff", "check", "--select=I", "--fix")]),
        Check("ruff format", [python_tool("ruff", "format")]),
        Check("Biome", [node_tool("biome", "check", "--write")]),
        *dotnet_format(),
    ]


def batches(files: list[str]) -> list[list[str]]:
    """Shares a start among files, but the analyser follows a va_list only in the first of them."""
    alone = [file for file in files if "va_list" in Path(file).read_text("utf-8")]
    rest = [file for file in files if file not in alone]
    shared = [rest[first : first + BATCH_SIZE] for first in range(0, len(rest), BATCH_SIZE)]
    return shared + [[file] for file in alone]


def clang_tidy(thorough: bool) -> list[Command]:
    depth = [] if thorough else [f"--extra-arg={word}" for word in QUICK_ANALYSIS]
    return [
        [*CLANG_TIDY, *depth, *batch, *flags]
        for folders, flags in COMPILED
        for batch in batches(sources("*.c", under=folders))
    ]


def checks(thorough: bool = False) -> list[Check]:
    # A bot's types come from its game's SDK, so tests/project/test_bundled_bots.py checks those.
    tools = [path for path in sources("*.py", under=["scripts", "bench"]) if "_bot" not in path]
    return [
        Check("layers", [[sys.executable, "scripts/layers.py"]]),
        Check("clang-format", [["clang-format", "--dry-run", "-Werror", *sources("*.[ch]")]]),
        Check("StyLua", [node_tool("stylua", "--check", *sources("*.lua"))]),
        Check("ruff format", [python_tool("ruff", "format", "--check")]),
        Check("Biome", [node_tool("biome", "check", "--error-on-warnings")]),
        *dotnet_format("--verify-no-changes"),
        Check("ruff", [python_tool("ruff", "check")]),
        Check("luacheck", [["luacheck", "--quiet", "--no-color", *sources("*.lua")]]),
        Check("shellcheck", [["shellcheck", ".ci/run", *sources("*.sh", *SHELL_FILES)]]),
        Check("mypy", [python_tool("mypy", "sdk/python/fray_bot", "sdk/probes", *tools)]),
        Check("tsc", [node_tool("tsc"), node_tool("tsc", "-p", "sdk/typescript")]),
        Check("clang-tidy", clang_tidy(thorough)),
    ]


def complaint(command: Command) -> str:
    """What the command printed, if it failed."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode == 0:
        return ""
    return f"{done.stdout}{done.stderr}{command[0]} exited with {done.returncode}\n"


def findings(wanted: list[Check]) -> Iterator[tuple[str, str]]:
    """Runs the checks, and gives each one's name with its complaints."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        pending = [(check.name, pool.map(complaint, check.commands)) for check in wanted]
        for name, complaints in pending:
            yield name, "".join(complaints)


def report(found: Iterable[tuple[str, str]]) -> list[str]:
    """Prints how each check went, and returns the names of those that failed."""
    failed = []
    for name, text in found:
        print(f"{text}{name}: {'FAILED' if text else 'ok'}", flush=True)
        if text:
            failed.append(name)
    return failed


def run(wanted: list[Check]) -> list[str]:
    return report(findings(wanted))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true", help="rewrite files instead of checking")
    parser.add_argument("--thorough", action="store_true", help="analyse the C to full depth")
    parser.add_argument("names", nargs="*", metavar="TOOL", help="run only these")
    arguments = parser.parse_args()

    available = formatters() if arguments.format else checks(arguments.thorough)
    offered = {check.name: check for check in available}
    if not offered.keys() >= set(arguments.names):
        parser.error(f"the tools are {', '.join(offered)}")
    return 1 if run([offered[name] for name in arguments.names or offered]) else 0


if __name__ == "__main__":
    sys.exit(main())
