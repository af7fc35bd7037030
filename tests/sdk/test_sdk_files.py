"""Starter bots, `fray sdk`, and the cache of SDKs."""

import shlex
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from generated_games import GAMES, solo_game
from harness import PROGRAM, ROOT, Fray
from python_bots import assert_passes, assert_passes_ruff, notes, write_bot


@pytest.mark.parametrize("game", GAMES)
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


@pytest.fixture
def fresh(tmp_path):
    """The program with an empty cache."""
    return Fray(tmp_path, tmp_path / "cache")


WHERE = "import fray_bot; note(fray_bot.__path__[0]); run(lambda state: PlayerAction())"


def test_the_cache_follows_even_a_games_comments(fresh):
    bot = write_bot(fresh, WHERE)
    for comment in ["one", "two", "one"]:
        fresh.match(fresh.write("game.lua", solo_game([f"x: int -- {comment}"], [])), bot)
    first, second, third = notes(fresh)
    assert first == third != second


def test_the_cache_follows_the_runtime(fresh):
    program = shutil.copy(PROGRAM, fresh.folder / "fray")
    shutil.copytree(ROOT / "sdk", fresh.folder / "share/sdk")
    game, bot = fresh.write("game.lua", solo_game([], [])), write_bot(fresh, WHERE)
    fresh.match(game, bot, program=program)
    with (fresh.folder / "share/sdk/python/fray_bot/_client.py").open("a") as runtime:
        runtime.write("# A later release.\n")
    fresh.match(game, bot, program=program)
    assert len(set(notes(fresh))) == 2


def test_a_damaged_cache_is_mended(fresh):
    game, bot = fresh.write("game.lua", solo_game([], [])), write_bot(fresh, WHERE)
    fresh.match(game, bot)
    package = fresh.folder / notes(fresh)[0]
    (package / "_client.py").unlink()
    (package / "messages.py").write_text("")
    assert fresh.match(game, bot)["players"][0]["missed"] == 0


def test_several_processes_can_fill_the_cache_at_once(fresh):
    game, bot = fresh.write("game.lua", solo_game([], [])), write_bot(fresh, WHERE)
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda _: fresh.match(game, bot), range(6)))
    assert [result["players"][0]["missed"] for result in results] == [0] * 6
    assert len(set(notes(fresh))) == 1
