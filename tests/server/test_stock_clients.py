"""Google's clients for Python and Node, and grpcurl, play whole matches."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from manuals import examples
from serving import TIMEOUT
from stock_grpc import PINNED_NAME, Call, as_holder, generate, open_channel
from toolchains import require, require_tool

NODE_CLIENT = Path(__file__).with_name("stock_client.mjs")
either_transport = pytest.mark.parametrize("tls", [False, True], ids=["clear", "tls"])
either_style = pytest.mark.parametrize("style", ["unary", "streaming"])


@pytest.fixture(scope="module")
def connect4(home):
    return generate(home, "connect4")


@pytest.fixture
def match(server):
    return server.create("connect4", ["remote", "random"], turn_ms=0)


def run(*command, **keywords):
    done = subprocess.run(
        command, **keywords, capture_output=True, text=True, timeout=TIMEOUT, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_ending(server, match, board, scores):
    """The client saw the end of a match in which it missed no turn."""
    result = server.wait_until_ended(match["id"])["result"]
    assert result["end"] == "finished"
    assert [player["missed"] for player in result["players"]] == [0, 0]
    assert [player["score"] for player in result["players"]] == list(scores)
    assert 42 - list(board).count(0) == result["ticks"] >= 7


@either_transport
@either_style
def test_grpcio_plays_a_match(server, connect4, match, style, tls):
    holder = as_holder(match["seats"][0]["token"])
    with open_channel(server, tls) as channel:
        stub = connect4.Stub(channel)
        stream = Call(stub.Play, **holder) if style == "streaming" else None
        turn = stream.receive() if stream else stub.Join(connect4.JoinRequest(), **holder)
        while not turn.done:
            action = connect4.PlayerAction(column=list(turn.state.board).index(0))
            turn = stream.exchange(action) if stream else stub.DoAction(action, **holder)
        assert not stream or stream.rest() == []
    check_ending(server, match, turn.state.board, turn.result.scores)


@either_transport
@either_style
def test_grpc_js_plays_a_match(server, connect4, match, style, tls):
    address, token = f"127.0.0.1:{server.port}", match["seats"][0]["token"]
    pin = [server.certificate] if tls else []
    output = run(require("typescript"), NODE_CLIENT, connect4.source, address, token, style, *pin)
    turn = json.loads(output)
    check_ending(server, match, turn["state"]["board"], turn["result"]["scores"])


def test_the_manuals_client_plays_a_match(server, connect4, match):
    (bot,) = examples("protocol.md", "python", "GameStub")
    settings = {"ADDRESS": f"127.0.0.1:{server.port}", "FRAY_TOKEN": match["seats"][0]["token"]}
    output = run(sys.executable, "-c", bot, env=settings, cwd=connect4.source.parent)
    assert 'end: "finished"' in output


def grpcurl(server, tls, *words, flags=()):
    trust = ["-cacert", server.certificate, "-servername", PINNED_NAME] if tls else ["-plaintext"]
    return run(require_tool("grpcurl"), *trust, *flags, f"127.0.0.1:{server.port}", *words)


@either_transport
def test_grpcurl_lists_and_describes_the_services(server, tls):
    services = sorted({game["service"] for game in server.get("/api/games")})
    assert grpcurl(server, tls, "list").split() == services
    assert "fray.connect4.Game" in services
    assert grpcurl(server, tls, "describe").count("rpc Play ( stream ") == len(services)
    assert "int32 column = 1;" in grpcurl(server, tls, "describe", "fray.connect4.PlayerAction")


@either_transport
def test_grpcurl_plays_a_match_by_reflection_alone(server, match, tls):
    def call(method, message):
        header = f"authorization: Bearer {match['seats'][0]['token']}"
        flags = ["-H", header, "-emit-defaults", "-d", json.dumps(message)]
        return json.loads(grpcurl(server, tls, f"fray.connect4.Game/{method}", flags=flags))

    turn = call("Join", {})
    while not turn["done"]:
        turn = call("DoAction", {"column": turn["state"]["board"].index(0)})
    check_ending(server, match, turn["state"]["board"], turn["result"]["scores"])
