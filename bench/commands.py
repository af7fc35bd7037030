"""Fray's side of the benchmarks: whole commands, from start to exit."""

import json
import os
import resource
import shlex
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build/fray"


@dataclass
class Played:
    seconds: float
    ticks: int


def children_seconds() -> float:
    """The processor time of all the commands that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def count_ticks(results: bytes) -> int:
    """A turn that is missed costs less than one that is played, and so spoils the figure."""
    matches = [json.loads(line) for line in results.splitlines()]
    if any(player["missed"] for match in matches for player in match["players"]):
        raise RuntimeError("a player missed a turn")
    return sum(match["ticks"] for match in matches)


def play(*arguments: str) -> Played:
    # A pipe would have this process read on the same core while Fray is being timed.
    command = [str(PROGRAM), "match", *arguments, "--json"]
    with tempfile.TemporaryFile() as results, tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        status = subprocess.call(command, stdout=results, stderr=messages)
        seconds = time.perf_counter() - start
        results.seek(0)
        messages.seek(0)
        if status != 0:
            raise RuntimeError(f"{shlex.join(command)} failed:\n{messages.read().decode()}")
        return Played(seconds, count_ticks(results.read()))


def moves_a_second(matches: int, *arguments: str) -> float:
    played = play(*arguments, f"--matches={matches}", "--seed=bench")
    return played.ticks / played.seconds


def tournament_matches_a_second(cores: set[int], *arguments: str) -> float:
    """On these cores alone, all of which it is left to find for itself."""
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    command = [str(PROGRAM), "tournament", *arguments, "--seed=bench", "--json"]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    seconds = time.perf_counter() - start
    os.sched_setaffinity(0, own)
    matches: int = json.loads(done.stdout)["matches"]
    return matches / seconds


def replay_sizes(seeds: int, least_ticks: int, *arguments: str) -> list[float]:
    """Bytes a tick of each replay whose match was long enough."""
    sizes = []
    with tempfile.TemporaryDirectory() as folder:
        replay = Path(folder, "match.replay")
        for seed in range(1, seeds + 1):
            played = play(*arguments, f"--seed={seed}", f"--record={replay}")
            if played.ticks >= least_ticks:
                sizes.append(replay.stat().st_size / played.ticks)
    return sizes


def largest_process_mib(arguments: Sequence[str]) -> float:
    """The peak resident size of the largest process that a match starts.

    GNU time stands between, as a child of this process would inherit Python's far higher peak.
    """
    command = ["/usr/bin/time", "--format=%M", str(PROGRAM), "match", *arguments]
    done = subprocess.run(command, capture_output=True, check=True)
    return int(done.stderr.split()[-1]) / 1024
