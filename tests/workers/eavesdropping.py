"""A proxy that keeps what a worker and its server say to each other."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from serving import Response


class Exchange(NamedTuple):
    method: str
    target: str
    body: bytes
    response: Response


class Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        token = self.headers["Authorization"].removeprefix("Bearer ")
        response = self.server.pass_on(self.command, self.path, token, body)
        self.send_response_only(response.status)
        self.send_header("Content-Length", len(response.body))
        self.end_headers()
        self.wfile.write(response.body)

    do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = relay  # noqa: N815


class Eavesdropper(ThreadingHTTPServer):
    """A worker is given its `url` in place of the server's."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.server = server
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.heard = []
        threading.Thread(target=self.serve_forever).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def pass_on(self, method, target, token, body):
        response = self.server.request(method, target, token, body=body or None)
        self.heard.append(Exchange(method, target, body, response))
        return response
