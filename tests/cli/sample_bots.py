"""Bots for the game in sample_games.py: with the SDK, and straight on the socket."""

import shlex
import subprocess
import sys
import textwrap
import time

from harness import PROGRAM
from sample_games import adder, adds, column, remarks

# Long enough that a busy machine misses no turn.
PATIENT = ("--turn-ms", 60_000)

PYTHON_BOT = """\
import os, signal, subprocess, sys, time
from fray_bot import PlayerAction, run
{setup}
def choose(state):
{turn}
    return PlayerAction(add=state.tick + 1)
run(choose)
{after}
"""

RAW_BOT = """\
import os, socket, struct, sys, time
link = socket.socket(fileno=int(os.environ["FRAY_FD"]))
def send(payload=b"", flag=0):
    link.sendall(struct.pack(">BI", flag, len(payload)) + payload)
def receive():
    size = struct.unpack(">xI", link.recv(5, socket.MSG_WAITALL))[0]
    return link.recv(size, socket.MSG_WAITALL)
def add(number):
    receive()
    send(bytes([8, number]))
{script}
while link.recv(4096):
    pass
"""

# For a bot's source: what an action gives, or the name of its error.
ATTEMPT = """
    import errno, json
    def attempt(action):
        try:
            return action()
        except OSError as error:
            return errno.errorcode[error.errno]
        except MemoryError:
            return "MemoryError"
"""


def python_bot(fray, turn="", setup="", after="", name="bot.py"):
    """A bot that adds 1, then 2, and so on, after it has run `turn`."""
    turn = textwrap.indent(textwrap.dedent(turn), "    ")
    return fray.write(name, PYTHON_BOT.format(setup=textwrap.dedent(setup), turn=turn, after=after))


def raw_bot(fray, script):
    fray.write("raw.py", RAW_BOT.format(script=script))
    return f"cmd:exec {shlex.quote(sys.executable)} -S raw.py"


def play(fray, bot, *flags, ticks=3):
    """The bot's score, and its misses by tick. Its rival must be undisturbed."""
    rival = adds(fray, "rival", *[1] * ticks)
    flags = (*(flags or PATIENT), "--max-ticks", ticks, "--record", "match.replay")
    result = fray.match(adder(fray), bot, rival, *flags)
    misses = remarks(fray, "misses")
    assert (column(result, "missed"), column(result, "score")[1]) == ([len(misses), 0], ticks)
    fray.run("replay", "verify", "match.replay")
    return column(result, "score")[0], misses


def start_match(fray, *arguments, **popen):
    """Starts a match of the game, and does not wait for it."""
    command = [PROGRAM, "match", adder(fray), *map(str, arguments)]
    return subprocess.Popen(command, cwd=fray.folder, env=fray.environment, **popen)


def eventually(condition):
    """It gives up well within the minute after which the tests' bots end by themselves."""
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
