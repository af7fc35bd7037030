"""Servers that are broken or odd, and the connections to them."""

import json
import shlex
import socket
import subprocess
import threading
import time

import pytest
from harness import PROGRAM
from http_bots import PATIENT, lone_snake
from lone_snakes import HEAD, UP, play


def on_turn_one(misbehave):
    return lambda body, handler: misbehave(handler) if body["turn"] == 1 else UP


def send_and_hang_up(*pieces):
    def misbehave(handler):
        handler.close_connection = True
        for piece in pieces:
            handler.wfile.write(piece)

    return misbehave


FAILURES = {
    "the server answered with status 500": lambda handler: handler.reply(UP, 500),
    "the server answered with status 204": lambda handler: handler.reply(b"", 204),
    "the server hung up without a reply": send_and_hang_up(),
    "the server hung up in the middle of its reply": send_and_hang_up(HEAD % 99, UP),
    "the reply is not HTTP": send_and_hang_up(b"Hello, this is no web server\r\n"),
    "the reply is larger than 1 MiB": lambda handler: handler.reply(UP + b" " * 2**20),
}


@pytest.mark.parametrize("reason", FAILURES)
def test_a_failure_costs_its_own_turn_and_says_what_it_was(fray, serve, reason):
    moves, said = play(fray, serve(move=on_turn_one(FAILURES[reason])).url, 3)
    assert moves == ["up", None, "up"]
    assert reason in said


def test_headers_count_towards_the_size_of_a_reply(fray, serve):
    flood = send_and_hang_up(b"HTTP/1.1 200 OK\r\n", b"Filler: %s\r\n" % (b"x" * 5000) * 300)
    assert play(fray, serve(move=on_turn_one(flood)).url, 3)[0] == ["up", None, "up"]


def test_a_chunked_reply_is_read_whole(fray, serve):
    def move(_, handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
        for piece in (UP[:5], UP[5:], b" " * 500000, b""):
            handler.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece))

    assert play(fray, serve(move=move).url, 3)[0] == ["up"] * 3


def test_one_connection_serves_a_whole_match_and_no_turn_waits_for_an_acknowledgement(fray, serve):
    server = serve()  # It writes headers and body apart, with Nagle's algorithm on.
    fray.matches("snake", server.url, "--matches", 2, "--max-ticks", 30, *lone_snake(), *PATIENT)
    assert len({request.port for request in server.requests[1:]}) == 2
    assert min(int(body["you"]["latency"]) for body in server.bodies("move")[20:30]) < 30


def test_a_large_board_is_sent_without_asking_leave(fray, serve):
    server = serve()
    hazards = [{"x": x, "y": y} for x in range(50) for y in range(10, 50)] * 3
    snakes = [{"seat": 1, "health": 9, "body": [{"x": 0, "y": 0}]}]
    position = {"width": 50, "height": 50, "snakes": snakes, "hazards": hazards}
    setting = "position=" + json.dumps(position, separators=(",", ":"))
    assert play(fray, server.url, 2, "--set", setting)[0] == ["up", "up"]
    assert server.bodies("move")[1]["board"]["hazards"] == hazards
    assert not any("Expect" in request.headers for request in server.requests)


def test_a_server_may_close_a_connection_that_it_seemed_to_keep(fray, serve):
    url = serve(move=lambda _, handler: send_and_hang_up(HEAD % len(UP), UP)(handler)).url
    assert play(fray, url, 10)[0] == ["up"] * 10


def test_a_kept_connection_may_go_stale_again_and_again(fray, serve):
    def once_a_connection(_, handler):
        handler.close_connection = hasattr(handler, "has_moved")
        handler.has_moved = True
        return None if handler.close_connection else UP

    assert play(fray, serve(move=once_a_connection).url, 10)[0] == ["up"] * 10


def test_a_second_reply_to_one_request_is_not_taken_for_the_next(fray, serve):
    sent_twice = threading.Semaphore(0)

    def twice(_, handler):
        handler.reply(UP)
        time.sleep(0.05)
        try:
            handler.reply({"move": "left"})
        finally:
            sent_twice.release()

    def afterwards(*_):
        sent_twice.acquire(timeout=20)
        return UP

    urls = serve(move=twice).url, serve(move=afterwards).url
    lines = fray.trace("snake", *urls, "--max-ticks", 3, *lone_snake(2), *PATIENT)
    assert [line["actions"][0] for line in lines[:-1]] == [{"direction": "up"}] * 3


def test_a_failed_start_or_end_is_logged_and_costs_nothing(fray, serve):
    server = serve(start=lambda _, handler: handler.reply(b"", 404))
    server.answers["end"] = lambda _, handler: handler.reply(b"", 500)
    moves, said = play(fray, server.url, 2)
    assert moves == ["up", "up"]
    assert "at the start of the match, the server answered with status 404" in said
    assert "at the end of the match, the server answered with status 500" in said


def test_a_server_that_dies_misses_its_turns_and_is_reported_once(fray, serve):
    def last_words(handler):
        handler.server.shutdown()
        handler.server.socket.shutdown(
            socket.SHUT_RDWR
        )  # It keeps its port, and refuses connections.
        return UP

    moves, said = play(fray, serve(move=on_turn_one(last_words), protocol="HTTP/1.0").url, 5)
    assert moves == ["up", "up", None, None, None]
    assert said.count("cannot connect: Connection refused") == 2  # And once at the end.


def test_a_lack_of_descriptors_is_never_held_against_a_server(fray, serve):
    url = serve().url
    command = shlex.join([str(PROGRAM), "match", "snake", *[url] * 4, "--json", "--max-ticks", "2"])
    command += " " + shlex.join(map(str, PATIENT))
    ends = []
    for limit in range(12, 40):
        done = subprocess.run(
            f"ulimit -n {limit}; exec {command}",
            shell=True,
            env=fray.environment | {"ASAN_OPTIONS": "detect_leaks=0"},  # That needs descriptors.
            capture_output=True,
            text=True,
            check=False,
        )
        result = json.loads(done.stdout)
        assert not any(player["missed"] for player in result["players"])
        ends.append(result["end"])
        if result["end"] != "aborted":
            break
        assert "the host failed seat" in done.stderr + done.stdout
        assert "Too many open files" in done.stderr + done.stdout
    assert (ends[0], ends[-1]) == ("aborted", "tick_limit")
