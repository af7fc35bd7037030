"""What a crowd that watches one match costs a server."""

import json
import re
import select
import socket
import ssl
import time
from contextlib import ExitStack
from dataclasses import dataclass

import servers
from servers import Server

RATE = 20
EVENT_ID = re.compile(rb"^id: (\d+)$", re.MULTILINE)


@dataclass
class Watched:
    cores: float
    encodings: float  # Of each event.
    mebibytes: float  # Once all viewers have come.


def take_seats(
    server: Server, path: str, count: int, tls: bool, stack: ExitStack
) -> list[socket.socket]:
    context = ssl.create_default_context(cadata=server.fetch("/api/certificate").decode())
    viewers = []
    for _ in range(count):
        viewer = socket.create_connection((servers.HOST, server.port))
        if tls:
            viewer = context.wrap_socket(viewer, server_hostname=servers.HOST)
        viewer.sendall(
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode()
        )
        viewers.append(stack.enter_context(viewer))
    return viewers


def read_to_the_end(viewers: list[socket.socket]) -> list[bytearray]:
    reading = {viewer.fileno(): (viewer, bytearray()) for viewer in viewers}
    heard = [received for _, received in reading.values()]
    with select.epoll() as poll:
        for descriptor in reading:
            poll.register(descriptor, select.EPOLLIN)
        while reading:
            for descriptor, _ in poll.poll():
                viewer, received = reading[descriptor]
                if piece := viewer.recv(1 << 16):
                    received += piece
                else:
                    poll.unregister(descriptor)
                    del reading[descriptor]
    return heard


def watch(count: int, seconds: int, tls: bool) -> Watched:
    """Four house bots play snake. It starts once the viewers have come, each on its own socket."""
    servers.allow_many_sockets()
    ticks = seconds * RATE
    with servers.fray() as server, ExitStack() as stack:
        order = {"public": True, "pace_ms": 1000 // RATE, "max_ticks": ticks, "seed": "1"}
        path = f"/api/matches/{server.create(game='snake', seats=['open'] * 4, **order)['id']}"
        viewers = take_seats(server, f"{path}/events", count, tls, stack)
        while server.metric("fray_viewers") < count:
            time.sleep(0.01)

        mebibytes = server.resident_mib()
        used, began = server.cpu_seconds(), time.perf_counter()
        server.fetch(f"{path}/start", "{}")
        heard = read_to_the_end(viewers)
        cores = (server.cpu_seconds() - used) / (time.perf_counter() - began)

        events = list(range(ticks + 2))  # With the first scene, and the result.
        if json.loads(server.fetch(path))["result"]["ticks"] != ticks:
            raise RuntimeError("the match ended early")
        if any(list(map(int, EVENT_ID.findall(received))) != events for received in heard):
            raise RuntimeError("a viewer did not get every event")
        return Watched(cores, server.metric("fray_events_encoded_total") / len(events), mebibytes)
