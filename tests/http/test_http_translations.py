"""The plain protocol, and games' own translations in Lua and in C."""

import shutil
from pathlib import Path

import pytest
from harness import ROOT
from http_bots import PATIENT
from manuals import examples
from native_games import compile_game

GAME = """
    local fray = require("fray")
    local game = fray.game {
      name = "sums", author = "Tests", version = "1", players = { min = 2, max = 2 },
      max_ticks = 2, player_state = { "total: int" }, player_action = { "add: int 0..9" },
      options = { "fatal: int = -1" },
      http = %s,
    }
    function game.init(state) state.total = 0 end
    function game.observe(state, seat) return { total = state.total * 10 + seat } end
    function game.step(state, actions)
      assert(fray.tick() ~= fray.options.fatal, "fatal")
      state.total = state.total + (actions[2] and actions[2].add or 0)
    end
    return game
"""

TELL_ALL = """
    memory.count = (memory.count or 0) + 1
    exchange.count, exchange.heard, exchange.tick = memory.count, memory.heard, fray.tick()
    return { path = "/" .. exchange.occasion, body = fray.to_json(exchange) }
"""
READ_NUMBER = """
    memory.heard = body
    if exchange.occasion == "turn" then return { add = tonumber(body) or body } end
"""


def write_game(fray, request=TELL_ALL, reply=READ_NUMBER, name='"web.api"'):
    fray.write("sums/game.lua", GAME % name)
    lines = ['local fray, api = require("fray"), {}']
    lines += [f"function api.request(exchange, memory) {' '.join(request.split())} end"]
    lines += [f"function api.reply(exchange, body, memory) {' '.join(reply.split())} end"]
    fray.write("sums/web/api.lua", "\n".join([*lines, "return api"]))
    return "sums"


def test_without_a_translation_a_server_gets_states_and_returns_actions(fray, serve):
    server = serve(other=lambda body, _: {"column": body["board"].index(0) % 7})
    lines = fray.trace("connect4", "random", server.url + "/bot", *PATIENT)
    turns = [line for line in lines[:-1] if line["actions"][1]]
    assert len(turns) >= 3
    for request, line in zip(server.requests, turns, strict=True):
        assert (request.method, request.target, request.body) == ("POST", "/bot", line["states"][1])
        assert line["actions"][1] == {"column": request.body["board"].index(0) % 7}
        facts = [request.headers[f"Fray-{name}"] for name in ("Seat", "Tick", "Turn-Ms")]
        assert facts == ["2", str(line["tick"]), "20000"]
    assert [len(each) for each in {r.headers["Fray-Match"] for r in server.requests}] == [36]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (b'{"column": 9}', "PlayerAction.column: expected int 0..6, got 9"),
        (b'{"colum": 1}', "did you mean 'column'"),
        (b"three", "JSON"),
        (b"null", "the reply holds no action"),
    ],
)
def test_a_plain_reply_is_judged_like_any_action(fray, serve, reply, reason):
    url = serve(other=lambda *_: reply).url
    assert reason in fray.run("match", "connect4", url, "random", *PATIENT).stderr


def test_a_translation_is_given_each_occasion_its_facts_and_a_memory_for_one_match(fray, serve):
    server = serve(greeting=lambda *_: b"hello", turn=lambda *_: b"7")
    fray.matches(write_game(fray), "random", server.url, "--matches", 2, *PATIENT)
    told = [request.body for request in server.requests]
    assert told[0] == {"occasion": "greeting", "count": 1, "tick": 0}
    for body in told[1:]:
        assert (len(body.pop("match_id")), type(body.pop("latency_ms"))) == (36, int)
        assert [body.pop(name) for name in ("seat", "players", "turn_ms")] == [2, 2, 20000]
    assert told[1:] == 2 * [
        {"occasion": "start", "count": 1, "tick": 0, "heard": "hello", "view": {"total": 2}},
        {"occasion": "turn", "count": 2, "tick": 0, "heard": "hello", "view": {"total": 2}},
        {"occasion": "turn", "count": 3, "tick": 1, "heard": "7", "view": {"total": 72}},
        {"occasion": "end", "count": 4, "tick": 2, "heard": "7", "view": {"total": 142}},
    ]


def test_a_server_hears_the_end_of_an_aborted_match(fray, serve):
    server = serve(turn=lambda *_: b"7")
    fray.match(write_game(fray), "random", server.url, "--set", "fatal=1", *PATIENT, status=1)
    (end,) = server.bodies("end")
    assert "view" not in end


def test_chance_in_a_translation_owes_nothing_to_the_seed(fray, serve):
    server = serve()
    game = write_game(fray, 'return { path = "/draw", body = tostring(math.random(1 << 40)) }')
    for seed in ("one", "two"):
        fray.match(game, "random", server.url, "--seed", seed, *PATIENT)
    draws = server.bodies("draw")
    assert len(draws) == 2 * len(["greeting", "start", "turn", "turn", "end"])
    assert draws[:5] == draws[5:]


MISTAKES = {
    "web/api.lua:2: attempt to index a nil value": "return memory.a.b",
    "web/api.lua:2: finish cannot be called from request": "fray.finish()",
    "made no request for a turn": "return nil",
    'web/api.lua:2: in what request returned: expected a table, got the string "/a"': 'return "/a"',
    "the request has no field 'bodi'; did you mean 'body'": 'return { path = "", bodi = "" }',
    "path: expected a string, got nil": "return {}",
    "body: expected a string, got a table": 'return { path = "", body = {} }',
    "got '/../admin'": 'return { path = "/../admin" }',
    "got 'move'": 'return { path = "move" }',
    "got '/%2e%2e/admin'": 'return { path = "/%2e%2e/admin" }',
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_in_a_translation_is_a_miss_and_check_finds_it(fray, serve, message):
    server = serve()
    game = write_game(fray, f'if exchange.occasion == "turn" then {MISTAKES[message]} end')
    assert message in fray.run("match", game, "random", server.url, *PATIENT).stderr
    assert server.requests == []
    assert message in fray.run("check", game, status=1).stdout


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"reply": "return { add = fray.parse_json(body).add }"}, "The reply was ''"),
        ({"request": 'return { path = "/a", body = "{" }'}, "the body for '/a' is not JSON"),
        ({"name": '"lost"'}, "lost.lua"),
        ({"name": '"game"'}, "game.lua must return a table with the functions request and reply"),
    ],
)
def test_check_finds_a_translation_that_would_fail_a_server(fray, parts, message):
    said = fray.run("check", write_game(fray, **parts), status=1).stdout
    assert "FAILED  the HTTP translation" in said
    assert message in said


def test_check_passes_a_sound_translation(fray):
    assert "ok      the HTTP translation" in fray.run("check", write_game(fray)).stdout


def test_a_translation_is_declared_by_its_name(fray):
    said = fray.run("check", write_game(fray, name="{}"), status=1).stderr
    assert "game.lua:6: http: expected the name of a file" in said


def test_the_manuals_translation_plays(fray, serve):
    shutil.copytree(ROOT / "games/connect4", fray.folder / "four")
    rules = (fray.folder / "four/game.lua").read_text()
    fray.write("four/game.lua", rules.replace("fray.game {", 'fray.game { http = "protocol",'))
    (translation,) = examples("lua.md", "lua", "protocol.request")
    fray.write("four/protocol.lua", translation)
    server = serve(play=lambda body, _: body["cells"].index(0) % 7 + 1)
    assert fray.trace("four", server.url, "random", *PATIENT)[0]["actions"][0] == {"column": 0}
    fray.run("check", "four", "--matches", 1)


def test_a_native_game_translates_too(fray, serve):
    compile_game(fray.folder, Path(__file__).with_name("translated_game.c"))
    server = serve(add=lambda body, _: b"4" if body["asked"] < 3 else b"enough")
    said = fray.run("match", "game.so", server.url, "--trust", *PATIENT).stderr
    assert server.bodies("add") == [{"asked": n + 1, "total": 4 * n} for n in range(3)]
    assert "expected a digit" in said
    fray.run("check", "game.so", "--trust")
