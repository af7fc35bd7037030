"""When the system refuses memory, Fray says so and fails, or gives the very same result."""

import json
import os
import random
import re
import resource
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import PROGRAM, ROOT, json_lines
from seating import losing_a_worker, write_ledgers
from snippets import write_game

# Of the allocations of each command. FRAY_SWEEP=1000000 tries them all.
SAMPLE = int(os.environ.get("FRAY_SWEEP", "150"))
SAYS_SO = re.compile("memory ran out|Cannot allocate memory")
RECORDED = ("--seed", "1", "--json", "--record", "made.replay")


class Sweep:
    """Runs a command again and again, with another of its allocations refused."""

    def __init__(self, fray, library, *arguments):
        self.fray, self.arguments = fray, [PROGRAM, *map(str, arguments)]
        self.counter = fray.folder / "count"
        self.environment = {**fray.environment, "LD_PRELOAD": library, "SCARCE_COUNT": self.counter}
        self.run(0)  # It may fill a cache.
        self.sound = self.run(0)
        assert self.sound.returncode == 0, self.sound.stderr
        self.count = int.from_bytes(self.counter.read_bytes(), "little")
        self.made = self.files()

    def files(self):
        return {path.name: path.read_bytes() for path in self.fray.folder.glob("made.*")}

    def run(self, number, lasting=False):
        self.counter.write_bytes(bytes(8))
        for name in self.files():
            (self.fray.folder / name).unlink()
        scarcity = {"SCARCE_AT": str(number), **({"SCARCE_LASTS": "1"} if lasting else {})}
        return subprocess.run(
            self.arguments,
            cwd=self.fray.folder,
            env=self.environment | scarcity,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
            check=False,
        )

    def fault_of(self, done):
        if done.returncode == 0:
            alike = (done.stdout, done.stderr) == (self.sound.stdout, self.sound.stderr)
            return None if alike and self.files() == self.made else "another result"
        if done.returncode != 1 or not SAYS_SO.search(done.stderr):
            return "no word of memory"
        results = json_lines(done.stdout) if "--json" in self.arguments else []
        for result in results:
            if result.get("fault") != "host" and result not in json_lines(self.sound.stdout):
                return "a wrong result"
        if self.files().get("made.replay") or any(result["ticks"] for result in results):
            self.check_replay()
        return None

    def check_replay(self):
        if "--record" in self.arguments:
            self.fray.run("replay", "info", "made.replay")

    def check(self):
        numbers = random.Random(1).sample(range(1, self.count + 1), min(SAMPLE, self.count))
        faults, failures = [], 0
        for number in sorted(numbers):
            done = self.run(number, lasting=number % 3 == 0)
            failures += done.returncode != 0
            if fault := self.fault_of(done):
                faults.append(f"{number}: {fault}: {done.returncode} {done.stderr[-200:]!r}")
        print(f"{len(numbers)} of {self.count} allocations refused; {failures} ended the command")
        assert not faults, "\n".join(faults[:20])
        assert failures > len(numbers) / 2


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    built = tmp_path_factory.mktemp("preload") / "scarce_heap.so"
    source = Path(__file__).with_name("scarce_heap.c")
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", source, "-o", built], check=True)
    return built


MATCHES = {
    "lua": ("snake", "house", "house", "--max-ticks", 20),
    "entities": ("gallery", "house", "--max-ticks", 20),
    "native": ("connect4-c", "random", "random"),
    "native with a mod": ("arena", "house", "house", "--mod", "ctf", "--max-ticks", 10),
}


@pytest.mark.acceptance
@pytest.mark.parametrize("arguments", MATCHES.values(), ids=list(MATCHES))
def test_a_recorded_match_names_a_refusal_or_is_unchanged(fray, library, arguments):
    Sweep(fray, library, "match", *arguments, *RECORDED).check()


@pytest.mark.acceptance
def test_loading_and_saving_a_zipped_game_names_a_refusal_or_is_unchanged(fray, library):
    game = shutil.make_archive(fray.folder / "snake", "zip", ROOT / "games/snake")
    fray.run("match", game, "house", "house", "--max-ticks", 3, "--save", "first.save")
    flags = ("--load", "first.save", "--max-ticks", 6, "--save", "made.save", "--json")
    Sweep(fray, library, "match", game, "house", "house", *flags).check()


@pytest.mark.acceptance
def test_verifying_a_replay_names_a_refusal_or_is_unchanged(fray, library):
    fray.run("match", *MATCHES["lua"], "--record", "first.replay")
    Sweep(fray, library, "replay", "verify", "first.replay").check()


def test_a_house_bot_that_is_refused_memory_does_not_just_lose_its_turn(fray):
    write_game(fray, house='return { move = #("x"):rep(4e3):rep(15e3) % 4 }')
    command = 'ulimit -d 50000 && exec "$0" match sample house house --json'
    optimised = ROOT / "build/fray"  # No limit on memory suits the sanitizers.
    result = json.loads(fray.run("-c", command, optimised, program="sh", status=1).stdout)
    assert (result["end"], result["fault"]) == ("aborted", "host")
    assert result["reason"] == "the match's process ended, as memory ran out"


@pytest.mark.acceptance
def test_a_server_loses_only_the_matches_of_the_worker_that_is_refused(fray, serve):
    server = serve("--workers", 2, *write_ledgers(fray))
    with losing_a_worker(server) as (doomed, _, worker):
        resource.prlimit(worker, resource.RLIMIT_AS, (0, 0))
        for _ in range(2):  # Each worker gets one, whose VM needs a new mapping.
            server.create("ledger", ["house"], pace_ms=1000, options={"ticks": 1000})
        lost = server.wait_until_ended(doomed["id"])["result"]
    assert lost["fault"] == "host"
    assert lost["reason"] == "the match's process ended, as memory ran out"
    assert "a worker for ledger was lost with 2 matches" in server.log
    assert server.wait_until_ended(server.create("ledger", ["house"])["id"])["status"] == "finished"
