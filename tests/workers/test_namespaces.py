"""A round on five machines that fail, against the same round on one that does not."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from contesting import Contest, zipped
from namespaces import DistantContest, Network, processes_of
from serving import wait_for
from toolchains import require
from working import Nats, Worker, failures_of, make_token, queue_of, workers_of

pytestmark = pytest.mark.acceptance

TURNS = 40
BLUNDERS = [0, 15, 30, 50, 80]  # In a hundred steps, for each participant.
ROUND_SECONDS = 1200
WALKER = Path(__file__).with_name("walker.c").read_text()


def draw_round(fray, **wish):
    """A data folder whose round 2 is drawn and unplayed, having waited behind a paused one."""
    require("c")
    with Contest(fray, game="walk") as contest:
        contest.configure(seats=2, turn_ms=20000, options={"turns": TURNS})
        for person, blunders in zip(contest.enrol(len(BLUNDERS)), BLUNDERS, strict=True):
            source = f"#define BLUNDERS {blunders}\n{WALKER}"
            verdict = contest.upload(person.token, zipped({"main.c": source}))
            assert verdict["status"] == "ready", verdict["log"]
        contest.steer(contest.start_round(matches=200), "paused")
        contest.steer(contest.start_round(**wish), "paused")
        contest.steer(1, "cancelled")
        assert contest.round(2)["finished"] == 0
    return contest.data


def conclude(contest):
    """The leaderboard, and each pairing's seed and result, once the round is over."""
    wait_for(lambda: contest.round(2)["status"] != "running", ROUND_SECONDS, pause=1)
    played = contest.round(2)
    assert (played["status"], played["aborted"]) == ("finished", 0), played
    results = {match["id"]: match["result"] for match in contest.matches("round=2")}
    leaderboard = contest.call("GET", "/api/leaderboard")
    with closing(sqlite3.connect(contest.data / "fray.db")) as database:
        query = "SELECT pairing, id, seed, ending FROM matches WHERE round = 2 ORDER BY pairing"
        rows = database.execute(query).fetchall()
    assert len({pairing for pairing, *_ in rows}) == len(rows) == len(results) == played["total"]
    assert {ending for *_, ending in rows} == {"finished"}
    return leaderboard, [(pairing, seed, results[match]) for pairing, match, seed, _ in rows]


class Cluster:
    """A server, NATS and three workers, each on a machine of its own."""

    def __init__(self, fray, stack, data):
        self.fray, self.stack, self.data = fray, stack, data
        self.network = stack.enter_context(Network())
        self.home, broker = self.network.add_machine(), self.network.add_machine()
        self.nats = stack.enter_context(
            Nats(fray.folder, host=broker.address, prefix=broker.prefix)
        )
        self.start_server()
        self.machines = {}
        for _ in range(3):
            machine = self.network.add_machine()
            place = self.contest.url, self.nats.url, make_token(self.contest)
            worker = Worker(fray, *place, "--jobs", 2, prefix=machine.prefix)
            self.machines[stack.enter_context(worker).await_joining()] = machine
            assert self.entry(worker)["address"] == machine.address

    def start_server(self):
        contest = DistantContest(
            self.fray, self.home, "--queue", self.nats.url, game="walk", data=self.data
        )
        self.contest = self.stack.enter_context(contest)

    def entry(self, worker):
        return workers_of(self.contest).get(worker.name, {"running": [], "finished": 0})

    def catch_match(self, but=None):
        """A worker, and a match that it is playing slowly, with a second or more to go."""
        first_ticks = {}

        def find():
            assert self.contest.round(2)["status"] == "running", "the round has outrun its faults"
            for worker in self.machines.keys() - {but}:
                for match in self.entry(worker)["running"]:
                    tick = self.contest.match(match).get("tick")
                    if tick and first_ticks.setdefault(match, tick) < tick < TURNS - 10:
                        return worker, match
            return None

        return wait_for(find, 300, pause=0.2)

    def is_kept(self, match):
        return match in {each["id"] for each in self.contest.matches("round=2")}

    def await_work(self, *workers):
        """Until each has taken a new job."""
        held = {worker: set(self.entry(worker)["running"]) for worker in workers}

        def have_all():
            for worker in list(held):
                if set(self.entry(worker)["running"]) - held[worker]:
                    del held[worker]
            return not held

        wait_for(have_all, pause=0.1)

    def await_loss(self, worker, match):
        wait_for(lambda: match not in self.entry(worker)["running"], pause=0.1)
        wait_for(lambda: self.entry(worker)["status"] == "lost", pause=0.1)
        assert f"on the worker {worker.name}: it has fallen silent" in failures_of(self.contest)
        assert not self.is_kept(match)


def cut_briefly(cluster):
    """The match ends during the cut, and counts after it."""
    worker, match = cluster.catch_match()
    cluster.machines[worker].cut_off()
    time.sleep(4)
    assert match in cluster.entry(worker)["running"]
    cluster.machines[worker].reconnect()
    wait_for(lambda: match not in cluster.entry(worker)["running"])
    assert cluster.is_kept(match)
    cluster.await_work(worker)


def restart_nats(cluster):
    """The match needs it no more. The tickets that it held are lost with it."""
    worker, match = cluster.catch_match()
    cluster.nats.kill()
    assert match in cluster.entry(worker)["running"]
    wait_for(lambda: not any(each["running"] for each in workers_of(cluster.contest).values()))
    assert cluster.is_kept(match)
    wait_for(lambda: not queue_of(cluster.contest)["connected"])
    assert queue_of(cluster.contest)["offered"] > 0
    cluster.nats.start()
    cluster.await_work(*cluster.machines)


def restart_server(cluster):
    worker, match = cluster.catch_match()
    dropped = worker.log.count("a job is dropped")
    cluster.contest.kill()
    cluster.start_server()
    wait_for(lambda: worker.log.count("a job is dropped") > dropped)
    assert not cluster.is_kept(match)
    cluster.await_work(*cluster.machines)


def lose_workers(cluster):
    """One for good, and one for longer than a lease."""
    killed, buried = cluster.catch_match()
    assert any("bwrap" in each for each in processes_of(cluster.machines[killed], killed.home))
    killed.kill()
    parted, stranded = cluster.catch_match(but=killed)
    cluster.machines[parted].cut_off()
    cluster.await_loss(killed, buried)
    assert processes_of(cluster.machines[killed], killed.home) == []
    cluster.await_loss(parted, stranded)
    cluster.machines[parted].reconnect()
    finished = cluster.entry(parted)["finished"]
    wait_for(lambda: cluster.entry(parted)["finished"] > finished, pause=0.1)
    assert not cluster.is_kept(stranded)
    assert cluster.entry(parted)["status"] == "working"


def play_through_faults(fray, stack, data):
    cluster = Cluster(fray, stack, data)
    cluster.contest.steer(2, "running")
    for fault in cut_briefly, restart_nats, restart_server, lose_workers:
        fault(cluster)
        print(f"{fault.__name__} is over at match {cluster.contest.round(2)['finished']}")
    outcome = conclude(cluster.contest)
    assert cluster.contest.metrics()["fray_workers"] == 0  # The server has played none itself.

    for worker in cluster.machines:
        if worker.process.returncode is None:
            worker.stop()
    cluster.contest.stop()
    cluster.nats.kill()
    for machine in cluster.network.machines:
        assert processes_of(machine, fray.folder) == []
    return outcome


def play_on_one_machine(fray, data):
    with Contest(fray, "--workers", 8, game="walk", data=data) as contest:
        contest.steer(2, "running")
        return conclude(contest)


def test_a_round_on_failing_machines_gives_the_standings_that_it_gives_on_one(fray, stack):
    data = draw_round(fray, matches=200)
    copy = shutil.copytree(data, fray.folder / "copy")
    leaderboard, matches = play_through_faults(fray, stack, data)
    expected_leaderboard, expected_matches = play_on_one_machine(fray, copy)

    assert matches == expected_matches
    assert leaderboard == expected_leaderboard
    assert len(matches) == 2000
    assert len({result["hash"] for *_, result in matches}) > 1900  # The seed and the seats matter.
    assert [row["id"] for row in leaderboard] == [1, 2, 3, 4, 5]
