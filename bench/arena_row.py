"""The row `arena`, beside ioq3ded. Both run in real time for most of it, and so only once."""

import statistics
from collections.abc import Iterator

import fights
import ioquake3
import seeking
from table import Line, ceiling
from worlds import OPENARENA

LEVEL = "czest1dm"
BOTS = len(ioquake3.BOTS)
REPLAY_SEATS, REPLAY_MINUTES = 8, 10


def share(work: str, tick_ms: float, peer: ioquake3.Cost, most: float | None = None) -> Line:
    """The target is held against the peer's frames alone, which is the harder of the two."""
    line = Line(work, f"{tick_ms:.3f} ms")
    line.peer = f"ioq3ded: {peer.frame_ms:.3f} ms; {peer.process_ms:.3f} with its idle polling"
    line.ratio = f"{tick_ms / peer.frame_ms:.2f}×; {tick_ms / peer.process_ms:.2f}×"
    if most:
        line.target, line.holds = f"≤ {most}×", tick_ms <= most * peer.frame_ms
    return line


def memory(work: str, mebibytes: float, peer: ioquake3.Cost) -> Line:
    line = ceiling(work, mebibytes, "MiB", most=40)
    line.peer, line.ratio = (
        f"ioq3ded: {peer.mebibytes:.1f} MiB",
        f"{mebibytes / peer.mebibytes:.2f}×",
    )
    return line


def traffic(level: str, room: fights.Room) -> Line:
    mean = statistics.fmean(room.sent) / 1000
    line = ceiling(f"Sent to a client among {BOTS} bots on {level}", mean, "kB/s", most=12)
    line.figure += f"; {max(room.sent) / 1000:.1f} in its worst second"
    return line


def beside_the_peer(seconds: int, minutes: int) -> Iterator[Line]:
    peer = ioquake3.play(LEVEL, 2 * seconds)
    ours = fights.among_bots(LEVEL, BOTS, minutes)
    yield share(f"Arena, {BOTS} bots on {LEVEL}: CPU for a tick", ours.tick_ms, peer, most=0.4)
    yield memory("Their memory", ours.mebibytes, peer)
    ratio = ours.frags_a_minute / peer.kills_a_minute
    figures = f"{ours.frags_a_minute:.0f}", f"ioq3ded: {peer.kills_a_minute:.0f}", f"{ratio:.2f}×"
    yield Line("Their kills a minute", *figures, target="≥ 0.5×", holds=ratio >= 0.5)
    yield share("The same, recorded", fights.among_bots(LEVEL, BOTS, minutes, True).tick_ms, peer)

    room = fights.in_a_room(LEVEL, BOTS, 1, seconds)
    yield share("The same in a live room, with a person", room.tick_ms, peer, most=0.4)
    yield memory("That server's memory", room.mebibytes, peer)
    yield traffic(LEVEL, room)
    crowd = fights.among_bots(LEVEL, 64, 1)
    yield ceiling(f"Arena, 64 bots on {LEVEL}: CPU for a tick", crowd.tick_ms, "ms", most=2)


def replays(seconds: int) -> Iterator[Line]:
    ticks = REPLAY_MINUTES * fights.MINUTE
    with fights.exported(REPLAY_SEATS, REPLAY_MINUTES) as (replay, page):
        yield ceiling(
            "Ten minutes of 8 bots: the replay", replay.stat().st_size / 1e6, "MB", most=5
        )
        viewing = seeking.view(page, ticks, REPLAY_SEATS)
        yield ceiling("Its slowest seek", max(viewing.seeks_ms), "ms", most=200)
        sizes = f"{page.stat().st_size / 1e6:.1f} MB; {viewing.heap_mib:.0f} MiB of heap"
        yield Line(
            "Its page, until it is open and lit", f"{viewing.opening_seconds:.1f} s; {sizes}"
        )
    room = fights.in_a_room(fights.DEFAULT_MAP, 0, REPLAY_SEATS, seconds)
    megabytes = room.replay_bytes_a_tick * ticks / 1e6
    yield ceiling("Ten minutes of 8 people: the replay, scaled up", megabytes, "MB", most=5)


def arena_row(rounds: int) -> Iterator[Line]:
    """More rounds make it longer."""
    seconds = 8 * rounds
    if OPENARENA.exists() and ioquake3.PACKAGES.exists():
        yield from beside_the_peer(seconds, minutes=rounds)
    else:
        yield Line("Arena beside ioq3ded", "not measured: it or OpenArena's maps are missing")
    yield traffic(fights.DEFAULT_MAP, fights.in_a_room(fights.DEFAULT_MAP, BOTS, 1, seconds // 2))
    yield from replays(seconds)
