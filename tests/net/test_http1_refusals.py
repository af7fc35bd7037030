"""Malformed and oversized HTTP/1.1 gets its status at once, and never reaches a route."""

import random
import socket

import pytest
from wire import SIGN_IN, Wire, chunked, head, post

SESSION = "POST /api/session"
CHUNKED = "Transfer-Encoding: chunked"
SIZE = b"%x" % len(SIGN_IN)


def with_line(line):
    return b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n" + line + b"\r\n\r\n"


UNFRAMED = {
    "length and chunks": (head(SESSION, "Content-Length: 5", CHUNKED) + chunked(SIGN_IN), 400),
    "chunks and length": (head(SESSION, CHUNKED, "Content-Length: 5") + chunked(SIGN_IN), 400),
    "two lengths": (head(SESSION, "Content-Length: 0", "Content-Length: 5"), 400),
    "a list of lengths": (head(SESSION, "Content-Length: 0, 5"), 400),
    "a space in a length": (head(SESSION, "Content-Length: 1 0"), 400),
    "a signed length": (head(SESSION, "Content-Length: +5"), 400),
    "a negative length": (head(SESSION, "Content-Length: -1"), 400),
    "an empty length": (head(SESSION, "Content-Length:"), 400),
    "a length past 64 bits": (head(SESSION, f"Content-Length: {2**64}"), 400),
    "chunked twice": (head(SESSION, CHUNKED, CHUNKED) + chunked(SIGN_IN), 400),
    "an unknown coding": (head(SESSION, "Transfer-Encoding: gzip, chunked"), 501),
    "a chunk's size in words": (head(SESSION, CHUNKED) + b"five\r\n", 400),
    "a chunk's size past 64 bits": (head(SESSION, CHUNKED) + b"1" + b"0" * 16 + b"\r\n", 400),
    "a chunk's size before a bare CR": (
        head(SESSION, CHUNKED) + SIZE + b"\rX" + SIGN_IN + b"\r\n0\r\n\r\n",
        400,
    ),
    "a chunk longer than its size": (
        head(SESSION, CHUNKED) + SIZE + b"\r\n" + SIGN_IN + b"XX0\r\n\r\n",
        400,
    ),
    "a space before a colon": (with_line(b"Content-Length : 0"), 400),
    "a space before any colon": (with_line(b"Name : value"), 400),
    "a space in a name": (with_line(b"Two words: value"), 400),
    "a header without a name": (with_line(b": value"), 400),
    "a header without a colon": (with_line(b"Name"), 400),
    "a folded coding": (head(SESSION, CHUNKED, " , identity") + chunked(SIGN_IN), 501),
    "a zero byte in a value": (with_line(b"Name: a\0b"), 400),
    "a bare CR in a value": (with_line(b"Name: a\rXContent-Length: 0"), 400),
    "a bare LF in a value": (with_line(b"Name: a\nContent-Length: 0"), 400),
    "a bare CR for the last line": (with_line(b"Name: a")[:-1] + b"X", 400),
    "no host": (b"GET /healthz HTTP/1.1\r\n\r\n", 400),
    "two hosts": (with_line(b"Host: localhost"), 400),
    "a space in the target": (head("GET /health z"), 400),
    "a tab in the target": (head("GET /health\tz"), 400),
    "another protocol": (b"SSH-2.0-OpenSSH_9.2\r\n", 400),
    "HTTP/0.9": (b"GET /healthz\r\n\r\n", 505),
    "HTTP/3.0": (head("GET /healthz").replace(b"1.1", b"3.0"), 505),
}


@pytest.mark.parametrize(("sent", "status"), UNFRAMED.values(), ids=UNFRAMED)
def test_a_request_whose_end_is_in_doubt_is_refused_and_nothing_after_it_is_read(
    server, sent, status
):
    with Wire(server) as wire:
        response = wire.ask(sent + head("GET /healthz"))
        assert (response.status, response.headers["Connection"]) == (status, "close")
        assert response.error
        assert wire.rest() == b""


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("GET /%zz", 400, "two hexadecimal digits"),
        ("GET /healthz?a=%4", 400, "two hexadecimal digits"),
        ("GET /healthz%00", 400, "not UTF-8"),
        ("GET /healthz?a=%ff", 400, "not UTF-8"),
        ("GET /%c0%af", 400, "not UTF-8"),
        ("GET *", 400, "start with /"),
        ("GET http://user@localhost/healthz", 400, "host's name"),
        ("CONNECT localhost:1", 501, "not a proxy"),
        pytest.param("GET /healthz?" + "&".join("a" * 101), 414, "100 parameters", id="101"),
    ],
)
def test_a_senseless_target_is_told_why(server, line, status, words):
    with Wire(server) as wire:
        response = wire.ask(head(line))
    assert (response.status, words in response.error) == (status, True)


def test_a_target_may_have_8_kib_and_100_parameters(server):
    target = ("/healthz?" + "&".join("a" * 100)).ljust(8 << 10, "a")
    with Wire(server) as wire:
        assert wire.ask(head(f"GET {target}")).status == 200
        assert wire.ask(head(f"GET {target}a")).status == 414


def test_a_head_may_have_32_kib_as_http2_counts_it(server):
    room = (32 << 10) - len(":path/healthz" + "hostlocalhost" + "name") - 3 * 32
    with Wire(server) as wire:
        assert wire.ask(head("GET /healthz", "Name: " + "x" * room)).status == 200
        assert wire.ask(head("GET /healthz", "Name: " + "x" * (room + 1))).status == 431


@pytest.mark.parametrize(
    ("start", "filler", "status"),
    [
        (b"GET /", b"a", 414),
        (b"GET / HTTP/1.1\r\n", b"a", 431),
        (b"GET / HTTP/1.1\r\nName: ", b"a", 431),
        (b"GET / HTTP/1.1\r\n", b"a:\r\n", 431),
        (b"GET / HTTP/1.1\r\n", b"Cookie: a\r\n", 431),
    ],
)
def test_an_oversized_head_is_refused_before_it_ends(server, start, filler, status):
    with Wire(server) as wire:
        assert wire.ask(start + filler * 33000).status == status
        assert wire.rest() == b""


def test_a_body_may_fill_its_routes_limit_and_no_more(server):
    full = SIGN_IN.ljust(4096)
    with Wire(server) as wire:
        assert wire.ask(post("/api/session", full)).status == 200
        assert wire.ask(head(SESSION, CHUNKED) + chunked(full[:9], full[9:])).status == 200
        assert wire.ask(post("/api/session", full + b" ")).status == 413
        endless = wire.ask(head(SESSION, CHUNKED) + b"ffffffff\r\n" + full + b" ")
        assert (endless.status, "4096 bytes" in endless.error) == (413, True)
        assert wire.rest() == b""


def test_a_client_that_sends_all_of_a_refused_body_can_still_read_why(server, tls):
    with Wire(server, tls) as wire:
        assert wire.ask(post("/api/session", bytes(8 << 20))).status == 413
        assert wire.rest() == b""


def test_a_body_that_is_cut_short_is_not_acted_on(server):
    with Wire(server) as wire:
        wire.send(post("/api/session", SIGN_IN + b" ")[:-1])
        wire.socket.shutdown(socket.SHUT_WR)
        assert wire.rest() == b""


@pytest.mark.parametrize("seed", range(2))
def test_damaged_requests_get_whole_responses_and_harm_nobody(server, seed):
    chance = random.Random(seed)
    sound = head("GET /healthz?a=%20", "Cookie: a=b", CHUNKED) + chunked(b"body")
    sound += post("/nowhere", b"body")
    statuses = set()
    for _ in range(150):
        damaged = bytearray(sound)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(1, len(damaged))
            damaged[at : at + chance.randint(0, 2)] = chance.choices(b"\0\r\n :%;0f\xff", k=1)
        with Wire(server) as wire:
            wire.send(damaged)
            wire.socket.shutdown(socket.SHUT_WR)
            while wire.input.peek(1):
                statuses.add(wire.response().status)
    assert {200, 400} <= statuses <= {200, 400, 403, 404, 501, 505}
