"""Battlesnakes on the web servers that contestants use."""

import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from http_bots import PATIENT, lone_snake


@contextmanager
def running(program, source):
    command = [program, Path(__file__).with_name(source)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output) as process:
        try:
            found = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stdout)
            yield next(filter(None, found))[0]
        finally:
            process.kill()


def test_a_flask_snake_and_a_node_snake_play_each_other(fray):
    with (
        running(sys.executable, "flask_snake.py") as flask,
        running("node", "node_snake.mjs") as node,
    ):
        flags = ("--max-ticks", 12, *lone_snake(2), *PATIENT)
        lines = fray.trace("snake", flask, node, *flags)
        series = fray.run("match", "snake", flask, node, "--matches", 4, "--jobs", 2, *flags)
    circle = [[{"direction": move}] * 2 for move in ("up", "right", "down", "left")]
    assert [line["actions"] for line in lines[:-1]] == circle * 3
    assert "seat" not in series.stderr
