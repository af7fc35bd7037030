"""WebSocket as RFC 6455 has it, on a seat's socket."""

import struct

import pytest
from wire import split
from wire_socket import (
    BINARY,
    CLOSE,
    CONTINUATION,
    PING,
    PONG,
    TEXT,
    Socket,
    action,
    frame,
    handshake,
)

MOST = 64 << 10


@pytest.fixture
def socket(server):
    with Socket(server) as connected:
        yield connected.open(server)


def fragments(pieces, opcode=TEXT):
    return [
        frame(CONTINUATION if index else opcode, piece, last=index == len(pieces) - 1)
        for index, piece in enumerate(pieces)
    ]


def test_the_handshake_proves_the_key_and_agrees_to_no_extension(server, tls):
    with Socket(server, tls) as socket:
        response = socket.ask(handshake(server, "Sec-WebSocket-Extensions: permessage-deflate"))
    assert response.status == 101
    assert response.headers["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
    assert (response.headers["Upgrade"], response.headers["Connection"]) == ("websocket", "Upgrade")
    assert "Sec-WebSocket-Extensions" not in response.headers
    assert "Transfer-Encoding" not in response.headers


@pytest.mark.parametrize(
    ("more", "changes"),
    [
        ([], {"Connection": "keep-alive, upgrade", "Upgrade": "WebSocket"}),
        (["Connection: Upgrade"], {"Connection": "keep-alive"}),
        (["Content-Length: 0"], {}),
    ],
    ids=str,
)
def test_the_handshake_may_be_spelled_in_any_lawful_way(server, more, changes):
    with Socket(server) as socket:
        assert socket.ask(handshake(server, *more, **changes)).status == 101


@pytest.mark.parametrize(
    "changes",
    [
        {"Upgrade": "websockets"},
        {"Connection": None},
        {"Sec-WebSocket-Key": None},
        {"Sec-WebSocket-Key": "c2hvcnQ="},
        {"Sec-WebSocket-Key": "!" * 22 + "=="},
        {"Sec-WebSocket-Key": "A" * 24},
        {"Content-Length": "1"},
    ],
    ids=str,
)
def test_a_wrong_handshake_is_refused(server, changes):
    with Socket(server) as socket:
        assert socket.ask(handshake(server, **changes)).status == 400


def test_http_1_0_cannot_switch_protocols(server):
    with Socket(server) as socket:
        assert socket.ask(handshake(server).replace(b"HTTP/1.1", b"HTTP/1.0")).status == 400


def test_another_version_is_told_which_is_spoken(server):
    with Socket(server) as socket:
        response = socket.ask(handshake(server, **{"Sec-WebSocket-Version": "8"}))
        assert (response.status, response.headers["Sec-WebSocket-Version"]) == (426, "13")
        assert response.headers["Upgrade"] == "websocket"
        assert socket.is_usable()


@pytest.mark.parametrize("seed", range(3))
def test_messages_mean_the_same_however_they_are_fragmented_and_split(server, tls, seed):
    first, *rest = fragments(split(action(), seed, 12))
    sent = [handshake(server), first, frame(PING, b"between"), *rest, frame(TEXT, action(300))]
    with Socket(server, tls) as socket:
        assert socket.ask(*split(b"".join(sent), seed, 60)).status == 101
        assert socket.frame() == (PONG, b"between")
        assert [socket.got_action(), socket.got_action()] == [True, True]


def test_frames_may_come_with_the_handshake(server):
    with Socket(server) as socket:
        assert socket.ask(handshake(server) + frame(TEXT, action())).status == 101
        assert socket.got_action()


@pytest.mark.parametrize("size", [125, 126, 65535, MOST])
def test_each_form_of_length_is_read(socket, size):
    socket.send(frame(TEXT, action(size)))
    assert socket.got_action()


def test_an_empty_message_is_a_message(socket):
    socket.send(frame(BINARY))
    assert b"expected JSON" in socket.frame()[1]


def test_each_message_may_have_1024_fragments_with_pings_between(socket):
    message = frame(PONG).join(fragments([b" "] * 1024))
    socket.send(message * 2, frame(PING, b"still here"))
    while (heard := socket.frame())[0] == TEXT:
        pass
    assert heard == (PONG, b"still here")


def test_a_ping_gets_its_bytes_back_and_a_pong_nothing(socket):
    socket.send(frame(PONG, b"unasked"), frame(PING, bytes(range(125))))
    assert socket.frame() == (PONG, bytes(range(125)))


@pytest.mark.parametrize("code", [1000, 1001, 4999, None])
def test_a_close_is_answered_and_nothing_after_it(socket, code):
    payload = struct.pack(">H", code) + b"bye" if code else b""
    socket.send(frame(CLOSE, payload) + frame(TEXT, action()))
    assert socket.close_code() == code


BREACHES = {
    "no mask": (frame(TEXT, b"{}", mask=b""), 1002),
    "a reserved bit": (frame(TEXT, b"{}", reserved=4), 1002),
    "a reserved opcode": (frame(3), 1002),
    "a reserved control": (frame(11), 1002),
    "a continuation of nothing": (frame(CONTINUATION, b"{}"), 1002),
    "a message within a message": (frame(TEXT, b"{", last=False) + frame(TEXT, b"}"), 1002),
    "a fragmented ping": (frame(PING, last=False), 1002),
    "a long ping": (frame(PING, bytes(126)), 1002),
    "a length in too long a form": (b"\x81\xfe\0\1\0\0\0\0x", 1002),
    "a length past 63 bits": (b"\x81\xff" + b"\xff" * 8 + bytes(5), 1002),
    "a close with a reserved code": (frame(CLOSE, struct.pack(">H", 1005)), 1002),
    "a close with half a code": (frame(CLOSE, b"\3"), 1002),
    "a reason that is not UTF-8": (frame(CLOSE, b"\x03\xe8\xff"), 1007),
    "text that is not UTF-8": (frame(TEXT, b"\xc0\xaf"), 1007),
    "a surrogate": (frame(TEXT, b"\xed\xa0\x80"), 1007),
    "half a character": (frame(TEXT, b"\xe2\x82"), 1007),
    "a byte too many": (frame(TEXT, action(MOST + 1)), 1009),
    "too many in fragments": (b"".join(fragments([bytes(MOST), b"x"], BINARY)), 1009),
    "too many fragments": (b"".join(fragments([b" "] * 1025)), 1009),
    "the start of a huge frame": (b"\x82\xff\x7f" + b"\xff" * 7 + bytes(5), 1009),
}


@pytest.mark.parametrize(("sent", "code"), BREACHES.values(), ids=BREACHES)
def test_a_breach_closes_the_socket_with_its_code(socket, sent, code):
    socket.send(sent)
    assert socket.close_code() == code
