"""What commands do to a player, by the figures of QuakeWorld and Quake 2."""

import math

import pytest
from course import (
    BEFORE_THE_PORTAL,
    IN_THE_POOL,
    ON_THE_LIFT,
    ON_THE_TERRACE,
    RATE,
    RUN,
    states_of,
    write_course,
)
from entity_maps import entity, map_of
from pytest import approx

JUMP = {"jump": True}
HIGH_UP = {"z": 3000}


def speed_of(state):
    return math.hypot(*state["velocity"])


def heights_of(states):
    return [state["origin"][2] - 24 for state in states]


@pytest.mark.parametrize(("style", "speed"), [("quakeworld", 320), ("quake2", 300)])
def test_the_arenas_top_speed_and_jump_are_its_styles(fray, style, speed):
    level = fray.folder / fray.write(
        "flat.map", map_of(entity("info_player_start", origin="0 0 24"))
    )
    jumping = [{}] * 30 + [JUMP] * 45
    running = [{"forward": 1, "yaw": 0}] * 25
    states = states_of(fray, jumping + running, "arena", movement=style, map=level, act_every=1)
    heights = [state["origin"]["z"] for state in states[29:75]]
    assert max(heights) - heights[0] == approx(270**2 / (2 * 800), abs=0.1)
    assert max(math.hypot(*state["velocity"].values()) for state in states[75:]) == approx(speed)


# Each expected speed follows from the option's meaning, over these ticks.
@pytest.mark.parametrize(
    ("options", "actions", "speed"),
    [
        ({"sv_maxspeed": 500}, [RUN] * 40, 500),
        ({"sv_maxspeed": 500, "movement": "quake2"}, [RUN] * 40, 500),
        ({"sv_accelerate": 3}, [RUN], 3 * 320 / RATE),
        ({"sv_friction": 9}, [RUN] * 120 + [{}], 320 * (1 - 9 / RATE)),
        ({"sv_stopspeed": 600}, [RUN] * 120 + [{}], 320 - 600 * 4 / RATE),
        ({"sv_gravity": 300, **HIGH_UP}, [{}] * RATE, 300),
        ({"sv_maxvelocity": 250, **HIGH_UP}, [{}] * RATE, 250),
        ({"sv_gravity": 0, **HIGH_UP}, [RUN] * 30, 30),
        ({"sv_airaccelerate": 0, "sv_gravity": 0, **HIGH_UP}, [RUN] * 30, 320 * 30 / RATE),
        ({"sv_wateraccelerate": 3, **IN_THE_POOL}, [RUN], 3 * 0.7 * 320 / RATE),
        ({"sv_waterfriction": 5, **IN_THE_POOL}, [RUN] * 60, 10 * 0.7 * 320 / (5 * 3)),
        ({"sv_spectatormaxspeed": 900, "flying": True}, [RUN] * 60, 900),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_each_option_has_its_effect(fray, options, actions, speed):
    assert speed_of(states_of(fray, actions, **options)[-1]) == approx(speed, abs=0.05)


def test_edgefriction_multiplies_the_braking_before_a_drop(fray):
    at_the_edge = {**ON_THE_TERRACE, "x": 910}
    first, second = states_of(fray, [{"forward": 1}, {}], edgefriction=3, **at_the_edge)
    assert speed_of(first) - speed_of(second) == approx(3 * 4 * 100 / RATE, abs=0.01)


def test_a_game_learns_of_a_jump_a_landing_and_a_crouch(fray):
    states = states_of(fray, [{}] + [JUMP] * 50 + [{"crouch": True}])
    assert [tick for tick, state in enumerate(states) if state["jumped"]] == [1]
    (landing,) = [state for state in states[1:] if state["landing_speed"] > 0]
    assert landing["landing_speed"] == approx(270, abs=800 / RATE)
    assert [states[tick]["ground"] for tick in (0, 20, 50)] == ["world", "", "world"]
    assert [(state["crouched"], state["eye"]) for state in states[-2:]] == [(False, 22), (True, -2)]


def test_a_runner_climbs_stairs_and_a_swimmer_knows_its_depth(fray):
    assert heights_of(states_of(fray, [{"forward": 1}] * 120))[-1] == approx(128, abs=0.1)
    states = states_of(fray, [{}] * 120, **{**IN_THE_POOL, "z": 430})
    assert list(dict.fromkeys(state["water_level"] for state in states)) == [0, 1, 2, 3]


def test_a_seat_that_misses_its_turns_still_falls(fray):
    assert heights_of(states_of(fray, [None] * RATE, z=1024))[-1] == approx(1000 - 400, abs=0.1)


def test_a_lift_carries_and_touches_its_rider(fray):
    last = states_of(fray, [{}] * 135, **ON_THE_LIFT)[-1]
    assert (last["ground"], last["touched"]) == ("lift", "lift")
    assert heights_of([last]) == [approx(158, abs=0.1)]


def test_a_trigger_teleports_and_turns_a_walker_but_not_a_spectator(fray):
    actions = [{"forward": 1}] * 40
    states = states_of(fray, actions, **BEFORE_THE_PORTAL)
    arrival = next(state for state in states if state["origin"][0] > 1000)
    assert (arrival["origin"], arrival["yaw"]) == ([3000, 0, 24], 90)
    assert 150 < states_of(fray, actions, flying=True, **BEFORE_THE_PORTAL)[-1]["origin"][0] < 400


def test_a_spectator_flies_through_the_floor(fray):
    states = states_of(fray, [{"forward": 1, "pitch": 45}] * 40, flying=True)
    assert heights_of(states)[-1] < -100
    assert speed_of(states[-1]) == approx(500, abs=0.01)


def test_a_player_runs_into_another(fray):
    runner = fray.moves("runner.jsonl", [RUN] * 40)
    states = fray.trace(write_course(fray), runner, fray.moves("none", []), "--max-ticks", 40)[-1]
    assert states["states"][0]["origin"][1] == approx(100 - 32, abs=0.1)
    assert [state["touched"] for state in states["states"]] == ["player", "player"]


def test_a_match_that_is_saved_in_a_jump_goes_on_alike(fray):
    game = write_course(fray)
    player = fray.moves("moves.jsonl", [{**RUN, **JUMP}] * 60)
    whole = fray.match(game, player, "--max-ticks", 60)
    fray.match(game, player, "--max-ticks", 20, "--save", "half.save")
    assert fray.match(game, player, "--max-ticks", 60, "--load", "half.save") == whole


def test_a_game_may_give_an_option_another_default(fray):
    game = write_course(fray, ('"over: bool"', '"over: bool", "sv_gravity: float 0..900 = 120"'))
    assert speed_of(states_of(fray, [{}] * RATE, game, **HIGH_UP)[-1]) == approx(120, abs=0.05)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('    "crouch: bool",\n', "", 'movement needs "crouch: bool"'),
        ("yaw: float -360..360", "yaw: float 0..360", 'movement needs "yaw: float -180..180"'),
        ("side: float", "side: int", 'movement needs "side: float -1..1"'),
        ('"over: bool"', '"over: bool", "sv_maxspeed: float"', '"sv_maxspeed: float 0..5000"'),
        ('"over: bool"', '"over: bool", "movement: string"', '"movement: MovementStyle"'),
        ("  tick_rate = 60,\n", "", "'movement' needs 'entities' too, and a tick_rate"),
    ],
)
def test_a_declaration_that_movement_cannot_use_is_refused(fray, old, new, complaint):
    assert complaint in fray.run("match", write_course(fray, (old, new)), "random", status=1).stderr


def test_an_option_out_of_range_is_refused(fray):
    done = fray.run("match", write_course(fray), "random", "--set", "sv_maxspeed=-1", status=2)
    assert "sv_maxspeed" in done.stderr
    assert "0..5000" in done.stderr
