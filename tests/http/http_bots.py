"""Bots that are HTTP servers on loopback, and remember what they were asked."""

import json
import socket
import socketserver
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
PATIENT = ("--turn-ms", 20000, "--start-ms", 20000)


def safe_move(request):
    """The first move that stays on the board and off all bodies, if there is one."""
    board, head = request["board"], request["you"]["head"]
    bodies = [(point["x"], point["y"]) for snake in board["snakes"] for point in snake["body"]]
    for name, (dx, dy) in STEPS.items():
        x, y = head["x"] + dx, head["y"] + dy
        if 0 <= x < board["width"] and 0 <= y < board["height"] and (x, y) not in bodies:
            return name
    return "up"


def lone_snake(seats=1):
    """Flags for a board on which snakes can go up, side by side, for many turns."""
    snakes = [
        {"seat": seat, "health": 100, "body": [{"x": 2 * seat, "y": 0}]}
        for seat in range(1, seats + 1)
    ]
    position = {"width": 20, "height": 50, "snakes": snakes}
    return ("--set", f"position={json.dumps(position)}")


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: object
    port: int  # The client's, which tells connections apart.

    @property
    def verb(self):
        last = self.target.split("?")[0].split("/")[-1]
        return last if self.method == "POST" else "greet"


class Handler(BaseHTTPRequestHandler):
    def setup(self):
        self.protocol_version = self.server.protocol
        super().setup()

    def log_message(self, *_):
        pass

    def reply(self, body, status=200, headers=()):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in headers:
            self.send_header(name, value)
        if self.protocol_version != "HTTP/1.0":
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(content) if content else None
        request = Request(self.command, self.path, self.headers, body, self.client_address[1])
        self.server.requests.append(request)
        answer = self.server.answers.get(request.verb, self.server.answers["other"])(body, self)
        if answer is not None:
            self.reply(answer)

    def do_GET(self):
        self.do_POST()


class Server(socketserver.ThreadingTCPServer):
    """Each answer is a function of the request's body and its handler. It returns what to reply
    with, or None if it has seen to that itself."""

    daemon_threads = True
    request_queue_size = 128  # Beyond it, a connection waits a second.

    def __init__(self, protocol="HTTP/1.1", host="127.0.0.1", tls=None, **answers):
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), Handler)
        self.protocol = protocol
        self.requests = []
        self.answers = {
            "greet": lambda *_: {"apiversion": "1"},
            "move": lambda body, _: {"move": safe_move(body)},
            "other": lambda *_: b"ok",
            **answers,
        }
        self.port = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}"
        self.url += f":{self.port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        """Fray hangs up on late and oversized replies, which is no news."""

    def stop(self):
        self.shutdown()
        self.server_close()

    def bodies(self, verb):
        return [request.body for request in self.requests if request.verb == verb]

    def verbs(self):
        return [request.verb for request in self.requests]
