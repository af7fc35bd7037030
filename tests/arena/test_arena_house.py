"""How arena's house bots play."""

import itertools
import math
import statistics

import pytest
from entity_maps import box
from proving_ground import (
    ASKED_A_SECOND,
    GRENADES,
    ROCKETS,
    flags_of,
    place_of,
    rest,
    retuned,
    seats_of,
    spawn,
    thing,
    walled_yard,
)


def watch(fray, things, seconds, dummies=0, game=("arena",), **keywords):
    """A house bot's states and actions, and the states of the dummies, who stand still."""
    others = [fray.moves("dummy.jsonl", rest(seconds * 60))] * dummies
    flags = walled_yard(fray, things, **keywords)
    lines = fray.trace(*game, "house", *others, "--max-ticks", seconds * 60, *flags)[:-1]
    states, *seats = seats_of(lines)
    return states, [line["actions"][0] for line in lines], *seats


def armed_spawns(weapon, reach):
    """Two face each other, so far from the middle, and each has a weapon at its feet."""
    return [
        *(spawn(side * reach, 0, angle=90 + side * 90) for side in (-1, 1)),
        *(thing(weapon, side * reach, 0) for side in (-1, 1)),
    ]


def turns(actions):
    yaws = [action["yaw"] for action in actions]
    return [abs((after - before + 180) % 360 - 180) for before, after in itertools.pairwise(yaws)]


def first(items, condition):
    return next(place for place, item in enumerate(items) if condition(item))


def test_it_takes_time_to_react_and_to_turn_and_then_kills(fray):
    face_to_face = [spawn(-200, 0, angle=0), spawn(200, 0, angle=180)]
    states, actions, dummy = watch(fray, face_to_face, 10, dummies=1, skill=3)
    seen = first(states, lambda state: state["enemies"])
    fired = first(actions, lambda action: action["fire"])
    assert 0.25 <= (fired - seen) / ASKED_A_SECOND <= 1
    assert max(turns(actions)) * ASKED_A_SECOND <= 385
    assert any(action["side"] > 0.5 for action in actions)
    assert any(action["side"] < -0.5 for action in actions)
    assert min(state["health"] for state in dummy) == 0
    assert all(action["yaw"] * 8 % 1 == 0 == action["pitch"] * 8 % 1 for action in actions)
    assert len({action["side"] for action in actions}) <= 21


def test_it_backs_off_before_it_fires_a_rocket_at_the_feet(fray):
    things = armed_spawns("weapon_rocketlauncher", 30)
    states, actions, dummy = watch(fray, things, 6, dummies=1, skill=5)
    shots = [
        (state, action, target)
        for state, action, target in zip(states, actions, dummy, strict=True)
        if action["fire"] and state["weapon"] == ROCKETS
    ]
    distances = [math.dist(place_of(state), place_of(target)) for state, _, target in shots]
    heights = [
        state["origin"]["z"] + 22 - distance * math.tan(math.radians(action["pitch"]))
        for (state, action, _), distance in zip(shots, distances, strict=True)
    ]
    assert min(distances) > 120
    assert statistics.mean(heights) < 16
    assert min(state["health"] for state in states) == 100


def test_it_lobs_grenades_onto_a_target(fray):
    things = armed_spawns("weapon_grenadelauncher", 180)
    states, _, dummy = watch(fray, things, 4, dummies=1, skill=5)
    death = first(dummy, lambda state: state["health"] == 0)
    assert states[death]["weapon"] == GRENADES
    assert death / ASKED_A_SECOND < 2.5  # So it was no fuse that set the grenade off.


def test_it_spares_a_team_mate_in_the_line_of_fire(fray):
    row = [spawn(x, 0, angle=angle) for x, angle in ((-300, 0), (0, 0), (300, 180))]
    _, _, enemy, friend = watch(fray, row, 12, dummies=2, teams=2, friendly_fire="true", skill=4)
    assert min(state["health"] for state in enemy) == 0
    assert min(state["health"] for state in friend) == 100


def test_it_goes_round_lava_for_armour_and_is_there_again_when_that_returns(fray):
    lava = box((-64, -320, 0), (64, 160, 8), "*lava")
    things = [spawn(-300, -200), thing("item_armor_combat", 300, -200)]
    states, _ = watch(fray, things, 34, brushes=[lava])
    taken, again = (first(states, lambda state, n=n: state["armor"] == n) for n in (50, 100))
    assert taken / ASKED_A_SECOND < 5
    assert 25 <= (again - taken) / ASKED_A_SECOND < 27
    assert min(state["health"] for state in states) == 100


def test_it_turns_on_one_who_shoots_it_from_behind(fray):
    """Both face east, in a row. The seed decides which seat is in front."""
    flags = walled_yard(fray, [spawn(-300, 0), spawn(0, 0)], skill=3)
    sniper = fray.moves("sniper.jsonl", rest(40, fire=True))
    for seating in (["house", sniper], [sniper, "house"]):
        lines = fray.trace("arena", *seating, "--max-ticks", 120, *flags)[:-1]
        seat = seating.index("house")
        if lines[0]["states"][seat]["origin"]["x"] == 0:
            break
    assert lines[0]["states"][seat]["enemies"] == []
    assert any(line["actions"][seat]["fire"] for line in lines)


def test_it_goes_to_its_objective_and_stays_there(fray):
    copy = retuned(fray, weapons={"player": {"objective": [400, 200, 24]}})
    states, _ = watch(fray, [spawn(-400, -200)], 12, game=(copy["game"], *copy["flags"]))
    late = states[4 * ASKED_A_SECOND :]
    assert max(math.dist(place_of(state), (400, 200, 24)) for state in late) < 64


def test_it_starts_afresh_on_the_next_map(fray):
    """What it took on the first map would be gone for 25 seconds more."""
    things = [spawn(-400, 0), thing("item_armor_combat", 400, 200)]
    states, _ = watch(fray, things, 8, time_limit=4 / 60, rotation="yard")
    armor = [amount for amount, _ in itertools.groupby(state["armor"] for state in states)]
    assert armor == [0, 50, 0, 50]


@pytest.mark.parametrize("act_every", [1, 30])
def test_it_fights_however_often_it_is_asked(fray, act_every):
    flags = walled_yard(fray, armed_spawns("weapon_shotgun", 200), act_every=act_every, skill=4)
    dummy = fray.moves("dummy.jsonl", rest(600))
    house, _ = fray.match("arena", "house", dummy, "--max-ticks", 600, *flags)["players"]
    assert house["score"] > 0
    assert house["missed"] == 0


@pytest.mark.acceptance
def test_each_skill_beats_the_one_below_it(fray):
    skills = [3, 3, 2, 2, 4, 4, 1, 1, 5, 5]  # By seat, as docs/arena-bots.md gives them.
    flags = flags_of({"frag_limit": 0, "time_limit": 5})
    results = fray.matches("arena", "house", "--players", 10, "--matches", 4, *flags)
    frags = dict.fromkeys(sorted(skills), 0)
    for result in results:
        for skill, player in zip(skills, result["players"], strict=True):
            frags[skill] += player["score"]
    assert all(higher > 1.15 * lower for lower, higher in itertools.pairwise(frags.values())), frags
