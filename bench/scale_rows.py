"""The costs from which docs/scaling.md works: a match's, and those of the largest contest."""

import itertools
import random
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from contests import columns_of, get
from fleets import Cost, Site, site, starters, wait_until
from servers import ADMIN, Server
from table import Line

MATCHES = [  # Each with how many are played for one of `--rounds`.
    ("connect4", "c", 20),
    ("connect4", "python", 10),
    ("connect4", "typescript", 6),
    ("connect4", "csharp", 6),
    ("battleship", "python", 6),
    ("snake", "python", 6),
    ("arena", "python", 0),
]
ENTRANTS = 10_000
MATCHES_EACH = 200
LEFT_TO_PLAY = 10_000
PAGE_ROUTES = {  # What a participant's page asks for, and how often a second.
    "/api/contest": 1,
    "/api/me": 1,
    "/api/leaderboard?scope=latest&most=10": 1 / 2,
    "/api/matches": 1 / 2,
    "/api/code/versions": 1 / 3,
}


def cache_kib(contest: Site) -> float:
    files = [each for each in contest.folder.glob("*/fray/bots/*/**/*") if not each.is_symlink()]
    return sum(each.stat().st_blocks for each in files) / 2


def cost_lines(game: str, language: str, count: int) -> Iterator[Line]:
    """The first upload also pays for starting the lanes, and so is not counted."""
    with site() as contest, contest.serving(game):
        contest.pause = 2
        contest.hire_worker()
        name, sources = starters(game, language, 2)
        for source in sources:
            before = contest.spent()
            contest.upload(name, [source])
            contest.await_trials()
        trial = contest.spent().since(before, 1)
        if count > 2:
            contest.play(matches=2)
        match = contest.play(matches=count)
        memory = contest.workers[0].resident_mib()
        if game == "connect4":
            figure = (
                f"{1000 * trial.workers:,.0f} ms of CPU; {cache_kib(contest) / 2:,.0f} KiB built"
            )
            yield Line(f"Building and trying a starter in {language}", figure)
    yield Line(f"A match of {game} in {language}", describe(match, memory))


def describe(match: Cost, memory: float) -> str:
    return (
        f"{1000 * match.workers:,.0f} ms of a worker's CPU, {1000 * match.server:,.1f} of the "
        f"server's; {match.wire_bytes / 1000:,.1f} kB sent, {match.stored_bytes / 1000:,.1f} "
        f"stored; the worker holds {memory:.0f} MiB"
    )


def costs_row(rounds: int) -> Iterator[Line]:
    for game, language, count in MATCHES:
        yield from cost_lines(game, language, max(count * rounds, 2))


def made_up_seats(count: int) -> Iterator[tuple[int, int, int, int]]:
    """Pairing, seat, participant and score. As on a ladder, near equals meet."""
    dice = random.Random(1)
    skills = {each: dice.gauss(0, 200) for each in range(1, ENTRANTS + 1)}
    pairings = itertools.count(1)
    for _ in range(count // ENTRANTS):
        order = sorted(skills, key=lambda each: skills[each] + dice.uniform(0, 200))
        for pair in zip(order[::2], order[1::2], strict=True):
            for first, second in (pair, pair[::-1]):
                won = dice.random() * (1 + 10 ** ((skills[second] - skills[first]) / 400)) < 1
                pairing = next(pairings)
                yield from ((pairing, 1, first, won), (pairing, 2, second, not won))


COPY_MATCH = """
CREATE TEMP TABLE model AS SELECT * FROM matches WHERE round = 1 LIMIT 1;
DELETE FROM matches WHERE round = 1;
WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {count})
    INSERT INTO matches (number, id, pairing, {columns})
    SELECT 100000 + n, lower(hex(randomblob(8))), n, {columns} FROM counted, model;
UPDATE rounds SET finished = {count}, status = 'running';
"""
ADD_SEAT = """
INSERT INTO seats (match_number, seat, kind, name, token, score, missed, rank, outcome, participant,
    version, purpose) VALUES (100000 + ?1, ?2, 'upload', '#' || ?3, x'', ?4, 0, 2 - ?4,
    iif(?4, 'win', 'loss'), ?3, 1, 'round')
"""


def fill_round(path: Path, count: int) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA foreign_keys = ON; PRAGMA cache_size = -500000")
        columns = columns_of(database, "matches", "number", "id", "pairing")
        database.executescript(COPY_MATCH.format(count=count, columns=columns))
        database.executemany(ADD_SEAT, made_up_seats(count))
        database.commit()


def cpu_ms_for(server: Server, path: str, tokens: list[str]) -> float:
    """The server's, for one request on a new connection."""
    before = server.metric("process_cpu_seconds_total")
    for token in tokens:
        server.fetch(path, token=token)
    return 1000 * (server.metric("process_cpu_seconds_total") - before) / len(tokens)


def finished(server: Server) -> int:
    return int(get(server, "/api/rounds/1")["finished"])


def seconds_line(work: str, contest: Site, before: Cost) -> Line:
    cost = contest.spent().since(before, 1)
    return Line(work, f"{cost.seconds:.1f} s; {cost.server:.1f} s of the server's CPU")


def page_lines(server: Server, tokens: list[str]) -> Iterator[Line]:
    page = sum(rate * cpu_ms_for(server, path, tokens[:200]) for path, rate in PAGE_ROUTES.items())
    yield Line("A participant's page that is open", f"{page:.2f} ms of CPU a second")
    for work, path, askers in (
        ("The whole leaderboard", "/api/leaderboard", tokens[:20]),
        ("The admin's list of participants", "/api/participants", [ADMIN] * 5),
    ):
        size = len(server.fetch(path)) / 1e6
        yield Line(work, f"{cpu_ms_for(server, path, askers):.1f} ms of CPU; {size:.1f} MB")


def scale_row(rounds: int) -> Iterator[Line]:
    """It is measured once. With one of `--rounds`, the round is a tenth as long."""
    each = MATCHES_EACH if rounds > 1 else MATCHES_EACH // 10
    total = ENTRANTS * each // 2
    with site() as contest:
        with contest.serving("connect4") as server:
            before = contest.spent()
            tokens = contest.upload("main.py", ["pass"] * ENTRANTS)
            contest.hire_empty_worker(8)
            contest.await_trials()
            yield seconds_line(f"{ENTRANTS:,} uploads at once, with empty trials", contest, before)
            began = time.perf_counter()
            contest.draw(format="ladder", matches=each)
            drawing = 1000 * (time.perf_counter() - began)
            yield Line(f"Drawing a ladder of {total:,} matches among them", f"{drawing:.0f} ms")
            wait_until(lambda: finished(server))
        fill_round(contest.folder / "data/fray.db", total - LEFT_TO_PLAY)
        with contest.serving("connect4") as server:
            before = contest.spent()
            contest.hire_empty_worker(8)
            wait_until(lambda: finished(server) > total - LEFT_TO_PLAY, 0.1)
            yield seconds_line("A restart near its end, until matches go on", contest, before)
            wait_until(lambda: finished(server) == total, 0.1)
            before = contest.spent()
            contest.await_round("/api/rounds/1")
            yield seconds_line("From its last match to its final standings", contest, before)
            peak = re.findall(r"VmHWM:\s*(\d+)", (server.family()[0] / "status").read_text())[0]
            stored = contest.spent().stored_bytes / 1e6
            yield Line(
                "The server at its peak; its data", f"{int(peak) >> 10} MiB; {stored:.0f} MB"
            )
            yield from page_lines(server, tokens)
