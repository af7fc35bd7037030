"""The manual's settings for nginx carry all that the server speaks."""

import copy
import socket
import subprocess

import pytest
from harness import ROOT
from serving import TIMEOUT, wait_for
from stock_grpc import Stream, as_holder, open_channel
from toolchains import require_tool
from websockets.sync.client import connect


@pytest.fixture
def front(fray, serve):
    """A server, but with the port of an nginx that ends TLS before it."""
    nginx = require_tool("nginx")
    behind = serve("--behind-proxy")
    manual = (ROOT / "docs/server.md").read_text()
    settings = manual.split("```nginx\n")[1].split("```")[0].replace("8420", str(behind.port))
    front = copy.copy(behind)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        front.port = probe.getsockname()[1]
    front.connect = lambda _=True: type(behind).connect(front, tls=True)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path temporary;" for kind in kinds)
    fray.write(
        "nginx.conf",
        f"""daemon off; master_process off; user root; pid pid; events {{}}
        http {{ access_log off; {folders} server {{
            listen 127.0.0.1:{front.port} ssl; http2 on;
            ssl_certificate {behind.certificate}; ssl_certificate_key {behind.data}/key.pem;
            {settings} }} }}""",
    )
    with subprocess.Popen([nginx, "-p", fray.folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_for((fray.folder / "pid").exists)
            yield front
        finally:
            proxy.kill()


def test_a_browsers_session_stream_and_socket_get_through(front):
    origin = {"Origin": f"https://127.0.0.1:{front.port}"}
    match = front.create("connect4", ["human", "house"])
    path, token = f"/api/matches/{match['id']}", match["seats"][0]["token"]
    signed = front.request("POST", "/api/session", token, headers=origin)
    assert signed.json()["origin"] == origin["Origin"]
    headers = {**origin, "Cookie": signed.headers["Set-Cookie"].split(";")[0]}
    url = f"wss://127.0.0.1:{front.port}{path}/play"
    with connect(url, ssl=front.tls_context(), additional_headers=headers, proxy=None) as player:
        player.send('{"type":"ready"}')
        assert '"turn"' in player.recv(TIMEOUT)
        stream = front.connect()
        stream.request("GET", f"{path}/events", headers=headers)
        assert b"id: 0\n" in stream.getresponse()  # While the match still runs.
        stream.close()


def test_a_bots_calls_and_its_stream_get_through(front):
    match = front.create("walk", ["remote"], options={"turns": 4}, turn_ms=0)
    holder = as_holder(match["seats"][0]["token"])
    with open_channel(front, tls=True) as channel:
        channel.unary_unary("/fray.walk.Game/Join")(b"", **holder)
        channel.unary_unary("/fray.walk.Game/DoAction")(b"", **holder)
        stream = Stream(channel.stream_stream("/fray.walk.Game/Play"), **holder)
        for _ in range(3):
            stream.receive()
            stream.send(b"")
        assert len(stream.rest()) == 1
    result = front.match(match["id"])["result"]
    assert (result["ticks"], result["players"][0]["missed"]) == (4, 0)
