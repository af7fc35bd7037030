"""Work in which each of many things could look at all the others grows no faster than n log n."""

from functools import partial

import pytest
from growth_row import COMMANDS, command_cost

# Ten times as many cost 10 to 20 times as much, and 40 to 100 times if each looks at all.
MOST_GROWTH = 30
CROWDS = ("timers", "listeners", "collide", "triggers", "search", "precached", "late", "as proto")


@pytest.mark.acceptance
@pytest.mark.parametrize(
    ("size", "prepare"),
    [pytest.param(*row[1:], id=row[0]) for row in COMMANDS if any(map(row[0].count, CROWDS))],
)
def test_ten_times_as_many_cost_about_ten_times_as_much(size, prepare):
    costs = map(partial(command_cost, prepare, 3), (1, size, 10 * size))
    start, usual, tenfold = (each.milliseconds for each in costs)
    assert tenfold - start < MOST_GROWTH * (usual - start)
