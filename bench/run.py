"""Measures Fray beside its peers, on one core. docs/performance.md gives the method."""

import argparse
import os
import platform
import re
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import calls
import commands
import contests
import crowd
import peers
import rooms
import servers
import worlds
from arena_row import arena_row
from growth_row import growth_row
from scale_rows import costs_row, scale_row
from scripts_row import scripts_row
from servers import CORES
from table import Line, ceiling, interleaved, overhead, race, ratio_of
from workers_rows import jobs_row, workers_row

BOT = str(Path(__file__).with_name("connect4_bot.py"))
SNAKES = [("circling", 300), ("straight", 4000)]  # Each bot, and how many matches it plays.
BATTLESNAKE_BYTES_A_TURN = 56
PROCESSES_A_MATCH = 2  # The command and its worker.


def lua_row(rounds: int) -> Iterator[Line]:
    ours, pettingzoo = interleaved(
        rounds,
        partial(commands.moves_a_second, 15_000, "connect4", "random", "random"),
        partial(peers.pettingzoo_moves, 600),
    )
    yield race("Connect Four in Lua", ours, "PettingZoo", pettingzoo, least=20)


def native_row(rounds: int) -> Iterator[Line]:
    ours, pettingzoo, open_spiel = interleaved(
        rounds,
        partial(commands.moves_a_second, 120_000, "connect4-c", "random", "random"),
        partial(peers.pettingzoo_moves, 600),
        partial(peers.open_spiel_moves, 120_000),
    )
    yield race("Connect Four in C", ours, "PettingZoo", pettingzoo, least=220)
    yield race("Connect Four in C", ours, "OpenSpiel", open_spiel, least=1)


def bots_row(rounds: int) -> Iterator[Line]:
    ours, ping_pong = interleaved(
        rounds,
        partial(commands.moves_a_second, 10_000, "connect4", BOT, BOT, "--reuse"),
        partial(peers.ping_pong_turns, 100_000),
    )
    yield race("Connect Four, two Python bots", ours, "Socket ping-pong", ping_pong, least=1 / 3)


def typescript_row(rounds: int) -> Iterator[Line]:
    for name, matches in SNAKES:
        bot = str(Path(__file__).with_name(f"{name}_bot.ts"))
        play = partial(commands.moves_a_second, matches, "snake", bot, bot, "--reuse")
        free, confined, ping_pong = interleaved(
            rounds, play, partial(play, "--sandbox"), partial(peers.node_ping_pong_turns, 100_000)
        )
        work = f"Snake, two {name} TypeScript bots"
        yield race(work, free, "Node ping-pong", ping_pong, least=1 / 7, unit="turns")
        yield race("The same, confined", confined, "Unconfined", free, least=1 / 2, unit="turns")


def tournament_row(rounds: int) -> Iterator[Line]:
    if len(CORES) < 2:
        yield Line("A tournament on two cores", "not measured: there is only one core")
        return
    for work, arguments in (
        ("Python bots", ("connect4", BOT, BOT, BOT, "--matches=14")),
        ("house bots", ("snake", "house", "house", "house", "--matches=12")),
        ("random players", ("connect4", *["random"] * 3, "--matches=10000")),
    ):
        two, one = interleaved(
            rounds,
            partial(commands.tournament_matches_a_second, set(CORES[-2:]), *arguments),
            partial(commands.tournament_matches_a_second, set(CORES[-1:]), *arguments),
        )
        yield race(f"Tournament of {work}, two cores", two, "One core", one, 1.8, unit="matches")


def replay_row(rounds: int) -> Iterator[Line]:
    sizes = commands.replay_sizes(10 * rounds, 200, "snake", "house", "house", "house", "house")
    for name, size in (("mean", statistics.fmean(sizes)), ("worst", max(sizes))):
        line = ceiling(f"Snake replay, {name} of {len(sizes)}", size, "bytes/turn", most=28)
        line.peer = f"Battlesnake, gzipped: {BATTLESNAKE_BYTES_A_TURN} (not rerun)"
        line.ratio = f"{size / BATTLESNAKE_BYTES_A_TURN:.2f}×"
        yield line


def start_row(rounds: int) -> Iterator[Line]:
    match = ("connect4", "random", "random")
    milliseconds, mebibytes = interleaved(
        10 * rounds,
        lambda: commands.play(*match).seconds * 1000,
        partial(commands.largest_process_mib, match),
    )
    largest = max(mebibytes)
    yield ceiling("One match, start to exit", statistics.median(milliseconds), "ms", most=25)
    yield Line("One match, its largest process", f"{largest:.1f} MiB")
    yield ceiling("One match, both processes at most", PROCESSES_A_MATCH * largest, "MiB", most=20)


def grpc_row(rounds: int) -> Iterator[Line]:
    unary, connect4, unary_echo, streamed, streamed_echo = interleaved(
        rounds,
        partial(calls.tally_cost, 20_000, streamed=False),
        partial(calls.connect4_cost, 10_000),
        partial(calls.echo_cost, 20_000, streamed=False),
        partial(calls.tally_cost, 20_000, streamed=True),
        partial(calls.echo_cost, 20_000, streamed=True),
    )
    yield overhead("A gRPC turn, unary", unary, unary_echo, most=3)
    yield overhead("A gRPC turn, streamed", streamed, streamed_echo, most=3)
    yield overhead("A unary turn of Connect Four, with the game", connect4, unary_echo, most=3)


def viewers_row(rounds: int) -> Iterator[Line]:
    for manner, tls in (("in clear", False), ("over TLS", True)):
        watched = [crowd.watch(1000, seconds=5, tls=tls) for _ in range(rounds)]
        percent = 100 * statistics.median(each.cores for each in watched)
        yield ceiling(f"1,000 viewers at 20 Hz, {manner}", percent, "% of a core", most=50)
        encodings = max(each.encodings for each in watched)
        yield ceiling("Each of their events is encoded", encodings, "times", most=1)


def rooms_row(rounds: int) -> Iterator[Line]:
    def take_turns(count: int) -> list[tuple[rooms.Load, rooms.Load]]:
        return [(rooms.on_fray(count, 10), rooms.on_colyseus(count, 10)) for _ in range(rounds)]

    def compare(work: str, figure: str, unit: str, most: float | None = None) -> Line:
        ours, theirs = ([getattr(pair[side], figure) for pair in pairs] for side in (0, 1))
        ratio, text = ratio_of(ours, theirs)
        line = Line(work, f"{statistics.median(ours):.1f} {unit}", ratio=text)
        line.peer = f"Colyseus: {statistics.median(theirs):.1f} {unit}"
        if most:
            line.target, line.holds = f"≤ {most}×", ratio <= most
        return line

    pairs = take_turns(200)
    yield compare("200 rooms: CPU for a room's tick", "microseconds", "µs", most=0.55)
    yield compare("200 rooms: memory", "mebibytes", "MiB", most=0.5)
    yield compare("200 rooms: sent to a client", "kilobytes", "kB/s")
    pairs = take_turns(400)
    yield compare("400 rooms: snapshots to a client", "rate", "a second")
    gaps = compare("400 rooms: gaps, 99th percentile", "gap_ms", "ms")
    gaps.target, gaps.holds = "< 60 ms", statistics.median(ours.gap_ms for ours, _ in pairs) < 60
    yield gaps


def idle_row(rounds: int) -> Iterator[Line]:
    milliseconds, mebibytes = interleaved(2 * rounds, servers.ready_ms, servers.idle_mib)
    yield ceiling("A new server, until ready", statistics.median(milliseconds), "ms", most=200)
    yield ceiling("An idle server", max(mebibytes), "MiB", most=30)


def round_row(rounds: int) -> Iterator[Line]:
    """It is long enough to be its own average, and so is measured once."""
    played = contests.round_robin(bots=100 if rounds > 1 else 20)
    line = ceiling(
        f"A round of {played.matches:,} matches, two cores", played.seconds, "s", most=480
    )
    floor = played.matches / contests.tournament_matches_a_second()
    line.peer, line.ratio = f"`fray tournament`: {floor:.0f} s", f"{played.seconds / floor:.2f}×"
    yield line
    yield ceiling("Its pages meanwhile, 99th percentile", played.page_ms, "ms", most=50)


def million_row(rounds: int) -> Iterator[Line]:
    for work, milliseconds in contests.with_a_million_matches(rounds).items():
        yield ceiling(f"With a million matches: {work}", milliseconds, "ms", most=50)


def traces_row(rounds: int) -> Iterator[Line]:
    work = "Player-sized traces on czest1dm"
    if not worlds.OPENARENA.exists():
        yield Line(work, "not measured: OpenArena's maps are missing")
        return
    rate = statistics.median(worlds.traces_a_second("maps/czest1dm.bsp") for _ in range(rounds))
    yield Line(work, f"{rate:,.0f} traces/s", target="≥ 1,000,000", holds=rate >= 1e6)


def levels_row(rounds: int) -> Iterator[Line]:
    for kind, folder, names, most in (
        ("sample .map", worlds.SAMPLES, worlds.sample_maps(), 150),
        ("OpenArena map", worlds.OPENARENA, worlds.openarena_maps(), 500),
    ):
        if not names:
            yield Line(f"Loading the slowest {kind}", "not measured: the maps are missing")
            continue
        times = interleaved(rounds, *(partial(worlds.load_ms, folder, name) for name in names))
        slowest, name = max(zip(map(statistics.median, times), names, strict=True))
        work = f"Loading the slowest {kind} of {len(names)}, {Path(name).stem}"
        yield ceiling(work, slowest, "ms", most)


ROWS = {
    "lua": lua_row,
    "c": native_row,
    "bots": bots_row,
    "typescript": typescript_row,
    "tournament": tournament_row,
    "replay": replay_row,
    "start": start_row,
    "grpc": grpc_row,
    "viewers": viewers_row,
    "rooms": rooms_row,
    "idle": idle_row,
    "round": round_row,
    "million": million_row,
    "workers": workers_row,
    "jobs": jobs_row,
    "costs": costs_row,
    "scale": scale_row,
    "traces": traces_row,
    "levels": levels_row,
    "arena": arena_row,
    "scripts": scripts_row,
    "growth": growth_row,
}


def processor() -> str:
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text(encoding="utf-8"))
    return named[1] if named else platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; default: all")
    parser.add_argument("--rounds", type=int, default=5, help="times to measure each figure")
    arguments = parser.parse_args()
    if not ROWS.keys() >= set(arguments.rows):
        parser.error(f"the rows are {', '.join(ROWS)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    os.sched_setaffinity(0, CORES[-1:])  # Every child inherits this.
    print(f"One core of {processor()}, Python {platform.python_version()}.\n")
    print("| Work | Fray | Peer | Ratio | Target | Holds |")
    print("| --- | --- | --- | --- | --- | --- |")
    for name in arguments.rows or ROWS:
        for line in ROWS[name](arguments.rounds):
            print(line, flush=True)


if __name__ == "__main__":
    main()
