"""What `fray match` reports: its JSON line, seeds, series, limits and ranks."""

import json
import re

import pytest
from sample_games import adder, adds, column

RANDOM_CONNECT4 = ("connect4", "random", "random")


def test_a_won_match_is_reported_in_one_line_of_json(fray):
    first = fray.moves("first.jsonl", [{"column": 0}] * 4)
    second = fray.moves("second.jsonl", [{"column": 1}] * 3)
    done = fray.run("match", "connect4", first, second, "--seed", 7, "--json")
    result = json.loads(done.stdout)
    assert re.fullmatch("[0-9a-f]{16}", result.pop("hash"))
    assert result == {
        "game": "connect4",
        "seed": "7",
        "ticks": 7,
        "end": "finished",
        "reason": "four in a line",
        "players": [
            {"name": first, "score": 1, "rank": 1, "missed": 0},
            {"name": second, "score": 0, "rank": 2, "missed": 0},
        ],
    }
    assert (done.stdout.count("\n"), done.stderr) == (1, "")


@pytest.mark.parametrize("seed", ["7", "", 'é "quoted"\\\n', "-1", "long" * 1000])
def test_a_seed_is_any_text_and_decides_the_match(fray, seed):
    result = fray.match(*RANDOM_CONNECT4, "--seed", seed)
    assert result["seed"] == seed
    assert fray.match(*RANDOM_CONNECT4, f"--seed={seed}") == result
    assert fray.match(*RANDOM_CONNECT4, "--seed", seed + "x")["hash"] != result["hash"]


def test_without_a_seed_a_new_one_is_printed_which_repeats_the_match(fray):
    first, second = (fray.match(*RANDOM_CONNECT4, seed=None) for _ in range(2))
    assert first["seed"] != second["seed"]
    assert fray.match(*RANDOM_CONNECT4, "--seed", first["seed"]) == first


@pytest.mark.parametrize("game", ["connect4", "connect4-c", "walk"])
def test_each_match_of_a_series_can_be_played_alone_from_its_seed(fray, game):
    results = fray.matches(game, "house", "random", "--seed", "s", "--matches", 3)
    assert [result["seed"] for result in results] == ["s", "s/2", "s/3"]
    assert [fray.match(game, "house", "random", "--seed", r["seed"]) for r in results] == results


@pytest.mark.parametrize(("matches", "jobs"), [(200, 2), (50, 7), (2, 5)])
def test_jobs_give_the_same_results_in_the_same_order(fray, matches, jobs):
    series = (*RANDOM_CONNECT4, "--seed", 1, "--matches", matches)
    alone = fray.matches(*series)
    assert len({result["hash"] for result in alone}) == matches
    assert fray.matches(*series, "--jobs", jobs) == alone


def test_an_aborted_match_fails_the_series_but_the_rest_are_played(fray):
    game = adder(fray, "function game.step() assert(math.random(2) == 1, 'tails') end")
    series = (game, "random", "--seed", 1, "--matches", 12, "--max-ticks", 1)
    results = fray.matches(*series, status=1)
    assert len(results) == 12
    assert {result["end"] for result in results} == {"aborted", "tick_limit"}
    assert fray.matches(*series, "--jobs", 3, status=1) == results


def test_players_fills_the_remaining_seats_with_house(fray):
    result = fray.match("snake", "random", "--players", 3, "--max-ticks", 1)
    assert column(result, "name") == ["random", "house", "house"]


def test_house_plays_as_random_in_a_game_without_a_bot(fray):
    house, random = (fray.match(adder(fray), name, "--seed", 1) for name in ("house", "random"))
    assert house["hash"] == random["hash"]


@pytest.mark.parametrize(
    ("declarations", "flags", "ticks"),
    [
        ("", [], 10_000),
        ("max_ticks = 5,", [], 5),
        ("max_ticks = 5,", ["--max-ticks", 8], 8),
        ("", ["--max-ticks", 0], 0),
    ],
)
def test_the_tick_limit_is_the_flags_or_else_the_games_or_else_10000(
    fray, declarations, flags, ticks
):
    result = fray.match(adder(fray, declarations=declarations), "random", *flags)
    assert (result["end"], result["ticks"]) == ("tick_limit", ticks)


def test_a_match_that_finishes_on_its_last_tick_is_finished(fray):
    game = adder(fray, "function game.step() if fray.tick() == 2 then fray.finish { 1 } end end")
    result = fray.match(game, "random")
    assert (result["end"], result["ticks"]) == ("finished", 3)


def test_running_scores_stand_at_the_tick_limit(fray):
    result = fray.match(adder(fray), adds(fray, "a", 1, 2, 3, 50), adds(fray, "b", 4, 5, 6))
    assert (column(result, "score"), column(result, "rank")) == ([6, 15], [2, 1])


@pytest.mark.parametrize(("scores", "expected"), [("nil", [7, 0]), ("{ 1, 2 }", [1, 2])])
def test_finishing_keeps_the_running_scores_unless_it_gives_others(fray, scores, expected):
    game = adder(fray, f"function game.step() fray.set_score(1, 7) fray.finish({scores}) end")
    assert column(fray.match(game, "--players", 2), "score") == expected


@pytest.mark.parametrize(
    ("teams", "scores", "ranks", "outcomes"),
    [
        (0, [5, 5, 1], [1, 1, 3], "draw draw loss"),
        (0, [1, 2, 1, 0], [2, 1, 2, 4], "loss win loss loss"),
        (0, [-1.5, -0.25], [2, 1], "loss win"),
        (2, [3, 0, 3, 0], [1, 3, 1, 3], "win loss win loss"),
        (2, [3, 3, 3, 3], [1, 1, 1, 1], "draw draw draw draw"),
    ],
)
def test_equal_scores_share_a_rank_and_a_win_is_first_place_alone(
    fray, teams, scores, ranks, outcomes
):
    finish = f"function game.step() fray.finish {{ {', '.join(map(str, scores))} }} end"
    match = (adder(fray, finish, f"teams = {teams},"), "--players", len(scores))
    result = fray.match(*match)
    assert (column(result, "score"), column(result, "rank")) == (scores, ranks)
    rows = re.findall(r"^ +\d+ +(\d+) +\S+ +0 +(\w+)", fray.run("match", *match).stdout, re.M)
    assert [outcome for _, outcome in sorted(rows)] == outcomes.split()


def test_the_summary_of_a_series_counts_what_its_lines_say(fray):
    series = (*RANDOM_CONNECT4, "--seed", 3, "--matches", 40)
    ranks = [column(result, "rank") for result in fray.matches(*series)]
    wins, draws, losses = (ranks.count(each) for each in ([1, 2], [1, 1], [2, 1]))
    summary = fray.run("match", *series).stdout
    assert "40 finished" in summary
    assert re.search(rf"^ +1 +{wins * 2.5:.1f}% +{wins} +{draws} +{losses} ", summary, re.M)
