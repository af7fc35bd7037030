"""Servers for the benchmarks: each on a core of its own, with what it has used so far."""

import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from commands import PROGRAM

CORES = sorted(os.sched_getaffinity(0))
HOST = "127.0.0.1"
ADMIN = "bench"


@dataclass
class Process:
    pid: int

    def family(self) -> list[Path]:
        """Where the kernel describes it and its descendants."""
        own = Path("/proc", str(self.pid))
        children = " ".join(each.read_text() for each in own.glob("task/*/children")).split()
        return [own, *(each for child in children for each in Process(int(child)).family())]

    def cpu_seconds(self) -> float:
        """In user space and in the kernel, with children that run and those that have ended."""
        rows = [(each / "stat").read_text().rpartition(")")[2].split() for each in self.family()]
        return sum(int(ticks) for row in rows for ticks in row[11:15]) / os.sysconf("SC_CLK_TCK")

    def resident_mib(self) -> float:
        pages = sum(int((each / "statm").read_text().split()[1]) for each in self.family())
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@dataclass
class Server(Process):
    port: int
    started: float

    def fetch(self, path: str, body: str | bytes | None = None, token: str = ADMIN) -> bytes:
        connection = HTTPConnection(HOST, self.port)
        headers = {"Authorization": f"Bearer {token}"}
        connection.request("POST" if body else "GET", path, body, headers)
        response = connection.getresponse()
        answer = response.read()
        connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path}: {answer.decode()}")
        return answer

    def create(self, **order: object) -> dict[str, Any]:
        created: dict[str, Any] = json.loads(self.fetch("/api/matches", json.dumps(order)))
        return created

    def metric(self, name: str) -> float:
        lines = self.fetch("/metrics").decode().splitlines()
        return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


def allow_many_sockets() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@contextmanager
def running(*command: str | Path) -> Iterator[Server]:
    """Meanwhile this process, which is its client, moves to another core if there is one."""
    own = os.sched_getaffinity(0)
    started = time.perf_counter()
    environment = {**os.environ, "FRAY_ADMIN_TOKEN": ADMIN}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            os.sched_setaffinity(0, CORES[:1])
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().rpartition(":")[2]), started)
        finally:
            os.sched_setaffinity(0, own)
            process.terminate()


@contextmanager
def fray(*flags: str | Path) -> Iterator[Server]:
    """With a new data folder."""
    with (
        tempfile.TemporaryDirectory() as folder,
        running(PROGRAM, "serve", "--listen", f"{HOST}:0", "--data", folder, *flags) as server,
    ):
        yield server


@contextmanager
def echo() -> Iterator[Server]:
    with running(PROGRAM.with_name("echo_server")) as server:
        yield server


def ready_ms() -> float:
    """From starting it to its first answer."""
    with fray() as server:
        server.fetch("/api/games")
        return (time.perf_counter() - server.started) * 1000


def idle_mib() -> float:
    with fray("--open-rooms") as server:
        server.fetch("/")
        time.sleep(0.5)
        return server.resident_mib()
