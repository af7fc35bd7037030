"""How a bot is started, with what, and how often."""

import json
import shutil
import sys

import pytest
from harness import PROGRAM
from sample_bots import PATIENT, play, python_bot
from sample_games import adder, column, remarks


@pytest.mark.parametrize(
    "player", ["mön bot", "mön bot/main.py", f"cmd:'{sys.executable}' 'mön bot/main.py'"]
)
def test_a_bot_is_a_folder_a_file_or_a_command(fray, player):
    fray.write("mön bot/strategy.py", "")
    python_bot(fray, setup="import strategy", name="mön bot/main.py")
    done = fray.run("match", adder(fray), player, *PATIENT, "--json", "--record", "match.replay")
    (played,) = json.loads(done.stdout)["players"]
    assert played == {"name": player, "score": 6, "rank": 1, "missed": 0}
    assert done.stderr == ""


def test_a_bot_from_source_inherits_no_secret_and_reads_no_input(fray):
    fray.environment["SOME_PASSWORD"] = "swordfish"
    play(fray, python_bot(fray, "print(os.environ.get('SOME_PASSWORD'), repr(sys.stdin.read()))"))
    assert remarks(fray, "logs")[0] == "None ''"


@pytest.mark.parametrize(("flags", "starts"), [([], 3), (["--reuse"], 1)])
def test_a_bot_starts_afresh_for_each_match_unless_it_is_reused(fray, flags, starts):
    bot = python_bot(fray, setup="print('started')")
    done = fray.run("match", adder(fray), bot, *PATIENT, "--matches", 3, "--json", *flags)
    assert done.stderr.count("started") == starts
    assert done.stdout.count('"score":6') == 3


def test_a_bot_that_crashed_is_started_again_despite_reuse(fray):
    turn = "if not os.path.exists('once'): open('once', 'w').close(); os._exit(1)"
    results = fray.matches(adder(fray), python_bot(fray, turn), *PATIENT, "--matches", 2, "--reuse")
    assert [column(result, "score") for result in results] == [[0], [6]]


def test_a_bot_plays_among_more_seats_than_there_are_descriptors(fray):
    game = adder(fray, declarations="max_ticks = 3, players = { min = 1, max = 64 },")
    command = ("--nofile=64", PROGRAM, "match", game, python_bot(fray), "--players", 64, "--json")
    done = fray.run(*command, *PATIENT, program=shutil.which("prlimit"), timeout=30)
    assert column(json.loads(done.stdout), "score")[0] == 6
