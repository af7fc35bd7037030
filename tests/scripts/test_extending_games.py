"""A game that extends another."""

import json
import shutil

import pytest
from harness import PROGRAM
from modded_games import prints_of, refusal_of, script, write, write_field
from mounted_maps import RED, plain, write_zip


def heir(extends, name="meadow", **members):
    return {"extends": extends, "name": name, "author": "Heir", "version": "2", **members}


def test_a_line_of_games_plays_under_the_last_ones_name_with_all_their_mods(fray):
    write_field(fray, **{"mods/rain/mod.lua": 'print("rain")'})
    meadow = {
        "game.json": heir("../field", mods=["rain", "sun"], defaults={"dew": 5}),
        "mods/sun/mod.json": {
            "game": "field",
            "options": ["heat: int = 1"],
            "defaults": {"dew": 0},
        },
        "mod.lua": script("print(fray.options.dew, fray.options.heat)"),
    }
    write(fray, "meadow-2.0", meadow)
    park = heir("../meadow-2.0", "park", defaults={"heat": 7})
    write_zip(fray.folder / "park.zip", {"park/game.json": json.dumps(park)})
    write(fray, "bench", {"mod.json": {"game": "meadow"}, "mod.lua": 'print("bench")'})

    kept = ("--record", "replay", "--save", "half", "--max-ticks", 3)
    assert prints_of(fray, "park.zip", "--mod", "bench", *kept) == ["rain", "5\t7", "bench"]
    told = json.loads(fray.run("replay", "info", "replay", "--json").stdout)
    assert (told["game"], told["author"], told["version"]) == ("park", "Heir", "2")
    fray.run("replay", "verify", "replay")
    assert fray.match("park.zip", "random", "--load", "half")["ticks"] == 6
    assert "a match of park, not of" in refusal_of(fray, "field", "--load", "half")
    assert "is for the game meadow, not for field" in refusal_of(fray, "field", "--mod", "bench")


def test_the_sdk_has_the_bases_messages_and_the_heirs_starter(fray):
    files = {"game.json": heir("connect4", "four"), "starters/main.py": "# the heir's\n"}
    write(fray, "four", files)
    for game in ("connect4", "four"):
        fray.run("sdk", game, "proto", "sdk")
    base, own = ((fray.folder / f"sdk/{name}.proto").read_text() for name in ("connect4", "four"))
    assert own == base.replace("connect4", "four")
    fray.run("new", "bot", "four", "python", "bot")
    assert (fray.folder / "bot/main.py").read_text() == "# the heir's\n"
    assert "has the client module of connect4" in fray.run("new", "client", "four", status=1).stderr


def test_a_level_in_an_extending_game_sees_the_bases_textures(fray):
    write_field(fray, **{"textures/moss.png": RED})
    write(fray, "meadow", {"game.json": heir("../field"), "maps/hill.map": plain()})
    write(fray, "foreign", {"game.json": {"engine": "another"}, "maps/hill.map": plain()})
    assert "moss" not in fray.run("level", "meadow/maps/hill.map").stderr
    assert "moss" in fray.run("level", "foreign/maps/hill.map").stderr


def test_trust_follows_the_base(fray):
    shutil.copytree(PROGRAM.parent / "share/games/connect4-c", fray.folder / "native")
    write(fray, "safe", {"game.json": heir("connect4-c")})
    write(fray, "unsafe", {"game.json": heir("../native")})
    assert fray.match("safe/game.json", "random", "random")["game"] == "meadow"
    assert "add --trust to run it" in refusal_of(fray, "unsafe", "random")
    assert fray.match("unsafe", "random", "random", "--trust")["game"] == "meadow"


@pytest.mark.parametrize(
    ("manifest", "complaint"),
    [
        (heir("../other"), "json:2: a game cannot extend itself: bad -> other -> bad"),
        (heir("conect4"), "bad/game.json:2: there is no game called 'conect4'; did you mean 'conn"),
        (heir("../field", "a/b"), "bad/game.json:3: name: expected a letter, then"),
        (heir("../field", mods=["rain"]), "bad/game.json:6: the game has no mod called 'rain'"),
        ({"extends": "snake"}, 'bad/game.json:1: a game that extends another needs "name"'),
    ],
)
def test_a_bad_game_json_is_refused_with_its_line(fray, manifest, complaint):
    write_field(fray)
    write(fray, "other", {"game.json": heir("../bad", "other")})
    assert complaint in refusal_of(fray, write(fray, "bad", {"game.json": manifest}))
