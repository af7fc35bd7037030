"""A real NATS server, and real workers, for a contest of the tests'."""

import json
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

from harness import PROGRAM
from serving import TIMEOUT, wait_for
from toolchains import require_nats


class Nats:
    """It keeps its port when it is started again. `prefix` is a command that runs it."""

    def __init__(self, folder, *flags, host="127.0.0.1", jetstream=True, prefix=()):
        self.home = Path(tempfile.mkdtemp(prefix="nats-", dir=folder))
        self.host, self.port = host, -1
        self.command = [*prefix, require_nats(), "--addr", host, "--ports_file_dir", self.home]
        self.command += ["--jetstream", "--store_dir", self.home] if jetstream else []
        self.command += flags
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"nats://{self.host}:{self.port}"

    def start(self):
        log = self.home / "log"
        with log.open("w") as stream:
            command = [*map(str, self.command), "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=stream)
        wait_for(lambda: "Server is ready" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()
        ports = self.home / f"nats-server_{self.process.pid}.ports"
        listed = wait_for(lambda: ports.exists() and ports.read_text())
        self.port = int(json.loads(listed)["nats"][0].rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, subject, payload=""):
        """One request in NATS's own protocol, and the JSON that answers it."""
        with socket.create_connection((self.host, self.port), TIMEOUT) as line:
            line.sendall(
                b'CONNECT {"verbose":false}\r\nSUB answer 1\r\n'
                + f"PUB {subject} answer {len(payload)}\r\n{payload}\r\n".encode()
            )
            with line.makefile("rb") as lines:
                next(each for each in lines if each.startswith(b"MSG"))
                return json.loads(lines.readline())


class Worker:
    """`fray worker`, for one job at once, with a cache of its own as on another machine.

    A later flag wins. `prefix` is a command that runs it.
    """

    def __init__(self, fray, server, queue, token, *flags, prefix=(), environment=None):
        self.home = Path(tempfile.mkdtemp(prefix="worker-", dir=fray.folder))
        self.name = self.home.name
        self.cache = self.home / "fray/worker"
        command = [*prefix, PROGRAM, "worker", "--server", server, "--queue", queue]
        command += ["--name", self.name, "--jobs", 1, *flags]
        own = {"FRAY_TOKEN": token, "XDG_CACHE_HOME": str(self.home), **(environment or {})}
        with (self.home / "log").open("w") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=fray.folder,
                env={**fray.environment, **own},
                stdin=subprocess.DEVNULL,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.stop()

    @property
    def log(self):
        return (self.home / "log").read_text(errors="replace")

    def await_joining(self):
        wait_for(lambda: "has joined" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        return self

    def await_exit(self, status):
        """What it has said."""
        try:
            assert self.process.wait(TIMEOUT) == status, self.log
        finally:
            self.kill()
        assert "Sanitizer" not in self.log, self.log
        assert "runtime error:" not in self.log, self.log
        return self.log

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Drains it, which must go cleanly."""
        self.process.send_signal(signal.SIGTERM)
        self.await_exit(0)


def make_token(contest):
    return contest.call("POST", "/api/workers")["token"]


def workers_of(contest):
    """As the admin sees them, by name."""
    return {each["name"]: each for each in contest.call("GET", "/api/workers")["workers"]}


def warnings_of(contest):
    return {each["subject"]: each["reason"] for each in contest.warnings()}


def failures_of(contest):
    return [each["reason"] for each in contest.failures()]


def queue_of(contest):
    return contest.call("GET", "/api/workers")["queue"]
