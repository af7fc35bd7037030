"""Runs the real server for the tests."""

import http.client
import json as json_text
import select
import signal
import ssl
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness import PROGRAM

ADMIN = "ADMIN-of-the-tests"
TIMEOUT = 60


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json_text.loads(self.body)

    @property
    def error(self):
        return self.json()["error"]


def wait_for(condition, timeout=TIMEOUT, pause=0.02):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(pause)
    return value


def refusal_to_serve(fray, *flags, status=1):
    """What `fray serve` says when it does not start."""
    done = fray.run("serve", "--listen", "127.0.0.1:0", "--data", "data", *flags, status=status)
    assert done.stdout == ""
    return done.stderr


class Server:
    """`fray serve` on a free port, in the folder of a `Fray`.

    A later flag wins, so `flags` may replace --listen or --data. With `admin=None`, the server
    makes its own token. `prefix` is a command that runs it; `popen` goes to `subprocess.Popen`.
    """

    def __init__(self, fray, *flags, admin=ADMIN, data=None, prefix=(), program=PROGRAM, **popen):
        home = Path(tempfile.mkdtemp(prefix="server-", dir=fray.folder))
        self.fray = fray
        self.admin = admin
        self.data = data or home / "data"
        self.log_path = home / "log"
        command = [*prefix, program, "serve", "--listen", "127.0.0.1:0", "--data", self.data]
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(
                [*map(str, command), *map(str, flags)],
                cwd=fray.folder,
                env={**fray.environment, "FRAY_ADMIN_TOKEN": admin or ""},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                **popen,
            )
        ready, _, _ = select.select([self.process.stdout], [], [], TIMEOUT)
        self.greeting = self.process.stdout.readline() if ready else ""
        if not self.greeting.startswith("listening on http://"):
            self.kill()
            raise AssertionError(f"the server did not start: {self.greeting}{self.log}")
        self.url = self.greeting.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        self.host = self.url.removeprefix("http://").rpartition(":")[0].strip("[]")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        """All that it has written to standard error."""
        return self.log_path.read_text(errors="replace")

    @property
    def certificate(self):
        """The path of the one that it made."""
        return self.data / "certificate.pem"

    def tls_context(self):
        context = ssl.create_default_context(cafile=self.certificate)
        context.check_hostname = False
        return context

    def connect(self, tls=False):
        if not tls:
            return http.client.HTTPConnection(self.host, self.port, timeout=TIMEOUT)
        context = self.tls_context()
        return http.client.HTTPSConnection(self.host, self.port, timeout=TIMEOUT, context=context)

    def request(self, method, path, token=None, json=None, body=None, headers=None, tls=False):
        """One request, on a connection of its own."""
        sent = {"Authorization": f"Bearer {token}"} if token else {}
        if json is not None:
            body = json_text.dumps(json)
            sent["Content-Type"] = "application/json"
        connection = self.connect(tls)
        try:
            connection.request(method, path, body, {**sent, **(headers or {})})
            response = connection.getresponse()
            return Response(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, token=None):
        """The JSON of a route that must succeed."""
        response = self.request("GET", path, token)
        assert response.status == 200, response.text
        return response.json()

    def sign_in(self, *tokens, cookie=None):
        """The headers of a browser that has exchanged each token in turn."""
        for token in tokens:
            response = self.request("POST", "/api/session", token, headers=cookie)
            assert response.status == 200, response.text
            if "Set-Cookie" in response.headers:
                cookie = {"Cookie": response.headers["Set-Cookie"].partition(";")[0]}
        return cookie

    def order(self, order):
        """The answer to the admin's order of a match."""
        return self.request("POST", "/api/matches", self.admin, json=order)

    def create(self, game, seats, **members):
        """A new match, as {"id", "seats"}."""
        response = self.order({"game": game, "seats": seats, **members})
        assert response.status == 200, response.text
        return response.json()

    def match(self, match_id):
        return self.get(f"/api/matches/{match_id}", self.admin)

    def cancel(self, match_id):
        return self.request("DELETE", f"/api/matches/{match_id}", self.admin)

    def wait_until_ended(self, match_id, timeout=TIMEOUT):
        """The match, once it has finished or been aborted."""
        wait_for(lambda: self.match(match_id)["status"] in ("finished", "aborted"), timeout)
        return self.match(match_id)

    def wait_until_stored(self, match_id):
        """The match, once its room has gone and only the store knows of it."""
        wait_for(lambda: "tick" not in self.match(match_id))
        return self.match(match_id)

    def replay(self, match_id):
        """The whole file, once the match has ended."""
        self.wait_until_ended(match_id)
        response = self.request("GET", f"/api/matches/{match_id}/replay", self.admin)
        assert response.status == 200, response.text
        return response.body

    def metrics(self):
        lines = self.request("GET", "/metrics", self.admin).text.splitlines()
        samples = (line.split() for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self, signal_number=signal.SIGTERM):
        """Stops it, which must go cleanly, unless it has been stopped or killed."""
        if self.process.stdout.closed:
            return
        self.process.send_signal(signal_number)
        try:
            status = self.process.wait(TIMEOUT)
        finally:
            self.kill()
        assert "Sanitizer" not in self.log, self.log
        assert "runtime error:" not in self.log, self.log
        assert status == 0, self.log
