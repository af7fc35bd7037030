"""Where a match writes: the files that it is given, and its standard streams."""

import re

import pytest
from harness import PROGRAM, json_lines
from sample_games import adder

MATCH = ("match", "connect4", "random", "random")

every_output = pytest.mark.parametrize("flag", ["--record", "--trace", "--save"])


@every_output
class TestOutputThatCannotBeWritten:
    @pytest.mark.parametrize("path", ["missing/file", "."])
    def test_is_found_before_the_match_is_played(self, fray, flag, path):
        done = fray.run(*MATCH, flag, path, status=1)
        assert f"cannot write {path}" in done.stderr
        assert done.stdout == ""

    def test_on_a_full_disk_is_a_failure(self, fray, flag):
        done = fray.run(*MATCH, flag, "/dev/full", status=1)
        assert "cannot write /dev/full: No space left on device" in done.stderr

    def test_is_left_alone_by_a_match_that_cannot_start(self, fray, flag):
        fray.write("kept", "precious")
        fray.run("match", "connect4", "random", "nobody", flag, "kept", status=1)
        assert (fray.folder / "kept").read_text() == "precious"


@every_output
@pytest.mark.parametrize("name", ["game.lua", "main.py", "main.ts", "main.cs", "main.c", "board.h"])
def test_no_output_replaces_a_source_file(fray, flag, name):
    path = fray.write(f"mine/{name}", "a day's work")
    refusal = fray.run("match", "walk", "house", flag, path, status=2).stderr
    assert f"would replace {path}" in refusal
    assert (fray.folder / path).read_text() == "a day's work"


def test_a_replay_that_replaces_another_is_as_private_as_that_was(fray):
    path = fray.folder / fray.write("r", "the older file")
    path.chmod(0o600)
    fray.match(adder(fray), "random", "--record", "r")
    assert path.stat().st_mode & 0o777 == 0o600


def in_shell(fray, arguments, rest):
    """What a shell prints for a command of Fray's that the words in `rest` follow."""
    return fray.run("-c", f'"$@" {rest}', "sh", PROGRAM, *arguments, program="/bin/sh").stdout


def test_a_trace_goes_through_dev_stdout_to_the_file_that_is_open_there(fray):
    in_shell(fray, ("match", adder(fray), "random"), "--json --trace /dev/stdout >> out")
    lines = json_lines((fray.folder / "out").read_text())
    assert [line.get("tick") for line in lines] == [0, 1, 2, 3, None]


def test_results_that_cannot_be_written_are_a_failure(fray):
    shown = in_shell(fray, MATCH, "--json 2>&1 >/dev/full; echo status $?")
    assert re.fullmatch("fray: cannot write the results: .*\nstatus 1\n", shown)


def test_a_series_stops_when_its_reader_has_gone(fray):
    assert in_shell(fray, MATCH, "--matches 2000000000 --json | head -n 2").count("\n") == 2


def test_a_replay_is_whole_even_if_standard_error_is_closed(fray):
    in_shell(fray, ("match", "walk", fray.moves("none", [])), "--record r >/dev/null 2>&-")
    assert "is verified" in fray.run("replay", "verify", "r").stdout
