"""The bots of `make demo` and `make bench`."""

import shutil

import pytest
from harness import ROOT
from python_bots import assert_passes
from typescript_bots import type_errors

SNAKE_BOT = ROOT / "examples/snake_bot.py"
BOTS = [("snake", SNAKE_BOT), ("connect4", ROOT / "bench/connect4_bot.py")]
ARENA_STARTER = ("arena", ROOT / "games/arena/starters/main.py")


@pytest.mark.parametrize(("game", "bot"), [*BOTS, ARENA_STARTER], ids=["demo", "bench", "arena"])
def test_a_bot_agrees_with_the_types_of_its_sdk(fray, game, bot):
    fray.run("sdk", game, "python", ".")
    assert_passes(fray.folder, "mypy", "--strict", bot)


@pytest.mark.parametrize(("game", "bot"), BOTS, ids=["demo", "bench"])
def test_a_bot_misses_no_turn(fray, game, bot):
    results = fray.matches(game, bot, "house", "--matches=3", "--seed=1", "--turn-ms=20000")
    assert [result["players"][0]["missed"] for result in results] == [0, 0, 0]


@pytest.mark.parametrize("name", ["circling_bot.ts", "straight_bot.ts"])
def test_a_typescript_bot_agrees_with_its_sdk_and_misses_no_turn(fray, name):
    fray.run("sdk", "snake", "typescript", ".")
    shutil.copy(ROOT / "bench" / name, fray.folder / "main.ts")
    assert type_errors(fray.folder, "--strict") == []
    assert fray.match("snake", "main.ts", "house", "--turn-ms=20000")["players"][0]["missed"] == 0


def test_the_demo_bot_outlives_random_snakes(fray):
    options = ("--matches=20", "--seed=1", "--turn-ms=20000", "--reuse")
    results = fray.matches("snake", SNAKE_BOT, "random", "random", "random", *options)
    assert sum(result["players"][0]["rank"] == 1 for result in results) >= 18
