"""Bots that are started by hand, from the SDK that the real server gives out."""

import codecs
import contextlib
import http.server
import shutil
import signal
import socket
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest
from harness import Fray, program_with
from relays import Relay
from remote_bots import GAME, LANGUAGES, Started, download, without_pins
from serving import Server
from toolchains import NODE_TOOLS

TLS_HANDSHAKE = b"\x16"
WON = "The match is over (all said): seat 1 ranks 1 of 1, with a score of 3."
TOO_LATE = "The match of this token has ended already; another match needs another token."
WHOLE_MATCH = ["tick 0: ", "tick 1: ", "tick 2: ", "ended finished"]


def only(*languages):
    return pytest.mark.parametrize("bot", languages, indirect=True)


# Each start of a C# bot costs half a second, so its quick tests are those of play and of trust.
seldom_in_csharp = only(
    "python", "typescript", pytest.param("csharp", marks=pytest.mark.acceptance)
)


def edited(old, new):
    assert GAME.count(old) == 1
    return GAME.replace(old, new)


@contextlib.contextmanager
def serving(folder, cache, game, **keywords):
    fray = Fray(folder, cache)
    fray.write("games/say-tick/game.lua", game)
    with Server(fray, "--games", "games", program=program_with([], cache), **keywords) as server:
        yield server


@pytest.fixture(scope="module")
def home(tmp_path_factory, cache):
    """The server that the SDKs come from."""
    with serving(tmp_path_factory.mktemp("home"), cache, GAME) as server:
        yield server


@pytest.fixture(scope="module")
def later(tmp_path_factory, cache):
    """Another, with its own certificate, whose game has gained a field."""
    fields = '"order: string", "text: string"'
    game = edited(fields, f'{fields}, "score: int"')
    with serving(tmp_path_factory.mktemp("later"), cache, game) as server:
        yield server


@pytest.fixture(scope="module")
def clocked(tmp_path_factory, cache):
    """Another, whose game runs in real time."""
    game = edited("turn_ms =", "tick_rate = 50, turn_ms =")
    with serving(tmp_path_factory.mktemp("clocked"), cache, game) as server:
        yield server


@dataclass
class Bot:
    folder: Path
    command: list


@pytest.fixture(scope="module")
def built():
    """By language, so that a test for one of them does not cause a second build."""
    return {}


@pytest.fixture(params=LANGUAGES)
def bot(request, built, home, tmp_path_factory):
    language = request.param
    if language not in built:
        folder = download(home, language, tmp_path_factory.mktemp(language))
        _, build = LANGUAGES[language]
        built[language] = Bot(folder, build(folder))
    return built[language]


@pytest.fixture
def start(bot, tmp_path):
    """Starts the bot, in a folder that is not its own."""
    started = []

    def start(name, token, command=bot.command, **settings):
        settings = {"SERVER_NAME": name, "FRAY_TOKEN": token, **settings}
        started.append(Started(command, tmp_path / f"run{len(started)}", settings))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture
def relay(home):
    with contextlib.closing(Relay(home.port)) as relay:
        yield relay


class Match:
    def __init__(self, server, seats=("remote",), **options):
        created = server.create("say-tick", list(seats), options=options)
        self.server, self.id = server, created["id"]
        self.tokens = [seat["token"] for seat in created["seats"]]
        self.token = self.tokens[0]

    @property
    def status(self):
        return self.server.match(self.id)["status"]

    def outcome(self):
        """Each seat's score and count of misses."""
        players = self.server.wait_until_ended(self.id)["result"]["players"]
        return [(player["score"], player["missed"]) for player in players]


def secure(server):
    return f"https://127.0.0.1:{server.port}"


def test_run_plays_a_match_in_clear_and_says_how_it_went(home, start):
    match = Match(home)
    played = start(home.url, match.token).end(0)
    assert played.printed == WHOLE_MATCH
    greeting = f"Connected to 127.0.0.1:{home.port} as seat 1; waiting for the match."
    assert played.said == [greeting, WON]
    assert match.outcome() == [(3, 0)]


def test_the_loop_form_plays_over_tls_with_the_pin_from_the_zip(home, start):
    match = Match(home)
    assert start(secure(home), match.token, LOOP=1).end(0).printed == WHOLE_MATCH
    assert match.outcome() == [(3, 0)]


@seldom_in_csharp
def test_pasted_settings_are_forgiven_and_loopback_needs_no_proxy(home, start, deaf_port):
    proxies = {f"{kind}_proxy": f"http://127.0.0.1:{deaf_port}" for kind in ("http", "https")}
    played = start(f" localhost:{home.port}/\r\n", f"{Match(home).token}\r\n", **proxies)
    assert played.end(0).said[-1] == WON


@seldom_in_csharp
def test_quotes_around_a_setting_are_dropped(home, start):
    played = start(
        f'"{secure(home)}"', f" '{Match(home).token}' ", FRAY_CERT=f'"{home.certificate}"'
    )
    assert played.end(0).said[-1] == WON


def test_an_address_not_known_as_loopback_gets_tls(home, start, relay):
    try:
        socket.create_connection(("::ffff:127.0.0.1", home.port)).close()
    except OSError:
        pytest.skip("this machine has no IPv6 sockets, by which loopback has another name")
    played = start(f"http://[::ffff:127.0.0.1]:{relay.port}", Match(home).token)
    assert played.end(0).said[-1] == WON
    assert relay.first_bytes == [TLS_HANDSHAKE]


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
@seldom_in_csharp
def test_a_pin_may_be_saved_as_windows_does(home, bot, start, tmp_path, mark, encoding):
    text = home.request("GET", "/api/certificate").text.replace("\n", "\r\n")
    pin = tmp_path / "my pin é.pem"
    pin.write_bytes(mark + text.encode(encoding))
    with without_pins(bot.folder):
        assert start(secure(home), Match(home).token, FRAY_CERT=pin).end(0).said[-1] == WON


def test_the_token_is_kept_from_a_server_with_another_certificate(home, later, start):
    match = Match(home)  # It would start if the token came.
    lax = {"NODE_TLS_REJECT_UNAUTHORIZED": 0, "NODE_NO_WARNINGS": 1}
    trusted = {"SSL_CERT_FILE": home.certificate, "NODE_EXTRA_CA_CERTS": home.certificate}
    played = start(secure(home), match.token, FRAY_CERT=later.certificate, **lax, **trusted)
    assert f"127.0.0.1:{home.port} is not the one in {later.certificate}" in played.complaint()
    assert match.status == "waiting"


@seldom_in_csharp
def test_without_a_pin_it_says_how_to_get_one(home, bot, start):
    match = Match(home)
    with without_pins(bot.folder):
        complaint = start(secure(home), match.token).complaint()
    assert "is not trusted" in complaint
    assert "/api/certificate" in complaint
    assert match.status == "waiting"


@seldom_in_csharp
def test_a_wrong_setting_is_named(home, bot, start, tmp_path):
    (entry,) = bot.folder.glob("main.*")
    cases = [
        (start("ftp://127.0.0.1", "token"), "SERVER_NAME must be a URL"),
        (start("127.0.0.1:port", "token"), "SERVER_NAME must be a URL"),
        (start(home.url, None), "Set FRAY_TOKEN"),
        (start(home.url, "“token”"), "FRAY_TOKEN holds a space or another character"),
        (start(home.url, "Bearer token"), "FRAY_TOKEN holds a space"),
        (start(home.url, "SEAT-wrong"), "refused FRAY_TOKEN: "),
        (start(secure(home), "token", FRAY_CERT=tmp_path / "no.pem"), "no.pem cannot be read"),
        (start(secure(home), "token", FRAY_CERT=entry), "holds no PEM certificate"),
    ]
    for played, words in cases:
        assert words in played.complaint()


@seldom_in_csharp
def test_it_says_when_nothing_listens(start, deaf_port):
    complaint = start(f"127.0.0.1:{deaf_port}", "token").complaint()
    assert complaint.startswith(f"Nothing answers at 127.0.0.1:{deaf_port}")


@seldom_in_csharp
def test_it_says_when_the_server_is_not_fray(start):
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        complaint = start(f"127.0.0.1:{other.server_port}", "token").complaint()
        other.shutdown()
    assert "is not a Fray server" in complaint


@pytest.mark.acceptance
def test_it_says_when_a_listener_stays_silent(start):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        assert start(address, "token").complaint().startswith(f"Nothing answers at {address}")


def test_a_stale_sdk_is_told_to_update(later, start):
    match = Match(later)
    complaint = start(later.url, match.token).complaint()
    assert "refused this bot: " in complaint
    assert "/api/clients/" in complaint
    assert match.status == "waiting"


@pytest.mark.parametrize(
    ("order", "reason"), [("pass", "no thanks, café"), ("blunder", "PlayerAction.tick")]
)
def test_a_pass_or_a_wrong_action_is_a_miss_with_its_reason(home, start, order, reason):
    match = Match(home, order=order)
    played = start(home.url, match.token).end(0)
    assert played.printed[2].startswith(f"tick 2: {reason}")
    _, miss, _ = played.said
    assert miss.startswith(f"Missed a turn: {reason}")
    assert match.outcome() == [(2, 1)]


@seldom_in_csharp
def test_a_miss_that_ends_the_match_is_told_too(home, start):
    played = start(home.url, Match(home, order="pass", ticks=2).token).end(0)
    assert played.said[1] == "Missed a turn: no thanks, café"


@seldom_in_csharp
def test_a_used_token_is_told_so_even_after_a_restart(tmp_path, cache, start):
    with serving(tmp_path, cache, GAME) as server:
        token = Match(server).token
        start(server.url, token).end(0)
        assert start(server.url, token).end(0).said == [TOO_LATE, WON]
    with serving(tmp_path, cache, GAME, data=server.data) as server:
        played = start(server.url, token).end(0)
    assert (played.printed, played.said) == (["ended finished"], [TOO_LATE, WON])


@pytest.mark.parametrize("seats", [["remote"], ["remote", "remote"]], ids=["playing", "waiting"])
@seldom_in_csharp
def test_it_says_when_the_server_is_stopped(tmp_path, cache, start, seats):
    with serving(tmp_path, cache, GAME) as server:
        played = start(server.url, Match(server, seats, order="pause").token)
        played.await_line("tick 1" if len(seats) == 1 else "Connected")
    assert played.end(0).said[1:] == ["The match was aborted (the server stopped)."]


def test_an_exception_ends_the_bot_with_its_trace(home, start):
    said = "\n".join(start(home.url, Match(home, order="crash").token).end(1).said)
    assert "my own fault" in said
    assert "choose" in said.lower()


def test_large_states_and_actions_arrive_whole(home, start):
    match = Match(home, size=300_000, ticks=2)  # 4.8 MB, past what gRPC takes by default.
    start(secure(home), match.token).end(0)
    assert match.outcome() == [(2, 0)]


def test_it_plays_a_real_time_game(clocked, start):
    match = Match(clocked, ticks=25)
    *turns, last = start(clocked.url, match.token).end(0).printed
    ticks = [int(line.split()[1].rstrip(":")) for line in turns]
    assert ticks
    assert ticks == sorted(set(ticks))
    assert last == "ended finished"


def test_a_bot_whose_seat_is_taken_over_does_not_fight_for_it(home, start):
    match = Match(home, order="pause")
    first = start(home.url, match.token).await_line("tick 1")
    second = start(home.url, match.token).await_line("tick 1")
    assert first.end(1).said[1].startswith("This bot has lost its seat: ")
    assert len(first.said) == 2
    assert second.end(0).said[-1] == WON


def test_a_connection_cut_while_waiting_and_in_a_turn_costs_nothing(home, start, relay):
    match = Match(home, ["remote", "remote"], order="pause")
    played = start(f"127.0.0.1:{relay.port}", match.token).await_line("Connected")
    relay.cut()
    played.await_line("Connected", count=2)
    opponent = start(home.url, match.tokens[1])
    played.await_line("tick 1")
    relay.cut()
    opponent.process.stdin.close()
    assert played.end(0).printed == ["tick 0: ", "tick 1: ", *WHOLE_MATCH[1:]]
    assert played.said.count("The connection broke; trying again.") == 2
    assert match.outcome() == [(3, 0), (3, 0)]


def test_a_participants_token_starts_one_debug_match_that_outlasts_a_cut(fray, serve, start):
    fray.write("say-tick/game.lua", GAME)
    server = serve("--contest", "say-tick")
    server.request("PATCH", "/api/settings", server.admin, json={"options": {"order": "pause"}})
    (person,) = server.request("POST", "/api/participants", server.admin, json={"count": 1}).json()
    with contextlib.closing(Relay(server.port)) as relay:
        played = start(f"127.0.0.1:{relay.port}", person["token"]).await_line("tick 1")
        relay.cut()
        played.process.stdin.close()
        assert played.end(0).printed == ["tick 0: ", "tick 1: ", *WHOLE_MATCH[1:]]
    (match,) = server.get("/api/matches", person["token"])
    assert match["result"]["players"][match["yours"][0] - 1]["score"] == 3


@seldom_in_csharp
def test_it_says_when_the_match_is_aborted(home, start):
    match = Match(home, ["remote", "remote"])
    played = start(home.url, match.token).await_line("Connected")
    assert home.request("DELETE", f"/api/matches/{match.id}", home.admin).status == 200
    assert played.end(0).printed == ["ended aborted"]
    assert played.said[-1] == "The match was aborted (the match was cancelled)."


@seldom_in_csharp
def test_a_fault_in_the_game_is_told_but_not_quoted(home, start):
    played = start(home.url, Match(home, order="fail").token).end(0)
    assert played.said[1:] == ["The match was aborted (a fault in the game: see the match's page)."]


@seldom_in_csharp
def test_an_interrupt_ends_a_waiting_bot_quietly(home, start):
    played = start(home.url, Match(home, ["remote", "remote"]).token).await_line("Connected")
    played.process.send_signal(signal.SIGINT)
    assert played.end(-signal.SIGINT).said[1:] == []


@pytest.mark.acceptance
def test_a_connection_that_falls_silent_is_replaced(home, start, relay):
    match = Match(home, order="pause")
    played = start(f"127.0.0.1:{relay.port}", match.token).await_line("tick 1")
    relay.mute()
    assert played.end(0).said[-1] == WON


@pytest.mark.acceptance
def test_it_gives_up_on_a_server_that_has_gone(tmp_path, cache, start):
    with serving(tmp_path, cache, GAME) as server:
        played = start(server.url, Match(server, order="pause").token).await_line("tick 1")
        server.kill()
    assert played.end(1).said[1:] == [
        "The connection broke; trying again.",
        f"The server at 127.0.0.1:{server.port} has been gone for 30 seconds.",
    ]


@seldom_in_csharp
def test_a_folder_with_a_pin_still_plays_locally_as_a_zip(fray, bot):
    archive = shutil.make_archive(fray.folder / "upload", "zip", bot.folder)
    fray.environment["SERVER_NAME"] = "ftp://unused"
    result = fray.match(fray.write("game.lua", GAME), archive, "--turn-ms", 0)
    assert result["players"][0]["score"] == 3


@only("python")
def test_python_says_how_to_install_grpcio(home, bot, start):
    complaint = start(home.url, "token", [sys.executable, "-S", bot.folder / "main.py"]).complaint()
    assert "-m pip install grpcio" in complaint
    outside = Path(sys.base_prefix, "bin/python3")
    complaint = start(home.url, "token", [outside, "-S", bot.folder / "main.py"]).complaint()
    assert "-m venv .venv` and `.venv/bin/python -m pip install grpcio" in complaint


@only("typescript")
def test_typescript_plays_under_tsx(home, bot, start):
    command = [NODE_TOOLS / "tsx", bot.folder / "main.ts"]
    assert start(secure(home), Match(home).token, command).end(0).printed == WHOLE_MATCH


@only("typescript")
def test_typescript_plays_as_minified_commonjs(home, bot, start, tmp_path):
    product = tmp_path / "bot.cjs"
    flags = ["--bundle", "--platform=node", "--minify", "--keep-names", f"--outfile={product}"]
    subprocess.run([NODE_TOOLS / "esbuild", "main.ts", *flags], cwd=bot.folder, check=True)
    played = start(secure(home), Match(home).token, ["node", product], FRAY_CERT=home.certificate)
    assert played.end(0).printed == WHOLE_MATCH
