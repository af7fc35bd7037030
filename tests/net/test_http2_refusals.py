"""Malformed, oversized and too frequent HTTP/2 ends its stream or its connection, and no other."""

import time

import pytest
from h2.errors import ErrorCodes
from hyperframe import frame as frames
from wire import SIGN_IN, events_path
from wire_http2 import PREFACE, Wire2, data, reset, widen

PING = frames.PingFrame(opaque_data=b"12345678").serialize()


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        pytest.param("/" + "a" * (8 << 10), [], 414, id="a long target"),
        pytest.param("/healthz", [("name", "x" * (32 << 10))], 431, id="a long value"),
        pytest.param("/healthz", [("a", "")] * 1000, 431, id="many headers"),
        pytest.param("/healthz", [("a", "x" * 4000)] * 5000, 431, id="20 MB packed into 9 kB"),
        pytest.param("/%zz", [], 400, id="a bad escape"),
    ],
)
def test_a_refused_head_gets_its_status_and_keeps_the_connection(server, path, headers, status):
    with Wire2(server) as wire:
        stream = wire.get(path, *headers)
        assert (stream.status, bool(stream.error)) == (status, True)
        assert wire.is_usable()


@pytest.mark.parametrize(
    "header",
    [
        ("Upper", "case"),
        ("connection", "close"),
        ("transfer-encoding", "chunked"),
        (":path", "/again"),
        ("content-length", "1"),
    ],
    ids=lambda header: header[0],
)
def test_a_malformed_request_is_reset_and_keeps_the_connection(server, header):
    with Wire2(server) as wire:
        assert wire.get("/healthz", header).reset == ErrorCodes.PROTOCOL_ERROR
        assert wire.is_usable()


def test_an_oversized_body_is_refused_before_it_ends_and_may_still_be_sent(server):
    with Wire2(server) as wire:
        wire.send(wire.head("/api/session", method="POST", end=False) + data(1, bytes(4097)))
        stream = wire.finished(1)
        wire.send(data(1, bytes(50000), end=True))
        assert wire.is_usable()
        assert (stream.status, stream.reset) == (413, None)


def test_a_body_shorter_than_its_length_is_not_acted_on(server):
    with Wire2(server) as wire:
        wire.open("/api/session", ("content-length", "99"), method="POST", end=False)
        wire.send(data(1, SIGN_IN, end=True))
        stream = wire.finished(1)
    assert (stream.heads, stream.reset) == ([], ErrorCodes.PROTOCOL_ERROR)


BREACHES = {
    "data on stream 0": (b"\0\0\1\0\0\0\0\0\0x", ErrorCodes.PROTOCOL_ERROR),
    "a short ping": (b"\0\0\1\6\0\0\0\0\0x", ErrorCodes.FRAME_SIZE_ERROR),
    "a frame of 16 MiB": (b"\xff\xff\xff\1\4\0\0\0\1", ErrorCodes.FRAME_SIZE_ERROR),
    "a window past 2 GiB": (widen(0, 2**31 - 1), ErrorCodes.FLOW_CONTROL_ERROR),
    "a head that is not HPACK": (b"\0\0\1\1\5\0\0\0\1\x80", ErrorCodes.COMPRESSION_ERROR),
    "a ping within a head": (b"\0\0\1\1\1\0\0\0\1\x82" + PING, ErrorCodes.PROTOCOL_ERROR),
}


@pytest.mark.parametrize(("sent", "code"), BREACHES.values(), ids=BREACHES)
def test_a_breach_of_the_protocol_gets_goaway_with_its_code(server, sent, code):
    with Wire2(server) as wire:
        wire.send(sent)
        assert wire.farewell() == code


def test_a_wrong_preface_ends_the_connection(server):
    with Wire2(server, greet=False) as wire:
        wire.send(PREFACE.replace(b"SM", b"XX"))
        assert wire.farewell() in (None, ErrorCodes.PROTOCOL_ERROR)


NUISANCES = {
    "pings": lambda wire: PING,
    "settings": lambda wire: frames.SettingsFrame().serialize(),
    "priorities": lambda wire: frames.PriorityFrame(1).serialize(),
    "empty data": lambda wire: data(1, b""),
    "cancelled requests": lambda wire: wire.head("/nowhere", end=False) + reset(wire.newest),
    "malformed requests": lambda wire: wire.head("/healthz", ("Upper", "case")),
}


@pytest.mark.parametrize("make", NUISANCES.values(), ids=NUISANCES)
def test_frames_that_only_make_work_are_borne_for_a_while_and_then_end_it(server, make):
    with Wire2(server) as wire, Wire2(server) as bystander:
        wire.open("/api/session", method="POST", end=False)
        for _ in range(4):
            wire.send(b"".join(make(wire) for _ in range(100)))
            wire.settle()
        assert wire.is_usable()
        wire.send(b"".join(make(wire) for _ in range(2000)))
        assert wire.farewell() == ErrorCodes.ENHANCE_YOUR_CALM
        assert bystander.is_usable()


@pytest.mark.acceptance
def test_the_allowance_of_pings_comes_back_with_time(server):
    with Wire2(server) as wire:
        for count, pause in (950, 1.6), (120, 0):
            wire.send(PING * count)
            wire.settle()
            time.sleep(pause)
        assert wire.is_usable()


def test_pings_that_keep_pace_with_data_are_no_nuisance(server):
    with Wire2(server, window=0) as wire:
        stream = wire.begun(wire.open("/api/openapi.json"))
        for count in range(1, 1500):
            wire.send(widen(1, 1) + PING)
            wire.read_until(lambda count=count: len(stream.body) == count)
        assert wire.is_usable()


@pytest.mark.parametrize("place", ["head", "trailers"])
def test_fields_that_unpack_to_far_too_much_end_the_connection(server, place):
    bulk = [("a", "x" * 4000)] * 10000
    with Wire2(server) as wire:
        if place == "head":
            wire.open("/healthz", *bulk)
        else:
            number = wire.open("/api/session", method="POST", end=False)
            block = wire.encoder.encode(bulk, huffman=False)
            flags = ["END_HEADERS", "END_STREAM"]
            wire.send(frames.HeadersFrame(number, block, flags=flags).serialize())
        wire.read_until(lambda: wire.goaway is not None or wire.streams[1].ended)
        assert wire.goaway == ErrorCodes.ENHANCE_YOUR_CALM


def test_a_head_may_be_continued_eight_times_and_no_more(server):
    def continued(count):
        block = wire.head("/healthz")[9:]
        pieces = [frames.HeadersFrame(wire.newest, block, flags=["END_STREAM"])]
        pieces += [frames.ContinuationFrame(wire.newest) for _ in range(count)]
        pieces[-1].flags.add("END_HEADERS")
        return b"".join(piece.serialize() for piece in pieces)

    with Wire2(server) as wire:
        wire.send(continued(8))
        assert wire.finished(1).status == 200
        wire.send(continued(9))
        assert wire.farewell() in (None, ErrorCodes.ENHANCE_YOUR_CALM)


def test_a_connection_that_is_ended_frees_its_viewers(server):
    with Wire2(server) as wire:
        token = ("authorization", f"Bearer {server.admin}")
        wire.begun(wire.open(events_path(server), token))
        assert server.metrics()["fray_viewers"] == 1
        wire.send(PING * 2000)
        wire.farewell()
        assert server.metrics()["fray_viewers"] == 0
