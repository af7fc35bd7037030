"""The cache of SDKs, from which a bot gets the one for its game."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from bot_traces import notes
from generated_games import solo_game
from harness import PROGRAM, ROOT, Fray
from python_bots import write_bot

WHERE = "import fray_bot; note(fray_bot.__path__[0]); run(lambda state: PlayerAction())"


@pytest.fixture
def fresh(tmp_path):
    """The program with an empty cache."""
    return Fray(tmp_path, tmp_path / "cache")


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
