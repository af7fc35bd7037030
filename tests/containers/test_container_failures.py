"""An engine, a machine or Fray itself fails: no bot is blamed, and no container is left."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from engines import script
from harness import PROGRAM, children
from sample_bots import PATIENT, play, python_bot
from sample_games import adder, column
from serving import wait_for

pytestmark = pytest.mark.acceptance


def hindered(fray, podman, hindrance):
    """An engine that does this before it starts the container in which a bot plays."""
    text = f'case "$*" in run*FRAY_FD*) {hindrance};; esac; exec {podman.program} "$@"'
    return script(fray.folder / "engine", text)


def test_a_slow_engine_costs_the_bot_none_of_its_time(fray, podman):
    flags = ("--containers", hindered(fray, podman, "sleep 8"), "--start-ms", 400)
    assert play(fray, python_bot(fray), *flags, "--turn-ms", 1000) == (6, {})


def test_a_container_that_cannot_start_is_the_hosts_failure(fray, podman):
    engine = hindered(fray, podman, "echo 'no space left' >&2; exit 125")
    result = fray.match(adder(fray), python_bot(fray), "random", "--containers", engine, status=1)
    assert (result["fault"], column(result, "missed")) == ("host", [0, 0])
    assert "no space left" in json.dumps(result)


@pytest.fixture
def small_machine():
    """A version 1 cgroup of 200 MiB, inside the test's own."""
    own = re.search(":memory:(.*)", Path("/proc/self/cgroup").read_text())
    if not own:
        pytest.skip("the memory controller is not of cgroup version 1")
    cgroup = Path(tempfile.mkdtemp(dir=f"/sys/fs/cgroup/memory{own[1]}"))
    for limit in [cgroup / "memory.limit_in_bytes", *cgroup.glob("memory.memsw.limit_in_bytes")]:
        limit.write_text("200M")
    yield cgroup
    wait_for(lambda: not (cgroup / "cgroup.procs").read_text())
    cgroup.rmdir()


def test_a_machine_that_runs_out_of_memory_is_the_hosts_failure(fray, podman, small_machine):
    engine = hindered(fray, podman, f"echo $$ >{small_machine}/cgroup.procs")
    bot = python_bot(fray, "hoard = b'x' * (300 << 20)")
    result = fray.match(adder(fray), bot, "random", *PATIENT, "--containers", engine, status=1)
    assert (result["fault"], column(result, "missed")) == ("host", [0, 0])
    assert "the machine ran out of memory" in json.dumps(result)


def test_nothing_is_left_when_fray_is_killed_as_a_container_starts(fray, podman):
    engine = hindered(fray, podman, f'touch begun; {podman.program} "$@"; touch ended; exit')
    command = [PROGRAM, "match", adder(fray), python_bot(fray), "random", "--containers", engine]
    with subprocess.Popen(command, cwd=fray.folder, env=fray.environment) as match:
        try:
            wait_for((fray.folder / "begun").exists)
        finally:
            match.kill()
    wait_for((fray.folder / "ended").exists)
    assert podman.containers() == []


def keepers_below(process):
    if Path(f"/proc/{process}/comm").read_text() == "keeper\n":
        return [process]
    return [keeper for child in children(process) for keeper in keepers_below(child)]


def processes_named(name):
    listed = subprocess.run(
        ["grep", "-sx", name, *Path("/proc").glob("*/comm")], capture_output=True, check=False
    )
    return listed.stdout.split()


@pytest.fixture
def waiting(fray, podman):
    """A match in which one bot is frozen, with a child, and the other is asleep in its turn."""
    name = f"bot{time.monotonic_ns() % 10**9}"
    setup = f"import ctypes; ctypes.CDLL(None).prctl(15, b'{name}')"
    quick = python_bot(fray, "os.fork() or time.sleep(60)", setup, name="quick.py")
    slow = python_bot(fray, "os.fork(); time.sleep(60)", setup)
    flags = ("--containers", podman.program, *map(str, PATIENT), "--json")
    with subprocess.Popen(
        [PROGRAM, "match", adder(fray), quick, slow, *flags],
        cwd=fray.folder,
        env=fray.environment,
        stdout=subprocess.PIPE,
    ) as match:
        try:
            wait_for(lambda: len(processes_named(name)) == 4)
            yield match
        finally:
            match.kill()
    wait_for(lambda: not processes_named(name) and not podman.containers(), 20)
    assert list(Path(fray.environment["XDG_CACHE_HOME"], "fray/doors").iterdir()) == []


@pytest.mark.parametrize("with_keepers", [False, True])
def test_nothing_is_left_when_fray_is_killed(waiting, podman, with_keepers):
    keepers = keepers_below(waiting.pid)
    assert len(keepers) == len(podman.containers()) == 2
    victims = keepers if with_keepers else []
    for keeper in victims:
        os.kill(keeper, signal.SIGSTOP)  # So that it clears nothing up meanwhile.
    waiting.kill()
    waiting.wait()
    for keeper in victims:
        os.kill(keeper, signal.SIGKILL)
    wait_for(lambda: not podman.containers(), 20)


def test_a_container_that_is_killed_from_outside_is_the_hosts_failure(waiting, podman):
    podman("kill", "--all")
    result = json.loads(waiting.communicate(timeout=60)[0])
    assert result["fault"] == "host"
    assert "the bot's container was killed from outside" in json.dumps(result)
