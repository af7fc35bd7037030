"""HTTP/2 as RFC 9113 has it, from clients that keep its rules."""

import pytest
from h2.connection import H2Connection
from h2.errors import ErrorCodes
from h2.events import DataReceived, ResponseReceived, StreamEnded
from h2.settings import SettingCodes
from hyperframe.frame import PingFrame, SettingsFrame
from serving import wait_for
from wire import HEALTHY, PICTURE, SIGN_IN, Wire, events_path, picture_path, split
from wire_http2 import Wire2, data, reset, widen


def exchange_strictly(wire, method, path, body=b""):
    """With h2, which keeps to the server's windows and raises if the server breaks a rule."""
    client = H2Connection()
    client.initiate_connection()
    start = {":method": method, ":scheme": "http", ":authority": "localhost", ":path": path}
    client.send_headers(1, list(start.items()), end_stream=not body)
    status, received = None, bytearray()
    while True:
        while size := min(len(body), client.local_flow_control_window(1), 16384):
            client.send_data(1, body[:size], end_stream=size == len(body))
            body = body[size:]
        wire.send(client.data_to_send())
        assert wire.input.peek(1), "the connection has ended"
        for event in client.receive_data(wire.input.read1()):
            if isinstance(event, ResponseReceived):
                status = int(dict(event.headers)[b":status"])
            elif isinstance(event, DataReceived):
                received += event.data
                client.acknowledge_received_data(event.flow_controlled_length, 1)
            elif isinstance(event, StreamEnded):
                return status, received


def test_a_strict_client_downloads_through_its_small_windows(server, tls):
    with Wire(server, tls, ["h2"]) as wire:
        assert exchange_strictly(wire, "GET", picture_path(server)) == (200, PICTURE)


def test_a_strict_client_uploads_more_than_the_servers_window(server, tls):
    with Wire(server, tls, ["h2"]) as wire:
        status, answer = exchange_strictly(wire, "POST", "/api/viewer", PICTURE)
    expected = server.request("POST", "/api/viewer", body=PICTURE)
    assert (status, answer) == (400, expected.body)


def test_the_server_announces_its_limits_and_answers_pings(server, tls):
    with Wire2(server, tls) as wire:
        wire.send(PingFrame(opaque_data=b"12345678").serialize())
        wire.read_until(lambda: wire.pongs)
    assert wire.pongs == [b"12345678"]
    assert wire.settings[SettingCodes.MAX_CONCURRENT_STREAMS] == 128
    assert wire.settings[SettingCodes.MAX_HEADER_LIST_SIZE] == 32 << 10


@pytest.mark.parametrize("seed", range(3))
def test_frames_mean_the_same_wherever_they_are_split(server, tls, seed):
    with Wire2(server, tls, greet=False) as wire:
        sent = wire.greeting + wire.head("/api/session", method="POST", end=False)
        sent += data(1, SIGN_IN[:9]) + wire.head("/healthz") + data(1, SIGN_IN[9:], end=True)
        wire.send(sent[: seed + 1], *split(sent[seed + 1 :], seed))
        assert b'"admin":true' in wire.finished(1).body
        assert wire.finished(3).body == HEALTHY


def test_a_response_waits_for_its_window_and_holds_up_no_other(server):
    with Wire2(server, window=1000) as wire:
        stream = wire.begun(wire.open(picture_path(server)))
        assert wire.is_usable()
        wire.settle()
        assert stream.body == PICTURE[:1000]
        wire.send(widen(1, len(PICTURE)))
        assert wire.finished(1).body == PICTURE


def test_a_129th_stream_is_refused_until_one_is_cancelled(server):
    events = events_path(server)
    with Wire2(server) as wire:
        token = ("authorization", f"Bearer {server.admin}")
        numbers = [wire.open(events, token) for _ in range(128)]
        assert {wire.begun(number).status for number in numbers} == {200}
        assert wire.get("/healthz").reset == ErrorCodes.REFUSED_STREAM
        wire.send(reset(1))
        assert wire.is_usable()
        assert server.metrics()["fray_viewers"] == 127
    wait_for(lambda: server.metrics()["fray_viewers"] == 0, 10)


def test_a_129th_stream_from_a_client_that_knows_the_limit_ends_the_connection(server):
    with Wire2(server, window=0) as wire:
        wire.send(SettingsFrame(flags=["ACK"]).serialize())
        wire.send(b"".join(wire.head("/healthz") for _ in range(129)))
        assert wire.farewell() == ErrorCodes.PROTOCOL_ERROR


def test_head_gets_a_length_and_no_data(server):
    with Wire2(server) as wire:
        stream = wire.finished(wire.open(picture_path(server), method="HEAD"))
    assert (stream.headers["content-length"], stream.body) == (str(len(PICTURE)), b"")


def test_a_client_that_expects_100_is_invited_to_send_its_body(server):
    with Wire2(server) as wire:
        wire.open("/api/session", ("expect", "100-continue"), method="POST", end=False)
        assert wire.begun(1).status == 100
        wire.send(data(1, SIGN_IN, end=True))
        assert wire.finished(1).status == 200


def test_cookies_that_come_one_by_one_are_joined(server):
    own = server.sign_in(server.admin)["Cookie"]
    with Wire2(server) as wire:
        stream = wire.get("/api/session", ("cookie", "a=b"), ("cookie", own), ("cookie", "c=d"))
    assert b'"admin":true' in stream.body


def test_a_stopping_server_says_goaway_and_finishes_what_it_was_sending(serve):
    server = serve()
    with Wire2(server, window=0) as wire:
        stream = wire.begun(wire.open("/healthz"))
        server.process.terminate()
        wire.read_until(lambda: wire.goaway is not None)
        wire.send(widen(1, 100))
        assert (wire.farewell(), stream.body) == (ErrorCodes.NO_ERROR, HEALTHY)
    assert server.process.wait(10) == 0
