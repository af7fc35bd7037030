"""A busy server's day: rounds one after another, visitors, and an account of every match."""

import contextlib
import itertools
import queue
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from contesting import scores_by_name
from serving import wait_for
from stock_grpc import generate
from visitors import ABRUPT, CLEAN, PATIENCE, STALLED, TURNS, VISITORS, source_of
from vitals import take_vitals

ARENA = "arena,fill=4,set.time_limit=0.4,set.countdown=0,set.intermission=1"
FLAGS = "--patience", PATIENCE, "--room", ARENA, "--room", f"instagib={ARENA},mod=instagib"
ENTRANTS = 4
SECONDS_A_SAMPLE = 0.5


class Soak:
    def __init__(self, server, load):
        self.server, self.load = server, load
        self.chance = random.Random("soak")
        self.messages = generate(server.fray, "bids")
        self.expected = {}  # How each match that has begun must end, by its id.
        self.audited = set()
        self.visits = Counter()
        self.closing = threading.Event()
        server.configure(options={"turns": TURNS}, uploads_per_hour=9999, tests_per_hour=9999)
        self.people = server.enrol(ENTRANTS)
        self.idle_people = queue.SimpleQueue()
        with ThreadPoolExecutor() as pool:
            list(
                pool.map(lambda each: self.upload(each, source_of(each, self.chance)), self.people)
            )
        for person in self.people:
            self.idle_people.put(person)

    def expect(self, match_id, status):
        assert self.expected.setdefault(match_id, status) == status

    @contextlib.contextmanager
    def participant(self):
        """One who is doing nothing else."""
        person = self.idle_people.get()
        try:
            yield person
        finally:
            self.idle_people.put(person)

    def upload(self, person, source):
        verdict = self.server.upload(person.token, source)
        assert verdict["status"] == "ready", verdict["log"]
        self.expect(verdict["trial"], "finished")

    def standing_matches(self):
        def find():
            matches = [room["match"] for room in self.server.get("/api/rooms")]
            return all(match and match["status"] == "running" for match in matches) and matches

        for match in (matches := wait_for(find)):
            self.expect(match["id"], "finished")
        return matches

    def standing_match(self, chance):
        return chance.choice(self.standing_matches())

    def play_rounds(self):
        """Of any two, the one with the higher number wins both their matches."""
        while not self.closing.is_set():
            number = self.server.start_round()
            self.server.await_round(number, timeout=300, pause=0.5)
            matches = self.server.matches(f"round={number}")
            names = [f"#{person.id}" for person in self.people]
            seatings = sorted(tuple(scores_by_name(match)) for match in matches)
            assert seatings == list(itertools.permutations(names, 2))
            assert self.server.standings(f"round={number}") == [
                (n, 2 * (n - 1), 0, 2 * (ENTRANTS - n)) for n in range(ENTRANTS, 0, -1)
            ]
            for match in matches:
                self.expect(match["id"], "finished")

    def audit(self):
        """Checks the matches that have been stored since the last time, before any is pruned."""
        self.standing_matches()
        for match_id in self.expected.copy().keys() - self.audited:
            match = self.server.match(match_id)
            if "tick" in match or match["status"] == "waiting":
                continue
            assert match["status"] == self.expected[match_id], match
            (self.server.fray.folder / "audited.replay").write_bytes(self.server.replay(match_id))
            opened = self.server.fray.run("replay", "info", "audited.replay", "--json")
            assert (opened.stderr, match["result"]["hash"] in opened.stdout) == ("", True), match
            self.audited.add(match_id)

    def keep_auditing(self):
        while not self.closing.is_set():
            self.audit()
            self.closing.wait(2)

    def arrivals(self, seconds):
        """When each visitor comes, evenly spread, with its way of leaving."""
        ways = CLEAN, ABRUPT, CLEAN, STALLED
        found = []
        for visitor, rate in VISITORS.items():
            count = max(len(ways), round(rate * self.load * seconds / 60))
            for number in range(count):
                moment = (number + self.chance.random()) * seconds / count
                found.append((moment, visitor, ways[number % len(ways)]))
        return sorted(found, key=lambda arrival: arrival[0])

    def run(self, seconds):
        """Returns the samples. The first thing to go wrong ends it."""
        began, samples, due = time.monotonic(), [], self.arrivals(seconds)
        self.closing.clear()
        with ThreadPoolExecutor(100 * max(1, round(self.load))) as pool:
            busy = {pool.submit(self.play_rounds), pool.submit(self.keep_auditing)}
            try:
                while due or time.monotonic() < began + seconds:
                    while due and began + due[0][0] <= time.monotonic():
                        _, visitor, way = due.pop(0)
                        chance = random.Random(self.chance.random())
                        busy.add(pool.submit(visitor, self, way, chance))
                        self.visits[way] += 1
                    samples.append(take_vitals(self.server))
                    time.sleep(SECONDS_A_SAMPLE)
                    busy = {each for each in busy if not each.done() or each.result()}
            finally:
                self.closing.set()
        for each in busy:
            each.result()
        return samples

    def rest(self):
        """Waits until only the standing rooms are left, and returns the vitals then."""

        def is_quiet():
            self.audit()
            metrics, standing = self.server.metrics(), len(self.standing_matches())
            held = [metrics[f"fray_{name}"] for name in ("rooms", "workers", "viewers", "players")]
            unaudited = len(self.expected) - len(self.audited)
            return [*held, unaudited] == [standing, standing, 0, 0, standing]

        wait_for(is_quiet, 8 * PATIENCE, pause=1)
        time.sleep(1)  # For the last connection to close, and the last worker to be reaped.
        return take_vitals(self.server)
