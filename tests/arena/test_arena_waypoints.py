"""A bot that names a goal, and only runs where it is told, gets there."""

import math

import pytest
from entity_maps import box, entity, map_of
from proving_ground import flags_of, place_of, play, rest, spawn, thing

# It drops from a ledge, creeps under a beam, jumps a gap, and hops onto a block.
GROUND = entity(
    "worldspawn",
    box((-64, -64, -16), (64, 64, 100)),
    box((64, -64, -16), (400, 64, 0)),
    box((200, -300, 40), (232, 300, 400)),
    box((540, -64, -16), (700, 64, 0)),
    box((700, -64, -16), (800, 64, 36)),
)
GOAL = (760, 0, 60)

RUNNER = f"""
import math
from fray_bot import PlayerAction, Vector, run

def choose(state):
    action, way = PlayerAction(goal=Vector(x={GOAL[0]}, z={GOAL[2]})), state.waypoint
    if way:
        east, north = way.origin.x - state.origin.x, way.origin.y - state.origin.y
        action.yaw, action.forward = math.degrees(math.atan2(north, east)), float(not way.wait)
        action.jump, action.crouch = way.jump, way.crouch
    return action

run(choose)
"""


def test_a_bot_that_runs_at_its_waypoint_gets_to_its_goal(fray):
    fray.write("ground.map", GROUND + spawn(0, 0, 100))
    fray.run("sdk", "arena", "python", "bot")
    fray.write("bot/main.py", RUNNER)
    lines = fray.trace("arena", "bot", "--max-ticks", 360, *flags_of({"map": "ground.map"}))
    states = [line["states"][0] for line in lines if line["states"][0]]
    assert math.dist(place_of(states[-1]), GOAL) < 24
    assert min(state["origin"]["z"] for state in states) > 20
    assert 2 < states[1]["waypoint"]["seconds"] < 7


def test_there_is_no_waypoint_without_a_goal_or_a_way(fray):
    goals = [{"x": 500, "y": 0, "z": 24}, {"x": 1e300, "y": -1e300, "z": 1e300}]
    script = rest(1, goal=goals[0]) + rest(1, goal=goals[1]) + rest(1, goal=goals[0]) + rest(1)
    (states,) = play(fray, [spawn(0, 0)], script)
    assert [bool(state.get("waypoint")) for state in states] == [False, True, False, True, False]


def test_a_maps_gravity_holds_for_players_and_for_their_ways(fray):
    ledge = box((200, -100, 0), (400, 100, 120))
    script = rest(2, goal={"x": 300, "y": 0, "z": 144}) + rest(1, jump=True) + rest(90)
    things = [spawn(0, 0), thing("item_health", 300, 0, 144)]
    for gravity, height in [(0, 45.6), (200, 182.3)]:  # 270 squared, over twice the gravity.
        (states,) = play(fray, things, script, ground=map_of(brushes=[ledge], gravity=gravity))
        assert max(state["origin"]["z"] for state in states) == pytest.approx(24 + height, abs=1)
        assert bool(states[2].get("waypoint")) == (gravity == 200)
