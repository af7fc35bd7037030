"""Workers, keepers and bots that are killed at any moment of a series or a tournament."""

import contextlib
import json
import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import FREE_OR_CONFINED, PROGRAM, children, json_lines
from sample_bots import PATIENT
from sample_games import adder, column
from serving import wait_for
from toolchains import require, require_sandbox

pytestmark = [pytest.mark.acceptance, pytest.mark.usefixtures("either_way")]

# It joins, and then adds 49 in every turn.
BOT = r"""
    #include <unistd.h>
    int main(void) {
        char turn[4096];
        write(3, "\0\0\0\0\0", 5);
        while (read(3, turn, sizeof turn) > 0 && write(3, "\0\0\0\0\2\10\61", 7) == 7) {}
    }
"""

MATCHES = 80
MOST_KILLS = 15
VICTIMS = {"worker": 1, "keeper": 2, "bot": 3}  # By how far below Fray they are.


def is_blameworthy(victim, flags):
    """Whether the bot could have dealt that blow itself."""
    return victim == "bot" or (victim == "keeper" and not flags)


def generation(process, depth):
    if depth == 0:
        return [process]
    return [each for child in children(process) for each in generation(child, depth - 1)]


def survivors(fray):
    """What still runs in the test's folder, or has it in its command, as bubblewrap does."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            signs = (process / "cmdline").read_text(errors="replace") + os.readlink(process / "cwd")
            found += [process.name] * (str(fray.folder) in signs)
    return found


def run_under_fire(fray, command, victim, flags):
    require("c")
    if flags:
        require_sandbox()
    bot = fray.write("bot.c", BOT)
    arguments = (adder(fray), bot, "random", "--seed", "tests", *PATIENT, *flags, "--json")
    arguments += ("--matches", MATCHES, "--jobs", 2)
    calm = fray.run(command, *arguments).stdout
    chance = random.Random(1)
    kills = 0
    with (
        (fray.folder / "output").open("w") as output,
        (fray.folder / "messages").open("w") as messages,
        subprocess.Popen(
            map(str, [PROGRAM, command, *arguments]),
            cwd=fray.folder,
            env=fray.environment,
            stdout=output,
            stderr=messages,
        ) as process,
    ):
        try:
            wait_for(lambda: output.tell() or messages.tell())  # It has begun to play.
            while kills < MOST_KILLS and process.poll() is None:
                time.sleep(chance.uniform(0, 0.01))
                for target in generation(process.pid, VICTIMS[victim])[:1]:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(target, signal.SIGKILL)
                        kills += 1
            process.wait(timeout=100)
        finally:
            process.kill()
    assert kills > 0
    wait_for(lambda: not survivors(fray), 30)
    return calm, (fray.folder / "output").read_text(), process.returncode, kills


@FREE_OR_CONFINED
@pytest.mark.parametrize("victim", VICTIMS)
class TestAtAnyMoment:
    def test_a_series_reports_each_match_once_and_a_kill_costs_one(self, fray, victim, flags):
        calm, output, status, kills = run_under_fire(fray, "match", victim, flags)
        pairs = list(zip(json_lines(calm), json_lines(output), strict=True))
        struck = [result for expected, result in pairs if result != expected]
        assert all(result["seed"] == expected["seed"] for expected, result in pairs)
        assert len(struck) <= kills
        assert status == any(result["end"] == "aborted" for result in struck)
        for result in struck:
            blamed = column(result, "missed")[0] > 0 and is_blameworthy(victim, flags)
            assert blamed or result.get("fault") == "host", result

    def test_a_tournament_accounts_for_every_match(self, fray, victim, flags):
        calm, output, status, _ = run_under_fire(fray, "tournament", victim, flags)
        result = json.loads(output)
        assert result["matches"] + result["aborted"] == MATCHES
        assert status == (result["aborted"] > 0)
        if not is_blameworthy(victim, flags):
            assert [each["missed"] for each in result["standings"]] == [0, 0]
            assert result["aborted"] or output == calm
