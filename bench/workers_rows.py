"""What workers on NATS cost beside a server's own pool, and how many jobs a server can hand out."""

import statistics
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from commands import PROGRAM
from fleets import Cost, Site, site, starters
from table import Line, race, ratio_of

BOTS = [("Python", "python", 10), ("C", "c", 60)]  # Each with how often two of them meet.
ENTRANTS = 6
EMPTY_LANES, MANY_LANES = 8, 256


def open_contest(stack: ExitStack, language: str, queued: bool) -> Site:
    """A first round leaves every bot built, wherever it will play."""
    contest = stack.enter_context(site(queued))
    stack.enter_context(contest.serving("connect4", *([] if queued else ["--workers=2"])))
    for _ in range(2 * queued):
        contest.hire_worker()
    contest.upload(*starters("connect4", language, ENTRANTS))
    contest.await_trials()
    contest.play(matches=2)
    return contest


def rates(costs: list[Cost]) -> list[float]:
    return [1 / each.seconds for each in costs]


def workers_row(rounds: int) -> Iterator[Line]:
    for name, language, meetings in BOTS:
        with ExitStack() as stack:
            contests = [open_contest(stack, language, queued) for queued in (True, False)]
            by_round = [[each.play(matches=meetings) for each in contests] for _ in range(rounds)]
        fleet, pool = ([costs[side] for costs in by_round] for side in (0, 1))
        work = f"Two workers, {name} starter bots"
        yield race(work, rates(fleet), "The local pool", rates(pool), least=0.9, unit="matches")
        ours, theirs = ([1000 * each.cpu for each in costs] for costs in (fleet, pool))
        yield Line(
            "Their CPU for a match, in all processes",
            f"{statistics.median(ours):.1f} ms",
            f"The local pool: {statistics.median(theirs):.1f} ms",
            ratio_of(ours, theirs)[1],
        )


def bare_tickets_a_second(queue: str, count: int) -> float:
    command = [str(PROGRAM.with_name("bare_queue")), queue, str(EMPTY_LANES), str(count)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


@contextmanager
def empty_contest(lanes: int) -> Iterator[Site]:
    with site() as contest, contest.serving("connect4"):
        contest.hire_empty_worker(lanes)
        contest.upload("main.py", ["pass"] * 100)
        contest.await_trials()
        yield contest


def cpu_line(work: str, costs: list[Cost]) -> Line:
    server = 1e6 * statistics.median(each.server for each in costs)
    nats = 1e6 * statistics.median(each.nats for each in costs)
    return Line(work, f"{server:.0f} µs in the server; {nats:.0f} in NATS")


def jobs_row(rounds: int) -> Iterator[Line]:
    costs, bare = [], []
    with empty_contest(EMPTY_LANES) as contest:
        for _ in range(rounds):
            costs.append(contest.play(matches=2))
            bare.append(bare_tickets_a_second(contest.queue, 9900))
    line = race("Empty jobs, handed out and recorded", rates(costs), "NATS alone", bare, 0, "jobs")
    line.target, line.holds = "≥ 500/s", statistics.median(rates(costs)) >= 500
    yield line
    yield cpu_line("CPU for one of them", costs)
    with empty_contest(MANY_LANES) as contest:
        yield cpu_line(f"The same with {MANY_LANES} lanes", [contest.play(matches=2)])
