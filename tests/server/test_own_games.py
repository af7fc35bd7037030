"""`fray serve --games`: finding an author's games, and following their changes."""

import json
import os
import shutil
import zipfile
from urllib.parse import quote

import pytest
from authoring import PICTURE, build_native, copy_of, listed, lua_game, reaped_faults
from harness import write_file
from seating import Person, scores_of
from serving import Server, refusal_to_serve, wait_for


@pytest.fixture(scope="module")
def server(home):
    (home.folder / "games").mkdir()
    with Server(home, "--games", "games") as started:
        yield started


@pytest.fixture
def games(server):
    """The server's folder of games, which each test finds empty."""
    folder = server.fray.folder / "games"
    shutil.rmtree(folder)
    folder.mkdir()
    return folder


def score_of(server, name):
    ended = server.wait_until_ended(server.create(name, ["random"])["id"])
    return ended["result"]["players"][0]["score"]


def test_a_folder_without_games_is_pointed_out(server, home):
    assert f"{home.folder}/games holds no game yet" in server.log


def test_folders_zips_and_lone_files_are_games_and_come_first(server, games):
    write_file(games / "folder/game.lua", lua_game(score="1"))
    write_file(games / "lone.lua", lua_game(score="2"))
    write_file(games / "other.lua", lua_game(score="3"))
    with zipfile.ZipFile(games / "packed.zip", "w") as packed:
        packed.writestr("inner/game.lua", lua_game(score="require('deep.score')"))
        packed.writestr("inner/deep/score.lua", "return 4")
    write_file(games / "notes.txt", "no game")
    write_file(games / "art/dot.svg", PICTURE)
    write_file(games / ".hidden/game.lua", lua_game())
    names = ["folder", "lone", "other", "packed"]
    assert list(listed(server))[:5] == [*names, "arena"]
    assert [score_of(server, name) for name in names] == [1, 2, 3, 4]


def test_each_save_is_seen_by_the_very_next_request(server, games):
    path = games / "pebble/game.lua"
    for version in range(10, 20):  # The size and the time of the file stay as they are.
        write_file(path, lua_game(version=version))
        os.utime(path, (1, 1))
        assert listed(server)["pebble"]["game_version"] == str(version)
    write_file(games / "pebble/.draft", lua_game(score="7"))
    (games / "pebble/.draft").rename(path)
    assert score_of(server, "pebble") == 7


def test_an_unchanged_game_is_not_loaded_again(server, games):
    write_file(games / "pebble/game.lua", lua_game())

    def starts_nothing():
        before = reaped_faults(server)
        return listed(server)["pebble"] and reaped_faults(server) == before

    wait_for(starts_nothing)
    write_file(games / "pebble/notes.odt", "no part of it")
    assert starts_nothing()


def test_a_game_replaces_a_bundled_one_until_it_is_deleted(server, games):
    write_file(games / "snake.lua", lua_game(version="mine"))
    snakes = [game for game in server.get("/api/games") if game["name"] == "snake"]
    assert [game["game_version"] for game in snakes] == ["mine"]
    (games / "snake.lua").unlink()
    assert listed(server)["snake"]["game_version"] == "1.0.0"


def test_a_deleted_game_is_gone(server, games):
    write_file(games / "pebble.lua", lua_game())
    assert "pebble" in listed(server)
    (games / "pebble.lua").unlink()
    assert server.request("GET", "/api/games/pebble").status == 404


@pytest.mark.parametrize("name", ["my game #2?", "100% échecs", '--trust"<b>'])
def test_an_awkward_name_works_and_so_does_the_declared_one(server, games, name):
    write_file(games / name / "game.lua", lua_game(name="declared", score="5"))
    assert server.get("/api/games/declared")["name"] == name
    assert server.get(f"/api/games/{quote(name, safe='')}/preview")["grid"] == [1, 1]
    assert score_of(server, name) == 5


def test_a_mistake_is_shown_with_its_file_and_line_until_it_is_mended(server, games):
    write_file(games / "pebble/game.lua", lua_game(first="require('parts.deck')"))
    write_file(games / "pebble/parts/deck.lua", "local cards = {}\n\nreturn cards.top.suit\n")
    broken = listed(server)["pebble"]
    assert set(broken) == {"name", "error"}
    assert broken["error"].startswith("parts/deck.lua:3: ")
    assert server.get("/api/games/pebble") == broken
    order = {"game": "pebble", "seats": ["random"]}
    for response in (
        server.order(order),
        server.request("GET", "/api/games/pebble/preview"),
        server.request("GET", "/api/clients/python?game=pebble", server.admin),
    ):
        assert response.status == 409
        assert broken["error"] in response.error
    assert "parts/deck.lua:3: " in server.log
    write_file(games / "pebble/parts/deck.lua", "return {}")
    assert score_of(server, "pebble") == 1


def test_games_that_cannot_be_loaded_say_why_and_spoil_no_other(server, games, home):
    write_file(games / "good.lua", lua_game())
    write_file(games / "endless/game.lua", "while true do end")
    write_file(games / "torn.zip", "PK")
    write_file(games / "wordy/game.lua", lua_game())
    write_file(games / "wordy/rules.md", "a" * 300_000)
    (games / "linked").mkdir()
    (games / "linked/game.lua").symlink_to(games / "good.lua")
    build_native(games / "native", 'fclose(fopen("mark", "w"));')
    errors = {name: game["error"] for name, game in listed(server).items()}
    assert errors["good"] is errors["snake"] is None
    assert "game.lua:1: " in errors["endless"]
    assert "cannot open torn.zip" in errors["torn"]
    assert "rules.md is larger than the limit" in errors["wordy"]
    assert "link out of the game's folder" in errors["linked"]
    assert "--trust" in errors["native"]
    assert not (home.folder / "mark").exists()
    assert str(home.folder) not in json.dumps(errors)


def test_a_game_of_too_many_files_is_refused(server, games):
    write_file(games / "vast/game.lua", lua_game())
    for number in range(4096):
        os.link(games / "vast/game.lua", games / f"vast/{number}.lua")
    assert "limit of 4096 files" in listed(server)["vast"]["error"]


def test_a_preview_that_cannot_be_played_gives_the_mistake(server, games):
    write_file(
        games / "pebble/game.lua", lua_game().replace("init() end", "init() error('no') end")
    )
    response = server.request("GET", "/api/games/pebble/preview")
    assert response.status == 409
    assert "game.lua:7: no" in response.error


def test_only_what_a_game_can_use_is_copied(server, games, home):
    folder = games / "pebble"
    kept = {"game.lua", "rules.md", "art/a b.PNG"}
    for name in (*kept, ".env", ".git/x.lua", "bot.py", "node_modules/x/x.svg"):
        write_file(folder / name, lua_game())
    write_file(home.folder / "private/secret.svg", PICTURE)
    (folder / "alias.lua").symlink_to("game.lua")
    (folder / "out.svg").symlink_to(home.folder / "private/secret.svg")
    (folder / "out").symlink_to(home.folder / "private")
    (folder / "unhidden.svg").symlink_to(".env")
    (folder / "art/circle").symlink_to("..")
    os.mkfifo(folder / "pipe.lua")
    game = listed(server)["pebble"]
    assert copy_of(server, game) == {*kept, "alias.lua"}
    response = server.request("GET", f"/assets/{game['version']}/art/a%20b.PNG")
    assert response.headers["Content-Type"] == "image/png"


def test_a_large_picture_is_served_whole(server, games):
    picture = bytes(range(256)) * 80_000
    write_file(games / "pebble/game.lua", lua_game())
    write_file(games / "pebble/large.png", picture)
    path = f"/assets/{listed(server)['pebble']['version']}/large.png"
    assert server.request("GET", path).body == picture


def test_a_zip_is_unpacked_only_into_its_copy(server, games):
    with zipfile.ZipFile(games / "packed.zip", "w") as packed:
        for name in ("game.lua", "art\\dot.svg", "../up.lua", "a/../../up.lua", ".x.lua", "x.exe"):
            packed.writestr(name, lua_game())
    assert copy_of(server, listed(server)["packed"]) == {"game.lua", "art/dot.svg"}
    assert list(server.data.rglob("up.lua")) == []


def test_a_running_match_keeps_even_the_files_that_it_has_yet_to_require(server, games):
    write_file(games / "pebble/game.lua", lua_game(score="require('late')"))
    write_file(games / "pebble/late.lua", "return 1")
    match = server.create("pebble", ["human"])
    with Person(server, match, query="seat=1") as person:
        assert person.hear()["type"] == "turn"
        write_file(games / "pebble/late.lua", "return 2")
        assert score_of(server, "pebble") == 2
        version = server.match(match["id"])["version"]
        assert server.get(f"/api/games/pebble?version={version}")["version"] == version
        person.say(type="action", tick=0, action={})
        assert scores_of(server.wait_until_ended(match["id"])) == [1]


def test_only_the_copies_that_a_match_used_outlast_a_change(server, games):
    write_file(games / "pebble/game.lua", lua_game())
    paths = {}
    for state in ("played", "unplayed", "current"):
        write_file(games / "pebble/dot.svg", state)
        paths[state] = f"/assets/{listed(server)['pebble']['version']}/dot.svg"
        if state == "played":
            score_of(server, "pebble")
    wait_for(lambda: server.request("GET", paths["unplayed"]).status == 404)
    assert server.request("GET", paths["played"]).text == "played"
    assert server.request("GET", paths["current"]).text == "current"


LEAFLET = """[![build](badge.svg)](https://example.com)

The *Pebble* `game`
===

Take [one](x.md) **stone**
&amp; win — <i>fast</i>.

More.
"""


@pytest.mark.parametrize(
    "content",
    [LEAFLET, "\ufeff" + LEAFLET.replace("\n", "\r\n"), LEAFLET.encode("utf-16")],
    ids=["clean", "windows", "utf-16"],
)
def test_the_title_and_summary_are_plain_text_however_the_rules_were_saved(server, games, content):
    write_file(games / "pebble/game.lua", lua_game())
    write_file(games / "pebble/Readme.md", content)
    game = server.get("/api/games/pebble")
    assert (game["title"], game["summary"]) == ("The Pebble game", "Take one stone & win — fast.")
    assert game["rules"] == LEAFLET


def test_each_kind_of_game_finds_its_own_rules(server, games):
    for name in ("both/game.lua", "lone.lua", "bare.lua"):
        write_file(games / name, lua_game())
    for name in ("both/rules.md", "both/README.md", "lone.md", "README.md"):
        write_file(games / name, f"# {name}")
    titles = [listed(server)[name]["title"] for name in ("both", "lone", "bare")]
    assert titles == ["both/rules.md", "lone.md", "pebble"]
    assert server.get("/api/games/bare")["rules"] is None


def test_the_flag_may_name_games_themselves_and_the_data_may_lie_within_one(serve, fray):
    fray.run("new", "game", "pebbles")
    write_file(fray.folder / "lone.lua", lua_game())
    write_file(fray.folder / "named/game.lua", lua_game())
    flags = ["--games", "pebbles/", "--games", "lone.lua", "--games", "named/game.lua"]
    own = serve(*flags, data=fray.folder / "pebbles/data")
    games = listed(own)
    assert list(games)[:3] == ["pebbles", "lone", "named"]
    assert games["pebbles"]["summary"].startswith("Take turns to remove stones")
    assert copy_of(own, games["pebbles"]) == {"game.lua", "rules.md"}
    assert copy_of(own, games["lone"]) == {"lone.lua"}


def test_games_that_share_their_folder_with_the_copies_are_left_alone(serve, fray):
    write_file(fray.folder / "games/pebble/game.lua", lua_game())
    own = serve("--games", "games", data=fray.folder)
    first = listed(own)
    assert (fray.folder / "games/pebble/game.lua").stat().st_nlink == 1
    write_file(fray.folder / "games/pebble/game.lua", lua_game(version="2"))
    assert list(listed(own)) == list(first)
    wait_for(lambda: not (fray.folder / "games" / first["pebble"]["version"]).exists())
    assert listed(own)["pebble"]["game_version"] == "2"


def test_a_start_mends_damaged_copies_and_clears_drafts(serve):
    first = serve()
    copy = first.data / "games" / listed(first)["walk"]["version"]
    first.stop()
    (copy / "game.lua").write_text("")
    draft = copy.with_name(copy.name + ".draft-1")
    draft.mkdir()
    assert listed(serve(data=first.data))["walk"]["error"] is None
    wait_for(lambda: not draft.exists())


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [("absent", 1, "cannot open absent: No such file"), ("notes.txt", 2, "notes.txt is no game")],
)
def test_a_place_that_cannot_hold_games_stops_the_start(fray, path, status, words):
    fray.write("notes.txt", "")
    assert f"--games: {words}" in refusal_to_serve(fray, "--games", path, status=status)
