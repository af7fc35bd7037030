"""Starting and stopping `fray serve`, its flags, and its data folder."""

import contextlib
import re
import resource
import signal
import socket
import sqlite3
import stat
import time
from pathlib import Path

import pytest
from harness import children
from serving import refusal_to_serve

pytestmark = pytest.mark.games("connect4", "snake")


def shown_token(server):
    found = re.search(r"ADMIN-\w+", server.log)
    return found and found[0]


def is_admin(server, token):
    response = server.request("GET", "/api/session", token)
    return response.status == 200 and response.json()["admin"]


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.glob("fray.db*"))


def test_it_says_where_it_listens_and_keeps_its_folder_private(server):
    assert server.greeting == f"listening on http://127.0.0.1:{server.port}\n"
    assert server.get("/healthz") == {"status": "ok"}
    assert f"open {server.url}/" in server.log
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((server.data / "fray.db").stat().st_mode) == 0o600


def test_a_made_token_is_shown_once_and_can_be_replaced(serve):
    first = serve(admin=None)
    token = shown_token(first)
    assert is_admin(first, token)
    cookie = first.sign_in(token)
    first.stop()
    assert token.removeprefix("ADMIN-").encode() not in stored_bytes(first.data)

    second = serve(admin=None, data=first.data)
    assert not shown_token(second)
    assert is_admin(second, token)
    assert second.request("GET", "/api/session", headers=cookie).json()["admin"]
    second.stop(signal.SIGINT)

    third = serve("--new-admin-token", admin=None, data=first.data)
    assert is_admin(third, shown_token(third))
    assert not is_admin(third, token)
    assert not third.request("GET", "/api/session", headers=cookie).json()["admin"]


def test_a_chosen_token_is_any_text_and_reaches_no_child(serve):
    server = serve(admin="open sesame\r\n")
    server.admin = "open sesame"
    assert is_admin(server, "open sesame")
    assert is_admin(server, "ADMIN-open sesame")
    assert not is_admin(server, "ADMIN-")
    server.create("snake", ["house", "house"], pace_ms=1000)
    workers = children(server.process.pid)
    assert workers
    for process in [server.process.pid, *workers]:
        assert b"sesame" not in Path(f"/proc/{process}/environ").read_bytes()
    assert "sesame" not in server.log


def test_a_busy_port_says_how_to_pick_another_and_loses_no_token(fray, serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refusal_to_serve(fray, "--listen", f"127.0.0.1:{port}")
    assert str(port) in message
    assert "--listen HOST:PORT" in message
    assert shown_token(serve(admin=None, data=fray.folder / "data"))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--listen", "8420"], "expected HOST:PORT"),
        (["--listen", "localhost:65536"], "expected HOST:PORT"),
        (["--listen", "localhost:-1"], "expected HOST:PORT"),
        (["--listen", "::1:80"], "[::1]:8420"),
        (["--listen", "http://localhost:80"], "expected HOST:PORT"),
        (["--patience", "nan"], "--patience: expected seconds"),
        (["--workers", "0"], "--workers: expected a whole number"),
        (["--cert", "a.pem"], "--cert and --key go together"),
        (["--data", ""], "--data DIR"),
    ],
)
def test_a_wrong_flag_is_refused_before_anything_is_made(fray, flags, words):
    assert words in refusal_to_serve(fray, *flags, status=2)
    assert not (fray.folder / "data").exists()


def test_a_missing_folder_or_certificate_is_named(fray):
    assert "cannot open nowhere" in refusal_to_serve(fray, "--games", "nowhere")
    assert "a.pem" in refusal_to_serve(fray, "--cert", "a.pem", "--key", "b.pem")
    fray.write("file", "")
    assert "cannot make the folder file/data" in refusal_to_serve(fray, "--data", "file/data")


def test_one_data_folder_takes_one_server(fray, server):
    message = refusal_to_serve(fray, "--data", server.data)
    assert f"another server is using the data folder {server.data}" in message


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA application_id = 0x46726179; PRAGMA user_version = 999", "a later Fray wrote it"),
        ("CREATE TABLE recipes (name)", "another program's database"),
        (None, "damaged"),
    ],
)
def test_a_database_that_it_does_not_know_is_left_untouched(fray, script, words):
    path = fray.folder / fray.write("data/fray.db", "" if script else "Not a database. " * 20)
    if script:
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    before = path.read_bytes()
    message = refusal_to_serve(fray)
    assert "data/fray.db" in message
    assert words in message
    assert path.read_bytes() == before


def test_matches_and_tokens_outlive_a_hang_up_and_a_kill(serve):
    first = serve(prefix=("env", "--default-signal=HUP"))  # The tests may run under nohup.
    finished = first.create("connect4", ["random", "random"])["id"]
    result = first.wait_until_ended(finished)["result"]
    hung_up = first.create("connect4", ["remote", "house"])
    first.stop(signal.SIGHUP)

    second = serve(data=first.data)
    killed = second.create("connect4", ["remote", "house"])
    second.kill()

    third = serve(data=first.data)
    assert third.match(finished)["result"] == result
    for match in hung_up, killed:
        token = match["seats"][0]["token"]
        assert third.get(f"/api/matches/{match['id']}", token)["status"] == "aborted"
        assert token[-26:].encode() not in stored_bytes(first.data)


def test_a_full_disk_is_a_clear_error_and_passes(serve):
    server = serve()
    unlimited = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, unlimited[1]))
    order = {"game": "connect4", "seats": ["remote", "house"]}
    response = server.order(order)
    assert (response.status, "is full" in response.error) == (507, True)
    assert "is full" in server.log

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, unlimited)
    created = server.create(**order)
    assert [match["id"] for match in server.get("/api/matches", server.admin)] == [created["id"]]


@pytest.mark.acceptance
def test_a_second_signal_does_not_wait_for_a_slow_reader(serve):
    server = serve()
    script = re.search(r'src="([^"]+)"', server.request("GET", "/").text)[1]
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect((server.host, server.port))
        reader.sendall(f"GET {script} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 100)
        for _ in range(2):
            time.sleep(0.3)
            server.process.terminate()
        assert server.process.wait(5) == 128 + signal.SIGTERM
    server.kill()
