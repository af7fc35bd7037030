"""HTTP/1.1 as RFC 9112 has it, from clients that keep its rules."""

import socket
import time
from email.utils import parsedate_to_datetime

import pytest
from wire import (
    HEALTHY,
    PICTURE,
    SIGN_IN,
    Wire,
    chunked,
    events_path,
    head,
    picture_path,
    post,
    split,
    wait_until_alone,
)

CHUNKED = head("POST /api/session", "Transfer-Encoding: chunked")
EXPECT = "Expect: 100-continue"


def test_a_connection_serves_request_after_request(server, tls):
    with Wire(server, tls) as wire:
        assert wire.ask(post("/api/session", SIGN_IN)).json()["admin"]
        assert wire.ask(head("GET /nowhere")).status == 404
        assert wire.ask(head(f"GET {picture_path(server)}")).body == PICTURE
        assert wire.is_usable()


def test_a_response_is_dated(server):
    date = server.request("GET", "/healthz").headers["Date"]
    assert abs(parsedate_to_datetime(date).timestamp() - time.time()) < 60


def test_connection_close_ends_it_and_drops_what_follows(server, tls):
    with Wire(server, tls) as wire:
        response = wire.ask(head("GET /healthz", "Connection: close") + head("GET /healthz"))
        assert (response.body, response.headers["Connection"]) == (HEALTHY, "close")
        assert wire.rest() == b""


def test_pipelined_requests_are_answered_in_order(server, tls):
    paths = ["/api/games/snake/preview", "/healthz", picture_path(server), "/nowhere"]
    with Wire(server, tls) as wire:
        wire.send(b"".join(head(f"GET {path}") for path in paths))
        slow, quick, large, missing = (wire.response() for _ in paths)
    assert slow.body == server.request("GET", paths[0]).body
    assert (slow.status, quick.body, large.body, missing.status) == (200, HEALTHY, PICTURE, 404)


def test_a_pipeline_longer_than_the_server_holds_loses_nothing(server, tls):
    with Wire(server, tls) as wire:
        padded = head("GET /healthz", "Padding: " + "x" * 500)
        wire.send(head(f"GET {picture_path(server)}") + padded * 200)
        assert wire.response().body == PICTURE
        assert [wire.response().body for _ in range(200)] == [HEALTHY] * 200


@pytest.mark.parametrize("seed", range(4))
def test_requests_mean_the_same_wherever_they_are_split(server, tls, seed):
    requests = [
        post("/api/session", SIGN_IN),
        CHUNKED + chunked(*split(SIGN_IN, seed, 4)),
        head("GET /api/se%73sion?a=b", "Empty:", f"aUtHoRiZaTiOn: \t Bearer {server.admin} \t"),
    ]
    with Wire(server, tls) as wire:
        wire.send(*split(b"".join(requests), seed, 60))
        assert [wire.response().json()["admin"] for _ in requests] == [True] * 3


@pytest.mark.parametrize("method", ["POST", "PUT", "PROPFIND"])
def test_a_method_that_starts_like_the_preface_of_http2_is_not_taken_for_it(server, method):
    request = head(f"{method} /healthz")
    with Wire(server) as wire:
        assert wire.ask(request[:1], request[1:2], request[2:]).status == 405


def test_chunks_may_have_extensions_and_trailers_which_are_not_headers(server):
    body = b"%X;name=value\r\n%s\r\n0\r\nOrigin: null\r\n\r\n" % (len(SIGN_IN), SIGN_IN)
    with Wire(server) as wire:
        assert wire.ask(CHUNKED + body).json()["admin"]
        assert wire.is_usable()


def test_a_client_that_expects_100_is_invited_to_send_its_body(server, tls):
    with Wire(server, tls) as wire:
        request = head("POST /api/session", f"Content-Length: {len(SIGN_IN)}", EXPECT)
        assert wire.ask(request).status == 100
        assert wire.ask(SIGN_IN).json()["admin"]
        assert wire.is_usable()


@pytest.mark.parametrize(("path", "status"), [("/api/session", 413), ("/nowhere", 404)])
def test_a_body_that_would_be_refused_is_not_invited(server, path, status):
    with Wire(server) as wire:
        assert wire.ask(head(f"POST {path}", "Content-Length: 5000", EXPECT)).status == status
        assert wire.rest() == b""


def test_a_small_unwanted_body_is_skipped_and_never_taken_for_a_request(server):
    body = head("GET /nowhere")
    with Wire(server) as wire:
        assert wire.ask(head("POST /healthz", f"Content-Length: {len(body)}")).status == 405
        wire.send(body)
        assert wire.is_usable()


def test_head_gets_the_headers_of_get_and_no_body(server):
    events = events_path(server)
    with Wire(server) as wire:
        for path in picture_path(server), "/nowhere", events:
            wire.send(head(f"HEAD {path}", f"Authorization: Bearer {server.admin}"))
        assert wire.response_head().headers["Content-Length"] == str(len(PICTURE))
        assert wire.response_head().status == 404
        assert wire.response_head().headers["Content-Type"] == "text/event-stream"
        assert wire.is_usable()


def test_not_modified_has_no_body(server):
    with Wire(server) as wire:
        tag = wire.ask(head("GET /api/openapi.json")).headers["ETag"]
        assert wire.ask(head("GET /api/openapi.json", f"If-None-Match: {tag}")).status == 304
        assert wire.is_usable()


def test_http_1_0_needs_no_host_and_keeps_its_connection_only_by_asking(server):
    with Wire(server) as wire:
        kept = wire.ask(b"GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n")
        assert (kept.body, kept.headers["Connection"]) == (HEALTHY, "keep-alive")
        assert wire.ask(b"GET /healthz HTTP/1.0\r\n\r\n").body == HEALTHY
        assert wire.rest() == b""


def test_a_stream_comes_in_chunks_but_to_http_1_0_ends_with_its_connection(server):
    match = server.create("connect4", ["house", "house"])["id"]
    server.wait_until_ended(match)
    request = head(f"GET /api/matches/{match}/events", f"Authorization: Bearer {server.admin}")
    with Wire(server) as wire:
        new = wire.ask(request)
        assert (new.headers["Transfer-Encoding"], b"id: 0\n" in new.body) == ("chunked", True)
        wire.send(request.replace(b"HTTP/1.1", b"HTTP/1.0\r\nConnection: keep-alive"))
        assert "Transfer-Encoding" not in wire.response_head().headers
        assert wire.rest() == new.body


def test_a_client_that_has_finished_sending_still_gets_its_answers(server):
    with Wire(server) as wire:
        wire.send(head("GET /api/games/connect4/preview") + head(f"GET {picture_path(server)}"))
        wire.socket.shutdown(socket.SHUT_WR)
        assert wire.response().status == 200
        assert (wire.response().body, wire.rest()) == (PICTURE, b"")


def test_an_absolute_target_names_the_host(server):
    with Wire(server) as wire:
        response = wire.ask(head("GET http://fray.localhost:7/api/session"))
        assert response.json()["origin"] == "http://fray.localhost:7"


def test_what_browsers_leave_unescaped_is_taken(server):
    cookies = f'Cookie: other="{{\xc3\xa9\t}}"; {server.sign_in(server.admin)["Cookie"]}'
    with Wire(server) as wire:
        assert wire.ask(head("GET /api/session?a[]={b|c}^`\\", cookies)).json()["admin"]


def test_an_empty_line_before_a_request_is_ignored(server):
    with Wire(server) as wire:
        assert wire.ask(post("/api/session", SIGN_IN) + b"\r\n").status == 200
        assert wire.is_usable()


def test_an_upgrade_that_is_not_offered_is_ignored(server):
    upgrade = "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c", "HTTP2-Settings: "
    with Wire(server) as wire:
        assert wire.ask(post("/api/session", SIGN_IN, *upgrade)).json()["admin"]
        assert wire.is_usable()


def test_clients_that_leave_at_any_point_leave_nothing_behind(server, tls):
    requests = post("/api/session", SIGN_IN) + head(f"GET {picture_path(server)}")
    for size in [*range(0, len(requests), 11), len(requests)]:
        with Wire(server, tls) as wire:
            wire.send(requests[:size])
    wait_until_alone(server)
