"""The recipes of docs/debugging.md that give a debugger the terminal, as they are written there."""

import os
import pty
import re
import select
import subprocess

import pytest
from harness import PROGRAM, ROOT
from sample_bots import python_bot
from sample_games import adder
from toolchains import require_sandbox

PATIENCE_S = 60
TURN = """
    secret = 1000 + state.tick
    if state.tick == 1:
        {}
"""


def recipe(start):
    manual = (ROOT / "docs/debugging.md").read_text()
    return re.search(rf'^fray .*"cmd:{start}.*', manual, re.MULTILINE).group()


def converse(fray, command, script):
    """Runs a shell command at a terminal, and types each answer after the text that it awaits."""
    ours, theirs = pty.openpty()
    environment = {**fray.environment, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    # With a session of its own, the shell makes the terminal that it opens its controlling one.
    line = f"exec <{os.ttyname(theirs)} >{os.ttyname(theirs)} 2>&1; exec {command}"
    shell = subprocess.Popen(
        ["sh", "-c", line], cwd=fray.folder, env=environment, start_new_session=True
    )
    try:
        shown = b""
        for awaited, answer in script:
            while awaited.encode() not in shown:
                assert select.select([ours], [], [], PATIENCE_S)[0], (awaited, shown)
                shown += os.read(ours, 4096)
            shown = shown.partition(awaited.encode())[2]
            os.write(ours, answer.encode())
        return shell.wait(PATIENCE_S)
    finally:
        shell.kill()
        shell.wait()
        os.close(ours)
        os.close(theirs)


@pytest.fixture
def recorded(fray):
    game = adder(fray, declarations="max_ticks = 3, turn_ms = 1,")
    fray.match(game, "random", "--record", "match.replay")


@pytest.mark.usefixtures("recorded")
def test_a_breakpoint_holds_a_bot_that_then_gets_through(fray):
    python_bot(fray, TURN.format("breakpoint()"), name="mybot/main.py")
    script = [("choose()", "p secret\n"), ("1001", "c\n"), ("it missed 0", "")]
    assert converse(fray, "fray replay feed match.replay --seat 1 mybot", script) == 0


@pytest.mark.usefixtures("recorded")
def test_pdb_stops_where_a_bot_crashes(fray):
    python_bot(fray, TURN.format("1 / 0"), name="mybot/main.py")
    script = [("post mortem", "p secret\n"), ("1001", "q\nq\n"), ("failed at tick 1", "")]
    assert converse(fray, recipe("python3 -m pdb"), script) == 1


@pytest.mark.parametrize("flags", ["--turn-ms 60000", "--turn-ms 0 --sandbox"])
def test_a_timed_or_confined_bot_is_not_given_the_terminal(fray, flags):
    require_sandbox()
    bot = python_bot(fray, setup="print('terminal:', os.isatty(0))")
    assert converse(fray, f"fray match {adder(fray)} {bot} {flags}", [("terminal: False", "")]) == 0
