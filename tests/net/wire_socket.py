"""A WebSocket client that sends whatever frames it is told to."""

import json
import struct

from wire import Wire, head, waiting_match

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10

HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",  # The example of RFC 6455.
}


def handshake(server, *more, route="play", **changes):
    """For a seat in a new match. A change to None leaves that header out."""
    path, token = waiting_match(server)
    headers = {**HANDSHAKE, **changes, "Authorization": f"Bearer {token}"}
    lines = [f"{name}: {value}" for name, value in headers.items() if value is not None]
    return head(f"GET {path}/{route}", *lines, *more)


def frame(opcode, payload=b"", last=True, mask=b"\x37\xfa\x21\x3d", reserved=0):
    first, masked, size = last << 7 | reserved << 4 | opcode, 0x80 if mask else 0, len(payload)
    if size < 126:
        start = struct.pack(">BB", first, masked | size)
    elif size < 1 << 16:
        start = struct.pack(">BBH", first, masked | 126, size)
    else:
        start = struct.pack(">BBQ", first, masked | 127, size)
    return start + mask + bytes(b ^ mask[i % 4] if mask else b for i, b in enumerate(payload))


def action(size=0):
    """A message without its tick. The refusal tells whether it arrived as JSON."""
    return '{"é€𝄞":"","type":"action"}'.encode().rjust(size)


class Socket(Wire):
    def open(self, server, route="play"):
        assert self.ask(handshake(server, route=route)).status == 101
        return self

    def frame(self):
        """The opcode and the payload of the server's next frame."""
        first, size = self.take(2)
        assert (first & 0xF0, size & 0x80) == (0x80, 0), "it is whole, plain and not masked"
        if size >= 126:
            size = int.from_bytes(self.take(2 if size == 126 else 8))
        return first & 0x0F, self.take(size)

    def got_action(self):
        opcode, payload = self.frame()
        return opcode == TEXT and "needs a `tick`" in json.loads(payload)["reason"]

    def close_code(self):
        """The server must send its close, and then end the connection."""
        opcode, payload = self.frame()
        assert (opcode, self.rest()) == (CLOSE, b"")
        return int.from_bytes(payload[:2]) if payload else None
