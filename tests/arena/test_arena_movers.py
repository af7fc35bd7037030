"""Brushes that move, as felt by players who ride them or run into them."""

import math

from fixture_lanes import Level, after, close, part, point, tally

QUAKE = Level("still.map", 12)
QUAKE_3 = Level("still.bsp", 5)
RUNNING = Level("running.map", 2.4, {"forward": 1})
FIRING = Level("firing.map", 1.5, {"fire": True})

UP, DOWN = -1, -2
ON_SLAB = (0, 0, 64)


def slab(class_name="func_door", x=0, **keys):
    """128 square and 64 high."""
    return part(class_name, (x - 64, -64, 0), (x + 64, 64, 64), **keys)


def gate(class_name="func_door", **keys):
    """A wall across the lane, at which a runner's origin stops at 184."""
    return part(class_name, (200, -64, 0), (216, 64, 128), **keys)


@QUAKE.lane(slab(angle=0, speed=0), start=ON_SLAB)
def test_a_door_slides_by_its_length_less_its_lip_and_stays_while_someone_is_near(player):
    assert player.track("x", 0.6, 1.5, 12) == close([60, 120, 120])


@QUAKE.lane(slab(angle=UP, lip=14, speed=50, wait=2, targetname="a"), after(1, "a"), start=ON_SLAB)
def test_a_named_door_opens_only_when_used_and_closes_after_its_wait(player):
    assert player.track("z", 1, 1.5, 2, 4, 4.5, 5, 12) == close([64, 89, 114, 114, 89, 64, 64], 2)


@QUAKE.lane(
    slab(angle=180, wait=-1),
    slab(x=128, wait=-1),
    slab(x=256, targetname="a"),
    after(2, "a"),
    start=ON_SLAB,
)
def test_doors_that_touch_open_as_one_and_a_wait_below_zero_is_for_ever(player):
    assert player.track("x", 2, 3.5, 12) == close([0, -120, -120])


@QUAKE.lane(slab(angle=180, spawnflags=4), slab(x=128, targetname="a"), start=ON_SLAB)
def test_a_flag_keeps_a_door_apart_from_one_that_it_touches(player):
    assert player.track("x", 1.5) == close([-120])


@QUAKE.lane(
    *[slab(x=x, angle=UP, spawnflags=32, targetname="a") for x in (0, 128)],
    *[after(seconds, "a") for seconds in (1, 8)],
    start=ON_SLAB,
)
def test_doors_that_toggle_stay_until_the_next_use(player):
    assert player.track("z", 1, 2, 8, 9) == close([64, 120, 120, 64])


@QUAKE.lane(slab(spawnflags=1, targetname="a"), after(1, "a"), start=(120, 0, 64))
def test_a_door_that_starts_open_closes_when_used(player):
    assert player.track("x", 1, 2.5, 5, 7) == close([120, 0, 0, 120])


@QUAKE.lane(slab("func_door_secret", t_width=50, targetname="a"), after(1, "a"), start=ON_SLAB)
def test_a_secret_door_steps_to_its_right_pauses_and_slides_ahead(player):
    assert [player.feet(seconds)[:2] for seconds in (1, 2.5, 4, 6, 10.5)] == [
        close(place) for place in [(0, 0), (0, -50), (50, -50), (128, -50), (128, -50)]
    ]
    assert player.track("x", 11.6) == close([128 - 50 * (11.6 - 5.56 - 5)])


@QUAKE.lane(
    slab("func_door_secret", t_width=20, t_length=25, wait=1, spawnflags=2, targetname="a"),
    *[after(seconds, "a") for seconds in (1, 8)],
    start=ON_SLAB,
)
def test_a_secret_door_goes_back_the_way_it_came_and_can_be_used_again(player):
    assert [player.feet(seconds)[:2] for seconds in (3.5, 5, 7, 9)] == [
        close(place) for place in [(25, 20), (0, 20), (0, 0), (0, 20)]
    ]


def lift(**keys):
    return part("func_plat", (-64, -64, 292), (64, 64, 308), height=300, **keys)


@QUAKE.lane(lift(), start=(0, 0, 8))
def test_a_lift_waits_at_the_bottom_and_stays_up_under_its_rider(player):
    assert player.track("z", 0, 1, 2.1, 12) == close([8, 158, 308, 308])


@QUAKE.lane(lift(targetname="a"), after(1, "a"), start=(0, 0, 308))
def test_quakes_named_lift_waits_at_the_top_until_used_and_then_works_as_any(player):
    assert player.track("z", 1, 2, 3, 4, 12) == close([308, 158, 8, 158, 308], 6)


@QUAKE_3.lane(lift(targetname="a"), after(0.5, "a"), start=(0, 0, 8))
def test_quake_3s_named_lift_rises_when_used_and_comes_back(player):
    assert player.track("z", 0.5, 1, 2.5, 3.5, 5) == close([8, 108, 308, 208, 8], 7)


def corner(name, target, origin, **keys):
    return point("path_corner", origin, targetname=name, target=target, **keys)


@QUAKE.lane(
    slab("func_train", x=900, target="a"),
    corner("a", "b", (-64, -64, 0)),
    corner("b", "c", (136, -64, 0), wait=1, speed=50),
    corner("c", "a", (136, 86, 0)),
    start=ON_SLAB,
)
def test_quakes_train_takes_its_least_corner_round_the_path_with_its_waits_and_speeds(player):
    assert [player.feet(seconds)[:2] for seconds in (1, 2.5, 4, 6, 8.5, 9.5)] == [
        close(place) for place in [(100, 0), (200, 0), (200, 50), (200, 150), (0, 0), (100, 0)]
    ]


@QUAKE.lane(
    slab("func_train", target="a", targetname="train"),
    corner("a", "b", (-64, -64, 0)),
    corner("b", "a", (36, -64, 0), wait=-1),
    *[after(seconds, "train") for seconds in (1, 5)],
    start=ON_SLAB,
)
def test_a_named_train_waits_for_a_use_as_does_one_at_a_corner_that_says_so(player):
    assert player.track("x", 1, 2.5, 5, 5.5) == close([0, 100, 100, 50])


@QUAKE_3.lane(
    slab("func_train", x=900, pivot=(900, 0, 32), target="a", targetname="train"),
    corner("a", "b", (0, 0, 32)),
    corner("b", "a", (200, 0, 132)),
    start=ON_SLAB,
)
def test_quake_3s_train_takes_its_origin_along_the_path(player):
    assert player.feet(1) == close((100 * 2 / 5**0.5, 0, 64 + 100 / 5**0.5))


@QUAKE.lane(slab("func_bobbing", spawnflags=1, height=100, speed=8, phase=0.5), start=ON_SLAB)
def test_a_bobbing_part_follows_a_sine(player):
    assert player.track("x", 1, 2, 4, 6) == close([-100 * 0.5**0.5, -100, 0, 100], 2)


@QUAKE_3.lane(slab("func_bobbing"), start=ON_SLAB)
def test_by_default_it_bobs_32_up_and_down_in_4_seconds(player):
    assert player.track("z", 1, 2, 3, 4) == close([96, 64, 32, 64], 1)


@QUAKE.lane(slab("func_rotating", pivot=(0, 0, 32), speed=90), start=(40, 0, 64))
def test_a_rotating_part_turns_its_rider_about_its_origin(player):
    assert [player.feet(seconds)[:2] for seconds in (1, 2)] == [close((0, 40)), close((-40, 0))]


@QUAKE.lane(
    part("func_pendulum", (-64, -64, 100), (64, 64, 116), pivot=(0, 0, 700), speed=10),
    start=(0, 0, 116),
)
def test_a_pendulum_swings_by_its_speed_in_a_time_that_its_length_gives(player):
    period = 2 * math.pi * math.sqrt(3 * 600 / 800)
    reach = (700 - 116) * math.sin(math.radians(10))
    assert player.track("y", period / 4, period / 2, period * 3 / 4) == close([reach, 0, -reach], 9)


@QUAKE_3.lane(
    slab(angle=90, lip=0, team="t"),
    slab(x=600, team="t", targetname="a"),
    after(1, "a"),
    start=ON_SLAB,
)
def test_quake_3s_doors_are_joined_by_a_team_and_have_its_defaults(player):
    assert player.track("y", 1, 1.2, 1.5, 3.3, 4) == close([0, 80, 128, 128, 0], 7)


def press(**keys):
    """It comes down on a player's head after 0.24 seconds."""
    return part("func_door", (-64, -64, 80), (64, 64, 160), angle=DOWN, targetname="a", **keys)


@QUAKE.lane(press(dmg=7), after(1, "a"))
def test_a_blocked_door_hurts_and_turns_back(player):
    assert player.figure("health", 1, 2, 12) == [100, 93, 93]


@QUAKE_3.lane(press(dmg=3, speed=100, spawnflags=4), after(3, "a"))
def test_a_crusher_presses_on_and_hurts_ten_times_a_second(player):
    assert player.figure("health", 3.2, 3.3, 4.3) == [100, 97, 67]


@RUNNING.lane(press(dmg=100, wait=-1, speed=1000), after(0.01, "a"))
def test_a_door_that_never_returns_crushes_to_death(player):
    assert (player.state(1)["health"], player.state(1)["frags"]) == (0, -1)


@RUNNING.lane(gate(angle=UP, speed=400, spawnflags=8, targetname="a", target="t"), *tally("t"))
def test_a_door_that_needs_a_key_opens_for_anybody_and_uses_its_target(player):
    assert player.feet(2.4)[0] > 500
    assert player.figure("armor", 2.4) == [5]


@RUNNING.lane(gate(angle=UP, health=10))
def test_a_door_with_health_does_not_open_for_a_runner(player):
    assert player.track("x", 2.4) == close([184], 0.1)


@RUNNING.lane(gate("func_button", wait=-1, target="t"), *tally("t"))
def test_a_button_slides_in_when_touched_and_then_uses_its_target(player):
    assert player.figure("armor", 0.8, 1.2, 2.4) == [0, 5, 5]
    assert player.track("x", 2.4) == close([184 + 16 - 4], 0.1)


@RUNNING.lane(gate("func_button", health=1, target="t"), *tally("t"))
def test_a_button_with_health_ignores_a_touch(player):
    assert player.figure("armor", 2.4) == [0]


@RUNNING.lane(gate("func_illusionary"), part("func_wall", (400, -64, 0), (416, 64, 128)))
def test_a_wall_stops_a_runner_and_an_illusion_does_not(player):
    assert player.track("x", 2.4) == close([384], 0.1)


@FIRING.lane(gate("func_button", health=1, speed=400, wait=0.6, target="t"), *tally("t"))
def test_a_button_with_health_is_shot_again_once_it_is_back(player):
    assert player.figure("armor", 0.5, 1.2) == [5, 10]


@FIRING.lane(gate(angle=UP, health=20, target="t"), *tally("t"))
def test_a_door_opens_once_shots_have_taken_its_health(player):
    assert player.figure("armor", 0.1, 1.5) == [0, 5]


@FIRING.lane(gate("func_door_secret", target="t"), *tally("t"))
def test_a_secret_door_opens_for_any_shot(player):
    assert player.figure("armor", 0.5) == [5]


@FIRING.lane(gate("trigger_once", health=1, target="t"), *tally("t"))
def test_a_trigger_with_health_is_shot(player):
    assert player.figure("armor", 0.5, 1.5) == [5, 5]
