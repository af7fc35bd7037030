"""What real-time rooms cost a server: Fray, and Colyseus with the same game."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import servers
from commands import PROGRAM
from servers import Server

HERE = Path(__file__).resolve().parent
NODE = HERE.parent / ".tools/node/bin/node"
SEATS = 4
TICK_RATE = 20
WARM_SECONDS = 4
READY = b'{"type":"ready"}'


@dataclass
class Load:
    microseconds: float  # Of CPU, for each tick that a room is due.
    mebibytes: float
    rate: float  # Snapshots a second, to each client.
    gap_ms: float  # Between two of them, at the 99th percentile.
    kilobytes: float  # A second, to each client.


def open_socket(server: Server, path: str, header: str = "") -> socket.socket:
    """Leaves all that follows the handshake unread."""
    client = socket.create_connection((servers.HOST, server.port))
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.sendall(
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n{header}\r\n".encode()
    )
    head = client.recv(client.recv(4096, socket.MSG_PEEK).index(b"\r\n\r\n") + 4)
    if not head.startswith(b"HTTP/1.1 101"):
        raise RuntimeError(f"{path}: {head.decode()}")
    return client


def fray_clients(server: Server, rooms: int) -> Iterator[socket.socket]:
    for _ in range(rooms):
        match = server.create(game="swarm", seats=["human"] * SEATS)
        for seat in match["seats"]:
            path = f"/api/matches/{match['id']}/play?protocol=1"
            client = open_socket(server, path, f"Authorization: Bearer {seat['token']}\r\n")
            client.sendall(bytes([0x81, 0x80 | len(READY), 0, 0, 0, 0]) + READY)
            yield client


def colyseus_clients(server: Server, rooms: int) -> Iterator[socket.socket]:
    connection = HTTPConnection(servers.HOST, server.port)
    for _ in range(rooms):
        way = "create/swarm"
        for _ in range(SEATS):
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/matchmake/{way}", "{}", headers)
            seat = json.loads(connection.getresponse().read())
            way = f"joinById/{seat['roomId']}"
            path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
            yield open_socket(server, path)
    connection.close()


def measure(server: Server, dialect: str, clients: Iterator[socket.socket], seconds: int) -> Load:
    with ExitStack() as stack:
        descriptors = [stack.enter_context(client).fileno() for client in clients]
        words = [PROGRAM.with_name("room_clients"), dialect, WARM_SECONDS, seconds, *descriptors]
        with subprocess.Popen(
            [str(word) for word in words], pass_fds=descriptors, stdout=subprocess.PIPE
        ) as players:
            assert players.stdout
            players.stdout.readline()
            used, began = server.cpu_seconds(), time.perf_counter()
            count, size, gap_ms = map(float, players.stdout.readline().split())
            cores = (server.cpu_seconds() - used) / (time.perf_counter() - began)
        return Load(
            microseconds=cores * 1e6 / (len(descriptors) / SEATS * TICK_RATE),
            mebibytes=server.resident_mib(),
            rate=count / len(descriptors) / seconds,
            gap_ms=gap_ms,
            kilobytes=size / len(descriptors) / seconds / 1000,
        )


def on_fray(rooms: int, seconds: int) -> Load:
    servers.allow_many_sockets()
    with servers.fray("--games", HERE / "swarm.lua") as server:
        return measure(server, "fray", fray_clients(server, rooms), seconds)


def on_colyseus(rooms: int, seconds: int) -> Load:
    servers.allow_many_sockets()
    with servers.running(NODE, HERE / "colyseus/server.mjs") as server:
        return measure(server, "colyseus", colyseus_clients(server, rooms), seconds)
