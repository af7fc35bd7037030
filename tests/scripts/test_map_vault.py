"""The puzzle map, played by scripted moves."""

import math

import pytest
from proof_runs import play_twice, scores_of
from proving_ground import EAST, NORTH, WEST, flags_of, rest, run
from scripted_maps import outcome_of, write_script

OPTIONS = {"map": "vault", "act_every": 1, "time_limit": 1.5}
START = (-224, 64)
RED, JADE, BLUE, GOLD = 288, 160, -160, -288  # Each stone's y.
SKID = 47  # How far a run goes on by itself.
FIRST_GATE, SECOND_GATE = 480, 1248

# A mod that has every player start in one place.
USHER = "fray.on_spawn_point(function(entrance) entrance.origin = { -224, 64, 24 } end)"


class Walk:
    """Makes the moves from place to place, with a halt at each."""

    def __init__(self):
        self.place, self.moves = START, rest(5)

    def to(self, x, y):
        way = (x - self.place[0], y - self.place[1])
        yaw = math.degrees(math.atan2(way[1], way[0])) % 360
        length = math.hypot(*way)
        self.push(yaw, round(max((length - SKID) * 60 / 320, length / 11)), (x, y))

    def push(self, yaw, ticks, end):
        self.moves += run(ticks, yaw) + rest(36)
        self.place = end

    def press(self, *stones):
        for y in stones:
            self.to(128, y)
            self.push(EAST, 20, (184, y))

    def leap(self, yaw, end):
        self.moves += run(8, yaw) + run(1, yaw, jump=True) + rest(130)
        self.push(yaw, 0, end)

    def enter_the_weighing_room(self):
        self.to(128, 0)
        self.to(928, 0)

    def enter_the_well(self):
        self.to(720, -40)
        self.to(1000, 0)
        self.to(1536, 0)


def start(fray, walk):
    """The player and the flags of a match, which has 3 seconds more than the walk takes."""
    player = fray.moves("walk.jsonl", walk.moves + rest(180))
    return player, ("--mod", write_script(fray, "usher.lua", USHER), *flags_of(OPTIONS))


def furthest(fray, walk):
    player, flags = start(fray, walk)
    lines = fray.trace("arena", player, "--max-ticks", len(walk.moves), *flags)
    return max(line["states"][0]["origin"]["x"] for line in lines)


def test_stones_in_a_wrong_order_open_nothing(fray):
    walk = Walk()
    walk.press(JADE, RED, GOLD, BLUE)
    walk.enter_the_weighing_room()
    assert round(furthest(fray, walk)) == FIRST_GATE - 24


@pytest.mark.acceptance
def test_the_second_gate_shuts_before_one_who_stood_on_the_plate_is_there(fray):
    walk = Walk()
    walk.press(JADE, GOLD, RED, BLUE)
    walk.enter_the_weighing_room()
    walk.to(928, 192)
    walk.to(672, 192)
    walk.push(341, 150, None)
    assert round(furthest(fray, walk)) == SECOND_GATE - 24


def solution(pause=0):
    walk = Walk()
    walk.press(JADE, GOLD, RED, BLUE)
    walk.enter_the_weighing_room()
    walk.to(928, -64)
    walk.push(WEST, 70, (736, -64))
    walk.to(760, -176)
    walk.to(672, -176)
    walk.push(NORTH, 125, (672, 128))
    walk.moves += rest(pause)
    walk.enter_the_well()
    walk.to(1420, 0)
    walk.leap(EAST, (1776, -18))
    walk.to(1750, -100)
    walk.leap(112, (1480, 240))
    walk.to(1668, 214)
    walk.leap(202, (1296, -56))
    walk.to(1328, 0)
    return walk


def test_the_puzzle_can_be_solved(fray):
    player, flags = start(fray, solution())
    outcome = outcome_of(fray.run("match", "arena", player, "--json", *flags))
    assert (outcome.result["reason"], outcome.warnings) == ("the treasure was found", [])
    assert scores_of(outcome) == [10]


@pytest.mark.acceptance
def test_the_puzzle_can_be_saved_while_gravity_is_low_and_leaves_the_next_map_alone(fray):
    walk = solution(pause=21 * 60)  # A crate on the plate does not go back.
    player, flags = start(fray, walk)
    reporter = "fray.on_start(function() print(fray.level().name, fray.options.sv_gravity) end)"
    flags += ("--mod", write_script(fray, "reporter.lua", reporter))
    ticks = len(walk.moves)
    outcome = play_twice(fray, [player], ticks + 60, ticks - 400, *flags, rotation="skyway")
    assert outcome.prints == ["maps/vault.map\t800.0", "maps/skyway.map\t800.0"]


@pytest.mark.acceptance
def test_a_crate_that_is_left_off_the_plate_goes_back(fray):
    script = """
        local crate
        fray.on_start(function() crate = fray.find { class = "func_crate" }[1] end)
        fray.after(0.05, function() fray.teleport(fray.player(1), { 860, -64, 24 }) end)
        fray.after(19, function() print(crate.x) end)
        fray.after(24, function() print(crate.x) end)
    """
    player = fray.moves("push.jsonl", run(180, WEST) + run(40, NORTH) + rest(1280))
    flags = ("--mod", write_script(fray, "watcher.lua", script), *flags_of(OPTIONS))
    outcome = outcome_of(fray.run("match", "arena", player, "--json", "--max-ticks", 1500, *flags))
    assert (outcome.prints, outcome.warnings) == (["-192.0", "0.0"], [])  # The sill stops it.
