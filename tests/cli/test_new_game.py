"""`fray new game`."""

import json
import shlex

import pytest


@pytest.mark.parametrize(
    ("folder", "name"), [("pebbles", "pebbles"), ("deep/my game", "my_game"), ("2048", "game_2048")]
)
def test_a_new_game_works_by_the_commands_that_are_printed(fray, folder, name):
    advice = fray.run("new", "game", folder).stdout
    match, check = (shlex.split(line)[1:] for line in advice.split("\n") if line[:7] == "  fray ")
    result = json.loads(fray.run(*match, "--json").stdout)
    assert (result["game"], result["end"]) == (name, "finished")
    fray.run(*check)


def test_a_new_game_never_replaces_one(fray):
    fray.write("mine/game.lua", "precious")
    assert "already exists" in fray.run("new", "game", "mine", status=1).stderr
    assert [path.read_text() for path in (fray.folder / "mine").iterdir()] == ["precious"]


def test_a_new_game_passes_its_check_and_has_a_house_bot_that_wins(fray):
    fray.run("new", "game", "pebbles")
    fray.run("check", "./pebbles")
    results = fray.matches("./pebbles", "house", "random", "--matches", 50, "--seed", "new")
    assert {result["game"] for result in results} == {"pebbles"}
    assert sum(result["players"][0]["rank"] == 1 for result in results) >= 45
