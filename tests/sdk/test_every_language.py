"""What holds for a starter bot in each language."""

import pytest
from generated_games import solo_game
from sample_games import BUNDLED
from toolchains import TOOLCHAINS, require

every_language = pytest.mark.parametrize("language", TOOLCHAINS)


def pairing(game, language):
    """The quick pairings have each game in Python, and each language in one game."""
    quick = language == "python" or game == "gallery"
    return pytest.param(game, language, marks=[] if quick else [pytest.mark.acceptance])


@pytest.mark.parametrize(
    ("game", "language"), [pairing(game, language) for game in BUNDLED for language in TOOLCHAINS]
)
def test_the_starter_moves_in_every_bundled_game(fray, game, language):
    require(language)
    fray.run("new", "bot", game, language, "bot")
    trace = fray.trace(game, "bot", "house", "--seed", 1, "--max-ticks", 60, "--turn-ms", 0)
    assert any(line["actions"][0] for line in trace[:-1])


@every_language
def test_the_starter_keeps_within_any_range(fray, language):
    require(language)
    action = [
        *["a: int 5..5", "b: int 100..", "c: int ..-100", "d: int 2147483647..", "e: int[] 1..2"],
        *["f: float -1e308..1e308", "g: float 1e300..", "h: float ..-0.5", "i: string 3..4"],
        "j: int -2147483648..2147483647",
    ]
    game = fray.write("game.lua", solo_game([], action, ticks=50))
    fray.run("new", "bot", game, language, "bot")
    assert fray.match(game, "bot", "--turn-ms", 0)["players"][0]["missed"] == 0
