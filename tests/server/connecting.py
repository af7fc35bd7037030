"""`fray connect`, for the tests, and a forwarder whose connections they can cut."""

import contextlib
import select
import socket
import subprocess
import threading

import h2.config
import h2.connection
import h2.events
from harness import PROGRAM
from serving import TIMEOUT

# The resolver takes this for 127.0.0.1, but Fray does not: so it stands for another machine.
ELSEWHERE = "127.1"


def aim(fray, url, match):
    """Points the commands that follow at the first seat of a match."""
    fray.environment.pop("FRAY_CERT", None)
    fray.environment |= {"SERVER_NAME": url, "FRAY_TOKEN": match["seats"][0]["token"]}
    return match["id"]


class Connector:
    """The command, while it runs."""

    def __init__(self, fray, *arguments):
        self.process = subprocess.Popen(
            [PROGRAM, "connect", *arguments],
            cwd=fray.folder,
            env=fray.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.watchdog = threading.Timer(TIMEOUT, self.process.kill)
        self.watchdog.start()
        self.output = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.watchdog.cancel()
        self.process.kill()
        self.process.communicate()

    def await_line(self, words):
        for line in self.process.stdout:
            self.output += line
            if words in line:
                return
        raise AssertionError(f"it never said {words!r}: {self.output}")

    def finish(self, status=0):
        self.output += self.process.stdout.read()
        assert self.process.wait() == status, self.output
        return self.output


class Forwarder:
    """Passes connections on to a port of loopback, and keeps all that the clients send."""

    def __init__(self, target):
        self.target = target
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.clients = []
        self.sent = bytearray()
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                self.clients.append(client)
                threading.Thread(target=self.forward, args=[client], daemon=True).start()

    def forward(self, client):
        address = ("127.0.0.1", self.target)
        with contextlib.suppress(OSError), client, socket.create_connection(address) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                if not (data := source.recv(1 << 16)):
                    return
                if source is client:
                    self.sent += data
                (server if source is client else client).sendall(data)

    def cut(self):
        for client in self.clients:
            with contextlib.suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)


class Doorman(Forwarder):
    """A proxy that passes requests on, but gives each gRPC call an answer of its own."""

    def __init__(self, server, status, body=b""):
        self.server, self.answer = server, (status, body)
        super().__init__(server.port)

    def forward(self, client):
        options = h2.config.H2Configuration(client_side=False, header_encoding="utf-8")
        session = h2.connection.H2Connection(options)
        session.initiate_connection()
        with contextlib.suppress(OSError), client:
            while data := client.recv(1 << 16):
                for event in session.receive_data(data):
                    if isinstance(event, h2.events.RequestReceived):
                        self.respond(session, event.stream_id, dict(event.headers))
                client.sendall(session.data_to_send())

    def respond(self, session, stream, headers):
        status, body = self.answer
        if headers[":method"] == "GET":
            token = headers["authorization"].removeprefix("Bearer ")
            response = self.server.request("GET", headers[":path"], token)
            status, body = response.status, response.body
        session.send_headers(stream, [(":status", str(status))])
        session.send_data(stream, body, end_stream=True)
