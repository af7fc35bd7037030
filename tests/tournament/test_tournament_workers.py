"""A tournament's processes: how they share the work, and what happens when they are stopped."""

import contextlib
import json
import os
import pty
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from contenders import champion, hold, lottery, records, tournament
from false_bubblewrap import replace_bubblewrap
from harness import PROGRAM, ROOT, children
from native_games import compile_game
from serving import wait_for

# Wins three times. From then on it starts a child, leaves both their ids, and thinks for a minute.
STALLING = """
    turns = len(os.listdir(FOLDER))
    open(f"{FOLDER}/{os.getpid()}", "w").close()
    if turns >= 3:
        child = subprocess.Popen(["sleep", "60"], start_new_session=True)
        open(f"{FOLDER}/{child.pid}", "w").close()
        time.sleep(60)
"""


def marking_bot(fray, turn):
    (fray.folder / "marks").mkdir()
    return champion(fray, turn, f"FOLDER = {str(fray.folder / 'marks')!r}")


def marks(fray):
    return [path.name for path in (fray.folder / "marks").iterdir()]


@contextlib.contextmanager
def started(fray, command, *arguments, stderr=subprocess.PIPE):
    with subprocess.Popen(
        [PROGRAM, command, "--seed", "tests", "--turn-ms", "0", *map(str, arguments)],
        cwd=fray.folder,
        env={**fray.environment, "TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=stderr,
        encoding="utf-8",
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def workers(process):
    """What a dead worker leaves behind has a session of its own."""
    found = []
    for child in children(process.pid):
        with contextlib.suppress(ProcessLookupError):
            found += [child] * (os.getsid(child) == process.pid)
    return found


@pytest.mark.parametrize("send", [os.kill, os.killpg], ids=["alone", "group"])
@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGTERM], ids=["int", "term"])
def test_an_interruption_gives_the_standings_so_far_and_leaves_no_process(fray, blow, send):
    arguments = (lottery(fray), marking_bot(fray, STALLING), "house", "--jobs", 1, "--json")
    with started(fray, "tournament", *arguments) as process:
        wait_for(lambda: len(marks(fray)) == 5)
        everybody = marks(fray) + children(process.pid)
        send(process.pid, blow)
        output, messages = process.communicate(timeout=40)
    result = json.loads(output)
    assert (result["matches"], result["planned"], result["aborted"]) == (3, 100, 0)
    assert records(result) == [(3, 0, 0), (0, 0, 3)]
    assert (process.returncode, "interrupted" in messages) == (1, True)
    assert [each for each in everybody if Path(f"/proc/{each}").exists()] == []


def test_progress_is_one_line_on_a_terminal_and_ctrl_c_prints_the_table(fray):
    ours, theirs = pty.openpty()
    arguments = ("connect4-c", "random", "random", "random", "--matches", 10**8)
    with started(fray, "tournament", *arguments, stderr=theirs) as process:
        screen = b""
        while len(re.findall(rb"\r\x1b\[K[1-9]\d* of 300000000 matches", screen)) < 3:
            assert process.poll() is None
            screen += os.read(ours, 4096)
        os.killpg(process.pid, signal.SIGINT)
        table = process.communicate(timeout=40)[0]
    os.close(ours)
    os.close(theirs)
    assert screen.count(b"\n") == 1
    assert re.search(r"random #\d\n\n[1-9]\d* matches, seed tests\n$", table)


@pytest.mark.parametrize("pipe", ["| cat", "2>&1 | cat"])
def test_the_standings_outlive_a_reader_that_ctrl_c_has_ended(fray, pipe):
    ours, theirs = pty.openpty()
    arguments = (lottery(fray), marking_bot(fray, STALLING), "house", "--jobs", 1, "--turn-ms", 0)
    command = shlex.join(map(str, [PROGRAM, "tournament", *arguments]))
    # Tests that run in the background of a script have inherited an ignored SIGINT.
    at_terminal = ["env", "--default-signal=INT", "setsid", "--ctty"]
    with subprocess.Popen(
        [*at_terminal, "sh", "-c", f"trap : INT; {command} {pipe}"],
        cwd=fray.folder,
        env=fray.environment,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
    ):
        os.close(theirs)
        screen = b""
        try:
            wait_for(lambda: len(marks(fray)) == 5)
        finally:
            os.write(ours, b"\x03")
        with contextlib.suppress(OSError):  # That is how a terminal ends.
            while part := os.read(ours, 4096):
                screen += part
    os.close(ours)
    assert re.search(rb" 3 +0 +0 +0  bot.py\r\n.*interrupted", screen, re.DOTALL)


def test_a_match_whose_worker_is_killed_is_played_again(fray):
    bot = marking_bot(fray, STALLING.replace("turns >= 3", "turns == 3"))
    arguments = (lottery(fray), bot, "house", "--matches", 6, "--jobs", 1, "--json")
    with started(fray, "tournament", *arguments) as process:
        wait_for(lambda: len(marks(fray)) == 5)
        os.kill(workers(process)[0], signal.SIGKILL)
        output = process.communicate(timeout=40)[0]
    assert (process.returncode, records(json.loads(output))) == (0, [(6, 0, 0), (0, 0, 6)])


def test_workers_killed_at_any_moment_change_nothing(fray):
    players = ["random"] * 5
    arguments = ("connect4-c", *players, "--format", "bracket", "--matches", 1000, "--jobs", 3)
    kills = 0
    with started(fray, "tournament", *arguments) as process:
        while kills < 3 and process.poll() is None:
            for worker in workers(process)[:1]:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(worker, signal.SIGKILL)
                    kills += 1
            time.sleep(0.01)
        output = process.communicate(timeout=100)[0]
    assert kills > 0
    assert output == hold(fray, *arguments).stdout


def test_a_match_that_the_host_always_fails_is_given_up_and_is_no_loss(fray):
    bot = marking_bot(fray, 'open(f"{FOLDER}/{os.getpid()}", "w").close(); time.sleep(60)')
    arguments = (lottery(fray), bot, "house", "--matches", 1, "--json")
    with started(fray, "tournament", *arguments) as process:
        for attempt in range(1, 5):
            wait_for(lambda attempt=attempt: len(marks(fray)) == attempt)
            os.kill(workers(process)[0], signal.SIGKILL)
        output, messages = process.communicate(timeout=40)
    assert (process.returncode, records(json.loads(output))) == (1, [(0, 0, 0), (0, 0, 0)])
    assert "gave up the match with seed tests/1 after 4 attempts" in messages


def break_the_sandbox(fray, condition):
    """The sandbox of bot.py then fails to start whenever the shell's `condition` holds."""
    script = f'case "$*" in *bot.py*) {condition} && exit 1;; esac'
    replace_bubblewrap(fray, f'{script}\nexec {shutil.which("bwrap")} "$@"')


def test_a_match_whose_bot_the_host_could_not_start_is_played_again(fray):
    arguments = (lottery(fray), champion(fray), "house", "--matches", 2, "--sandbox")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:  # Root's bubblewrap has no /tmp.
        Path(folder).chmod(0o777)
        break_the_sandbox(fray, f"mkdir {folder}/failed 2>&-")
        result = tournament(fray, *arguments)
        assert Path(folder, "failed").exists()
    assert records(result) == [(2, 0, 0), (0, 0, 2)]


def test_it_stops_when_the_host_keeps_failing_and_nobody_has_lost(fray):
    break_the_sandbox(fray, "true")
    arguments = (lottery(fray), champion(fray), "house", "--matches", 6, "--jobs", 6)
    done = hold(fray, *arguments, "--sandbox", "--json", status=1)
    result = json.loads(done.stdout)
    assert records(result) == [(0, 0, 0), (0, 0, 0)]
    assert result["aborted"] >= 5
    assert "stopped, because the host keeps failing" in done.stderr


def test_fray_match_blames_the_host_for_a_worker_that_is_killed(fray):
    bot = marking_bot(fray, STALLING.replace("turns >= 3", "True"))
    with started(fray, "match", lottery(fray), bot, "--json") as process:
        wait_for(lambda: len(marks(fray)) == 2)
        os.kill(workers(process)[0], signal.SIGKILL)
        result = json.loads(process.communicate(timeout=40)[0])
    assert (result["end"], result["fault"]) == ("aborted", "host")


def test_a_native_game_that_crashes_costs_only_the_matches_in_which_it_does(fray):
    mishap = ('-DMISHAP="crash"', '-DMISHAP_CALL="step"')
    compile_game(fray.folder, ROOT / "tests/cli/counter_game.c", *mishap)
    flags = ("game.so", "random", "--trust", "--players", 1)
    alone = fray.matches(*flags, "--matches", 13, status=1)[1:]  # Its first seed has no number.
    crashed = {each["seed"] for each in alone if each["end"] == "aborted"}
    done = hold(fray, *flags, "--matches", 13, "--json", status=1)
    told = re.findall(r"aborted at tick \d+, with seed ([\w/]+)", done.stderr)
    assert set(told) - {"tests/1"} == crashed
    assert 0 < json.loads(done.stdout)["matches"] == 13 - len(told)


def test_a_slow_match_holds_up_no_other(fray):
    turn = """
        open(f"{FOLDER}/{os.getpid()}", "w").close()
        try:
            os.mkdir(FOLDER + "-slow")
        except FileExistsError:
            return PlayerAction(strength=9999)
        for _ in range(4000):
            if len(os.listdir(FOLDER)) == 14:
                return PlayerAction(strength=9999)
            time.sleep(0.01)
        os._exit(1)
    """
    result = tournament(
        fray, lottery(fray), marking_bot(fray, turn), "house", "--matches", 14, "--jobs", 2
    )
    assert records(result)[0] == (14, 0, 0)


def test_it_uses_the_cores_that_it_is_allowed(fray):
    cores = os.sched_getaffinity(0)
    arguments = (lottery(fray), "house", "random", "--matches", 256)
    assert f" {min(len(cores), 256)} at a time" in hold(fray, *arguments).stderr
    try:
        os.sched_setaffinity(0, {min(cores)})
        assert " 1 at a time" in hold(fray, *arguments).stderr
    finally:
        os.sched_setaffinity(0, cores)
