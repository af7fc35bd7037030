"""The row `growth`: what ten times the usual size costs, in each way that a game can grow."""

import contextlib
import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import crowd
import growth_inputs as inputs
import rooms
from commands import PROGRAM, children_seconds
from table import Line

MOST_GROWTH = 20  # n log n gives 15 from a size of 100, and a processor's caches add to that.
LEAST_MIB = 5  # A worker can grow by this much before it is larger than its command.
MOST_ROUNDS = 3
RECORD = "--record=match.replay"

Words = list[str]


@dataclass
class Cost:
    milliseconds: float  # Of processor time.
    mebibytes: float


def run(words: Words) -> Cost:
    """With an empty cache. The memory is the peak of its largest process."""
    command = ["/usr/bin/time", "--format=%M", "--output=peak", str(PROGRAM), *words]
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "XDG_CACHE_HOME": cache}
        before = children_seconds()
        done = subprocess.run(command, env=environment, capture_output=True, check=False)
        seconds = children_seconds() - before
    if done.returncode != 0 or b"placeholder" in done.stderr:
        raise RuntimeError(f"{shlex.join(words)[:200]} has failed: {done.stderr.decode()}")
    return Cost(1000 * seconds, int(Path("peak").read_text(encoding="ascii")) / 1024)


def least_of(costs: list[Cost]) -> Cost:
    return Cost(min(each.milliseconds for each in costs), min(each.mebibytes for each in costs))


def command_cost(prepare: Callable[[int], Words], rounds: int, size: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        words = prepare(size)
        return least_of([run(words) for _ in range(rounds)])


def match(game: str, *flags: str) -> Words:
    return ["match", game, "random", "--seed=bench", *flags]


def work(game: str, name: str, ticks: int, size: int, *flags: str) -> Words:
    options = (f"--set=work={name}", f"--set=size={size}", f"--max-ticks={ticks}")
    return match(inputs.bench_game(game), *options, *flags)


def plain(name: str, ticks: int, size: int, *flags: str) -> Words:
    return work("plain", name, ticks, size, *flags)


def in_2d(name: str, size: int, *flags: str) -> Words:
    return work("entities", name, 40, size, *flags)


def in_3d(name: str, size: int, *flags: str) -> Words:
    return in_2d(name, size, f"--set=map={inputs.flat_map()}", *flags)


def on_level(level: str, *flags: str) -> Words:
    return work("entities", "drifting", 1, 0, f"--set=map={level}", *flags)


def after(first: Words, *then: str) -> Words:
    run(first)
    return list(then)


def replay(ticks: int, verb: str, *more: str) -> Words:
    return after(plain("ticks", ticks, 0, RECORD), "replay", verb, "match.replay", *more)


def loading(first: Words) -> Words:
    return after([*first, "--save=match.save"], "match", "game.lua", "random", "--load=match.save")


def loaded_state(size: int) -> Words:
    return [*loading(plain("state", 1, size)), "--max-ticks=2"]


def seats(count: int) -> Words:
    return plain("ticks", 2000, 0, f"--players={count}", RECORD)


def assets(count: int) -> Words:
    inputs.pictures(count)
    return plain("assets", 20, count, RECORD)


def moves(count: int) -> Words:
    player = "moves:" + inputs.write("moves.jsonl", '{"number":1}\n' * count)
    return ["match", inputs.small_game(), player, f"--max-ticks={count}"]


def sdk(language: str, fields: int) -> Words:
    return ["sdk", inputs.game_with_types(100, fields), language, "sdk"]


def ladder(entrants: int) -> Words:
    flags = ("--format=ladder", "--matches=20", "--jobs=1", "--seed=bench")
    return ["tournament", "connect4-c", *["random"] * max(entrants, 2), *flags]


def arena(level: str, *flags: str) -> Words:
    return ["match", "arena", "house", f"--set=map={level}", "--max-ticks=300", *flags]


# Each with its usual size, and what makes the command for a size.
COMMANDS: list[tuple[str, int, Callable[[int], Words]]] = [
    ("ticks of a match", 36_000, lambda size: plain("ticks", size, 0)),
    ("ticks that are recorded", 10_000, lambda size: plain("ticks", size, 0, RECORD)),
    ("ticks that are verified", 10_000, lambda size: replay(size, "verify")),
    ("ticks that are exported", 10_000, lambda size: replay(size, "export", "match.html")),
    ("lines of a moves file", 10_000, moves),
    ("matches of a series", 2000, lambda size: match("connect4-c", "random", f"--matches={size}")),
    ("seats, each with a view", 6, seats),
    ("records in a message", 2000, lambda size: plain("message", 20, size, "--trace=trace")),
    ("tables and closures, saved", 5000, lambda size: plain("state", 1, size, "--save=match.save")),
    ("tables and closures, loaded", 5000, loaded_state),
    ("keys through pairs, sort and JSON", 2000, partial(plain, "library", 5)),
    ("items of a changing scene", 1000, lambda size: plain("scene", 10, size, RECORD)),
    ("sprites of a game", 400, assets),
    ("names that are precached", 1000, partial(plain, "precaching", 100)),
    ("timers", 1000, partial(plain, "timers", 20)),
    ("listeners and events", 400, partial(plain, "listeners", 20)),
    ("entities, recorded", 1000, lambda size: in_2d("drifting", size, RECORD)),
    ("entities that come and go", 1000, partial(in_2d, "fleeting")),
    ("entities that collide in 2D", 1000, partial(in_2d, "colliding")),
    ("triggers in 2D", 1000, partial(in_2d, "touching")),
    ("entities that search around them", 300, partial(in_2d, "searching")),
    ("entities that search by name and class", 1000, partial(in_2d, "naming")),
    ("entities in 3D, recorded", 500, lambda size: in_3d("drifting", size, RECORD)),
    ("entities that collide in 3D", 500, partial(in_3d, "colliding")),
    ("triggers in 3D", 500, partial(in_3d, "touching")),
    ("entities that trace", 300, partial(in_3d, "tracing")),
    ("entities that search and trace in the past", 600, partial(in_3d, "rewinding")),
    ("entities that one call moves and searches among", 600, partial(in_3d, "herded")),
    ("actors", 400, lambda size: match(inputs.game_with_actors(size))),
    ("Lua files of a game", 200, lambda size: match(inputs.game_with_modules(size), RECORD)),
    ("Lua files, required late", 200, lambda size: match(inputs.game_with_late_modules(size))),
    ("types of a declaration", 25, lambda size: match(inputs.game_with_types(size, 100))),
    *[
        (f"fields in each of 100 types, as {language}", 100, partial(sdk, language))
        for language in ("python", "typescript", "csharp", "c", "proto")
    ],
    ("brushes, read and baked", 2000, lambda size: on_level(inputs.paved_map(size), RECORD)),
    ("brushes of floor that bots survey", 400, lambda size: arena(inputs.paved_map(size))),
    ("linked entities of a .map", 1000, lambda size: on_level(inputs.linked_map(size))),
    ("cells of a Tiled map", 40_000, lambda size: on_level(inputs.tiled_map(size), RECORD)),
    (
        "linked objects of a Tiled map",
        1000,
        lambda size: on_level(inputs.tiled_map(objects=size), RECORD),
    ),
    ("frames of a sprite", 400, lambda size: match(inputs.game_with_frames(size), RECORD)),
    ("triangles of a model", 10_000, lambda size: match(inputs.game_with_triangles(size), RECORD)),
    ("files in a zip", 10_000, lambda size: match(inputs.zip_of_files(size))),
    (
        "files in a mounted folder",
        2000,
        lambda size: on_level("level", f"--mount={inputs.folder_of_files(size)}"),
    ),
    ("entrants of a ladder", 100, ladder),
]


def rooms_cost(count: int) -> Cost:
    """For a second of play."""
    load = rooms.on_fray(count, seconds=2)
    return Cost(load.microseconds * count * rooms.TICK_RATE / 1000, load.mebibytes)


def viewers_cost(count: int) -> Cost:
    """For a second of play."""
    watched = crowd.watch(count, seconds=3, tls=False)
    return Cost(1000 * watched.cores, watched.mebibytes)


def growth_line(name: str, size: int, cost_of: Callable[[int], Cost]) -> Line:
    """What a size of 1 costs is start-up, and is taken off."""
    start = cost_of(1)
    usual, tenfold = (
        Cost(cost.milliseconds - start.milliseconds, max(cost.mebibytes - start.mebibytes, 0))
        for cost in (cost_of(size), cost_of(10 * size))
    )
    time = tenfold.milliseconds / usual.milliseconds
    memory = tenfold.mebibytes / max(usual.mebibytes, LEAST_MIB)
    return Line(
        f"{10 * size:,} {name}",
        figure=f"{tenfold.milliseconds:,.0f} ms; {tenfold.mebibytes:.1f} MiB",
        peer=f"{size:,}: {usual.milliseconds:,.1f} ms; {usual.mebibytes:.1f} MiB",
        ratio=f"{time:.1f}×; {memory:.1f}×",
        target=f"≤ {MOST_GROWTH}×",
        holds=0 < time <= MOST_GROWTH and memory <= MOST_GROWTH,
    )


def growth_row(rounds: int) -> Iterator[Line]:
    for name, size, prepare in COMMANDS:
        yield growth_line(name, size, partial(command_cost, prepare, min(rounds, MOST_ROUNDS)))
    yield growth_line("rooms, for a second", 20, rooms_cost)
    yield growth_line("viewers, for a second", 100, viewers_cost)
