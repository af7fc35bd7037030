"""What the server says of its bundled games: descriptions, previews and pictures."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from authoring import listed, reaped_faults
from harness import ROOT, children
from PIL import Image
from sample_games import BUNDLED
from serving import wait_for


def test_every_bundled_game_is_listed_with_its_own_title_and_a_summary(server):
    games = listed(server)
    assert sorted(games) == BUNDLED
    assert len({game["title"] for game in games.values()}) == len(BUNDLED)
    for name, game in games.items():
        rules = (ROOT / "games" / name / "rules.md").read_text()
        heading, paragraph = rules.split("\n\n")[:2]
        assert game["error"] is None
        assert game["title"] == heading.removeprefix("# ")
        assert game["summary"] == paragraph.replace("\n", " ")
        assert server.get(f"/api/games/{name}")["rules"] == rules


def test_the_rules_of_a_game_name_each_of_its_options(server):
    for name in BUNDLED:
        game = server.get(f"/api/games/{name}")
        assert [each for each in game["options"] if f"`{each['name']}`" not in game["rules"]] == []


def test_a_game_is_described_as_it_declares_itself(server):
    snake = server.get("/api/games/snake")
    assert (snake["author"], snake["game_version"]) == ("Fray", "1.0.0")
    assert snake["players"] == {"min": 1, "max": 8}
    assert [snake[key] for key in ("teams", "turn_ms", "tick_rate", "pace_ms")] == [0, 500, 0, 250]
    assert (snake["has_house"], snake["service"]) == (True, "fray.snake.Game")
    assert snake["keys"]["ArrowLeft"] == {"direction": "left"}
    assert snake["options"][0] == {
        "name": "width",
        "comment": "cells from left to right",
        "type": {"kind": "int", "low": 5, "high": 50},
        "optional": False,
        "default": 11,
    }
    assert "default" not in snake["options"][-1]
    assert snake["player_action"][0]["type"] == {"kind": "enum", "name": "Direction"}
    points = {"kind": "list", "element": {"kind": "record", "name": "Point"}}
    assert snake["types"]["Snake"]["fields"][2]["type"] == points
    assert snake["types"]["Direction"]["values"][0] == {"name": "up", "comment": "y + 1"}
    action = ["direction: Direction -- where your head goes"]
    assert snake["declaration"]["player_action"] == action


def test_the_fingerprint_is_that_of_the_sdk(server, fray):
    fray.run("sdk", "battleship", "python", "sdk")
    messages = (fray.folder / "sdk/fray_bot/messages.py").read_text()
    assert server.get("/api/games/battleship")["schema"] in messages


def test_an_unknown_game_gets_the_nearest_name(server):
    for path in ("/api/games/snaek", "/api/games/snaek/preview"):
        response = server.request("GET", path)
        assert response.status == 404
        assert "did you mean 'snake'" in response.error


def test_a_game_can_be_asked_for_by_version(server):
    snake = server.get("/api/games/snake")
    assert server.get(f"/api/games/snake?version={snake['version']}") == snake
    assert server.request("GET", f"/api/games/walk?version={snake['version']}").status == 404


def test_listing_games_starts_no_process(server):
    assert wait_for(lambda: not children(server.process.pid))
    before = reaped_faults(server)
    listed(server)
    assert (children(server.process.pid), reaped_faults(server)) == ([], before)


def test_a_games_cover_is_its_preview(server):
    preview = server.get("/api/games/arena/preview")
    (cover,) = preview["changes"]
    body = server.request("GET", cover["assetPath"]).body
    assert body == (ROOT / "games/arena/cover.jpg").read_bytes()
    assert cover["size"] == preview["grid"] == list(Image.open(io.BytesIO(body)).size)


@pytest.mark.parametrize("name", [name for name in BUNDLED if name != "arena"])
def test_a_preview_is_a_match_in_play_whose_pictures_are_served(server, name):
    preview = server.get(f"/api/games/{name}/preview")
    assert preview["tick"] >= 10
    paths = {item["assetPath"] for item in preview["changes"] if "assetPath" in item}
    for cue in preview.get("cues", []):
        if cue["type"] == "asset" and cue["data"]["kind"] != "sound":
            paths |= {cue["root"] + file for file in cue["data"]["media"]}
    assert paths
    for path in paths:
        response = server.request("GET", path)
        assert response.body == (ROOT / "games" / name / path.split("/", 3)[3]).read_bytes()
        assert response.headers["Content-Type"] == "image/svg+xml"
        assert "immutable" in response.headers["Cache-Control"]


def test_a_preview_is_made_once_however_many_ask_and_is_always_the_same(server, serve):
    fresh = serve()
    seen = set()
    with ThreadPoolExecutor(12) as pool:
        answers = [pool.submit(fresh.get, "/api/games/snake/preview") for _ in range(12)]
        wait_for(
            lambda: seen.update(children(fresh.process.pid)) or all(each.done() for each in answers)
        )
    assert len(seen) <= 1
    before = reaped_faults(fresh)
    again = fresh.get("/api/games/snake/preview")
    assert reaped_faults(fresh) == before
    assert all(each.result() == again for each in answers)
    assert again == server.get("/api/games/snake/preview")


def test_nothing_but_a_games_pictures_is_served(server):
    snake, walk = (server.get(f"/api/games/{name}")["version"] for name in ("snake", "walk"))
    (server.data / "outside.svg").write_text("<svg/>")
    for rest in (
        f"{snake}/game.lua",
        f"{snake}/rules.md",
        f"{snake}/coin.svg",
        f"{snake}/..%2f{walk}/coin.svg",
        f"{snake}/../../outside.svg",
        "../outside.svg",
        f"{snake}x/food.svg",
        f"{'0' * 16}/food.svg",
    ):
        assert server.request("GET", f"/assets/{rest}").status in (400, 404), rest
