"""What keeps tokens off the open network, and other sites out of a visitor's browser."""

import socket
import subprocess
import sys

import pytest
from serving import Server
from toolchains import give_up
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

ORDER = {"game": "connect4", "seats": ["human", "human"]}
AWAY = "192.0.2.1"  # It exists only in a network namespace of the tests.


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_another_site_cannot_act_even_without_a_cookie(server, headers):
    match = server.create(**ORDER)
    path = f"/api/matches/{match['id']}"
    cookie = server.sign_in(match["seats"][0]["token"])
    assert server.request("POST", "/api/matches", json=ORDER, headers=headers).status == 403
    assert server.request("DELETE", path, headers={**headers, **cookie}).status == 403
    for route in "play", "events":
        with pytest.raises(InvalidStatus, match="403"):
            connect(
                f"ws://127.0.0.1:{server.port}{path}/{route}",
                additional_headers={**headers, **cookie},
                proxy=None,
            )
    assert server.match(match["id"])["status"] == "waiting"


def test_its_own_pages_can_act_and_no_other_may_read(server):
    own = {"Origin": server.url}
    assert server.request("POST", "/api/matches", json=ORDER, headers=own).status == 200
    other = {"Origin": "https://elsewhere.example", "Access-Control-Request-Method": "POST"}
    for method in "GET", "OPTIONS":
        headers = server.request(method, "/api/games", headers=other).headers
        assert not [name for name in headers if name.lower().startswith("access-control")]


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8420", 200),
        ("LOCALHOST", 200),
        ("fray.localhost:1", 200),
        ("[::1]:8420", 200),
        ("rebound.example:8420", 403),
        ("127.0.0.1.example", 403),
        ("localhost.example", 403),
        ("localhost:1; script-src *", 400),
    ],
)
def test_a_loopback_server_answers_only_to_its_own_names(server, host, status):
    assert server.request("GET", "/", headers={"Host": host}).status == status


def test_forwarded_headers_are_not_believed_without_a_proxy(server):
    claims = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "fray.example"}
    assert server.request("GET", "/api/session", headers=claims).json()["origin"] == server.url


def statuses(server, count, method, path, headers):
    connection = server.connect()
    found = []
    for _ in range(count):
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        response.read()
        assert response.status != 429 or int(response.headers["Retry-After"]) >= 1
        found.append(response.status)
    connection.close()
    return found


@pytest.fixture(scope="module")
def proxied(home):
    with Server(home, "--behind-proxy") as started:
        yield started


def test_behind_a_proxy_the_request_is_as_the_proxy_saw_it(proxied):
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "fray.example"}
    sent = {**forwarded, "Origin": "https://fray.example"}
    response = proxied.request("POST", "/api/session", proxied.admin, headers=sent)
    assert (response.json()["origin"], response.json()["pinned"]) == ("https://fray.example", False)
    assert "; Secure" in response.headers["Set-Cookie"]
    sent["Origin"] = proxied.url
    assert proxied.request("POST", "/api/session", proxied.admin, headers=sent).status == 403
    assert proxied.request("GET", "/metrics").status == 401
    assert proxied.request("GET", "/api/certificate").status == 404


def test_wrong_tokens_are_throttled_but_lock_nobody_out(proxied):
    token = proxied.create(**ORDER)["seats"][0]["token"]
    guesser = {"X-Forwarded-For": "192.0.2.7"}
    found = statuses(proxied, 300, "GET", "/api/matches", {**guesser, "Authorization": "Bearer no"})
    assert set(found[:100]) == {401}
    assert 429 in found
    assert proxied.request("GET", "/api/matches", token, headers=guesser).status == 200
    assert proxied.metrics()["fray_requests_throttled_total"] >= found.count(429)


def test_work_is_throttled_by_the_address_that_the_proxy_added(proxied):
    def ask(count, address, **more):
        headers = {"X-Forwarded-For": address, **more}
        return statuses(proxied, count, "GET", "/api/clients/cobol?game=snake", headers)

    found = ask(200, "198.51.100.1, 192.0.2.8")
    assert set(found) == {401}
    assert 429 in ask(200, "198.51.100.2, 192.0.2.8")
    assert 429 not in ask(20, "192.0.2.8", Authorization=f"Bearer {proxied.admin}")
    # By chance, one of them may share its place in the throttle with a spent address.
    assert ask(20, "192.0.2.9") == [401] * 20 or ask(20, "192.0.2.10") == [401] * 20


class DistantServer(Server):
    """Alone in a network namespace, where it is reached at an address that is not loopback."""

    def __init__(self, fray, *flags):
        script = f'ip link set lo up && ip address add {AWAY}/32 dev lo && exec "$@"'
        prefix = ["unshare", "--map-root-user", "--net", "sh", "-c", script, "sh"]
        if subprocess.run([*prefix, "true"], capture_output=True, check=False).returncode != 0:
            give_up("this machine cannot make a network namespace")
        super().__init__(fray, "--listen", "0.0.0.0:0", *flags, prefix=prefix)
        self.host = AWAY

    def connect(self, tls=False):
        """The socket is made inside the namespace, and handed out."""
        connection = super().connect(tls)
        ours, theirs = socket.socketpair()
        code = (
            f"import socket; made = socket.create_connection({(self.host, self.port)});"
            "socket.send_fds(socket.socket(fileno=0), [b'.'], [made.fileno()])"
        )
        enter = ["nsenter", f"--target={self.process.pid}", "-U", "-n", "--preserve-credentials"]
        with ours, theirs:
            subprocess.run([*enter, sys.executable, "-S", "-c", code], stdin=theirs, check=True)
            made = socket.socket(fileno=socket.recv_fds(ours, 1, 1)[1][0])
        connection.sock = self.tls_context().wrap_socket(made) if tls else made
        return connection


def test_away_from_loopback_tokens_travel_only_over_tls(fray):
    with DistantServer(fray, "--open-rooms") as server:
        secure = f"https://{AWAY}:{server.port}"
        for refused in (
            server.request("GET", "/api/games", server.admin),
            server.request("POST", "/api/matches", json=ORDER),
            server.request("POST", "/api/session", json={"token": server.admin}),
            server.request("POST", "/api/matches/any/seats"),
        ):
            assert (refused.status, secure in refused.error) == (403, True)
        page = server.request("GET", "/m/abc?x=%20")
        assert (page.status, page.headers["Location"]) == (307, f"{secure}/m/abc?x=%20")
        assert server.request("GET", "/api/certificate").text == server.certificate.read_text()
        assert server.request("GET", "/metrics", tls=True).status == 401
        assert server.request("POST", "/api/matches", json=ORDER, tls=True).status == 200

        server.host = "127.0.0.1"
        cookie = server.sign_in(server.admin)
        server.host = AWAY
        assert server.request("GET", "/api/session", headers=cookie).status == 403


def test_a_proxy_on_another_machine_may_send_tokens_in_clear(fray):
    with DistantServer(fray, "--behind-proxy") as server:
        assert server.get("/api/session", server.admin)["admin"]
