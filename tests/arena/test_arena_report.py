"""What the option `report` says of a match."""

import itertools
import math

import pytest
from harness import json_lines
from proving_ground import (
    ASKED_A_SECOND,
    place_of,
    rest,
    seats_of,
    spawn,
    thing,
    walled_yard,
)
from reports import report_in


def longest_run(states, is_stay):
    """The most states in a row, all of a living player, whose places are a stay."""
    places = [place_of(state) if state["health"] else None for state in states]
    most = 0
    for end in range(1, len(places) + 1):
        run = places[end - most - 1 : end]
        most += None not in run and is_stay(run)
    return most


def is_in_a_spot(places):
    return all(math.dist(place, places[0]) <= 64 for place in places)


def is_no_wider_than_a_spot(places):
    return all(math.dist(*pair) <= 128 for pair in itertools.combinations(places, 2))


def test_the_report_agrees_with_the_trace(fray):
    things = [
        *(spawn(x, y) for x in (-400, 400) for y in (-200, 200)),
        thing("weapon_railgun", 0, 0),
        thing("weapon_shotgun", 0, 200),
        thing("item_quad", 0, -200),  # It is not there yet.
        thing("item_armor_body", 700, 0, 540),  # On top of the wall.
    ]
    flags = [*walled_yard(fray, things, report="true"), "--max-ticks", 1200, "--trace", "t.jsonl"]
    idler = fray.moves("idler.jsonl", rest(400))
    report = report_in(fray.run("match", "arena", "house", "house", idler, *flags).stderr)
    seats = seats_of(json_lines((fray.folder / "t.jsonl").read_text()))
    steps = [pair for states in seats for pair in itertools.pairwise(states)]
    held = {arm["number"] for states in seats for state in states for arm in state["weapons"]}

    assert report.kills == sum(after["frags"] - before["frags"] for before, after in steps) > 0
    assert report.kills == sum(before["health"] > 0 == after["health"] for before, after in steps)
    assert report.picked == report.picked_of_all == len(held) - 2 == 2
    assert (report.reachable, report.items) == (3, 4)
    assert "unreachable: item_armor_body at 700 0 530" in report.text
    assert "never picked up: item_quad at 0 -200 18" in report.text
    least = max(longest_run(states, is_in_a_spot) for states in seats) / ASKED_A_SECOND
    most = max(longest_run(states[::10], is_no_wider_than_a_spot) for states in seats) / 2
    assert 2 < least - 0.5 <= report.stay == pytest.approx(most, abs=0.5)


def test_there_is_no_report_unless_it_is_asked_for(fray):
    flags = walled_yard(fray, [spawn(0, 0)])
    assert "report" not in fray.run("match", "arena", "house", "--max-ticks", 1, *flags).stderr
