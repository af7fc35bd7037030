"""What a server holds for all of its peers is bounded, and it recovers once they let go."""

import itertools
import os
import resource
import time
from pathlib import Path

import pytest
from h2.errors import ErrorCodes
from serving import wait_for
from wire import HEALTHY, PICTURE, SIGN_IN, WAIT, Wire, head, offer_picture, picture_path, post
from wire_http2 import Wire2, data, message
from wire_socket import PING, Socket, frame

MIB = 1 << 20
QUOTED = message(b"\x0a\x80\x1f" + b"x" * 3968)  # A host, which reflection answers with 8 kB.


def processor_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def wait_until_read(server, size):
    """Until the server has read so many bytes, besides those that ask it."""
    question = head("GET /metrics")
    with Wire(server) as wire:
        counts = itertools.count(size + len(question), len(question))
        wait_for(lambda: f"received_bytes_total {next(counts)}\n" in wire.ask(question).text, WAIT)


def test_connections_past_three_quarters_of_the_descriptors_get_503(serve, stack):
    server = serve(prefix=["prlimit", "--nofile=200"])
    held = [stack.enter_context(Wire(server)) for _ in range(150)]
    assert all(wire.is_usable() for wire in held)
    with Wire(server) as late:
        response = late.response()
    assert (response.status, response.headers["Retry-After"]) == (503, "1")
    assert "too many connections" in response.error
    assert "fray_connections_refused_total 1\n" in held[0].ask(head("GET /metrics")).text
    assert held[0].ask(head("GET /api/openapi.json")).status == 200  # It can still open a file.
    held[1].__exit__()
    wait_for(lambda: "fray_connections 149\n" in held[0].ask(head("GET /metrics")).text, WAIT)
    assert server.request("GET", "/healthz").status == 200


def test_without_descriptors_it_neither_spins_nor_forgets_who_is_waiting(serve):
    server = serve()
    pid = server.process.pid
    with Wire(server) as early:
        assert early.ask(head("GET /api/games")).status == 200  # Now it has nothing more to load.
        limits = resource.prlimit(pid, resource.RLIMIT_NOFILE)
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (3, limits[1]))
        with Wire(server) as late:
            late.send(head("GET /healthz"))
            before = processor_seconds(server)
            time.sleep(0.6)
            assert processor_seconds(server) - before < 0.15
            assert "fray_connections 1\n" in early.ask(head("GET /metrics")).text
            resource.prlimit(pid, resource.RLIMIT_NOFILE, limits)
            assert late.response().body == HEALTHY


def test_requests_behind_an_unread_response_are_left_with_their_sender(server):
    request = head(f"GET {picture_path(server)}")
    before = server.metrics()["fray_received_bytes_total"]
    with Wire(server, small_buffer=True) as wire:
        wire.socket.settimeout(0.5)
        with pytest.raises(TimeoutError):
            wire.send(request * (32 * MIB // len(request)))
        assert server.metrics()["fray_received_bytes_total"] - before < 130 << 10


def test_a_websocket_that_pings_and_never_reads_is_cut_off(server):
    pings = frame(PING, bytes(125)) * (MIB // 127)
    with Socket(server, small_buffer=True) as socket:
        socket.open(server)
        socket.send(*[pings] * 15)
        with pytest.raises(ConnectionError):
            socket.send(*[pings] * 16)


def test_a_call_whose_answers_pile_up_is_reset_and_keeps_the_connection(server):
    with Wire2(server, window=0) as wire:
        stream = wire.begun(wire.call())
        server.get("/api/games")  # Calls wait while the games load, within a limit of their own.
        for count in range(22):
            assert stream.reset is None or count > 20
            wire.send(data(1, QUOTED * 100))
            wire.settle()
        assert wire.finished(1).reset == ErrorCodes.INTERNAL_ERROR
        assert wire.is_usable()


@pytest.mark.acceptance
@pytest.mark.parametrize("path", ["/nowhere", "/%"], ids=["sound", "malformed"])
def test_past_32768_open_requests_others_get_503_and_are_not_held(serve, stack, path):
    server = serve("--patience", 600)
    for _ in range(256):
        wire = stack.enter_context(Wire2(server, window=0))
        wire.send(b"".join(wire.head(path) for _ in range(128)))
        wire.begun(wire.newest)
    response = server.request("GET", "/healthz")
    assert (response.status, response.headers["Retry-After"]) == (503, "1")
    with Wire2(server, window=0) as wire:
        stream = wire.get("/healthz")
        assert (stream.status, stream.ended) == (503, True)
        assert wire.finished(wire.call()).headers["grpc-status"] == "14"  # UNAVAILABLE
    stack.close()
    wait_for(lambda: server.request("GET", "/healthz").status == 200, WAIT)


@pytest.mark.acceptance
def test_past_256_mib_of_bodies_large_ones_get_503_and_small_ones_pass(serve, stack):
    server = serve("--patience", 600)
    unfinished = post("/api/viewer", bytes(32 * MIB))[:-1]
    for _ in range(8):
        stack.enter_context(Wire(server)).send(unfinished)
    wait_until_read(server, 8 * len(unfinished))
    large = server.request("POST", "/api/viewer", body=bytes(5000))
    assert (large.status, large.headers["Retry-After"]) == (503, "5")
    assert server.request("POST", "/api/session", body=SIGN_IN.ljust(4096)).status == 200
    stack.close()
    wait_for(lambda: server.request("POST", "/api/viewer", body=bytes(5000)).status == 400, WAIT)


@pytest.mark.acceptance
def test_past_512_mib_of_unread_responses_large_ones_get_503_and_small_ones_pass(fray, serve):
    server = serve("--games", offer_picture(fray), "--patience", 600)
    path = picture_path(server)
    with Wire2(server, window=0) as wire:
        assert {wire.begun(wire.open(path)).status for _ in range(128)} == {200}
        large = server.request("GET", path)
        assert (large.status, large.headers["Retry-After"]) == (503, "5")
        assert server.request("GET", "/healthz").status == 200
        with Wire2(server, window=0) as behind:
            behind.send(data(behind.call(), QUOTED * 8))
            behind.settle()
            assert behind.streams[1].reset is None
            behind.send(data(1, QUOTED * 10))
            assert behind.finished(1).reset == ErrorCodes.INTERNAL_ERROR
    wait_for(lambda: server.request("GET", path).body == PICTURE, WAIT)
