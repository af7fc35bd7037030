"""A contest with whatever plays its matches, all on two cores, and what a piece of work costs."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import astuple, dataclass, field
from pathlib import Path

import servers
from commands import PROGRAM
from contests import get
from servers import CORES, HOST, Process, Server

UNPACKED_NATS = PROGRAM.parent.parent / ".tools/nats-server/usr/sbin/nats-server"
STALL_SECONDS = 1800


def wait_until(holds: Callable[[], object], pause: float = 0.02) -> float:
    """Returns the seconds that it took."""
    began = time.perf_counter()
    while not holds():
        if time.perf_counter() - began > STALL_SECONDS:
            raise RuntimeError("the contest has stalled")
        time.sleep(pause)
    return time.perf_counter() - began


@dataclass
class Cost:
    """The first is by the wall clock, and the next three are CPU time."""

    seconds: float
    server: float  # With its own pool and their bots, if it has no queue.
    nats: float
    workers: float
    wire_bytes: float  # To and from the server, without TCP's.
    stored_bytes: float

    @property
    def cpu(self) -> float:
        return self.server + self.nats + self.workers

    def since(self, before: "Cost", count: int) -> "Cost":
        """For one of so many."""
        pairs = zip(astuple(self), astuple(before), strict=True)
        return Cost(*((now - then) / count for now, then in pairs))


@dataclass
class Site:
    """Each part that is started ends with the stack."""

    stack: ExitStack
    folder: Path
    pause: float = 0.1  # Between two looks at a round. They cost the server too.
    queue: str = ""
    nats: list[Process] = field(default_factory=list)
    workers: list[Process] = field(default_factory=list)
    server: Server = field(init=False)

    def start(self, *command: str | Path, **environment: str) -> Process:
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(command, env={**os.environ, **environment}, stderr=log)
        self.stack.enter_context(process)
        self.stack.callback(process.terminate)
        return Process(process.pid)

    def start_nats(self) -> None:
        program = shutil.which(UNPACKED_NATS) or "nats-server"
        flags = ["--jetstream", f"--addr={HOST}", "--port=-1", f"--store_dir={self.folder}"]
        self.nats = [self.start(program, *flags, f"--ports_file_dir={self.folder}")]
        ports = self.folder / f"nats-server_{self.nats[0].pid}.ports"
        wait_until(lambda: ports.exists() and ports.read_text())
        self.queue = json.loads(ports.read_text())["nats"][0]

    @contextmanager
    def serving(self, game: str, *flags: str) -> Iterator[Server]:
        """The data folder stays for the next, and the workers do not."""
        flags += ("--queue", self.queue) if self.queue else ()
        with servers.fray("--contest", game, "--data", self.folder / "data", *flags) as self.server:
            os.sched_setaffinity(0, CORES[-2:])
            yield self.server
            for worker in self.workers:
                os.kill(worker.pid, signal.SIGTERM)
            self.workers = []

    def hire(self, *command: str | Path) -> None:
        """With a cache of its own, as on another machine."""
        token = json.loads(self.server.fetch("/api/workers", "{}"))["token"]
        cache = tempfile.mkdtemp(dir=self.folder)
        self.workers.append(self.start(*command, FRAY_TOKEN=token, XDG_CACHE_HOME=cache))
        wait_until(self.have_all_joined)

    def have_all_joined(self) -> bool:
        if os.waitid(os.P_PID, self.workers[-1].pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            raise RuntimeError(f"a worker has exited:\n{(self.folder / 'log').read_text()}")
        return len(get(self.server, "/api/workers")["workers"]) == len(self.workers)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server.port}"

    def hire_worker(self) -> None:
        self.hire(PROGRAM, "worker", "--server", self.url, "--queue", self.queue, "--jobs=1")

    def hire_empty_worker(self, lanes: int) -> None:
        self.hire(PROGRAM.with_name("empty_worker"), self.url, self.queue, str(lanes))

    def spent(self) -> Cost:
        """So far."""
        return Cost(
            time.perf_counter(),
            self.server.cpu_seconds(),
            sum(each.cpu_seconds() for each in self.nats),
            sum(each.cpu_seconds() for each in self.workers),
            sum(self.server.metric(f"fray_{way}_bytes_total") for way in ("received", "sent")),
            get(self.server, "/api/queue")["disk_bytes"],
        )

    def upload(self, name: str, sources: list[str]) -> list[str]:
        """Each is a new participant's. Returns their tokens."""
        made = json.loads(self.server.fetch("/api/participants", f'{{"count":{len(sources)}}}'))
        for each, source in zip(made, sources, strict=True):
            self.server.fetch(f"/api/code?name={name}", source, each["token"])
        return [each["token"] for each in made]

    def await_trials(self) -> float:
        seconds = wait_until(lambda: not get(self.server, "/api/queue")["trials"], 0.1)
        if not all(each["current"] for each in get(self.server, "/api/participants")):
            raise RuntimeError("a bot has failed its trial")
        return seconds

    def draw(self, **wish: object) -> str:
        """Returns the round's route."""
        return f"/api/rounds/{json.loads(self.server.fetch('/api/rounds', json.dumps(wish)))['id']}"

    def await_round(self, route: str) -> int:
        """Returns how many matches it had, none of which may have failed."""
        wait_until(
            lambda: get(self.server, route)["status"] not in ("waiting", "running"), self.pause
        )
        played = get(self.server, route)
        if played["status"] != "finished" or played["aborted"] or get(self.server, "/api/failures"):
            raise RuntimeError(f"the round was not played as planned: {played}")
        return int(played["total"])

    def play(self, **wish: object) -> Cost:
        """A round, until its standings are stored. The cost is that of one match."""
        before = self.spent()
        count = self.await_round(self.draw(**wish))
        return self.spent().since(before, count)


@contextmanager
def site(queued: bool = True) -> Iterator[Site]:
    own = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, own)
        os.sched_setaffinity(0, CORES[-2:])
        made = Site(stack, Path(folder))
        if queued:
            made.start_nats()
        yield made


def starters(game: str, language: str, count: int) -> tuple[str, list[str]]:
    """The name of a starter bot's file, and so many copies of it, of which no two are the same."""
    with tempfile.TemporaryDirectory() as folder:
        bot = Path(folder, "bot")
        subprocess.run(
            [PROGRAM, "new", "bot", game, language, bot], capture_output=True, check=True
        )
        (main,) = bot.glob("main.*")
        comment = "#" if language == "python" else "//"
        return main.name, [f"{main.read_text()}{comment} {number}\n" for number in range(count)]
