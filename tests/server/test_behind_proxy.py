"""The guide's settings for nginx and for Caddy carry all that the server speaks."""

import contextlib
import http.client
import io
import json
import sys
import time
import zipfile

import grpc
import pytest
from connecting import aim
from contesting import Contest, bot_of_size
from harness import ROOT
from manuals import examples
from proxying import PROXIES, Proxy
from serving import TIMEOUT, Server
from stock_grpc import Call, as_holder

LARGEST_UPLOAD = 64 << 20
IDLE_SECONDS = 80  # Longer than nginx's usual time limits, and than Fray's for an idle connection.
FIRST_FREE_COLUMN = """
    from fray_bot import PlayerAction, run
    run(lambda state: PlayerAction(column=state.board.index(0)))
"""

KINDS = [
    pytest.param(kind, marks=() if kind == "nginx" else pytest.mark.acceptance) for kind in PROXIES
]


@pytest.fixture(scope="module", params=KINDS)
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def proxy(kind, home):
    with Server(home, "--behind-proxy") as behind, Proxy(kind, behind) as started:
        yield started


class Browser:
    """A person in a new match of connect4, with only a cookie. It is their turn."""

    def __init__(self, proxy, stack):
        front = proxy.front()
        match = front.create("connect4", ["human", "house"], turn_ms=0)
        path = f"/api/matches/{match['id']}"
        headers = {"Origin": proxy.url, **front.sign_in(match["seats"][0]["token"])}
        self.socket = stack.enter_context(proxy.open_socket(f"{path}/play", headers))
        self.socket.send('{"type":"ready"}')
        assert '"turn"' in self.socket.recv(TIMEOUT)
        connection = stack.enter_context(contextlib.closing(front.connect()))
        connection.request("GET", f"{path}/events", headers={**headers, "Accept-Encoding": "gzip"})
        self.events = connection.getresponse()
        self.over_http2 = stack.enter_context(proxy.curl(f"{path}/events", front.admin)).stdout
        self.see_event(0)

    def see_event(self, number):
        assert b"id: %d\n" % number in self.events
        assert b"id: %d\n" % number in self.over_http2

    def move(self):
        """The move shows on each stream while the match still runs, so nothing buffers them."""
        self.socket.send(json.dumps({"type": "action", "tick": 0, "action": {"column": 3}}))
        while '"turn"' not in (message := self.socket.recv(TIMEOUT)):
            assert "refused" not in message
        self.see_event(1)


@pytest.mark.parametrize(
    ("name", "language"), [("nginx.conf", "nginx"), ("Caddyfile", "caddyfile")]
)
def test_the_guide_shows_the_file_that_is_shipped(name, language):
    assert examples("public.md", language)[0] == (ROOT / "packaging" / name).read_text()


def test_a_browser_plays_over_a_socket_and_watches_over_a_stream(proxy):
    with contextlib.ExitStack() as stack:
        Browser(proxy, stack).move()


def test_a_cookie_is_secure_and_serves_only_the_public_site(proxy):
    front = proxy.front()
    signed = front.request("POST", "/api/session", front.admin, headers={"Origin": proxy.url})
    cookie, *attributes = signed.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly", "SameSite=Strict"} <= set(attributes)
    assert signed.json()["origin"] == proxy.url

    def create(origin):
        headers = {"Cookie": cookie, "Origin": origin, "X-Forwarded-Host": "other.example"}
        order = {"game": "connect4", "seats": ["house", "house"]}
        return front.request("POST", "/api/matches", json=order, headers=headers).status

    assert (create(proxy.url), create("https://other.example")) == (200, 403)


def test_http_is_sent_to_https_and_metrics_stay_the_admins(proxy):
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", proxy.clear_port)) as clear:
        clear.request("GET", "/r/a?b", headers={"Host": "localhost"})
        assert clear.getresponse().headers["Location"] == "https://localhost/r/a?b"
    assert proxy.front().request("GET", "/metrics").status == 401


def test_wrong_tokens_count_against_the_clients_own_address_whatever_it_claims(proxy):
    def guess(source, number):
        claim = {"X-Forwarded-For": f"192.0.2.{number % 250}"}
        return proxy.front(source).request("GET", "/api/saves", "ADMIN-no", headers=claim).status

    assert 429 in (guess("127.0.0.3", number) for number in range(1000))
    assert guess("127.0.0.4", 0) == 401


def test_a_bots_wrong_tokens_count_against_its_own_address_too(kind, serve):
    with Proxy(kind, serve("--behind-proxy")) as proxy, proxy.open_channel() as channel:

        def guess(number):
            claim = [("authorization", "Bearer SEAT-no"), ("x-forwarded-for", f"192.0.2.{number}")]
            call = channel.unary_unary("/fray.walk.Game/Join")
            return call.future(b"", metadata=claim, timeout=TIMEOUT).code()

        assert guess(0) == grpc.StatusCode.UNAUTHENTICATED
        assert grpc.StatusCode.RESOURCE_EXHAUSTED in (guess(each % 250) for each in range(1000))


def test_a_bots_calls_and_its_stream_get_through(proxy):
    front = proxy.front()
    match = front.create("walk", ["remote"], options={"turns": 4}, turn_ms=0)
    holder = as_holder(match["seats"][0]["token"])
    with proxy.open_channel() as channel:
        channel.unary_unary("/fray.walk.Game/Join")(b"", **holder)
        channel.unary_unary("/fray.walk.Game/DoAction")(b"", **holder)
        stream = Call(channel.stream_stream("/fray.walk.Game/Play"), **holder)
        for _ in range(3):
            stream.receive()
            stream.send(b"")
        assert len(stream.rest()) == 1
    result = front.match(match["id"])["result"]
    assert (result["ticks"], result["players"][0]["missed"]) == (4, 0)


@pytest.mark.acceptance
def test_thousands_of_calls_share_a_few_connections(proxy):
    front = proxy.front()
    match = front.create("walk", ["remote"], options={"turns": 2500}, turn_ms=0)
    holder = as_holder(match["seats"][0]["token"])
    before = front.metrics()["fray_connections_accepted_total"]
    with proxy.open_channel() as channel:
        channel.unary_unary("/fray.walk.Game/Join")(b"", **holder)
        for _ in range(2500):
            channel.unary_unary("/fray.walk.Game/DoAction")(b"", **holder)
    assert front.metrics()["fray_connections_accepted_total"] - before < 10
    assert front.wait_until_ended(match["id"])["result"]["ticks"] == 2500


@pytest.mark.acceptance
@pytest.mark.parametrize("how", ["by itself", "fray connect"])
def test_a_downloaded_bot_plays_trusting_the_usual_authorities(proxy, fray, how):
    front = proxy.front()
    download = front.request("GET", "/api/clients/python?game=connect4", front.admin)
    zipfile.ZipFile(io.BytesIO(download.body)).extractall(fray.folder / "bot")
    assert not list(fray.folder.rglob("server.pem"))
    fray.write("bot/main.py", FIRST_FREE_COLUMN)
    match = front.create("connect4", ["remote", "random"], turn_ms=0)
    aim(fray, proxy.url, match)
    for authorities in ("SSL_CERT_FILE", "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH"):
        fray.environment[authorities] = str(proxy.certificate)
    if how == "fray connect":
        fray.run("connect", "bot")
    else:
        fray.run("bot/main.py", program=sys.executable)
    result = front.wait_until_ended(match["id"])["result"]
    assert (result["end"], result["players"][0]["missed"]) == ("finished", 0)


@pytest.mark.parametrize(
    "size", [2 << 20, pytest.param(LARGEST_UPLOAD, marks=pytest.mark.acceptance)]
)
def test_an_upload_is_tried_and_comes_back_whole(kind, fray, size):
    bot = bot_of_size(size, bid=1)
    with Contest(fray, "--behind-proxy") as behind, Proxy(kind, behind) as proxy:
        front = proxy.front()
        front.configure(upload_mib=size >> 20)
        (person,) = front.enrol(1)
        upload = front.upload(person.token, bot)
        assert upload["status"] == "ready", upload
        path = f"/api/code/versions/{upload['version']}/file"
        whole = front.request("GET", path, person.token).body == bot  # Not for pytest to compare.
        assert whole

        for body, status in ((bot, 200), (bot + b"!", 413)):
            (fray.folder / "bot.zip").write_bytes(body)
            flags = ["--data-binary", f"@{fray.folder}/bot.zip", "-o", fray.folder / "answer"]
            with proxy.curl(
                "/api/code", person.token, "-w", "%{http_version} %{http_code}", *flags
            ) as curl:
                assert curl.stdout.read() == b"2 %d" % status


@pytest.mark.acceptance
def test_streams_outlast_a_long_silence(serve):
    """Through every proxy at once. With so much patience, Fray sends no heartbeat meanwhile."""
    behind = serve("--behind-proxy", "--patience", 600)
    with contextlib.ExitStack() as stack:
        waiting = []
        for kind in PROXIES:
            proxy = stack.enter_context(Proxy(kind, behind))
            match = behind.create("walk", ["remote"], options={"turns": 1}, turn_ms=0)
            holder = as_holder(match["seats"][0]["token"], timeout=IDLE_SECONDS + TIMEOUT)
            channel = stack.enter_context(proxy.open_channel())
            bot = Call(channel.stream_stream("/fray.walk.Game/Play"), **holder)
            bot.receive()
            waiting.append((Browser(proxy, stack), bot))
        time.sleep(IDLE_SECONDS)
        for browser, bot in waiting:
            browser.move()
            bot.send(b"")
            assert len(bot.rest()) == 1
