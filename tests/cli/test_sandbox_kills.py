"""When Fray or a bot's keeper is killed, no process or cgroup of the bot's is left."""

import contextlib
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from harness import descendants, is_running
from sample_bots import PATIENT, eventually, python_bot, start_match
from sample_games import adder
from toolchains import require_sandbox

FAMILY = "[os.fork() or (os.fork() and os._exit(0), time.sleep(60), os._exit(0)) for _ in 'ab']"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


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
    with start_match(fray, quick, slow, "--sandbox", "--json", *PATIENT, **PIPES) as process:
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
    with start_match(fray, bot, "--json", "--start-ms", 60_000, **PIPES) as process:
        keeper, child = map(int, process.stderr.readline().split()[-2:])
        os.kill(keeper, signal.SIGKILL)
        assert json.loads(process.communicate()[0])["players"][0]["missed"] == 3
    assert eventually(lambda: not is_running(child))
