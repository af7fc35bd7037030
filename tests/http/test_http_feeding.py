"""`fray replay feed` with a bot at a URL."""

import json
import time

from http_bots import PATIENT, lone_snake, safe_move

MATCH = ("--max-ticks", 5, "--record", "r", *lone_snake(), *PATIENT)


def feed(fray, server, status=0):
    server.requests.clear()
    return json.loads(fray.run("replay", "feed", "r", server.url, "--json", status=status).stdout)


def test_a_server_is_sent_the_same_boards_and_may_take_its_time(fray, serve):
    server = serve()
    fray.match("snake", server.url, *MATCH)
    verbs = server.verbs()
    bodies = [move["you"]["body"] for move in server.bodies("move")]

    def slow_move(body, _):
        time.sleep(body["game"]["timeout"] / 1000 + 0.2 if body["turn"] == 1 else 0)
        return {"move": safe_move(body)}

    server.answers["move"] = slow_move
    fed = feed(fray, server)
    assert (fed["turns"], fed["missed"], fed["differences"]) == (5, 0, 0)
    assert server.verbs() == verbs
    assert [move["you"]["body"] for move in server.bodies("move")] == bodies


def test_an_error_inside_the_server_is_its_crash(fray, serve):
    def fragile_move(body, handler):
        return handler.reply(b"oops", 500) if body["turn"] == 3 else {"move": "up"}

    server = serve(move=fragile_move)
    fray.match("snake", server.url, *MATCH)
    crash = feed(fray, server, status=1)["crash"]
    assert (crash["tick"], crash["state"]["turn"]) == (3, 3)
    assert "status 500" in crash["reason"]
