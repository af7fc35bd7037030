"""Connect Four, in Lua and in C."""

import shutil
from pathlib import Path

import pytest
from exported import record, scene
from harness import ROOT
from native_games import compile_game
from sample_games import column

FIXTURES = Path(__file__).parent / "fixtures"

# After 1 to 8 moves. The first list is OEIS A212693.
KNOWN_COUNTS = {
    "distinct": [7, 49, 238, 1120, 4263, 16422, 54859, 184275],
    "won": [0, 0, 0, 0, 0, 0, 728, 1892],
}

both_games = pytest.mark.parametrize("game", ["connect4", "connect4-c"])


def players(fray, columns):
    """Two players that take turns to play these columns."""
    actions = [{"column": int(digit)} for digit in columns]
    return [fray.moves(f"seat{seat}.jsonl", actions[seat::2]) for seat in (0, 1)]


@pytest.mark.acceptance
def test_the_lua_rules_reach_the_known_numbers_of_positions(fray):
    shutil.copy(FIXTURES / "count_positions.lua", fray.folder / "game.lua")
    shutil.copy(ROOT / "games/connect4/game.lua", fray.folder / "connect4.lua")
    assert fray.trace(".", "random")[-1]["states"] == [KNOWN_COUNTS]


def test_the_c_rules_reach_the_known_numbers_of_positions(fray):
    compile_game(fray.folder, FIXTURES / "count_positions.c", "-O2", f"-I{ROOT}/games")
    assert fray.trace(".", "random", "random", "--trust")[-1]["states"][0] == KNOWN_COUNTS


@both_games
@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        pytest.param("0011223", [1, 0], id="across"),
        pytest.param("06060616", [0, 1], id="upright"),
        pytest.param("01122323363", [1, 0], id="rising"),
        pytest.param("65544343303", [1, 0], id="falling"),
        pytest.param("001133442", [1, 0], id="five, joined in the middle"),
        pytest.param("010101101010232323323232454545545454666666", [0.5, 0.5], id="full"),
    ],
)
def test_a_line_wins_and_a_full_board_draws(fray, game, columns, expected):
    result = fray.match(game, *players(fray, columns))
    assert (result["ticks"], result["end"]) == (len(columns), "finished")
    assert column(result, "score") == expected
    assert column(result, "missed") == [0, 0]


@both_games
def test_a_line_does_not_wrap_around_the_edge(fray, game):
    # Seat 1 gets the last two cells of one row and the first two of the next.
    columns = "051653631"
    last = fray.trace(game, *players(fray, columns), "--max-ticks", len(columns))[-1]
    assert last["states"][0]["board"][33:37] == [1, 1, 1, 1]
    assert fray.match(game, *players(fray, columns), "--max-ticks", 9)["end"] == "tick_limit"


@both_games
def test_playing_a_full_column_loses(fray, game):
    result = fray.match(game, *players(fray, "3333333"))
    assert column(result, "score") == [0, 1]
    assert column(result, "missed") == [1, 0]


@both_games
def test_the_board_is_listed_row_by_row_from_the_top(fray, game):
    states = fray.trace(game, *players(fray, "226"), "--max-ticks", 3)[-1]["states"]
    board = [0] * 28 + [0, 0, 2, 0, 0, 0, 0] + [0, 0, 1, 0, 0, 0, 1]
    assert states == [{"board": board, "you": 1}, {"board": board, "you": 2}]


@both_games
def test_the_house_bot_blocks_three_in_a_column(fray, game):
    stacker = fray.moves("stack.jsonl", [{"column": 0}] * 6)
    results = fray.matches(game, stacker, "house", "--matches", 20, "--seed", "block")
    assert [column(result, "score") for result in results] == [[0, 1]] * 20


@pytest.mark.parametrize("seed", range(5))
def test_lua_and_c_agree_move_for_move(fray, seed):
    match = ["random", "random", "--seed", seed]
    assert fray.trace("connect4", *match) == fray.trace("connect4-c", *match)


def test_lua_and_c_agree_on_a_thousand_results(fray):
    def outcomes(game):
        results = fray.matches(game, "random", "random", "--matches", 1000, "--seed", "same")
        return [(result["ticks"], column(result, "score")) for result in results]

    assert outcomes("connect4") == outcomes("connect4-c")


def test_lua_and_c_draw_the_same_picture(fray):
    lua, c = (record(fray, game, *players(fray, "0011223")) for game in ("connect4", "connect4-c"))
    assert lua["streams"] == c["streams"]
    assert lua["assets"] == c["assets"]


def test_a_person_can_click_each_open_column(fray):
    page = record(fray, "connect4", *players(fray, "333333"), "--max-ticks", 6)
    actions = [item["action"] for item in scene(page, 1, 6).values() if "action" in item]
    assert sorted(action["column"] for action in actions) == [0, 1, 2, 4, 5, 6]


def test_the_lua_game_is_at_most_100_plain_lines():
    folder = ROOT / "games/connect4"
    lines = (folder / "game.lua").read_text().splitlines()
    assert [path.name for path in folder.glob("*.lua")] == ["game.lua"]
    assert len(lines) <= 100
    assert max(map(len, lines)) <= 100
