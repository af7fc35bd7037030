"""URLs as people type them, and what stands between Fray and a server."""

import base64
import socket

import pytest
import zstandard
from http_bots import PATIENT

ONE_TURN = ("--max-ticks", 1, *PATIENT)


def missed(result):
    return result["players"][0]["missed"]


@pytest.mark.parametrize(
    ("ending", "greeting", "move"),
    [
        ("", "/", "/move"),
        ("/", "/", "/move"),
        ("/snakes/a", "/snakes/a", "/snakes/a/move"),
        ("/snakes/a/", "/snakes/a/", "/snakes/a/move"),
        ("/a%20b?depth=3&x=%2F#top", "/a%20b?depth=3&x=%2F", "/a%20b/move?depth=3&x=%2F"),
        ("?depth=3", "/?depth=3", "/move?depth=3"),
    ],
)
def test_paths_go_below_the_url_and_keep_its_query(fray, serve, ending, greeting, move):
    server = serve()
    result = fray.match("snake", server.url + ending, *ONE_TURN)
    assert [request.target for request in server.requests[::2]] == [greeting, move]
    assert result["players"][0]["name"] == server.url + ending


@pytest.mark.parametrize(("listening", "deaf"), [("127.0.0.1", "::1"), ("::1", "127.0.0.1")])
def test_localhost_is_found_on_either_protocol_without_delay(fray, serve, listening, deaf):
    try:
        server = serve(host=listening, protocol="HTTP/1.0")
        held = socket.socket(socket.AF_INET6 if ":" in deaf else socket.AF_INET)
        held.bind((deaf, server.port))
    except OSError as error:
        pytest.skip(f"needs one port on both of loopback's addresses: {error}")
    with held:
        fray.match("snake", f"HTTP://localhost:{server.port}", "--max-ticks", 9, *PATIENT)
    latencies = [int(body["you"]["latency"]) for body in server.bodies("move")[1:]]
    assert len(latencies) == 8
    assert min(latencies) < 100  # libcurl would give the first address 200 ms.


def test_loopback_is_reached_without_a_proxy(fray, serve):
    server, proxy = serve(), serve()
    fray.environment |= {"http_proxy": proxy.url, "all_proxy": proxy.url, "no_proxy": ""}
    fray.environment |= {"NO_PROXY": ""}
    assert missed(fray.match("snake", server.url, *ONE_TURN)) == 0
    assert (len(server.requests), len(proxy.requests)) == (4, 0)


def test_a_redirect_is_not_followed(fray, serve):
    other = serve()
    server = serve(move=lambda _, handler: handler.reply(b"", 307, [("Location", other.url)]))
    said = fray.run("match", "snake", server.url, *ONE_TURN).stderr
    assert "status 307, a redirect, which Fray does not follow" in said
    assert other.requests == []


def test_secrets_in_a_url_reach_the_server_and_no_file(fray, serve):
    server = serve()
    url = f"http://ann:hunter%402@127.0.0.1:{server.port}/bot?key=sesame"
    fray.match("snake", url, "--record", "match.replay", "--save", "saved", *ONE_TURN)
    basic = "Basic " + base64.b64encode(b"ann:hunter@2").decode()
    assert [request.headers["Authorization"] for request in server.requests] == [basic] * 4

    shown = fray.run("replay", "info", "match.replay").stdout
    packed = (fray.folder / "saved").read_bytes()
    saved = zstandard.decompress(packed[packed.index(zstandard.FRAME_HEADER) :]).decode("latin1")
    for text in (shown, saved):
        assert f"{server.url}/bot" in text
        assert not any(secret in text for secret in ("hunter", "sesame", "ann:"))


def test_https_needs_a_certificate_that_is_trusted(fray, serve, tls):
    server = serve(tls=tls)

    assert "certificate" in fray.run("match", "snake", server.url, *ONE_TURN, status=1).stderr
    assert server.requests == []

    fray.environment["SSL_CERT_FILE"] = "certificate.pem"
    assert missed(fray.match("snake", server.url, "--max-ticks", 5, *PATIENT)) == 0
    assert len({request.port for request in server.requests[1:]}) == 1


@pytest.mark.parametrize("game", ["snake", "connect4"])
def test_a_server_that_is_not_running_is_an_error_before_any_match(fray, deaf_url, game):
    secret_url = deaf_url.replace("//", "//ann:hunter2@")
    done = fray.run("match", game, secret_url, "house", "--record", "match.replay", status=1)
    assert f"cannot reach the bot at {deaf_url}/: cannot connect: Connection refused" in done.stderr
    assert done.stdout == ""
    assert not (fray.folder / "match.replay").exists()


@pytest.mark.parametrize(
    ("url", "problem"),
    [
        ("ws://{}", "a player's URL must be http or https, not ws"),
        ("{}", "a URL needs its scheme: did you mean http://127.0.0.1:"),
        ("http://{}/my bot", "is no valid URL"),
        ("http://{}00000", "is no valid URL"),
        ("http://", "is no valid URL"),
    ],
)
def test_a_url_that_cannot_be_used_says_why(fray, deaf_url, url, problem):
    url = url.format(deaf_url.removeprefix("http://"))
    assert problem in fray.run("match", "snake", url, status=2).stderr
