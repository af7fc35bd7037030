"""GET /api/clients/LANGUAGE: an SDK and a starter bot, as a zip."""

import io
import re
import sys
import zipfile

import pytest
from authoring import lua_game, reaped_faults
from connecting import aim
from harness import write_file
from stock_grpc import write_tally
from toolchains import require


def download(server, language, query="?game=connect4", **keywords):
    return server.request("GET", f"/api/clients/{language}{query}", server.admin, **keywords)


def unpack(response):
    assert response.status == 200, response.text
    with zipfile.ZipFile(io.BytesIO(response.body)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


@pytest.mark.parametrize(
    ("language", "pin", "command"),
    [
        ("python", "fray_bot/server.pem", "python3 main.py"),
        ("typescript", "fray-bot/server.pem", "npx tsx main.ts"),
        ("csharp", "Fray/server.pem", "dotnet run"),
        ("c", "server.pem", "fray connect ."),
        ("proto", "server.pem", "authorization: Bearer"),
    ],
)
def test_a_zip_holds_a_new_bot_the_pin_and_a_readme(server, fray, language, pin, command):
    response = download(server, language)
    assert response.headers["Content-Type"] == "application/zip"
    disposition = f'attachment; filename="connect4-{language}.zip"'
    assert response.headers["Content-Disposition"] == disposition
    files = unpack(response)
    assert files.pop(pin) == server.certificate.read_bytes()
    readme = files.pop("README.md").decode()
    assert all(words in readme for words in ("connect4", command, pin))

    fray.run(*(["sdk"] if language == "proto" else ["new", "bot"]), "connect4", language, "bot")
    folder = fray.folder / "bot"
    written = (path for path in folder.rglob("*") if path.is_file())
    assert files == {str(path.relative_to(folder)): path.read_bytes() for path in written}


def unzip(response, folder):
    assert response.status == 200, response.text
    zipfile.ZipFile(io.BytesIO(response.body)).extractall(folder)


@pytest.mark.parametrize("language", ["python", "c"])
def test_an_unzipped_bot_plays_over_tls_at_once(server, fray, language):
    require(language)
    unzip(download(server, language), fray.folder)
    match = server.create("connect4", ["remote", "house"], turn_ms=0)
    aim(fray, server.url.replace("http:", "https:"), match)
    if language == "c":
        fray.run("connect", ".")
    else:
        fray.run("main.py", program=sys.executable)
    ended = server.wait_until_ended(match["id"])
    assert (ended["status"], ended["result"]["ticks"] >= 7) == ("finished", True)


def test_a_stale_sdk_is_sent_to_its_matchs_version_though_the_game_has_changed_again(serve, fray):
    server = serve(*write_tally(fray, {"number": "digit"}))
    unzip(download(server, "python", "?game=tally"), fray.folder)
    write_tally(fray)
    match_id = aim(fray, server.url, server.create("tally", ["remote"], turn_ms=0))
    write_tally(fray, {"number": "figure"})

    complaint = fray.run("-B", "main.py", program=sys.executable, status=1).stderr
    (route,) = re.findall(rf"update it from {server.url}(\S+)", complaint)
    token = fray.environment["FRAY_TOKEN"]
    unzip(server.request("GET", route.replace("LANGUAGE", "python"), token), fray.folder)
    fray.run("-B", "main.py", program=sys.executable)
    assert server.wait_until_ended(match_id)["status"] == "finished"


def test_a_zip_is_made_once_for_each_state_of_the_only_own_game(serve, fray):
    path = fray.folder / "pebble/game.lua"
    write_file(path, lua_game())
    server = serve("--games", "pebble", "--behind-proxy")
    first = download(server, "proto", "")
    assert set(unpack(first)) == {"pebble.proto", "README.md"}  # The proxy has the certificate.
    before = reaped_faults(server)
    known = {"If-None-Match": first.headers["ETag"]}
    assert download(server, "proto", "").body == first.body
    assert download(server, "proto", "", headers=known).status == 304
    assert reaped_faults(server) == before

    write_file(path, lua_game(action="throw: bool"))
    assert b"bool throw" in unpack(download(server, "proto", "", headers=known))["pebble.proto"]


@pytest.mark.parametrize(
    ("language", "query", "status", "words"),
    [
        (
            "python",
            "",
            400,
            "?game=NAME: one of arena, battleship, connect4, connect4-c, gallery, snake, walk",
        ),
        ("python", "?game=snaek", 404, "did you mean 'snake'"),
        ("js", "?game=snake", 404, "did you mean 'typescript'"),
    ],
)
def test_a_wrong_request_is_told_the_choices(server, language, query, status, words):
    response = download(server, language, query)
    assert response.status == status
    assert words in response.error
