"""Peers that are slow to speak or to read are let go in the time that docs/limits.md gives."""

import contextlib
import select
import ssl
import time

import pytest
from h2.errors import ErrorCodes
from hyperframe.frame import HeadersFrame
from wire import (
    PATIENCE,
    PICTURE,
    SIGN_IN,
    Wire,
    events_path,
    head,
    picture_path,
    post,
    wait_until_alone,
)
from wire_http2 import Wire2, data, message, widen
from wire_socket import PING, PONG, Socket, frame

pytestmark = pytest.mark.acceptance


@contextlib.contextmanager
def lasting(patiences):
    """The server looks at its clocks four times in a patience."""
    began = time.monotonic()
    yield
    assert patiences - 0.25 <= (time.monotonic() - began) / PATIENCE < patiences + 1


def trickle(wire, sent, pause=PATIENCE / 5):
    """Sends a byte at a time, until the server speaks."""
    for byte in sent:
        wire.send(bytes([byte]))
        if select.select([wire.socket], [], [], pause)[0]:
            return


@pytest.mark.parametrize("sent", [b"", b"PR", b"\x16\x03\x01\x02\0\x01"], ids=repr)
def test_a_peer_that_shows_no_protocol_is_closed(hasty, sent):
    with lasting(1), Wire(hasty) as wire:
        wire.send(sent)
        assert wire.rest() == b""


def test_an_unfinished_head_gets_408(hasty, tls):
    with Wire(hasty, tls) as wire, lasting(1):
        assert wire.ask(head("GET /healthz")[:-2]).status == 408
        assert wire.rest() == b""


def test_a_head_gains_no_time_by_trickling(hasty):
    with Wire(hasty) as wire, lasting(1):
        trickle(wire, head("GET /healthz"))
        assert wire.response().status == 408


def test_a_body_that_pauses_gets_408(hasty):
    with Wire(hasty) as wire, lasting(1):
        assert wire.ask(post("/api/session", SIGN_IN)[:-1]).status == 408
        assert wire.rest() == b""


@pytest.mark.parametrize("start", [0, 3000])
def test_a_body_that_trickles_gets_408_however_fast_it_began(hasty, start):
    with Wire(hasty) as wire, lasting(4):
        wire.send(head("POST /api/session", "Content-Length: 4000") + bytes(start))
        trickle(wire, bytes(100))
        assert wire.response().status == 408


def test_a_body_that_keeps_to_a_kilobyte_a_second_may_take_longer(hasty):
    body = SIGN_IN.ljust(4000)
    with Wire(hasty) as wire:
        wire.send(head("POST /api/session", "Content-Length: 4000"))
        for start in range(0, len(body), 125):
            time.sleep(PATIENCE / 5)
            wire.send(body[start : start + 125])
        assert wire.response().json()["admin"]


def test_an_unwanted_body_is_not_awaited_for_long(hasty):
    with Wire(hasty) as wire, lasting(1):
        assert wire.ask(head("POST /nowhere", "Content-Length: 1")).status == 404
        assert wire.rest() == b""


def test_an_idle_connection_is_closed(hasty):
    with Wire(hasty) as wire, lasting(5):
        assert wire.is_usable()
        assert wire.rest() == b""


def test_a_peer_that_does_not_close_after_its_last_response_is_dropped(hasty):
    with Wire(hasty) as wire, lasting(2):
        assert wire.ask(head("GET /healthz", "Connection: close")).status == 200
        wait_until_alone(hasty)


def test_a_reader_that_stops_is_reset_and_delays_nobody(hasty, tls):
    request = head(f"GET {picture_path(hasty)}")
    with Wire(hasty, tls, small_buffer=True) as wire:
        with lasting(4):
            wire.send(request)
            wait_until_alone(hasty)
        with pytest.raises((ConnectionResetError, ssl.SSLEOFError)):
            wire.rest()


def test_a_reader_that_is_only_slow_gets_everything(hasty):
    with Wire(hasty, small_buffer=True) as wire:
        wire.send(head(f"GET {picture_path(hasty)}"))
        wire.response_head()
        for start in range(0, len(PICTURE), 512 << 10):
            time.sleep(PATIENCE)
            assert wire.take(512 << 10) == PICTURE[start : start + (512 << 10)]


def test_an_idle_http2_connection_gets_goaway_even_if_it_pings(hasty):
    with Wire2(hasty) as wire, lasting(5):
        assert wire.is_usable()
        time.sleep(3 * PATIENCE)
        wire.settle()
        assert wire.farewell() == ErrorCodes.NO_ERROR


def test_an_unfinished_http2_head_ends_the_connection(hasty):
    with Wire2(hasty) as wire, lasting(1):
        wire.send(HeadersFrame(1, b"\x82").serialize())
        assert wire.farewell() == ErrorCodes.ENHANCE_YOUR_CALM


def test_an_http2_body_that_pauses_gets_408_and_keeps_the_connection(hasty):
    with Wire2(hasty) as wire, lasting(1):
        assert wire.finished(wire.open("/api/session", method="POST", end=False)).status == 408
        assert wire.is_usable()


def test_a_stream_whose_window_stays_shut_is_reset_and_keeps_the_connection(hasty):
    with Wire2(hasty, window=0) as wire, lasting(4):
        assert wire.get("/healthz").reset == ErrorCodes.INTERNAL_ERROR
        assert wire.is_usable()


def test_a_stream_whose_window_opens_slowly_is_kept(hasty):
    with Wire2(hasty, window=0) as wire:
        wire.open("/healthz")
        for _ in range(3):
            time.sleep(2 * PATIENCE)
            wire.send(widen(1, 5))
        assert wire.finished(1).ended


def test_a_grpc_call_may_be_silent_between_messages_but_not_within_one(hasty):
    with Wire2(hasty) as wire:
        stream = wire.begun(wire.call())
        wire.send(data(1, message(b"")[:2]), data(1, message(b"")[2:]))
        wire.read_until(lambda: stream.body)
        time.sleep(6 * PATIENCE)
        with lasting(1):
            wire.send(data(1, message(b"half")[:7]))
            assert wire.finished(1).headers["grpc-status"] == "4"  # DEADLINE_EXCEEDED


def test_a_silent_event_stream_is_kept_and_gets_heartbeats(hasty):
    events = events_path(hasty)
    with Wire(hasty) as wire:
        wire.send(head(f"GET {events}", f"Authorization: Bearer {hasty.admin}"))
        assert wire.response_head().status == 200
        assert [wire.chunk() for _ in range(6)] == [b":\n\n"] * 6


def test_a_websocket_that_answers_pings_is_kept(hasty):
    with Socket(hasty) as peer:
        peer.open(hasty, "events")
        for _ in range(6):
            assert peer.frame() == (PING, b"")
            peer.send(frame(PONG))
        peer.send(frame(PING, b"still there"))
        assert peer.frame() == (PONG, b"still there")


def test_a_websocket_that_answers_no_ping_is_closed(hasty):
    with Socket(hasty) as peer:
        peer.open(hasty, "events")
        with lasting(5):
            assert peer.rest() in [frame(PING, mask=b"") * count for count in (3, 4)]
