"""What a Battlesnake server is told, and how its answers are understood."""

import json
import shutil
import time
import uuid

import pytest
from bot_traces import traced_actions
from harness import ROOT
from http_bots import PATIENT, lone_snake, safe_move

POINT = {"x": int, "y": int}
SNAKE = {
    **dict.fromkeys(("id", "name", "latency", "shout", "squad"), str),
    "health": int,
    "length": int,
    "body": [POINT],
    "head": POINT,
    "customizations": {"color": str, "head": str, "tail": str},
}
SQUAD = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")
SETTINGS = {
    **dict.fromkeys(("foodSpawnChance", "minimumFood", "hazardDamagePerTurn"), int),
    "royale": {"shrinkEveryNTurns": int},
    "squad": dict.fromkeys(SQUAD, bool),
}
REQUEST = {
    "game": {
        **dict.fromkeys(("id", "map", "source"), str),
        "timeout": int,
        "ruleset": {"name": str, "version": str, "settings": SETTINGS},
    },
    "turn": int,
    "board": {"height": int, "width": int, "food": [POINT], "hazards": [POINT], "snakes": [SNAKE]},
    "you": SNAKE,
}


def assert_shape(value, shape):
    if isinstance(shape, dict):
        assert set(value) == set(shape)
        for name in shape:
            assert_shape(value[name], shape[name])
    elif isinstance(shape, list):
        assert type(value) is list
        for item in value:
            assert_shape(item, shape[0])
    else:
        assert type(value) is shape


def assert_tells(request, state):
    assert_shape(request, REQUEST)
    board = request["board"]
    assert request["turn"] == state["turn"]
    for name in ("width", "height", "food", "hazards"):
        assert board[name] == state[name]
    for told, snake in zip(board["snakes"], state["snakes"], strict=True):
        assert (told["health"], told["body"]) == (snake["health"], snake["body"])
        assert (told["head"], told["length"]) == (snake["body"][0], len(snake["body"]))
        assert (told == request["you"]) == (snake["seat"] == state["you"])


@pytest.mark.parametrize("protocol", ["HTTP/1.0", "HTTP/1.1"])
def test_every_request_has_the_documented_form_and_tells_what_the_trace_does(fray, serve, protocol):
    servers = [serve(protocol=protocol) for _ in range(2)]
    urls = [server.url for server in servers]
    lines = fray.trace("snake", *urls, "house", "--max-ticks", 40, *PATIENT)
    for place, server in enumerate(servers):
        turns = [line for line in lines[:-1] if line["actions"][place]]
        assert len(turns) > 10
        assert server.verbs() == ["greet", "start", *["move"] * len(turns), "end"]
        assert server.requests[-1].headers["Content-Type"] == "application/json"
        for request, line in zip(server.requests[1:], [lines[0], *turns, lines[-1]], strict=True):
            assert_tells(request.body, line["states"][place])
        for body, line in zip(server.bodies("move"), turns, strict=True):
            assert line["actions"][place] == {"direction": safe_move(body)}


def test_the_settings_are_the_options(fray, serve):
    server = serve()
    options = ["food_chance=30", "minimum_food=4", "hazard_damage=9", "width=7", "height=9"]
    flags = [word for option in options for word in ("--set", option)]
    fray.match("snake", server.url, "house", "--max-ticks", 0, "--turn-ms", 12345, *flags)
    (start,) = server.bodies("start")
    settings = start["game"]["ruleset"]["settings"]
    assert (settings["foodSpawnChance"], settings["minimumFood"]) == (30, 4)
    assert (settings["hazardDamagePerTurn"], start["game"]["timeout"]) == (9, 12345)
    assert (start["board"]["width"], start["board"]["height"]) == (7, 9)
    assert start["game"]["ruleset"]["name"] == "standard"


def test_a_lone_snake_without_a_clock_plays_solo_with_the_usual_timeout(fray, serve):
    server = serve()
    fray.match("snake", server.url, "--max-ticks", 1, "--turn-ms", 0)
    game = server.bodies("move")[0]["game"]
    assert (game["ruleset"]["name"], game["timeout"]) == ("solo", 500)


def test_seats_share_their_ids_and_no_two_matches_do_even_with_one_seed(fray, serve):
    server = serve()
    for _ in range(2):
        flags = ("--matches", 3, "--jobs", 2, "--max-ticks", 2, *PATIENT)
        fray.matches("snake", server.url, server.url, *flags)
    matches = {}
    for request in server.requests:
        if request.body:
            matches.setdefault(uuid.UUID(request.body["game"]["id"]), []).append(request.body)
    assert [(key.version, len(bodies)) for key, bodies in matches.items()] == [(4, 8)] * 6
    for bodies in matches.values():
        (ids,) = {tuple(snake["id"] for snake in body["board"]["snakes"]) for body in bodies}
        assert sorted(body["you"]["id"] for body in bodies) == sorted(ids * 4)
        assert len(set(ids)) == 2


def test_an_eliminated_snake_is_asked_no_more_and_is_still_you_at_the_end(fray, serve):
    loser, winner = serve(move=lambda *_: {"move": "down"}), serve()
    fray.match("snake", loser.url, winner.url, "house", "--max-ticks", 5, *lone_snake(3), *PATIENT)
    assert loser.verbs() == ["greet", "start", "move", "end"]
    start, end = loser.bodies("start")[0], loser.bodies("end")[0]
    assert_shape(end, REQUEST)
    assert (end["turn"], end["you"]["id"]) == (5, start["you"]["id"])
    assert [snake["name"] for snake in end["board"]["snakes"]] == ["Seat 2", "Seat 3"]


def test_a_seat_that_never_had_a_snake_hears_of_no_match(fray, serve):
    server = serve()
    done = fray.run("match", "snake", "house", server.url, *lone_snake(), *PATIENT)
    assert server.verbs() == ["greet"]
    assert "of the match" not in done.stderr


def test_a_snake_is_told_its_own_look_shout_and_latency_and_nobody_elses(fray, serve):
    def move(body, _):
        time.sleep(0.1)
        return {"move": "up", **({"shout": "é" * 300} if body["turn"] < 2 else {})}

    look = {"color": "#123456", "head": "fang", "tail": "curled"}
    loud, other = serve(greet=lambda *_: {"apiversion": "1", **look}, move=move), serve()
    flags = ("--max-ticks", 3, "--matches", 2, *lone_snake(2), *PATIENT)
    said = fray.run("match", "snake", loud.url, other.url, *flags).stderr
    told = [request.body["you"] for request in loud.requests[1:]]
    assert [you["shout"] for you in told] == ["", "", "é" * 256, "é" * 256, ""] * 2
    has_latency = [40 < int(you["latency"]) < 20000 for you in told]
    assert has_latency == [False, False, True, True, True] * 2
    assert all(you["customizations"] == look for you in told)
    assert said.count("é" * 256) == 2
    seen_by_other = [body["board"]["snakes"][0] for body in other.bodies("move")]
    assert [(snake["shout"], snake["latency"]) for snake in seen_by_other] == [("", "0")] * 6


@pytest.mark.parametrize(
    "reply",
    [
        b'{"Move": "left", "Shout": null}',
        b'\xef\xbb\xbf{\r\n "move": "left"\r\n}\r\n',
        '{"move": "left", "shout": "çà"}'.encode("utf-16"),
        b'{"move": "left", "shout": 7, "debug": {"depth": [1.5, null]}}',
    ],
)
def test_a_move_is_understood_as_servers_really_write_it(fray, serve, reply):
    url = serve(move=lambda *_: reply).url
    lines = fray.trace("snake", url, "--max-ticks", 1, *PATIENT)
    assert lines[0]["actions"] == [{"direction": "left"}]


def test_a_bad_move_is_a_miss_that_says_why_and_the_snake_goes_on(fray, serve):
    replies = {
        b'{"move": "north"}': 'unknown move "north": expected up, down, left or right',
        b'{"move": ["up"]}': 'unknown move ["up"]',
        b'{"direction": "up"}': 'the reply has no "move"',
        b"<h1>Hello</h1>": "the reply is not JSON",
        b"": "the reply is empty",
        b'{"move": "up\xff"}': "the reply is not JSON",
        b'["up"]': "the reply is not a JSON object",
        b"[" * 100000: "the reply is not JSON",
    }
    url = serve(move=lambda body, _: list(replies)[body["turn"]]).url
    flags = ("--max-ticks", len(replies), "--json", *lone_snake(), *PATIENT)
    done = fray.run("match", "snake", url, *flags)
    assert json.loads(done.stdout)["players"][0]["missed"] == len(replies)
    for line, reason in zip(done.stderr.splitlines(), replies.values(), strict=True):
        assert reason in line


@pytest.mark.parametrize(
    ("greeting", "problem"),
    [
        (lambda *_: {"apiversion": "2"}, 'its apiversion is "2"'),
        (lambda *_: b"<h1>It works</h1>", "the reply is not JSON"),
        (lambda _, handler: handler.reply(b"", 404), "the server answered with status 404"),
    ],
)
def test_a_server_that_is_no_battlesnake_is_refused_before_any_match(
    fray, serve, greeting, problem
):
    server = serve(greet=greeting)
    said = fray.run("match", "snake", server.url, "house", *PATIENT, status=1).stderr
    assert f"cannot greet the bot at {server.url}: {problem}" in said
    assert server.verbs() == ["greet"]


def test_the_match_is_that_of_its_moves_and_its_files_need_no_translation(fray, serve):
    shutil.copytree(ROOT / "games/snake", fray.folder / "copy")
    files = ("--record", "match.replay", "--save", "saved", "--trace", "trace.jsonl")
    served = fray.match("copy", serve().url, "house", "--max-ticks", 20, *files, *PATIENT)
    (fray.folder / "copy/battlesnake.lua").unlink()

    moves = fray.moves("moves", traced_actions(fray))
    assert fray.match("copy", moves, "house", "--max-ticks", 20)["hash"] == served["hash"]
    fray.run("replay", "verify", "match.replay")
    assert "changed" not in fray.run("match", "copy", "house", "house", "--load", "saved").stderr


def test_a_saved_match_goes_on_with_a_start_at_its_turn(fray, serve):
    server = serve()
    fray.match("snake", "house", "house", "--max-ticks", 5, "--save", "saved")
    fray.match("snake", server.url, "house", "--load", "saved", "--max-ticks", 6, *PATIENT)
    told = [(request.verb, request.body["turn"]) for request in server.requests[1:]]
    assert told == [("start", 5), ("move", 5), ("end", 6)]
