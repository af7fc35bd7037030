"""Snake, against Battlesnake's standard rules."""

import gzip
import json
import statistics

import pytest
from exported import record
from harness import json_lines, shared

NO_NEW_FOOD = ["--set", "food_chance=0", "--set", "minimum_food=0"]
CORNERS = {(1, 1), (1, 9), (9, 1), (9, 9)}
MIDPOINTS = {(1, 5), (5, 1), (5, 9), (9, 5)}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def cells(points):
    return sorted((point["x"], point["y"]) for point in points)


def snake(seat, *body, health=100):
    return {"seat": seat, "health": health, "body": points(*body)}


def position(*snakes, **fields):
    """The arguments that start a match from these snakes, on a 7×7 board unless told otherwise."""
    return ["--set", "position=" + json.dumps({"width": 7, "height": 7, "snakes": snakes} | fields)]


def player(fray, seat, directions):
    actions = [direction and {"direction": direction} for direction in directions]
    return fray.moves(f"seat{seat}.jsonl", actions)


def start(fray, seats, *arguments):
    return fray.trace("snake", *["random"] * seats, "--max-ticks", 1, *arguments)[0]["states"][0]


def heads(state):
    return [(each["body"][0]["x"], each["body"][0]["y"]) for each in state["snakes"]]


def standings(result):
    return [(each["score"], each["rank"]) for each in result["players"]]


def reference_players(fray, game):
    """A seat is asked only while its snake lives."""
    moves = {each["seat"]: [] for each in game["position"]["snakes"]}
    living = game["position"]["snakes"]
    for turn in game["turns"]:
        for each in living:
            moves[each["seat"]].append(turn["moves"][each["seat"] - 1])
        living = turn["snakes"]
    return [player(fray, seat, directions) for seat, directions in moves.items()]


@pytest.mark.acceptance
def test_every_turn_of_the_official_engine_agrees(fray):
    games = json_lines(
        gzip.decompress(shared("samples/snake/games.jsonl.gz").read_bytes()).decode()
    )
    agreed = 0
    for number, game in enumerate(games, 1):
        board = "position=" + json.dumps(game["position"])
        trace = fray.trace("snake", *reference_players(fray, game), "--set", board, *NO_NEW_FOOD)
        for line, turn in zip(trace[1:], game["turns"], strict=True):
            state = line["states"][0]
            assert state["snakes"] == turn["snakes"], f"game {number}, turn {state['turn']}"
            assert cells(state["food"]) == cells(turn["food"]), f"game {number}"
            agreed += 1
    assert agreed == 5307


def test_four_snakes_start_on_the_corners_or_on_the_midpoints(fray):
    starts = [heads(start(fray, 4, "--seed", seed)) for seed in range(12)]
    assert {frozenset(each) for each in starts} == {frozenset(CORNERS), frozenset(MIDPOINTS)}
    assert len({each[0] for each in starts}) > 2


@pytest.mark.parametrize("seed", range(4))
def test_each_snake_starts_coiled_with_a_food_away_from_the_centre(fray, seed):
    state = start(fray, 8, "--seed", seed)
    assert (state["turn"], state["width"], state["height"], state["hazards"]) == (0, 11, 11, [])
    assert set(heads(state)) == CORNERS | MIDPOINTS
    assert state["snakes"] == [
        snake(seat, *[head] * 3) for seat, head in enumerate(heads(state), 1)
    ]

    food = set(cells(state["food"]))
    assert len(food) == 9
    assert (5, 5) in food
    for x, y in heads(state):
        (own,) = food & {(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)}
        assert sum(axis in (0, 10) for axis in own) == 1, "on an edge, but not in a corner"


@pytest.mark.parametrize(("width", "height"), [(5, 5), (6, 6), (5, 50), (12, 7)])
def test_eight_snakes_start_apart_and_play_on_any_board(fray, width, height):
    size = ["--set", f"width={width}", "--set", f"height={height}"]
    trace = fray.trace("snake", *["house"] * 8, *size, "--max-ticks", 10, "--seed", "odd")
    state = trace[0]["states"][0]
    taken = heads(state) + cells(state["food"])
    assert len(taken) == len(set(taken)) > 8
    assert all(0 <= x < width and 0 <= y < height for x, y in taken)


def test_a_board_too_small_to_start_on_is_refused(fray):
    assert "5..50" in fray.run("match", "snake", "house", "--set", "width=4", status=2).stderr


def test_food_fills_every_cell_but_those_on_a_body_or_beside_a_head(fray):
    board = position(snake(1, (1, 1), (1, 0), (0, 0)), width=3, height=4)
    trace = fray.trace("snake", player(fray, 1, ["up"]), *board, "--set", "minimum_food=99")
    assert cells(trace[1]["states"][0]["food"]) == [(0, 0), (0, 1), (0, 3), (2, 0), (2, 1), (2, 3)]


def circling(fray, turns, *options):
    """How much food there is on each turn, while one snake circles in a corner."""
    laps = player(fray, 1, ["up", "right", "down", "left"] * turns)
    board = position(snake(1, (0, 0)), width=50, height=50)
    trace = fray.trace("snake", laps, *board, "--max-ticks", turns, *options)
    return [len(line["states"][0]["food"]) for line in trace]


def test_food_is_topped_up_to_the_minimum_and_otherwise_comes_by_chance(fray):
    minimum = ["--seed", "food", "--set", "minimum_food=3"]
    assert circling(fray, 4, *minimum, "--set", "food_chance=0") == [0, 3, 3, 3, 3]
    assert circling(fray, 4, *minimum, "--set", "food_chance=100") == [0, 3, 4, 5, 6]
    assert circling(fray, 4, *NO_NEW_FOOD) == [0] * 5


def test_food_appears_on_about_15_turns_in_100(fray):
    appeared = sum(circling(fray, 91, "--seed", seed)[-1] - 1 for seed in range(10))
    assert 135 - 33 < appeared < 135 + 33  # Three standard deviations, over 900 turns.


def test_a_miss_repeats_the_last_move_which_is_up_at_first(fray):
    board = position(snake(1, (0, 0), (0, 0)), snake(2, (5, 6), (6, 6)))
    players = [player(fray, 1, [None, "right", None]), player(fray, 2, [])]
    trace = fray.trace("snake", *players, *board, *NO_NEW_FOOD, "--max-ticks", 3)
    assert [heads(line["states"][0]) for line in trace[1:]] == [
        [(0, 1), (4, 6)],
        [(1, 1), (3, 6)],
        [(2, 1), (2, 6)],
    ]


def test_hazard_damage_is_an_option(fray):
    board = position(snake(1, (0, 0)), hazards=points((0, 1), (0, 1)))
    trace = fray.trace("snake", player(fray, 1, []), *board, "--set", "hazard_damage=30")
    assert trace[1]["states"][0]["snakes"][0]["health"] == 100 - 1 - 2 * 30


def test_snakes_rank_by_how_long_they_lasted(fray):
    board = position(snake(1, (0, 5)), snake(2, (2, 0)), snake(3, (4, 3)), snake(4, (6, 5)))
    match = ["snake", *[player(fray, seat, []) for seat in range(4)], *board]
    assert standings(fray.match(*match)) == [(1, 3), (4, 1), (3, 2), (1, 3)]
    assert standings(fray.match(*match, "--max-ticks", 2)) == [(1, 3), (2, 1), (2, 1), (1, 3)]


def test_a_snake_alone_plays_until_it_is_out(fray):
    result = fray.match("snake", player(fray, 1, []), *position(snake(1, (3, 0))), *NO_NEW_FOOD)
    assert (result["end"], result["ticks"], standings(result)) == ("finished", 7, [(6, 1)])


def test_a_seats_state_is_a_position_to_start_from(fray):
    trace = fray.trace("snake", "house", "random", "house", "--seed", "copy", "--max-ticks", 30)
    state = trace[-1]["states"][2]
    assert [each["seat"] for each in state["snakes"]] == [1, 3]
    board = "position=" + json.dumps(state)
    assert start(fray, 3, "--set", board, "--set", "width=20") == state | {"you": 1}


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (["--set", "position={"], "option position: "),
        (["--set", "position=[1]"], "position: expected an object"),
        (position(), "position.snakes: expected at least one snake"),
        (position(snake(1, (0, 0)), foods=[]), 'unknown field "foods"'),
        (position(snake(1, (0, 0)), width="7"), "position.width: expected a whole number"),
        (position(snake(1, (0, 0)), food={"x": 1}), "position.food: expected a list"),
        (position(snake(1, (0, 0)), food=points((1, 7))), "food[0].y: expected a whole number"),
        (position(snake(1, (0, 0), health=0)), "health: expected a whole number from 1 to 100"),
        (position(None, snake(1, (0, 0))), "position.snakes[0]: expected an object"),
        (position(snake(1)), "position.snakes[0].body: expected at least a head"),
        (position(snake(1, (0, 0), (1, 1))), "body[1]: expected a cell on or beside"),
        (position(snake(1, (0, 0)), snake(1, (3, 3))), "seat 1 has two snakes"),
        (position(snake(3, (0, 0))), "seat 3 has no player"),
    ],
)
def test_a_bad_position_is_refused_with_the_place(fray, board, message):
    done = fray.run("match", "snake", "random", "random", *board, status=1)
    assert message in done.stderr


def test_house_bots_play_long_matches_with_small_replays(fray):
    turns = []
    for seed in range(3):
        result = fray.match("snake", *["house"] * 4, "--seed", seed, "--record", "match.replay")
        turns.append(result["ticks"])
        if result["ticks"] >= 200:
            assert (fray.folder / "match.replay").stat().st_size <= 28 * result["ticks"]
    assert statistics.median(turns) >= 200


def test_every_seat_sees_the_same_picture(fray):
    assert len(record(fray, "snake", "house", "random", "random")["streams"]) == 1
