"""The row `scripts`: what a map's script adds to a tick of arena."""

import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from commands import PROGRAM, children_seconds, count_ticks
from fights import DEFAULT_MAP, MINUTE
from table import Line, Measure, interleaved, ratio_of

HERE = Path(__file__).resolve().parent
MAP = HERE.parent / f"games/arena/maps/{DEFAULT_MAP}.map"
BOTS = 8
IDLE_SCRIPT = """
local fray = require("fray")
fray.on_touch("misc_absent", function() end)
fray.on_think("misc_absent", function() end)
fray.on_stop(function() end)
"""


def seconds_of(ticks: int, *arguments: str) -> float:
    command = [str(PROGRAM), "match", *arguments, f"--max-ticks={ticks}", "--seed=bench", "--json"]
    before = children_seconds()
    done = subprocess.run(command, capture_output=True, check=True)
    if b"switched off" in done.stderr or count_ticks(done.stdout) != ticks:
        raise RuntimeError(f"{' '.join(command)} has failed: {done.stderr.decode()}")
    return children_seconds() - before


def tick_ms(ticks: int, *arguments: str) -> float:
    """Of processor time, without loading."""
    seconds_of(1, *arguments)  # This fills the caches.
    return 1000 * (seconds_of(1 + ticks, *arguments) - seconds_of(1, *arguments)) / ticks


def arena_with(folder: Path, script: str | None, ticks: int, *more: str) -> Measure:
    """It plays a copy of the map, in a folder of its own."""
    copy = Path(shutil.copy(MAP, tempfile.mkdtemp(dir=folder)))
    if script:
        copy.with_suffix(".lua").write_text(script, encoding="utf-8")
    options = (f"map={copy}", "frag_limit=0", "time_limit=0", "act_every=3")
    return partial(tick_ms, ticks, "arena", *more, *(f"--set={option}" for option in options))


def idle_line(folder: Path, rounds: int) -> Line:
    bots = ["house"] * BOTS
    bare = arena_with(folder, None, 3 * MINUTE, *bots)
    idle = arena_with(folder, IDLE_SCRIPT, 3 * MINUTE, *bots)
    first, scripted, second = interleaved(rounds, bare, idle, bare)
    ratio, text = ratio_of(scripted, first)
    noise = ratio_of(second, first)[1]
    return Line(
        f"Arena, {BOTS} bots, with a script whose hooks never run",
        figure=f"{statistics.median(scripted):.4f} ms",
        peer=f"No script: {statistics.median(first):.4f} ms; against itself {noise}",
        ratio=text,
        target="≤ 1.03×",
        holds=ratio <= 1.03,
    )


def thinkers_line(folder: Path, rounds: int, work: str, *flags: str) -> Line:
    script = (HERE / "thinkers.lua").read_text(encoding="utf-8")
    game = (str(HERE / "thinking_game.lua"), "random", *flags)
    scripted, bare, full, empty = interleaved(
        rounds,
        arena_with(folder, script, MINUTE, "house", *flags),
        arena_with(folder, None, MINUTE, "house", *flags),
        partial(tick_ms, MINUTE, *game, "--set=thinkers=1000"),
        partial(tick_ms, MINUTE, *game),
    )
    ours = [whole - rest for whole, rest in zip(scripted, bare, strict=True)]
    floor = [whole - rest for whole, rest in zip(full, empty, strict=True)]
    return Line(
        work,
        figure=f"{statistics.median(ours):.3f} ms",
        peer=f"In a Lua game: {statistics.median(floor):.3f} ms",
        ratio=ratio_of(ours, floor)[1],
        target="≤ 1.5 ms",
        holds=statistics.median(ours) <= 1.5,
    )


def scripts_row(rounds: int) -> Iterator[Line]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield idle_line(folder, rounds)
        yield thinkers_line(folder, rounds, "1,000 scripted entities think: CPU for a tick")
        yield thinkers_line(folder, rounds, "The same, recorded", f"--record={folder}/a.replay")
