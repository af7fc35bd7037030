"""Every command that writes, on a disk that is full or fills up meanwhile."""

import json
import os
import subprocess

import pytest
from harness import FREE_OR_CONFINED, PROGRAM, json_lines
from sample_bots import PATIENT, python_bot
from sample_games import adder, column
from small_disk import SmallDisk
from toolchains import require, require_sandbox

PAGE = 4096
CAUSE = "No space left on device"
OLDER = "the older file"

# Its replay, trace and savegame are each several pages long.
LONG_MATCH = ("match", "snake", "house", "house", "--seed", "x" * 5000, "--record", "whole")


def in_acceptance(*cases):
    return [pytest.param(case, marks=pytest.mark.acceptance) for case in cases]


class TinyDisk(SmallDisk):
    """One with few pages and few inodes, at `disk` in the test's folder."""

    def __init__(self, fray):
        super().__init__(fray, "size=4m,nr_inodes=100")
        self.fray = fray

    def leave(self, pages):
        """Fills it, but for so many pages."""
        filler = self.view / ".filler"
        filler.write_bytes(b"")
        filler.write_bytes(bytes((os.statvfs(self.view).f_bavail - pages) * PAGE))

    def leave_names(self, count):
        """The same for its inodes."""
        for filler in self.view.glob(".name-*"):
            filler.unlink()
        for number in range(os.statvfs(self.view).f_favail - count):
            (self.view / f".name-{number}").touch()

    def hold_cache(self):
        self.fray.environment["XDG_CACHE_HOME"] = str(self.fray.folder / "disk")

    def run(self, *arguments, status=0):
        return self.fray.run(*arguments, program=self.program, status=status)

    def refuse(self, *arguments, naming):
        done = self.run(*arguments, status=1)
        (complaint,) = [line for line in done.stderr.splitlines() if line.startswith("fray: ")]
        assert naming in complaint
        assert CAUSE in complaint
        return done

    def names(self):
        return sorted(path.name for path in self.view.glob("[!.]*"))


@pytest.fixture
def disk(fray):
    require_sandbox()
    with TinyDisk(fray) as disk:
        yield disk


@pytest.mark.parametrize(
    "command",
    [
        (*LONG_MATCH[:-1], "disk/file"),
        (*LONG_MATCH, "--trace", "disk/file"),
        (*LONG_MATCH, "--save", "disk/file"),
        ("replay", "export", "whole", "disk/file"),
        ("replay", "view", "whole", 1, "disk/file"),
    ],
    ids=["record", "trace", "save", "export", "view"],
)
@pytest.mark.parametrize("through", ["link", *in_acceptance("file")])
def test_the_older_file_outlasts_one_that_does_not_fit(fray, disk, command, through):
    fray.run(*LONG_MATCH)
    (disk.view / "file").write_text(OLDER)
    (disk.view / "link").symlink_to("file")
    command = (*command[:-1], f"disk/{through}")
    disk.leave(0)
    disk.refuse(*command, naming=f"cannot write disk/{through}")
    assert (disk.names(), (disk.view / "link").read_text()) == (["file", "link"], OLDER)

    disk.leave(900)
    disk.run(*command)
    assert disk.names() == ["file", "link"]
    assert (disk.view / "link").is_symlink()
    assert (disk.view / "file").stat().st_size > len(OLDER)


def test_a_trace_that_fills_the_disk_in_a_later_match_gives_way_to_the_older_one(fray, disk):
    (disk.view / "trace").write_text(OLDER)
    disk.leave(3)
    series = ("match", adder(fray), "random", "--matches", 1000, "--json")
    done = disk.refuse(*series, "--trace", "disk/trace", naming="disk/trace")
    assert 1 < len(json_lines(done.stdout)) < 1000
    assert (disk.names(), (disk.view / "trace").read_text()) == (["trace"], OLDER)


@pytest.mark.parametrize(
    "command",
    [
        "new game",
        *in_acceptance("new mod arena", "new bot snake python", "sdk snake c", "sdk arena lua"),
    ],
)
def test_a_folder_that_was_half_written_is_whole_after_another_try(fray, disk, command):
    fray.run(*command.split(), "made")
    disk.leave(2)
    disk.refuse(*command.split(), "disk/made", naming="cannot write ")
    disk.leave(900)
    disk.run(*command.split(), "disk/made")
    assert fray.run("-r", "made", disk.view / "made", program="diff").stdout == ""


def test_a_tournament_stops_with_its_standings_and_a_list_of_whole_lines(fray, disk):
    tournament = ("tournament", adder(fray), "random", "random", "--jobs", 1, "--json")
    disk.leave(2)  # For one replay, and for the start of its line.
    done = disk.refuse(*tournament, "--seed", "x" * PAGE, "--record", "disk/t", naming="disk/t/")
    assert json.loads(done.stdout)["matches"] > 0
    assert (disk.view / "t/matches.jsonl").read_text() == ""


@pytest.mark.parametrize(
    "command",
    [
        "match connect4 random random --matches 300 --json",
        "--help",
        *in_acceptance(
            "tournament connect4 random random --matches 2",
            "check connect4 --matches 1 --max-ticks 1",
            "replay info r",
            "replay verify r",
        ),
    ],
)
def test_results_that_do_not_fit_are_a_failure_with_its_cause(fray, command):
    fray.match(adder(fray), "random", "--record", "r")
    line = ('"$@" > /dev/full', "sh", PROGRAM, *command.split())
    done = fray.run("-c", *line, program="/bin/sh", status=1)
    assert done.stderr.endswith(f"fray: cannot write the results: {CAUSE}\n")


def test_a_cache_that_has_no_room_for_an_sdk_is_named(fray, disk):
    disk.hold_cache()
    disk.leave(0)
    disk.refuse("match", adder(fray), python_bot(fray), naming="disk/fray/sdk/")


@pytest.mark.acceptance
def test_a_match_is_recorded_though_the_cache_has_no_room_for_its_pictures(disk):
    disk.hold_cache()
    disk.leave(0)
    disk.run("match", "connect4", "random", "random", "--record", "r")
    assert "warning" not in disk.run("replay", "export", "r", "page.html").stderr


def assert_played_or_refused(disk, match):
    command = map(str, [disk.program, *match])
    done = subprocess.run(
        command, env=disk.fray.environment, capture_output=True, text=True, check=False
    )
    if done.returncode == 0:
        assert column(json.loads(done.stdout), "missed") == [0], done.stderr
    else:
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert CAUSE.lower() in done.stderr.lower()


@pytest.mark.acceptance
@pytest.mark.parametrize("lack", ["leave", "leave_names"])
@pytest.mark.parametrize("language", ["python", "typescript", "c"])
@FREE_OR_CONFINED
def test_wherever_the_cache_fills_up_no_bot_is_blamed_or_harmed(fray, disk, language, flags, lack):
    require(language)
    disk.hold_cache()
    fray.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    fray.run("new", "bot", adder(fray), language, "bot")
    match = ("match", adder(fray), "bot", "--json", *PATIENT, *flags)
    disk.run(*match)
    room = os.statvfs(disk.view)
    used = room.f_blocks - room.f_bfree if lack == "leave" else room.f_files - room.f_ffree

    step = 2 if language == "python" else used // 3  # The others take long to build.
    for left in [*range(0, used - 1, step), used - 1]:
        subprocess.run(["rm", "-rf", disk.view / "fray"], check=True)
        (disk.view / "fray").mkdir()
        getattr(disk, lack)(left)
        assert_played_or_refused(disk, match)
        getattr(disk, lack)(600 if lack == "leave" else 100)
        done = disk.run(*match)
        assert column(json.loads(done.stdout), "missed") == [0], done.stderr
