"""A client that puts exactly the given bytes on the wire, and reads HTTP/1.1 back."""

import http.client
import json
import random
import socket
import ssl
import time

from authoring import listed, lua_game
from harness import write_file
from serving import ADMIN, Response, wait_for

WAIT = 10  # Less than the default patience, so that no time limit can pass for an answer.
PATIENCE = 0.25  # Of the `hasty` server's listener.
HEALTHY = b'{"status":"ok"}'
PICTURE = random.Random(1).randbytes(4 << 20)
SIGN_IN = json.dumps({"token": ADMIN}).encode()  # POST /api/session takes it only if it is intact.


def offer_picture(fray):
    """Writes a game that holds PICTURE, and returns the folder for --games."""
    write_file(fray.folder / "games/pebble/game.lua", lua_game())
    write_file(fray.folder / "games/pebble/large.png", PICTURE)
    return "games"


def picture_path(server):
    return f"/assets/{listed(server)['pebble']['version']}/large.png"


def waiting_match(server):
    """The path of a new match that waits for its players, and the token of its first seat."""
    match = server.create("connect4", ["human", "human"])
    return f"/api/matches/{match['id']}", match["seats"][0]["token"]


def events_path(server):
    """Of a stream that stays open and silent."""
    return waiting_match(server)[0] + "/events"


def wait_until_alone(server):
    """Until the connection that asks is the server's only one."""
    wait_for(lambda: server.metrics()["fray_connections"] == 1, WAIT)


def head(line, *headers):
    """A request's head, from a line such as "GET /"."""
    lines = [f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]
    return "\r\n".join(lines).encode("latin-1")


def post(path, body, *headers):
    return head(f"POST {path}", f"Content-Length: {len(body)}", *headers) + body


def chunked(*chunks):
    return b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in (*chunks, b""))


def split(data, seed, count=30):
    """The bytes, cut at random places."""
    cuts = sorted(random.Random(seed).sample(range(1, len(data)), min(count, len(data) - 1)))
    return [data[start:end] for start, end in zip([0, *cuts], [*cuts, len(data)], strict=True)]


class Wire:
    """One connection. `tls` is true to trust the server's own certificate, or else a context."""

    def __init__(self, server, tls=False, protocols=("http/1.1",), small_buffer=False):
        self.socket = socket.socket()
        self.socket.settimeout(WAIT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if small_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 << 10)
        self.socket.connect((server.host, server.port))
        if tls:
            context = ssl.create_default_context(cafile=server.certificate) if tls is True else tls
            context.set_alpn_protocols(protocols)
            self.socket = context.wrap_socket(
                self.socket, server_hostname="localhost", suppress_ragged_eofs=False
            )
        self.input = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.input.close()
        self.socket.close()

    def send(self, *pieces):
        """With a pause between the pieces, so that the server reads them one by one."""
        for index, piece in enumerate(pieces):
            time.sleep(0.001 if index else 0)
            self.socket.sendall(piece)

    def take(self, size):
        data = self.input.read(size)
        assert len(data) == size, "the connection has ended"
        return data

    def rest(self):
        """All that comes until the server closes the connection in good order."""
        return self.input.read()

    def response_head(self):
        line = self.input.readline()
        assert line.startswith(b"HTTP/1.1 "), line
        return Response(int(line.split()[1]), http.client.parse_headers(self.input), b"")

    def chunk(self):
        data = self.take(int(self.input.readline(), 16))
        assert self.take(2) == b"\r\n"
        return data

    def response(self):
        response = self.response_head()
        if response.headers["Transfer-Encoding"] == "chunked":
            response.body = b"".join(iter(self.chunk, b""))
        elif response.status >= 200 and response.status not in (204, 304):
            response.body = self.take(int(response.headers["Content-Length"]))
        return response

    def ask(self, *pieces):
        self.send(*pieces)
        return self.response()

    def is_usable(self):
        return self.ask(head("GET /healthz")).body == HEALTHY
