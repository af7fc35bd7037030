"""The clock that servers are held to."""

import threading
import time

import pytest
from http_bots import PATIENT, lone_snake
from lone_snakes import HEAD, UP, play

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


def test_a_server_that_never_greets_is_given_up(fray, serve):
    url = serve(greet=lambda *_: time.sleep(5)).url
    said = fray.run("match", "snake", url, "--start-ms", 100, status=1).stderr
    assert "no answer within the time limit of 100 ms; --start-ms allows more" in said
