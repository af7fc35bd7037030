"""A host that cannot confine a bot as it promised plays nothing, and says why."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
from false_bubblewrap import replace_bubblewrap
from harness import PROGRAM
from sample_bots import PATIENT, python_bot
from sample_games import adder, column


@pytest.fixture
def witness(fray):
    """A bot that leaves a file if it ever runs unconfined."""
    yield python_bot(fray, setup=f"open({str(fray.folder / 'escaped')!r}, 'w')")
    assert not (fray.folder / "escaped").exists()


def test_without_bubblewrap_nothing_is_played(fray, witness):
    fray.environment["FRAY_PYTHON"] = shutil.which("python3")
    fray.environment["PATH"] = str(fray.folder)
    done = fray.run("match", adder(fray), witness, "--sandbox", status=1)
    assert "install the package bubblewrap" in done.stderr


def test_with_a_broken_bubblewrap_nothing_is_played(fray, witness):
    replace_bubblewrap(fray, "echo 'bwrap: No permissions to create a namespace' >&2; exit 1")
    done = fray.run("match", adder(fray), witness, "--sandbox", status=1)
    assert "the sandbox does not work: bwrap: No permissions" in done.stderr


def test_a_sandbox_that_fails_at_the_match_is_the_hosts_fault(fray, witness):
    real = shutil.which("bwrap")
    replace_bubblewrap(fray, f'case "$*" in *bot.py*) exit 1;; esac; exec {real} "$@"')
    result = fray.match(adder(fray), witness, "--sandbox", status=1)
    assert (result["end"], result["fault"], column(result, "missed")) == ("aborted", "host", [0])


@pytest.fixture
def own_cgroup():
    """A new cgroup within the test's own."""
    inner = Path("/proc/self/cgroup").read_text().split("0::/")[-1].strip()
    for root in (Path("/sys/fs/cgroup", inner), Path("/sys/fs/cgroup/unified", inner)):
        if (root / "cgroup.controllers").exists() and os.access(root, os.W_OK):
            folder = Path(tempfile.mkdtemp(prefix="tests-", dir=root))
            break
    else:
        pytest.skip("this user may make no cgroup")
    yield folder
    for each in (*filter(Path.is_dir, folder.iterdir()), folder):
        each.rmdir()


def test_a_cgroup_that_was_asked_for_is_not_done_without_if_no_bot_can_enter(fray, own_cgroup):
    (own_cgroup / "threads").mkdir()
    (own_cgroup / "threads/cgroup.type").write_text("threaded")  # Its siblings then take nobody.
    fray.environment["FRAY_CGROUP"] = str(own_cgroup)
    done = fray.run("match", adder(fray), "random", "--sandbox", status=1)
    assert done.stderr.endswith("which is in FRAY_CGROUP: Operation not supported\n")


def test_a_cgroup_that_was_asked_for_must_be_there(fray):
    fray.environment["FRAY_CGROUP"] = str(fray.folder)
    result = fray.match(adder(fray), "cmd:true", status=1)
    assert "FRAY_CGROUP" in result["reason"]
    assert result["fault"] == "host"


def run_under(fray, limit, *arguments, status=0):
    command = (limit, PROGRAM, "match", adder(fray), *arguments, *PATIENT)
    return fray.run(*command, program=shutil.which("prlimit"), status=status, timeout=30)


@pytest.mark.parametrize(
    ("limit", "flags", "complaint"),
    [
        ("--nproc=4000", ("--processes", 4096), "-u` is 4000, and a confined bot needs 4097"),
        ("--nofile=100", (), "`ulimit -n` is 100, and a confined bot needs 256"),
    ],
)
def test_a_ulimit_below_what_a_bot_is_promised_stops_the_command(fray, limit, flags, complaint):
    done = run_under(fray, limit, python_bot(fray), "--sandbox", *flags, status=1)
    assert done.stderr.endswith(complaint + "\n")


def test_a_large_stack_of_frays_does_not_use_up_a_bots_memory(fray):
    bot = python_bot(
        fray, "threading.Thread(target=print, args=[6 * 7]).start()", "import threading"
    )
    assert "] 42" in run_under(fray, f"--stack={600 << 20}:", bot, "--sandbox").stderr
