"""Help, mistakes and exit statuses: 0 done, 1 failed, 2 wrong usage."""

import re
import shlex
import subprocess

import pytest
from harness import PROGRAM

MATCH = "match connect4 random random"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("--help", "fray match GAME PLAYER..."),
        ("help", "connect4"),
        ("help match", "--seed TEXT"),
        ("help replay verify", "--trust"),
        ("match --help", "--seed TEXT"),
        ("replay verify -h", "--trust"),
        ("--version", "fray "),
    ],
)
def test_help_is_a_result(fray, line, shown):
    done = fray.run(*line.split())
    assert shown in done.stdout
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("", 2, "fray match GAME PLAYER..."),
        ("mach", 2, "did you mean 'match'?"),
        ("replay", 2, "verify"),
        ("replay verfy x", 2, "did you mean 'verify'?"),
        ("replay export x", 2, "usage: fray replay export FILE OUT.html"),
        ("match", 2, "usage: fray match GAME"),
        ("serve snake", 2, "'snake' is a word too many; usage: fray serve; add --help"),
        ("serve --port 80", 2, "no flag --port; the choices are"),
        ("new bot python snake mine", 2, "the game comes before the language"),
        ("match connect4 random", 2, "is for 2 players, not 1"),
        (f"{MATCH} random", 2, "is for 2 players, not 3"),
        (f"{MATCH} --players 1", 2, "2 are named"),
        (f"{MATCH} --sede 1", 2, "did you mean '--seed'?"),
        (f"{MATCH} --seed", 2, "--seed needs a value"),
        (f"{MATCH} --json=yes", 2, "--json takes no value"),
        (f"{MATCH} --matches 0", 2, "--matches: expected a whole number from 1"),
        (f"{MATCH} --jobs two", 2, "got 'two'"),
        (f"{MATCH} --max-ticks -1", 2, "got '-1'"),
        (f"{MATCH} --turn-ms 1.5", 2, "got '1.5'"),
        (f"{MATCH} --players 99999999999999999999", 2, "--players"),
        (f"{MATCH} --matches 2 --save s", 2, "for one match"),
        (f"{MATCH} --record same --trace same", 2, "must name different files"),
        ("match connect4 cmd: random", 2, "needs a command"),
        ("match connect4 moves: random", 2, "moves:"),
        ("match conect4 random random", 1, "did you mean 'connect4'?"),
        ("match ./nowhere random", 1, "no game at ./nowhere"),
        ("match connect4 randon house", 1, "did you mean 'random'?"),
        ("match connect4 bot.py house", 1, "'bot.py'"),
        ("match connect4 . house", 1, "has no main.py"),
        ("match connect4 moves:nothing house", 1, "cannot read nothing"),
        (f"{MATCH} --load nothing", 1, "cannot read nothing"),
        ("replay info nothing", 1, "cannot read nothing"),
    ],
)
def test_a_mistake_is_explained_and_gives_no_result(fray, line, status, message):
    done = fray.run(*shlex.split(line), status=status)
    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("flag", ["--record", "--trace", "--save"])
class TestOutputThatCannotBeWritten:
    @pytest.mark.parametrize("path", ["missing/file", "."])
    def test_is_found_before_the_match_is_played(self, fray, flag, path):
        done = fray.run(*MATCH.split(), flag, path, status=1)
        assert f"cannot write {path}" in done.stderr
        assert done.stdout == ""

    def test_on_a_full_disk_is_a_failure(self, fray, flag):
        done = fray.run(*MATCH.split(), flag, "/dev/full", status=1)
        assert "cannot write /dev/full: No space left on device" in done.stderr

    def test_is_left_alone_by_a_match_that_cannot_start(self, fray, flag):
        fray.write("kept", "precious")
        fray.run("match", "connect4", "random", "nobody", flag, "kept", status=1)
        assert (fray.folder / "kept").read_text() == "precious"


def in_shell(fray, rest):
    command = f"{shlex.quote(str(PROGRAM))} {MATCH} {rest}"
    return fray.run("-c", command, program="/bin/sh").stdout


def test_results_that_cannot_be_written_are_a_failure(fray):
    shown = in_shell(fray, "--json 2>&1 >/dev/full; echo status $?")
    assert re.fullmatch("fray: cannot write the results: .*\nstatus 1\n", shown)


def test_a_series_stops_when_its_reader_has_gone(fray):
    assert in_shell(fray, "--matches 2000000000 --json | head -n 2").count("\n") == 2


def test_a_replay_is_whole_even_if_standard_error_is_closed(fray):
    fray.write("none", "")
    command = [PROGRAM, "match", "walk", "moves:none", "--record", "r"]
    subprocess.run(
        ["/bin/sh", "-c", '"$@" >/dev/null 2>&-', "sh", *command],
        cwd=fray.folder,
        env=fray.environment,
        check=True,
    )
    assert "is verified" in fray.run("replay", "verify", "r").stdout
