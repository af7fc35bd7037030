"""Walk, the tutorial game."""

from collections import Counter
from itertools import pairwise

import pytest
from sample_games import column

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

# Four walkers on the smallest lawn, where they often meet.
CROWDED = ("walk", *["house"] * 3, "random", "--set", "size=5", "--seed", "crowd")


@pytest.fixture
def crowded(fray):
    return fray.trace(*CROWDED)


def test_a_walker_steps_one_cell_and_the_edge_stops_it(crowded):
    stopped = 0
    for line, following in pairwise(crowded):
        seats = zip(line["states"], line["actions"], following["states"], strict=True)
        for before, action, after in seats:
            dx, dy = STEPS[action["direction"]]
            target = {"x": before["you"]["x"] + dx, "y": before["you"]["y"] + dy}
            on_lawn = all(0 <= value < 5 for value in target.values())
            assert after["you"] == (target if on_lawn else before["you"])
            stopped += not on_lawn
    assert stopped > 0


def test_everyone_who_reaches_a_coin_scores_and_it_is_replaced(fray, crowded):
    scores, shared_coins = [0] * 4, 0
    for line, following in pairwise(crowded):
        walkers = [state["you"] for state in following["states"]]
        coins = following["states"][0]["coins"]
        assert len(coins) == 5
        assert not any(coin in walkers for coin in coins)
        for seat, walker in enumerate(walkers):
            if walker in line["states"][0]["coins"]:
                scores[seat] += 1
                shared_coins += walkers.count(walker) > 1
    assert column(fray.match(*CROWDED), "score") == scores
    assert shared_coins > 0


def test_a_walker_that_misses_stands_still_until_time_is_up(fray):
    trace = fray.trace("walk", fray.moves("none.jsonl", []), "--set", "turns=3")
    assert [line["states"][0]["turns_left"] for line in trace] == [3, 2, 1, 0]
    assert trace[0]["states"][0]["you"] == trace[-1]["states"][0]["you"]


def test_the_most_coins_fit_on_the_smallest_lawn(fray):
    result = fray.match("walk", *["random"] * 4, "--set", "size=5", "--set", "coins=20")
    assert (result["end"], result["ticks"]) == ("finished", 60)


def test_no_seat_has_the_edge(fray):
    results = fray.matches(
        "walk", *["house"] * 3, "--matches", 300, "--set", "turns=10", "--seed", "fair"
    )
    totals = Counter()
    for result in results:
        totals.update(dict(enumerate(column(result, "score"))))
    assert max(totals.values()) < 1.15 * min(totals.values())
