"""Servers that are slow, broken or odd, and the clock that they are held to."""

import json
import shlex
import subprocess
import threading
import time

import pytest
from harness import PROGRAM
from servers import PATIENT, lone_snake

UP = b'{"move": "up"}'
HEAD = b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n"

# Seat 2's house bot keeps Fray itself busy, for the second that the watchdog allows it.
BUSY_GAME = """
    local game = require("fray").game {
      name = "busy", author = "Tests", version = "1", players = { min = 2, max = 2 },
      max_ticks = 1, player_state = { "tick: int" }, player_action = { "move: int" },
    }
    function game.init() end
    function game.observe() return { tick = require("fray").tick() } end
    function game.step() end
    function game.house()
      while true do end
    end
    return game
"""


def play(fray, url, ticks, *flags):
    """A lone snake's moves, with None for a miss, and what Fray said."""
    flags = ("--max-ticks", ticks, "--trace", "trace", *lone_snake(), *PATIENT, *flags)
    said = fray.run("match", "snake", url, *flags).stderr
    lines = (fray.folder / "trace").read_text().splitlines()[:-1]
    actions = [json.loads(line)["actions"][0] for line in lines]
    return [action and action["direction"] for action in actions], said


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


def test_a_late_answer_is_a_miss_and_is_not_taken_for_the_next_turn(fray, serve):
    next_turn, answered = threading.Event(), threading.Event()

    def move(body, handler):
        if body["turn"] == 0:
            next_turn.wait(20)
            try:
                return handler.reply({"move": "left"})
            finally:
                answered.set()
        next_turn.set()
        answered.wait(20)
        return {"move": "right"}

    server = serve(move=move)
    moves, said = play(fray, server.url, 2, "--turn-ms", 1000)
    assert moves == [None, "right"]
    assert "no answer within the time limit of 1000 ms" in said
    assert server.bodies("move")[1]["you"]["latency"] == "1000"


def test_a_reply_that_trickles_in_is_held_to_the_limit(fray, serve):
    def trickle(_, handler):
        handler.wfile.write(HEAD % (len(UP) + 200) + UP)
        for _ in range(200):
            handler.wfile.write(b" ")
            time.sleep(0.02)

    moves, said = play(fray, serve(move=trickle).url, 1, "--turn-ms", 100)
    assert moves == [None]
    assert "no answer within" in said


def test_servers_think_at_the_same_time(fray, serve):
    everybody = threading.Barrier(4, timeout=15)

    def move(*_):
        everybody.wait()
        return UP

    urls = [serve(move=move, protocol=f"HTTP/1.{seat % 2}").url for seat in range(4)]
    result = fray.match("snake", *urls, "--max-ticks", 3, *lone_snake(4), *PATIENT)
    assert [player["missed"] for player in result["players"]] == [0] * 4


@pytest.mark.parametrize("protocol", ["HTTP/1.0", "HTTP/1.1"])
def test_an_answer_that_came_while_fray_was_busy_is_in_time(fray, serve, protocol):
    url = serve(other=lambda *_: {"move": 1}, protocol=protocol).url
    result = fray.match(fray.write("busy.lua", BUSY_GAME), url, "house", "--turn-ms", 700)
    assert [player["missed"] for player in result["players"]] == [0, 1]


def test_a_request_that_had_to_wait_for_fray_still_gets_its_whole_time(fray, serve, tls):
    """Each turn needs a new connection, whose handshake stands still while Fray is busy."""
    url = serve(other=lambda *_: {"move": 1}, protocol="HTTP/1.0", tls=tls).url
    fray.environment["SSL_CERT_FILE"] = "certificate.pem"
    result = fray.match(fray.write("busy.lua", BUSY_GAME), url, "house", "--turn-ms", 700)
    assert [player["missed"] for player in result["players"]] == [0, 1]


def test_an_answer_that_came_late_while_fray_was_busy_is_still_late(fray, serve):
    url = serve(other=lambda *_: time.sleep(0.4) or {"move": 1}).url
    game = fray.write("busy.lua", BUSY_GAME)
    result = fray.match(game, url, "house", "--turn-ms", 100)
    assert result["players"][0]["missed"] == 1


def test_the_start_has_its_own_allowance_and_no_clock_means_none(fray, serve):
    server = serve(start=lambda *_: time.sleep(0.3) or b"")
    assert "at the start" not in play(fray, server.url, 0, "--turn-ms", 50)[1]
    server.answers["move"] = server.answers["greet"] = lambda *_: time.sleep(0.1) or UP
    assert play(fray, server.url, 1, "--turn-ms", 0, "--start-ms", 1) == (["up"], "")


def test_a_failed_start_or_end_is_logged_and_costs_nothing(fray, serve):
    server = serve(start=lambda _, handler: handler.reply(b"", 404))
    server.answers["end"] = lambda _, handler: handler.reply(b"", 500)
    moves, said = play(fray, server.url, 2)
    assert moves == ["up", "up"]
    assert "at the start of the match, the server answered with status 404" in said
    assert "at the end of the match, the server answered with status 500" in said


def test_a_server_that_never_greets_is_given_up(fray, serve):
    url = serve(greet=lambda *_: time.sleep(5)).url
    said = fray.run("match", "snake", url, "--start-ms", 100, status=1).stderr
    assert "no answer within the time limit of 100 ms; --start-ms allows more" in said


def test_a_server_that_dies_misses_its_turns_and_is_reported_once(fray, serve):
    def last_words(handler):
        handler.server.shutdown()
        handler.server.socket.shutdown(2)  # It keeps its port, and refuses connections.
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
