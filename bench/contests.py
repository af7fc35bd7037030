"""What a contest costs: a large round, and its pages while that runs or after a million matches."""

import itertools
import json
import os
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import commands
import servers
from servers import ADMIN, CORES, Server

BOT = Path(__file__).with_name("connect4_bot.py")
PARTICIPANT_ROUTES = ["/contest", "/api/contest", "/api/me", "/api/code/versions"]
PARTICIPANT_ROUTES += ["/api/matches", "/api/leaderboard"]
ADMIN_ROUTES = ["/api/queue", "/api/participants", "/api/rounds", "/api/matches"]
PAUSE_SECONDS = 0.02


@contextmanager
def contest(*flags: str | Path) -> Iterator[Server]:
    """On two cores, which this process shares."""
    own = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES[-2:])
    try:
        with servers.fray("--contest", "connect4", *flags) as server:
            os.sched_setaffinity(0, CORES[-2:])
            yield server
    finally:
        os.sched_setaffinity(0, own)


def get(server: Server, path: str, token: str = ADMIN) -> Any:
    return json.loads(server.fetch(path, token=token))


def milliseconds_for(server: Server, path: str, token: str) -> float:
    began = time.perf_counter()
    server.fetch(path, token=token)
    return (time.perf_counter() - began) * 1000


def enter_bots(server: Server, count: int) -> list[str]:
    """No two are the same file. Returns their tokens, once all have passed their trials."""
    made = json.loads(server.fetch("/api/participants", json.dumps({"count": count})))
    for each in made:
        server.fetch("/api/code?name=main.py", f"# {each['id']}\n{BOT.read_text()}", each["token"])
    while get(server, "/api/queue")["trials"]:
        time.sleep(0.1)
    return [each["token"] for each in made]


@dataclass
class Played:
    matches: int
    seconds: float
    page_ms: float


def round_robin(bots: int) -> Played:
    """Every match is recorded. Meanwhile, one client goes through what the pages ask for."""
    with contest() as server:
        tokens = itertools.cycle(enter_bots(server, bots))
        waits: list[float] = []
        began = time.perf_counter()
        server.fetch("/api/rounds", json.dumps({"format": "round-robin", "matches": 2}))
        while (played := get(server, "/api/rounds/1"))["status"] == "running":
            asked = [(path, next(tokens)) for path in PARTICIPANT_ROUTES]
            for path, token in asked + [(path, ADMIN) for path in ADMIN_ROUTES]:
                waits.append(milliseconds_for(server, path, token))
                time.sleep(PAUSE_SECONDS)
        seconds = time.perf_counter() - began
        if played["recorded"] != bots * (bots - 1) or get(server, "/api/failures"):
            raise RuntimeError(f"the round was not played as planned: {played}")
        return Played(played["total"], seconds, statistics.quantiles(waits, n=100)[-1])


def tournament_matches_a_second() -> float:
    """The same bots, confined, with no server, store or replays."""
    arguments = ("connect4", str(BOT), str(BOT), "--matches=400", "--sandbox")
    return commands.tournament_matches_a_second(set(CORES[-2:]), *arguments)


# Copies the one round that was played, with its matches and seats, as round ?1.
COPY_ROUND = [
    "INSERT INTO rounds SELECT ?1, {rounds} FROM rounds WHERE id = 1",
    "INSERT INTO matches (number, id, round, {matches}) SELECT number + ?1 * ?2, "
    "lower(hex(randomblob(8))), ?1, {matches} FROM matches WHERE round = 1",
    "INSERT INTO seats SELECT match_number + ?1 * ?2, {seats} FROM seats "
    "WHERE match_number IN (SELECT number FROM matches WHERE round = 1)",
]

# Makes a whole round robin of 100 from the first match of a round.
FILL_ROUND = """
CREATE TEMP TABLE pairs AS SELECT
    row_number() OVER (ORDER BY min(a.id, b.id), max(a.id, b.id)) AS n,
    a.id AS first, b.id AS second, abs(random()) % (a.id + b.id) < a.id AS first_wins
    FROM participants AS a, participants AS b WHERE a.id > 0 AND b.id > 0 AND a.id != b.id;
CREATE TEMP TABLE model AS SELECT * FROM matches WHERE round = 1 LIMIT 1;
DELETE FROM matches WHERE round = 1;
INSERT INTO matches (number, id, round, {matches}) SELECT 1000 + n, lower(hex(randomblob(8))), 1,
    {unpaired} FROM pairs, model;
INSERT INTO seats (match_number, seat, kind, name, token, score, missed, rank, outcome, participant,
    version, purpose) SELECT 1000 + n, seat, 'upload', '#' || who, x'', won, 0, 2 - won,
    iif(won, 'win', 'loss'), who, 1, 'round' FROM (
    SELECT n, 1 AS seat, first AS who, first_wins AS won FROM pairs
    UNION ALL SELECT n, 2, second, NOT first_wins FROM pairs);
UPDATE rounds SET total = 9900, finished = 9900, entrant_count = 100;
"""


def columns_of(database: sqlite3.Connection, table: str, *left_out: str) -> str:
    names = database.execute("SELECT name FROM pragma_table_info(?)", [table])
    return ", ".join(name for (name,) in names if name not in left_out)


def multiply_matches(path: Path) -> None:
    """To 102 rounds of 9,900, without replays."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA foreign_keys = ON; PRAGMA cache_size = -500000")
        keys = ("id", "number", "round", "match_number")
        columns = {
            table: columns_of(database, table, *keys) for table in ("rounds", "matches", "seats")
        }
        unpaired = columns["matches"].replace("pairing", "n")
        database.executescript(FILL_ROUND.format(**columns, unpaired=unpaired))
        for number, sql in itertools.product(range(2, 103), COPY_ROUND):
            database.execute(sql.format(**columns), [number, 20_000][: 1 + ("?2" in sql)])
        database.commit()


def with_a_million_matches(rounds: int) -> dict[str, float]:
    """The slowest answer of each kind. A further round is played first, to see that all count."""
    with tempfile.TemporaryDirectory() as folder:
        with contest("--data", folder) as server:
            token = enter_bots(server, 2)[0]
            server.fetch("/api/participants", json.dumps({"count": 98}))
            play_small_round(server)
        multiply_matches(Path(folder, "fray.db"))
        with contest("--data", folder) as server:
            play_small_round(server)
            rows = get(server, "/api/leaderboard?scope=all")
            if sum(row["wins"] + row["draws"] + row["losses"] for row in rows) != 2 * 1_009_802:
                raise RuntimeError("the leaderboard does not count every match once")
            own = ["", "purpose=test", "purpose=round", "status=waiting,running", "round=50"]
            every = ["", "page=100", "round=50", "participant=7", "status=aborted", "game=snake"]
            asked = {
                "the leaderboard": [("leaderboard?scope=all", token), ("leaderboard", token)],
                "a participant's lists": [(f"matches?{query}", token) for query in own],
                "the admin's lists": [(f"matches?{query}", ADMIN) for query in every],
            }
            return {
                work: max(
                    milliseconds_for(server, f"/api/{path}", who) for path, who in calls * rounds
                )
                for work, calls in asked.items()
            }


def play_small_round(server: Server) -> None:
    number = json.loads(server.fetch("/api/rounds", json.dumps({"matches": 2})))["id"]
    while get(server, f"/api/rounds/{number}")["status"] != "finished":
        time.sleep(0.1)
