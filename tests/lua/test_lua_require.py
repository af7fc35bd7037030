"""`require` reaches the game's own source files, and nothing else."""

import pytest
from mounted_maps import write_zip
from snippets import assert_blamed, cases, messages, play, prints_of, resume, source, write_game


def test_a_file_runs_once_however_it_is_spelt(fray):
    fray.write("sample/rules/board.lua", "runs = (runs or 0) + 1 return {}")
    fray.write("sample/silent.lua", "")
    top = """
        local board, silent = require("rules.board"), require("silent")
        local same = board == require("rules/board") and board == require("./rules/board")
    """
    assert prints_of(fray, "print(runs, same, silent)", top) == [["1", "true", "true"]]


def test_a_loaded_file_can_be_required_again_during_the_match(fray):
    fray.write("sample/helper.lua", "return {}")
    body = 'print(require("helper") == helper, require("fray") == fray)'
    assert prints_of(fray, body, 'local helper = require("helper")') == [["true", "true"]]


def test_a_zip_plays_like_its_folder(fray):
    fray.write("sample/rules/board.lua", "return 7")
    write_game(fray, 'local size = require("rules.board")', init="state.size = size")
    names = ("game.lua", "rules/board.lua")
    files = {name: (fray.folder / "sample" / name).read_text() for name in names}
    write_zip(fray.folder / "sample.zip", files)
    assert fray.match("sample.zip", "random", "random", "--seed", 1) == play(fray)


@cases(
    ("name", "phrase"),
    {
        "parent": ("../outside", "inside the game's folder"),
        "parent of a folder": ("rules/../../outside", "inside the game's folder"),
        "absolute": ("{folder}/outside", "inside the game's folder"),
        "a leading dot": (".outside", "the game's folder"),
        "link to a file": ("link", "out of the game's folder"),
        "link to a folder": ("above.outside", "out of the game's folder"),
        "standard library": ("os", "no file 'os.lua'"),
        "extension": ("helper.lua", 'without ".lua"'),
        "misspelt": ("hepler", "did you mean 'helper.lua'"),
    },
)
def test_a_name_that_is_not_one_of_the_games_files_is_refused(fray, name, phrase):
    fray.write("outside.lua", "return 1")
    fray.write("sample/helper.lua", "return 1")
    (fray.folder / "sample/link.lua").symlink_to("../outside.lua")
    (fray.folder / "sample/above").symlink_to("..")
    write_game(fray, f'require("{name.format(folder=fray.folder)}") -- here')
    assert_blamed(fray, phrase)


def test_a_cycle_is_reported_where_it_closes(fray):
    fray.write("sample/first.lua", 'return require("second")')
    fray.write("sample/second.lua", '\nlocal first = require("first") -- here\nreturn first')
    write_game(fray, 'require("first")')
    assert_blamed(fray, "first.lua requires itself", name="second.lua")


@pytest.mark.parametrize("mistake", ["local = 1", "error('broken')"])
def test_a_mistake_in_a_required_file_is_placed_in_that_file(fray, mistake):
    fray.write("sample/rules/board.lua", f"local size = 1\n{mistake} -- here\n")
    write_game(fray, 'require("rules.board")')
    assert_blamed(fray, name="rules/board.lua")


@pytest.mark.parametrize("name", ["game", "helper"])
@pytest.mark.parametrize("prefix", [b"", b"\xef\xbb\xbf"], ids=["plain", "after a BOM"])
def test_compiled_lua_is_refused(fray, name, prefix):
    write_game(fray, 'require("helper")')
    (fray.folder / f"sample/{name}.lua").write_bytes(prefix + b"\x1bLuaT\x00\x19\x93\r\n\x1a\n")
    assert f"{name}.lua:1: this is compiled Lua" in messages(fray, status=1)


def test_a_first_line_for_the_shell_is_skipped(fray):
    fray.write("sample/game.lua", "#!/usr/bin/env lua\n" + source(step="error('x') -- here"))
    assert_blamed(fray)


@cases(
    "step",
    {
        "its constants": """
            state.kind = state.kind or require("kinds").ROCK
            state.same = state.kind == require("kinds").ROCK
        """,
        "first used after the save": 'if fray.tick() == 3 then state.kinds = require("kinds") end',
    },
)
def test_a_file_first_required_during_the_match_survives_a_save(fray, step):
    fray.write("sample/kinds.lua", "return { ROCK = {} }")
    write_game(fray, step=step)
    play(fray, "--max-ticks", 2, "--save", "half.save")
    assert resume(fray, "half.save") == play(fray)


def test_a_file_cannot_draw_the_matchs_random_numbers_as_it_loads(fray):
    fray.write("sample/dice.lua", "return math.random(6) -- here")
    write_game(fray, step='state.roll = require("dice")')
    assert_blamed(fray, "math.random", name="dice.lua")
