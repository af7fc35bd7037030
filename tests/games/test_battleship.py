"""Battleship, and above all what it hides."""

import shlex
import sys
from pathlib import Path

import pytest
from exported import record, scene, stream

WIRETAP = Path(__file__).parent / "fixtures/wiretap.py"
LENGTHS = [5, 4, 3, 3, 2]

# Each ship starts at the left edge, on a row of its own.
FLEET = [{"x": 0, "y": y, "heading": "across"} for y in range(5)]
FLEET_CELLS = [(x, y) for y, length in enumerate(LENGTHS) for x in range(length)]
MOVED_DESTROYER = [*FLEET[:4], {"x": 9, "y": 8, "heading": "down"}]
OPEN_WATER = [(x, y) for y in (6, 7) for x in range(9)]

either_seat = pytest.mark.parametrize("seat", [1, 2])


def player(fray, seat, fleet, targets):
    return fray.moves(f"seat{seat}.jsonl", [*fleet, *({"x": x, "y": y} for x, y in targets)])


def ship_cells(ship):
    dx, dy = (1, 0) if ship["heading"] == "across" else (0, 1)
    return [(ship["x"] + dx * step, ship["y"] + dy * step) for step in range(ship["length"])]


def spy_on(fray, seat, hidden_fleet, targets):
    """The bytes that a seat's bot receives when it shoots at a fleet, and the match's page."""
    received = fray.folder / "received"
    received.unlink(missing_ok=True)
    cells = [f"{x},{y}" for x, y in [(0, 0)] * 5 + targets]
    spy = "cmd:" + shlex.join([sys.executable, str(WIRETAP), str(received), *cells])
    hider = player(fray, 3 - seat, hidden_fleet, OPEN_WATER)
    seating = [spy, hider] if seat == 1 else [hider, spy]
    limits = ["--max-ticks", 5 + 2 * len(targets), "--turn-ms", 20_000]
    page = record(fray, "battleship", *seating, "--seed", "spy", *limits)
    return received.read_bytes(), page


@either_seat
def test_changing_a_hidden_ship_changes_no_byte_that_the_other_seat_receives(fray, seat):
    # Water, a hit, a sinking, and a shot that is refused. None comes near either destroyer.
    targets = [(7, 7), (1, 0), (0, 2), (1, 2), (2, 2), (7, 7), (5, 5)]
    received, page = spy_on(fray, seat, FLEET, targets)
    other_received, other_page = spy_on(fray, seat, MOVED_DESTROYER, targets)

    assert b"cruiser" in received
    assert b"already shot at (7, 7)" in received
    assert received == other_received
    assert stream(page, seat) == stream(other_page, seat)
    assert stream(page, 3 - seat) != stream(other_page, 3 - seat)
    assert stream(page, 0) != stream(other_page, 0)


def test_the_wiretap_does_notice_a_ship_that_is_hit(fray):
    received, page = spy_on(fray, 1, FLEET, [(9, 9)])
    other_received, other_page = spy_on(fray, 1, MOVED_DESTROYER, [(9, 9)])
    assert received != other_received
    assert stream(page, 1) != stream(other_page, 1)


@either_seat
def test_a_random_fleet_does_not_depend_on_how_the_other_is_placed(fray, seat):
    assert spy_on(fray, seat, FLEET, [])[0] == spy_on(fray, seat, [{}] * 5, [])[0]


def test_a_spectator_sees_both_fleets_and_a_seat_only_its_own(fray):
    page = record(fray, "battleship", "house", "house", "--max-ticks", 5)
    carriers = [{"carrier1", "carrier2"} & set(scene(page, view, 5)) for view in range(3)]
    assert carriers == [{"carrier1", "carrier2"}, {"carrier1"}, {"carrier2"}]


def test_sinking_every_ship_wins_and_the_score_is_hits(fray):
    players = [player(fray, 1, FLEET, [(0, 0), *OPEN_WATER]), player(fray, 2, FLEET, FLEET_CELLS)]
    result = fray.match("battleship", *players)
    assert (result["end"], result["ticks"]) == ("finished", 5 + 2 * 17)
    assert [(each["score"], each["missed"]) for each in result["players"]] == [(1, 0), (17, 0)]


def test_a_ship_is_revealed_when_it_sinks(fray):
    players = [player(fray, 1, FLEET, [(0, 4), (2, 4), (1, 4)]), player(fray, 2, FLEET, [])]
    trace = fray.trace("battleship", *players, "--max-ticks", 10)
    before, after = (trace[tick]["states"][0]["enemy"] for tick in (9, 10))
    assert before["marks"][4][:4] == ["hit", "unknown", "water", "unknown"]
    assert (before["ships"], before["afloat"]) == ([], LENGTHS)
    assert after["marks"][4][:4] == ["sunk", "sunk", "water", "unknown"]
    assert after["ships"] == [{"name": "destroyer", "length": 2, **FLEET[4]}]
    assert after["afloat"] == [5, 4, 3, 3]


def test_a_ship_that_is_refused_or_missed_is_placed_at_random(fray):
    clumsy = [FLEET[0], {"x": 2, "y": 0, "heading": "down"}, {"x": 8, "heading": "across"}]
    match = ["battleship", player(fray, 1, clumsy, []), "house", "--max-ticks", 5]
    misses = [
        miss["reason"] for frame in record(fray, *match)["frames"] for miss in frame["misses"]
    ]
    assert len(misses) == 4
    assert "the battleship would overlap your carrier" in misses[0]
    assert "the cruiser would leave the sea" in misses[1]

    for seed in range(5):
        for state in fray.trace(*match, "--seed", seed)[-1]["states"]:
            cells = {cell for ship in state["own"]["ships"] for cell in ship_cells(ship)}
            assert (state["phase"], len(cells)) == ("shooting", 17)
            assert all(0 <= x < 10 and 0 <= y < 10 for x, y in cells)


def test_a_person_can_place_and_shoot_by_clicking(fray):
    page = record(fray, "battleship", "house", "house", "--max-ticks", 7)

    def clicks(tick, partial):
        items = [item for item in scene(page, 1, tick).values() if "action" in item]
        return [item["action"] for item in items if item.get("partial", False) == partial]

    every_cell = [{"x": x, "y": y} for y in range(10) for x in range(10)]
    assert clicks(0, partial=True) == every_cell
    assert clicks(0, partial=False) == [
        {"heading": each} for each in ("across", "down", "anywhere")
    ]
    assert sorted(clicks(5, partial=False), key=every_cell.index) == every_cell
    assert len(clicks(7, partial=False)) == 99
