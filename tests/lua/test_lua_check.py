"""`fray check` finds a game's mistakes, and passes a game that has none."""

import re

import pytest
from snippets import cases, marked_place, write_game


def check(fray, *flags, status):
    return fray.run("check", "sample", "--matches", 10, *flags, status=status).stdout


@cases(
    ("snippets", "phrase"),
    {
        "an error by chance": ({"step": 'assert(math.random(9) > 1, "rare") -- here'}, "rare"),
        "an error in render": ({"render": "assert(seat, 'spectator') -- here"}, "spectator"),
        "an error with many seats": (
            {"declare": {"players": "{ 2, 6 }"}, "join": "assert(seat < 6, 'full') -- here"},
            "--players 6",
        ),
        "a broken final state": (
            {
                "step": "state.count = 0.5 fray.finish()",
                "observe": "return { count = state.count } -- here",
            },
            "PlayerState.count: expected int, got 0.5",
        ),
        "a crash on a miss": ({"step": "state.move = actions[1].move -- here"}, "actions[seat]"),
        "a house bot's error": ({"house": "error('confused') -- here"}, "the house bot misses"),
    },
)
def test_an_error_is_found_with_its_place(fray, snippets, phrase):
    write_game(fray, **snippets)
    report = check(fray, status=1)
    assert marked_place(fray) in report
    assert phrase in report


def test_a_game_that_draws_nothing_is_told_so(fray):
    write_game(fray)
    assert "no `render`" in check(fray, status=0)
    write_game(fray, render="scene:grid(1, 1)")
    assert "no `render`" not in check(fray, status=0)


def test_code_below_the_last_return_is_explained(fray):
    fray.write("late.lua", "return {}\nfunction late() end")
    assert "after the file's `return`" in fray.run("check", "late.lua", status=1).stderr


def test_the_reported_seed_repeats_the_error_in_a_match(fray):
    write_game(fray, step="assert(math.random(6) > 1 or actions[1].move > 1)")
    tick, seed = re.search(r"at tick (\d+), .* --seed (\S+)\.", check(fray, status=1)).groups()
    result = fray.match("sample", "random", "random", "--seed", seed, status=1)
    assert result["ticks"] == int(tick)


@cases(
    ("top", "step", "culprit"),
    {
        "a local": ("local turn = 0", "turn = turn + 1 state.turn = turn", "'turn'"),
        "a local table": ("local seen = {}", "seen[#seen + 1] = 1 state.n = #seen", "'seen'"),
        "a global": ("", "total = (total or 0) + 1 state.total = total", "a global variable"),
        "the game's table": ("", "game.n = (game.n or 0) + 1 state.n = game.n", "game.lua returns"),
        "the end of the match": (
            "local turn = 0",
            "turn = turn + 1 if turn == 3 then fray.finish() end",
            "'turn'",
        ),
        "a list with gaps": (
            "",
            "state.n = #(state.list or {}) state.list = { 1, nil, nil, nil, nil, nil, nil, 8 }",
            "`#`",
        ),
    },
)
def test_state_that_a_save_would_lose_is_found(fray, top, step, culprit):
    write_game(fray, top, step=step)
    report = check(fray, status=1)
    assert "a save would lose" in report
    assert culprit in report


@cases(
    ("function", "body"),
    {
        "observe": ("observe", "return { count = turn }"),
        "legal": ("legal", "return { { move = turn % 4 } }"),
        "render": ("render", "scene:draw { text = turn }"),
    },
)
def test_lost_state_is_found_when_it_only_shows_to_players(fray, function, body):
    write_game(fray, "local turn = 0", step="turn = turn + 1", **{function: body})
    assert "'turn'" in check(fray, status=1)


def test_a_house_bot_that_remembers_outside_its_memory_is_found(fray):
    write_game(fray, "local turn = 0", house="turn = turn + 1 return { move = turn % 4 }")
    assert "'turn'" in check(fray, status=1)


def test_a_match_that_depends_on_being_watched_is_found(fray):
    write_game(fray, "local frames = 0", render="frames = frames + 1", step="state.n = frames")
    report = check(fray, status=1)
    assert "nondeterminism" in report
    assert "'frames'" in report


@pytest.mark.parametrize(
    ("function", "result"),
    [
        ("observe", "{}"),
        ("render", ""),
        ("legal", "{ {} }"),
        ("allows", "true"),
        ("waiting_for", "{ 1 }"),
    ],
)
def test_a_function_that_should_only_look_but_changes_the_state_is_named(fray, function, result):
    body = f"table.sort(state.cards) return {result}"
    write_game(fray, init="state.cards = { 2, 1 }", **{function: body})
    assert re.search(rf"{function}.* changes the state", check(fray, status=1))


def test_a_missing_picture_is_found_in_any_seats_view(fray):
    fray.write("sample/coin.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    write_game(fray, render='scene:draw { asset = seat == 2 and "coni.svg" or "coin.svg" }')
    assert "no file 'coni.svg'; did you mean 'coin.svg'" in check(fray, status=1)


@cases(
    "snippets",
    {
        "the least": {},
        "chance everywhere": {
            "step": "state.n = math.random(9)",
            "observe": "return { count = math.random(9) }",
            "render": "scene:draw { text = math.random(9) }",
            "house": "memory.n = math.random(0, 3) return { move = memory.n }",
        },
        "a cache outside the state": {
            "top": "local squares = {}",
            "step": "local n = fray.tick() squares[n] = squares[n] or n * n state.n = squares[n]",
        },
        "closures": {"step": "local n = fray.tick() state[n] = function() return n end"},
        "teams": {"declare": {"players": "{ 1, 5 }", "teams": "2"}},
        "nobody to ask": {"waiting_for": "return {}"},
    },
)
def test_a_sound_game_passes(fray, snippets):
    write_game(fray, **snippets)
    assert "passes every check" in check(fray, status=0)


def test_win_rates_are_given_by_seat(fray):
    write_game(fray, step="fray.finish({ 0, 1, 0 })", declare={"players": "{ 3, 3 }"})
    rows = re.findall(r"^ +(\d) +([\d.]+)% +(\d+)", check(fray, status=0), re.MULTILINE)
    assert rows == [("1", "0.0", "0"), ("2", "100.0", "10"), ("3", "0.0", "0")]
