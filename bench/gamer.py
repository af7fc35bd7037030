"""A stand-in for a person in arena: it runs, turns and fires, with a command for every tick."""

import json
import random
import select
import time
import zlib

from rooms import READY, open_socket
from servers import Server

TICK_RATE = 60
TEXT, BINARY = 1, 2
SQUEEZED, NEW_STREAM = 8, 16
COMMANDS = b"\4"
ANGLE_PARTS = 128  # As a page rounds them.
FIRST_NUMBER = 1000


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def first_varint(data: bytes) -> int:
    return data[0] if data[0] < 128 else data[0] & 127 | first_varint(data[1:]) << 7


class Gamer:
    def __init__(self, server: Server, match_id: str, token: str, seed: int) -> None:
        path = f"/api/matches/{match_id}/play?protocol=1"
        self.socket = open_socket(server, path, f"Authorization: Bearer {token}\r\n")
        self.chance = random.Random(seed)
        self.unread = b""
        self.stream = zlib.decompressobj()
        self.received = 0  # Bytes from the socket, with the WebSocket's own.
        self.snapshots = self.tick = 0
        self.number = FIRST_NUMBER
        self.yaw = self.turning = self.side = 0.0
        self.firing = False
        self.send(TEXT, READY)

    def send(self, kind: int, payload: bytes) -> None:
        head = bytes([0x80 | kind, 0x80 | min(len(payload), 126)])
        size = len(payload).to_bytes(2, "big") if len(payload) >= 126 else b""
        self.socket.sendall(head + size + bytes(4) + payload)

    def listen(self) -> None:
        while select.select([self.socket], [], [], 0)[0]:
            data = self.socket.recv(1 << 16)
            if not data:
                raise RuntimeError("the server has closed a player's socket")
            self.received += len(data)
            self.unread += data
        while len(self.unread) >= 2:
            start = {126: 4, 127: 10}.get(self.unread[1], 2)
            end = start + int.from_bytes(self.unread[2:start] or self.unread[1:2], "big")
            if len(self.unread) < end:
                return
            if self.unread[0] & 15 == BINARY:
                self.take_snapshot(self.unread[start], self.unread[start + 1 : end])
            self.unread = self.unread[end:]

    def take_snapshot(self, flags: int, body: bytes) -> None:
        if flags & NEW_STREAM:
            self.stream = zlib.decompressobj(-zlib.MAX_WBITS)
        if flags & SQUEEZED:
            body = self.stream.decompress(body + b"\0\0\xff\xff")
        self.tick = first_varint(body)
        self.snapshots += 1

    def choose(self) -> dict[str, object]:
        """The mouse never rests, and the keys change about twice a second."""
        chance = self.chance
        if chance.random() < 2 / TICK_RATE:
            self.turning, self.side = chance.gauss(0, 2), chance.choice([-1, 0, 1])
            self.firing = chance.random() < 0.5
        self.yaw = (self.yaw + self.turning + chance.gauss(0, 0.2) + 180) % 360 - 180
        return {
            "forward": 1,
            "side": self.side,
            "yaw": round(self.yaw * ANGLE_PARTS) / ANGLE_PARTS,
            "pitch": round(chance.gauss(0, 0.3) * ANGLE_PARTS) / ANGLE_PARTS,
            "jump": chance.random() < 1 / TICK_RATE,
            "fire": self.firing,
        }

    def act(self) -> None:
        action = json.dumps(self.choose()).encode()
        head = b"".join(map(varint, (self.snapshots, self.tick, self.number, len(action))))
        self.send(BINARY, COMMANDS + head + action)
        self.number += 1


def play(gamers: list[Gamer], seconds: int) -> list[int]:
    """The bytes that the first has received in each second."""
    began, sizes = time.perf_counter(), []
    for second in range(seconds):
        before = gamers[0].received
        for tick in range(TICK_RATE):
            time.sleep(max(0, began + second + tick / TICK_RATE - time.perf_counter()))
            for gamer in gamers:
                gamer.listen()
                if gamer.tick > 0:
                    gamer.act()
        sizes.append(gamers[0].received - before)
    return sizes
