"""Completion: what the program offers, and what Tab then does in each shell."""

import contextlib
import os
import pty
import select
import subprocess

import pytest
from harness import PROGRAM, ROOT, write_shell_script
from manuals import commands_in, flags_in
from serving import TIMEOUT
from toolchains import require_tool


def offers(fray, line):
    paths, *choices = fray.run("internal", "complete", "--", *line.split(" ")).stdout.splitlines()
    return paths, [choice.partition("\t")[0] for choice in choices]


@pytest.mark.parametrize(
    ("line", "paths", "choices"),
    [
        ("rep", "nothing", ["replay"]),
        ("int", "nothing", []),
        ("--v", "nothing", ["--version"]),
        ("replay v", "nothing", ["verify", "view"]),
        ("replay export a ", "files", []),
        ("match conn", "files", ["connect4", "connect4-c"]),
        ("match --seed 7 --json --jobs=2 sn", "files", ["snake"]),
        ("match snake house ", "files", ["house", "random"]),
        ("match --help --seed ", "nothing", []),
        ("match -- snake --s", "files", []),
        ("new bot snake c", "nothing", ["csharp", "c"]),
        ("new bot snake c ", "folders", []),
        ("serve --contest=wa", "files", ["walk"]),
        ("serve --data ", "folders", []),
        ("tournament --format b", "nothing", ["bracket"]),
        ("nonsense --", "nothing", []),
    ],
)
def test_what_is_offered_depends_on_the_words_before(fray, line, paths, choices):
    assert offers(fray, line) == (paths, choices)


def test_commands_and_flags_are_those_of_the_help(fray):
    firsts = {command.split()[0] for command in commands_in(fray.run("--help").stdout)}
    assert sorted(offers(fray, "")[1]) == sorted(firsts)
    assert offers(fray, "serve ")[1] == [*flags_in(fray.run("serve", "--help").stdout), "--help"]


SCRIPTS = ROOT / "packaging/completion"
SHELLS = {
    "bash": (["--norc"], f"source '{SCRIPTS}/fray.bash'"),
    "zsh": (["-f"], f"fpath+='{SCRIPTS}'; autoload compinit; compinit -uD"),
    "fish": (["--no-config"], f"source '{SCRIPTS}/fray.fish'"),
}

# Each is typed, and then Tab.
TYPED = {
    "tourn": ["tournament"],
    "replay exp": ["replay", "export"],
    "match sna": ["match", "snake"],
    "match snake --max-t": ["match", "snake", "--max-ticks"],
    "match snake my": ["match", "snake", "my bot.py"],
    "match snake my\\ b": ["match", "snake", "my bot.py"],
    "match --set a=b:c sna": ["match", "--set", "a=b:c", "snake"],
    "serve --contest=wa": ["serve", "--contest=walk"],
    "serve --data kep": ["serve", "--data", "kept"],
    "serve --data=kep": ["serve", "--data=kept"],
    "match --seed my": ["match", "--seed", "my"],
}

# Answers completion as the real one does, and notes any other command line.
STAND_IN = f"""
    [ "$1" != internal ] || exec '{PROGRAM}' "$@"
    (IFS='|' && echo "$*") >>lines
    echo "-- $(wc -l <lines) noted --"
"""


@contextlib.contextmanager
def terminal(command, folder, environment):
    """Gives a function that types a line, and waits until the shell has printed something."""
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = subprocess.Popen(["setsid", "-c", *command], cwd=folder, env=environment, **streams)

    def enter(line, awaited):
        os.write(ours, line.encode() + b"\n")
        printed = b""
        while awaited.encode() not in printed:
            assert select.select([ours], [], [], TIMEOUT)[0], printed
            printed += os.read(ours, 4096)

    try:
        yield enter
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.acceptance
@pytest.mark.parametrize("name", SHELLS)
def test_tab_completes_in_a_real_shell(fray, name):
    flags, loading = SHELLS[name]
    write_shell_script(fray.folder / "bin/fray", STAND_IN)
    for file in ("my bot.py", "kept/fray.db", "kepler.txt"):
        fray.write(file, "")
    path = f"{fray.folder}/bin:{os.environ['PATH']}"
    environment = {"PATH": path, "HOME": str(fray.folder), "TERM": "vt100", "LANG": "C.UTF-8"}
    with terminal([require_tool(name), *flags], fray.folder, environment) as enter:
        enter(f"{loading}; fray", "-- 1 noted --")
        for count, line in enumerate(TYPED, 2):
            enter(f"fray {line}\t", f"-- {count} noted --")
    lines = (fray.folder / "lines").read_text().splitlines()[1:]
    assert [line.rstrip("/").split("|") for line in lines] == list(TYPED.values())
