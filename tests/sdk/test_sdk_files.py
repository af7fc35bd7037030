"""Starter bots, and `fray sdk`."""

import shlex
import sys

import pytest
from generated_games import solo_game
from python_bots import assert_passes, assert_passes_ruff
from sample_games import BUNDLED


@pytest.mark.parametrize("game", BUNDLED)
def test_the_starter_is_tidy_for_every_bundled_game(fray, game):
    fray.run("new", "bot", game, "python", "bot")
    assert_passes(fray.folder, "ruff", "format", "--check", "--no-cache", "bot/main.py")
    assert_passes_ruff(fray.folder, "bot/fray_bot")


def test_the_starter_lists_the_states_fields(fray):
    game = fray.write("game.lua", solo_game(["from: int 0..6 -- where you stand"], []))
    fray.run("new", "bot", game, "python", "bot")
    starter = (fray.folder / "bot/main.py").read_text()
    assert "PlayerState\n    from_: int 0..6 -- where you stand\n" in starter
    assert "random" not in starter


def test_a_starter_never_replaces_a_bot(fray):
    fray.write("bot/main.py", "# mine")
    errors = fray.run("new", "bot", "connect4", "python", "bot", status=1).stderr
    assert "main.py exists already" in errors
    assert [path.name for path in (fray.folder / "bot").iterdir()] == ["main.py"]
    assert (fray.folder / "bot/main.py").read_text() == "# mine"


def test_a_new_sdk_replaces_the_old_one_and_leaves_the_bot(fray):
    fray.run("new", "bot", "connect4", "python", "bot")
    before = (fray.folder / "bot/main.py").read_text()
    fray.run("sdk", "snake", "python", "bot")
    assert 'GAME_NAME = "snake"' in (fray.folder / "bot/fray_bot/messages.py").read_text()
    assert (fray.folder / "bot/main.py").read_text() == before


@pytest.mark.parametrize(
    "player", ["bot", f"cmd:{shlex.quote(sys.executable)} bot/main.py"], ids=["dir", "cmd"]
)
def test_a_bot_plays_on_after_its_game_gains_a_field(fray, player):
    game = fray.write("game.lua", solo_game([], ["count: int"]))
    fray.run("new", "bot", game, "python", "bot")
    fray.write("game.lua", solo_game(["score: int"], ["count: int"]))
    assert fray.match(game, player)["players"][0]["missed"] == 0


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("sdk connect4 pyhton", "did you mean 'python'?"),
        ("new bot connect4 C#", "no SDK for 'C#'; did you mean 'csharp'?"),
        ("new bot connect4 fortran", "no SDK for 'fortran'; the choices are python, "),
        ("new bot connect4 proto", "there is no starter bot for proto"),
    ],
)
def test_a_language_that_cannot_be_had_gets_advice(fray, command, advice):
    assert advice in fray.run(*command.split(), "out", status=2).stderr
    assert not (fray.folder / "out").exists()
