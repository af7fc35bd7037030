"""What matches of arena cost: alone, recorded, and in a live room."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import gamer
import servers
from commands import PROGRAM, children_seconds, count_ticks
from gamer import TICK_RATE, Gamer
from servers import Process
from worlds import OPENARENA

DEFAULT_MAP = "foundry"
MINUTE = 60 * TICK_RATE
WARM_SECONDS = 8  # They take in the countdown.


@dataclass
class Cost:
    tick_ms: float  # Of processor time.
    mebibytes: float
    frags_a_minute: float


@dataclass
class Room:
    tick_ms: float
    mebibytes: float
    sent: list[int]  # Bytes to one client, in each second.
    replay_bytes_a_tick: float


def mounts_for(level: str) -> list[str]:
    return [] if level == DEFAULT_MAP else ["--mount", str(OPENARENA)]


def options_for(level: str) -> dict[str, object]:
    return {"map": level, "frag_limit": 0, "time_limit": 0, "act_every": 3}


def run(level: str, bots: int, ticks: int, *flags: str) -> tuple[float, float, float]:
    """Its seconds of processor time, the peak of its processes' resident sizes, and its frags."""
    command = [str(PROGRAM), "match", "arena", *["house"] * bots, *mounts_for(level), *flags]
    command += [f"--set={name}={value}" for name, value in options_for(level).items()]
    before, peak = children_seconds(), 0.0
    with subprocess.Popen(
        [*command, f"--max-ticks={ticks}", "--seed=bench", "--json"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        while process.poll() is None:
            peak = max(peak, resident_mib(process.pid))
            time.sleep(0.05)
        result, _ = process.communicate()
    if process.returncode != 0 or count_ticks(result) != ticks:
        raise RuntimeError(f"{' '.join(command)} has failed: {result.decode()}")
    frags = sum(player["score"] for player in json.loads(result)["players"])
    return children_seconds() - before, peak, frags


def resident_mib(pid: int) -> float:
    try:
        return Process(pid).resident_mib()
    except (FileNotFoundError, ProcessLookupError):  # One of them has just ended.
        return 0


def among_bots(level: str, bots: int, minutes: int, recorded: bool = False) -> Cost:
    """Like the peer's, the time leaves out loading: that of a match of one second is taken off."""
    with tempfile.TemporaryDirectory() as folder:
        flags = [f"--record={folder}/match.replay"] if recorded else []
        run(level, bots, 1, *flags)  # This fills the caches.
        start, _, _ = run(level, bots, TICK_RATE, *flags)
        seconds, mebibytes, frags = run(level, bots, TICK_RATE + minutes * MINUTE, *flags)
    return Cost(1000 * (seconds - start) / (minutes * MINUTE), mebibytes, frags / minutes)


@contextmanager
def exported(bots: int, minutes: int) -> Iterator[tuple[Path, Path]]:
    """A replay on the default map, and its page."""
    with tempfile.TemporaryDirectory() as folder:
        replay, page = Path(folder, "match.replay"), Path(folder, "match.html")
        run(DEFAULT_MAP, bots, minutes * MINUTE, f"--record={replay}")
        subprocess.run([PROGRAM, "replay", "export", replay, page], check=True, capture_output=True)
        yield replay, page


def in_a_room(level: str, bots: int, people: int, seconds: int) -> Room:
    """The match ends soon after the time that is measured, so that its replay can be had."""
    ticks = (WARM_SECONDS + seconds + 2) * TICK_RATE
    with servers.fray(*mounts_for(level)) as server, ExitStack() as stack:
        seats = ["human"] * people + ["house"] * bots
        match = server.create(
            game="arena", seats=seats, options=options_for(level), max_ticks=ticks
        )
        tokens = [seat["token"] for seat in match["seats"][:people]]
        gamers = [Gamer(server, match["id"], token, seed) for seed, token in enumerate(tokens)]
        for each in gamers:
            stack.enter_context(each.socket)
        while gamers[0].tick < WARM_SECONDS * TICK_RATE - TICK_RATE:
            gamer.play(gamers, 1)
        used, first = server.cpu_seconds(), gamers[0].tick
        sent = gamer.play(gamers, seconds)
        tick_ms = 1000 * (server.cpu_seconds() - used) / (gamers[0].tick - first)
        mebibytes = server.resident_mib()
        route = f"/api/matches/{match['id']}"
        while not json.loads(server.fetch(route)).get("result"):
            time.sleep(0.2)
        return Room(tick_ms, mebibytes, sent, len(server.fetch(f"{route}/replay")) / ticks)
