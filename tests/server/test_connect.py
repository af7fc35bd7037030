"""`fray connect` plays local players on a real server."""

import shlex
import socket
import sys
import zipfile

import pytest
from connecting import ELSEWHERE, Connector, Doorman, Forwarder, aim
from serving import Server
from stock_grpc import TALLY, write_tally
from toolchains import require

pytestmark = pytest.mark.games("connect4", "snake")

BOT = """
    import os, sys, time
    from fray_bot import PlayerAction, connect

    client = connect()
    state = client.state
    while not client.done:
        turn = len(state.taken)
        print("asked", turn)
        ACT
        state = client.do_action(PlayerAction(number=turn + 1))
    print("taken", list(state.taken))
"""
AWAIT_GO = 'while turn == 1 and not os.path.exists("GO"): time.sleep(0.01)'


@pytest.fixture(scope="module")
def server(home):
    with Server(home, *write_tally(home)) as started:
        yield started


@pytest.fixture
def match_id(fray, server):
    return aim(fray, server.url, server.create("tally", ["remote", "house"]))


def write_bot(fray, act="pass", name="bot.py"):
    return fray.write(name, BOT.replace("ACT", act.replace("GO", str(fray.folder / "go"))))


def misses(server, match_id):
    result = server.wait_until_ended(match_id)["result"]
    assert result["end"] != "aborted", result
    return result["players"][0]["missed"]


def test_a_bot_plays_a_game_that_only_the_server_has(fray, server, match_id):
    done = fray.run("connect", write_bot(fray), "--name", "Zoë & co")
    assert done.stdout.splitlines() == [
        "Finished after 3 ticks: three taken",
        "Seat 1 ranks 1 of 2, with a score of 2.5.",
        f"The match: {server.url}/m/{match_id}",
    ]
    assert "[tick 1, seat 1] asked 1\n" in done.stderr
    assert "[tick 3, seat 1] taken [1, 2, 3]\n" in done.stderr
    assert server.match(match_id)["seats"][0]["name"] == "Zoë & co"
    again = fray.run("connect", "random")
    assert "ranks 1 of 2" in again.stdout
    assert again.stderr.startswith("The match of this token has ended already")


@pytest.mark.parametrize(
    ("language", "flags"), [("c", ()), ("typescript", ()), ("python", ("--sandbox",))]
)
def test_a_starter_is_built_and_plays(fray, server, language, flags):
    require(language)
    fray.run("new", "bot", "snake", language, "bot")
    match_id = aim(fray, server.url, server.create("snake", ["remote"], turn_ms=0, max_ticks=9))
    fray.run("connect", "bot", *flags)
    assert misses(server, match_id) == 0


def test_a_command_plays_and_cannot_find_the_token(fray, server, match_id):
    snoop = "env; cat /proc/$PPID/environ | tr -c '[:print:]' ' '"
    done = fray.run("connect", f"cmd:{snoop}; {shlex.quote(sys.executable)} {write_bot(fray)}")
    assert "SERVER_NAME=" in done.stderr
    assert fray.environment["FRAY_TOKEN"] not in done.stderr
    assert misses(server, match_id) == 0


def test_wrong_actions_and_passes_are_misses_as_in_a_local_match(fray, server, match_id):
    done = fray.run("connect", fray.moves("moves", [{"number": 7}, {"number": 12}, {"number": 2}]))
    assert "[tick 0, seat 1] missed its turn: seven is unlucky" in done.stderr
    assert "[tick 1, seat 1] missed its turn: moves:2: PlayerAction" in done.stderr
    assert misses(server, match_id) == 2


@pytest.mark.parametrize(("game", "player"), [("snake", "house"), ("tally", "random")])
def test_the_players_that_are_built_in_play(fray, server, game, player):
    match_id = aim(fray, server.url, server.create(game, ["remote"], turn_ms=0, max_ticks=30))
    fray.run("connect", player, "--seed", "tests")
    assert misses(server, match_id) == 0
    assert server.match(match_id)["result"]["ticks"] == {"snake": 30, "tally": 3}[game]


def test_the_house_bot_of_a_game_that_is_not_bundled_needs_a_copy(fray, server, match_id):
    assert "name a copy with --game" in fray.run("connect", "house", status=1).stderr
    assert "has other messages" in fray.run("connect", "house", "--game", "snake", status=1).stderr
    fray.run("connect", "house", "--game", fray.write("tally.lua", TALLY))
    assert misses(server, match_id) == 0


def test_a_bot_is_built_for_the_version_that_its_match_began_with(fray, serve):
    server = serve(*write_tally(fray))
    match_id = aim(fray, server.url, server.create("tally", ["remote"]))
    write_tally(fray, {"number": "digit"})
    assert server.get("/api/games/tally")["version"] != server.match(match_id)["version"]
    assert "taken [1, 2, 3]" in fray.run("connect", write_bot(fray)).stderr


def test_a_bot_that_does_not_start_never_takes_the_seat(fray, server, match_id):
    done = fray.run("connect", fray.write("bot.py", "import no_such_module"), status=1)
    assert "No module named 'no_such_module'" in done.stderr
    assert server.match(match_id)["status"] == "waiting"


def test_a_bot_that_crashes_can_be_mended_and_go_on(fray, match_id):
    done = fray.run("connect", write_bot(fray, "if turn == 1: os._exit(3)"), status=1)
    assert "status 3; connect again to take the seat back" in done.stderr
    assert "taken [1, 2, 3]" in fray.run("connect", write_bot(fray)).stderr


def test_a_broken_connection_is_made_again_and_the_owed_answer_dropped(fray, server):
    with Forwarder(server.port) as forwarder:
        aim(fray, f"localhost:{forwarder.port}", server.create("tally", ["remote"]))
        with Connector(fray, write_bot(fray, AWAIT_GO)) as connector:
            connector.await_line("asked 1")
            forwarder.cut()
            connector.await_line("Connected to")
            fray.write("go", "")
            output = connector.finish()
    assert output.count("asked 1") == 2
    assert "taken [1, 2, 3]" in output


@pytest.mark.parametrize(
    ("status", "body", "complaint"),
    [
        (404, b"<html>", "answers the call with the status 404"),
        (200, b"<html>", "does not answer in gRPC"),
    ],
)
def test_a_proxy_that_does_not_pass_grpc_on_is_not_tried_again(
    fray, server, status, body, complaint
):
    with Doorman(server, status, body) as proxy:
        aim(fray, f"localhost:{proxy.port}", server.create("tally", ["remote"]))
        with Connector(fray, "random") as connector:
            connector.await_line(f"localhost:{proxy.port} {complaint}")
            assert "trying again" not in connector.finish(1)


def test_a_proxy_whose_server_is_away_is_tried_again(fray, server):
    with Doorman(server, 502) as proxy:
        aim(fray, f"localhost:{proxy.port}", server.create("tally", ["remote"]))
        with Connector(fray, "random") as connector:
            connector.await_line("trying again")


def test_a_seat_that_is_taken_over_is_not_taken_back(fray, match_id):
    with Connector(fray, write_bot(fray, AWAIT_GO)) as first:
        first.await_line("asked 1")
        fray.run("connect", "random")
        assert "taken over by another connection" in first.finish(status=1)


def test_an_aborted_match_is_a_failure(fray, server):
    match_id = aim(fray, server.url, server.create("tally", ["remote", "remote"]))
    with Connector(fray, "random") as connector:
        connector.await_line("waiting for the match")
        server.cancel(match_id)
        assert "Aborted after 0 ticks: the match was cancelled" in connector.finish(status=1)


def test_a_fault_in_the_game_is_told_but_not_quoted(fray, serve):
    server = serve(*write_tally(fray, {"fray.finish(": "error('a secret', 1, "}))
    aim(fray, server.url, server.create("tally", ["remote"]))
    done = fray.run("connect", write_bot(fray), status=1)
    assert "The fault is the game's" in done.stdout
    assert "a secret" not in done.stdout + done.stderr


def test_it_says_when_the_server_is_stopped(fray, serve):
    server = serve(*write_tally(fray))
    aim(fray, server.url, server.create("tally", ["remote"]))
    with Connector(fray, write_bot(fray, AWAIT_GO)) as connector:
        connector.await_line("asked 1")
        server.stop()
        fray.write("go", "")
        assert "Aborted after 1 tick: the server stopped" in connector.finish(status=1)


@pytest.mark.acceptance
def test_it_gives_up_on_a_server_that_has_gone(fray, serve):
    server = serve()
    aim(fray, server.url, server.create("connect4", ["remote", "remote"]))
    with Connector(fray, "random") as connector:
        connector.await_line("waiting for the match")
        server.kill()
        assert "the server has been gone for 30 s: cannot reach" in connector.finish(status=1)


def test_quotes_and_spaces_around_a_setting_are_dropped(fray, server, match_id):
    fray.environment |= {
        "SERVER_NAME": f'"https://localhost:{server.port}"',
        "FRAY_TOKEN": f" '{fray.environment['FRAY_TOKEN']}'\r\n",
        "FRAY_CERT": f'"{server.certificate}"',
    }
    fray.run("connect", "random", "--seed", "tests")
    assert server.wait_until_ended(match_id)["status"] == "finished"


def test_a_token_goes_to_another_machine_only_over_tls(fray, server):
    with Forwarder(server.port) as forwarder:
        url = f" http://{ELSEWHERE}:{forwarder.port}/\r\n"
        match_id = aim(fray, url, server.create("tally", ["remote"]))
        assert "/api/certificate" in fray.run("connect", "random", status=1).stderr
        fray.run("connect", write_bot(fray), "--cert", server.certificate)
    assert forwarder.sent.startswith(b"\x16\x03")
    assert b"PRI * HTTP/2.0" not in forwarder.sent
    assert misses(server, match_id) == 0


@pytest.mark.parametrize("place", ["variable", "beside", "sdk", "zip"])
def test_a_pin_is_found_where_it_may_be(fray, server, place):
    aim(fray, f"https://localhost:{server.port}", server.create("tally", ["remote"]))
    pin, bot = server.certificate.read_text(), write_bot(fray, name="bot/main.py")
    if place == "variable":
        (fray.folder / "pin.txt").write_text(pin.replace("\n", "\r\n"), encoding="utf-16")
        fray.environment["FRAY_CERT"] = "pin.txt"
    elif place == "zip":
        with zipfile.ZipFile(fray.folder / "bot.zip", "w") as archive:
            archive.write(fray.folder / bot, "main.py")
            archive.writestr("fray_bot/server.pem", pin)
    else:
        fray.write({"beside": "bot/server.pem", "sdk": "bot/fray_bot/server.pem"}[place], pin)
    player = {"zip": "bot.zip", "sdk": "bot"}.get(place, bot)
    assert "taken [1, 2, 3]" in fray.run("connect", player).stderr


def test_a_pin_is_trusted_alone_and_the_systems_roots_only_for_the_urls_host(fray, server, serve):
    aim(fray, f"https://{ELSEWHERE}:{server.port}", server.create("tally", ["remote"]))
    fray.environment["SSL_CERT_FILE"] = str(server.certificate)
    other = serve().certificate
    complaint = fray.run("connect", "random", "--cert", other, status=1).stderr
    assert f"is not the one in {other}" in complaint
    assert "mismatch" in fray.run("connect", "random", status=1).stderr


@pytest.mark.parametrize(
    ("settings", "status", "complaint"),
    [
        ({"SERVER_NAME": ""}, 2, "set SERVER_NAME"),
        ({"SERVER_NAME": "ftp://localhost"}, 2, "must be a URL"),
        ({"SERVER_NAME": "localhost:99999"}, 2, "must be a URL"),
        ({"FRAY_TOKEN": " "}, 2, "set FRAY_TOKEN"),
        ({"FRAY_TOKEN": "two\nlines"}, 2, "FRAY_TOKEN holds a space or another character"),
        ({"FRAY_TOKEN": "SEAT-wrong"}, 1, "does not know the token"),
        ({"FRAY_TOKEN": "{admin}"}, 1, "not the token of a seat"),
        ({"SERVER_NAME": "localhost:{closed}"}, 1, "Connection refused"),
        ({"SERVER_NAME": "https://localhost:{port}", "FRAY_CERT": "lost.pem"}, 1, "lost.pem"),
        ({"SERVER_NAME": "https://localhost:{port}", "FRAY_CERT": "bot.py"}, 1, "no PEM"),
    ],
)
def test_a_wrong_setting_gets_one_sentence(fray, server, match_id, settings, status, complaint):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        facts = {"admin": server.admin, "port": server.port, "closed": closed.getsockname()[1]}
        fray.environment |= {name: text.format(**facts) for name, text in settings.items()}
        (line,) = fray.run("connect", write_bot(fray), status=status).stderr.splitlines()
    assert complaint in line


@pytest.mark.acceptance
def test_it_says_how_long_it_has_waited_for_a_server_that_is_silent(fray, match_id):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        fray.environment["SERVER_NAME"] = f"https://127.0.0.1:{silent.getsockname()[1]}"
        said = fray.run("connect", "random", status=1, timeout=60).stderr
    assert "does not answer in TLS within 10 s" in said
