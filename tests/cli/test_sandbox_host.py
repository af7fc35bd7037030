"""The host's side of the sandbox: when it is killed, broken or missing, and `fray doctor`."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import PROGRAM, descendants, is_running
from sample_bots import PATIENT, eventually, python_bot
from sample_games import adder
from toolchains import require, require_sandbox

FAMILY = "[os.fork() or (os.fork() and os._exit(0), time.sleep(60), os._exit(0)) for _ in 'ab']"


def cgroup_of(process):
    """The folder of the cgroup that Fray made for a process, in a list; it may have made none."""
    path = Path(f"/proc/{process}/cgroup").read_text().split("0::/")[-1].strip()
    folders = (Path(root, path) for root in ("/sys/fs/cgroup", "/sys/fs/cgroup/unified"))
    return [folder for folder in folders if folder.name.startswith("fray-") and folder.exists()]


@contextlib.contextmanager
def stuck_match(fray):
    """A match in which seat 1 is frozen and seat 2 is thinking. Gives Fray, and all below it."""
    require_sandbox()
    quick = python_bot(fray, setup=FAMILY, name="quick.py")
    slow = python_bot(fray, "time.sleep(0.2); print('stuck'); time.sleep(60)", FAMILY)
    with subprocess.Popen(
        [PROGRAM, "match", adder(fray), quick, slow, "--sandbox", "--json", *map(str, PATIENT)],
        cwd=fray.folder,
        env=fray.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            assert "stuck" in process.stderr.readline()
            yield process, descendants(process.pid)
        finally:
            process.kill()


def keepers_among(processes):
    return [each for each in processes if Path(f"/proc/{each}/comm").read_text() == "keeper\n"]


@pytest.mark.usefixtures("either_way")
class TestKills:
    def test_nothing_outlives_a_fray_that_is_killed(self, fray):
        with stuck_match(fray) as (process, family):
            cgroups = cgroup_of(family[-1])
            process.kill()
        assert len(family) >= 1 + 2 * 6
        assert eventually(lambda: not any(map(is_running, family)))
        assert not any(map(Path.exists, cgroups))

    def test_nothing_outlives_fray_and_its_keepers_together(self, fray):
        with stuck_match(fray) as (process, family):
            cgroups = {folder for each in family for folder in cgroup_of(each)}
            os.kill(family[0], signal.SIGSTOP)  # The worker, which would tidy up.
            for keeper in keepers_among(family):
                os.kill(keeper, signal.SIGKILL)
            process.kill()
        assert eventually(lambda: not any(map(is_running, family)))
        assert eventually(lambda: not Path(f"/proc/{family[0]}").exists())
        fray.match(adder(fray), "cmd:true")  # The next bot's start clears what was left.
        assert not any(map(Path.exists, cgroups))

    def test_a_keeper_killed_from_outside_aborts_the_match_as_the_hosts_fault(self, fray):
        with stuck_match(fray) as (process, family):
            os.kill(keepers_among(family)[1], signal.SIGKILL)
            result = json.loads(process.stdout.read())
            assert process.wait() == 1
        assert (result["end"], result["fault"]) == ("aborted", "host")
        assert result["reason"].startswith("the host failed seat 2: ")
        assert [player["rank"] for player in result["players"]] == [1, 1]


def test_an_unconfined_bots_children_do_not_outlast_its_killed_keeper(fray):
    fray.environment["FRAY_CGROUP"] = "none"
    bot = "cmd:trap '' HUP; sleep 60 3>&- 4>&- >&- 2>&- & echo $PPID $!; wait"
    with subprocess.Popen(
        [PROGRAM, "match", adder(fray), bot, "--json", "--start-ms", "60000"],
        cwd=fray.folder,
        env=fray.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        keeper, child = map(int, process.stderr.readline().split()[-2:])
        os.kill(keeper, signal.SIGKILL)
        assert json.loads(process.communicate()[0])["players"][0]["missed"] == 3
    assert eventually(lambda: not is_running(child))


def replace_bubblewrap(fray, script):
    path = fray.folder / fray.write("tools/bwrap", f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    fray.environment["PATH"] = f"{path.parent}:{os.environ['PATH']}"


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
    assert (result["end"], result["fault"], result["players"][0]["missed"]) == (
        "aborted",
        "host",
        0,
    )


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


def findings(done):
    return [(line[:6].strip(), line[8:20].strip()) for line in done.stdout.splitlines()]


def test_the_doctor_finds_every_limit_and_language_in_order(fray):
    languages = ["python", "typescript", "csharp", "c"]
    for language in languages:
        require(language)
    limits = ["user", "system calls", "network", "files", "memory", "processes", "disk", "output"]
    found = findings(fray.run("doctor", timeout=300))
    assert {("ok", subject) for subject in [*limits, "clock", *languages]} <= set(found)


@pytest.fixture
def only_python(fray):
    """Leaves the other languages without their tools."""
    rows = {"typescript": "node", "csharp": "dotnet", "c": "cc"}
    absent = {name: {"tools": {tool: ["absent"]}} for name, tool in rows.items()}
    fray.environment["FRAY_LANGUAGES"] = str(fray.folder / fray.write("l.json", json.dumps(absent)))


@pytest.mark.usefixtures("only_python")
def test_the_doctor_says_how_to_mend_a_sandbox_and_a_language(fray):
    replace_bubblewrap(fray, "echo 'bwrap: Unknown option --size' >&2; exit 1")
    done = fray.run("doctor", status=1)
    assert {("FAILED", "sandbox"), ("ok", "python"), ("note", "c")} <= set(findings(done))
    assert "bwrap: Unknown option --size; " in done.stdout
    assert "absent, which is named in" in done.stdout


@pytest.mark.usefixtures("only_python")
def test_the_doctor_notices_limits_that_do_not_hold(fray):
    loosen = """
        for word; do
            shift
            case $word in --nproc=*) word=--nproc=99;; 2097152) word=9999999;; esac
            set -- "$@" "$word"
        done
    """
    replace_bubblewrap(fray, f'{loosen}exec {shutil.which("bwrap")} "$@"')
    found = findings(fray.run("doctor", status=1))
    assert [subject for grade, subject in found if grade == "FAILED"] == ["processes", "disk"]
