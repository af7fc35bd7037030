"""Where a game may be: in a folder, a file or a zip."""

import zipfile

import pytest
from harness import shared
from sample_games import adder, column, page_of

FUNCTIONS = """
    function game.step() fray.finish { require("rules.prize") } end
    function game.render(_, scene) scene:draw { asset = "art/cup.svg" } end
"""
FILES = ["game.lua", "rules/prize.lua", "art/cup.svg"]


def write_game(fray, folder):
    adder(fray, FUNCTIONS, name=f"{folder}/game.lua")
    fray.write(f"{folder}/rules/prize.lua", "return 42")
    fray.write(f"{folder}/art/cup.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')


def assert_plays_verifies_and_exports(fray, game):
    assert column(fray.match(game, "random", "--record", "mätch 1.replay"), "score") == [42]
    assert "is verified" in fray.run("replay", "verify", "mätch 1.replay").stdout
    assert list(page_of(fray, "mätch 1.replay")[0]["assets"]) == ["art/cup.svg"]


@pytest.mark.parametrize("form", ["{}", "./{}/", "{}/game.lua", "{}/../{}"])
@pytest.mark.parametrize("folder", ["plain", "mön jeu 100%s"])
def test_a_game_is_played_from_a_folder_however_that_is_named(fray, folder, form):
    write_game(fray, folder)
    assert_plays_verifies_and_exports(fray, form.replace("{}", folder))


def test_a_game_is_played_from_a_file_of_any_name(fray):
    write_game(fray, ".")
    (fray.folder / "game.lua").rename(fray.folder / "my idea.lua")
    assert_plays_verifies_and_exports(fray, "my idea.lua")


@pytest.mark.parametrize(
    ("wrapper", "litter"), [("", None), ("mön jeu/", None), ("jeu/", "__MACOSX/jeu/._game.lua")]
)
def test_a_game_is_played_from_a_zip_or_the_one_folder_in_it(fray, wrapper, litter):
    write_game(fray, "source")
    with zipfile.ZipFile(fray.folder / "mön jeu.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in FILES:
            archive.write(fray.folder / "source" / name, wrapper + name)
        if litter:
            archive.writestr(litter, b"\0\5")
    assert_plays_verifies_and_exports(fray, "mön jeu.zip")


def test_a_bundled_name_wins_over_a_folder_which_is_reached_by_its_path(fray):
    write_game(fray, "walk")
    assert [fray.match(name, "random")["game"] for name in ("walk", "./walk")] == ["walk", "adder"]
    assert "write ./walk for the folder" in fray.run("match", "walk", "random").stderr
    assert "write ./" not in fray.run("match", "./walk", "random").stderr


@pytest.mark.parametrize(
    ("file", "game", "status", "message"),
    [
        ("mine/gmae.lua", "mine", 1, "has no game.lua and no game.so; it holds gmae.lua"),
        ("mine/mod.lua", "mine", 2, "mine is a mod, and no game"),
        ("game.txt", "game.txt", 2, "expected a folder, or a .lua, .zip or .so file"),
        ("game.zip", "game.zip", 1, "game.zip"),
        ("game.lua", "game.lua", 1, "game.lua:1:"),
    ],
)
def test_what_is_no_game_is_refused(fray, file, game, status, message):
    fray.write(file, "not a game at all")
    assert message in fray.run("match", game, "random", status=status).stderr


@pytest.mark.parametrize(
    ("crosses", "rings", "scores"),
    [
        ([0, 4, 8], [1, 2], [1, 0]),
        ([4, 1, 3, 8, 6], [0, 7, 5, 2], [0.5, 0.5]),
        ([0, 0], [1], [0, 1]),
    ],
)
def test_the_example_game_runs_unchanged(fray, crosses, rings, scores):
    players = [
        fray.moves(name, [{"cell": cell} for cell in cells])
        for name, cells in (("crosses", crosses), ("rings", rings))
    ]
    result = fray.match(shared("examples/tictactoe"), *players, "--record", "r")
    assert (result["ticks"], column(result, "score")) == (len(crosses + rings), scores)
    fray.run("replay", "verify", "r")
