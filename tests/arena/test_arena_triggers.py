"""Pads, teleporters, triggers and targets, and the modes that an entity is for."""

import math

from fixture_lanes import Level, after, close, here, part, point, tally
from proving_ground import place_of, play, rest, spawn, thing

QUAKE = Level("still.map", 4)
QUAKE_3 = Level("still.bsp", 2.4, options={"sv_gravity": 400})
TEAMS = Level("teams.bsp", 0.5, options={"teams": 2})


def velocity_of(state):
    return tuple(state["velocity"].values())


@QUAKE.lane(here("trigger_push", angles="-60 0 0", speed=50))
def test_quakes_pad_throws_along_its_angles_at_ten_times_its_speed(player):
    assert velocity_of(player.state(0.1)) == close((250, 0, 250 * 3**0.5), 0.01)


@QUAKE.lane(here("trigger_push", angle=-1, speed=30, spawnflags=1))
def test_a_pad_that_works_once_lets_its_player_come_to_rest(player):
    assert player.track("z", 0.4, 1, 4) == close([300 * 0.4 - 400 * 0.4**2, 0, 0], 2)


def pad(**keys):
    """Its middle is at a standing player's origin, which it touches only at first."""
    return part("trigger_push", (-17, -1, 23), (-15, 1, 25), **keys)


@QUAKE_3.lane(pad(target="a"), point("target_position", (284, 0, 224), targetname="a"))
def test_a_pad_with_a_target_throws_to_that_apex_under_any_gravity(player):
    renewed = 400 / 60  # The throw is renewed in the tick in which it leaves the pad.
    assert player.feet(1) == close((300 - 300 / 60, 0, 200 + renewed), 1)
    assert player.state(1)["velocity"]["z"] == close(0, 14)


@QUAKE_3.lane(
    here("trigger_once", target="a"), point("target_push", angle=-1, speed=400, targetname="a")
)
def test_a_target_push_throws_its_activator(player):
    assert player.feet(1) == close((0, 0, 200))


@QUAKE.lane(
    here("trigger_teleport", target="a"),
    point("info_teleport_destination", (600, 0, 200), angle=180, targetname="a"),
)
def test_quakes_teleporter_sends_a_player_running_from_above_its_destination(player):
    seconds = 5 / 60
    assert player.feet(0.1) == close((600 - 300 * seconds, 0, 203 - 400 * seconds**2), 0.1)


@QUAKE.lane(
    here("trigger_teleport", target="a", targetname="gate"),
    point("info_teleport_destination", (600, 0, -12), targetname="a"),
    after(1, "gate"),
)
def test_quakes_named_teleporter_works_when_used_and_lifts_a_player_out_of_the_floor(player):
    assert player.track("x", 1) == [0]
    assert player.track("x", 2)[0] > 620
    assert player.track("z", 2) == close([0], 0.1)


@QUAKE_3.lane(
    here("trigger_teleport", target="a", targetname="idle"),
    point("target_teleporter", (600, 0, 224), angle=90, targetname="a"),
)
def test_quake_3s_teleporter_is_faster_and_needs_no_use(player):
    assert player.feet(0.1) == close((600, 400 * 5 / 60, 200), 1)


@QUAKE_3.lane(
    here("trigger_multiple", target="a"),
    point("target_teleporter", targetname="a", target="b"),
    point("misc_teleporter_dest", (600, 0, 224), angle=90, targetname="b"),
)
def test_a_target_teleporter_sends_its_activator(player):
    assert player.feet(0.1) == close((600, 400 * 5 / 60, 200), 1)


def test_a_spawn_point_fires_for_the_player_who_enters_there(fray):
    gift = [
        thing("target_give", 0, 0, targetname="a", target="b"),
        thing("item_armor_combat", 0, 0, targetname="b"),
    ]
    ((first, _),) = play(fray, [spawn(0, 0, target="a"), *gift], rest(1))
    assert first["armor"] == 50


def test_a_teleporter_turns_its_player_is_heard_and_frags_whoever_is_in_the_way(fray):
    things = [
        *[spawn(0, 0), spawn(300, 0), spawn(300, 200)],
        thing("trigger_teleport", 0, 0, size="8 8 8", target="a"),
        thing("info_teleport_destination", 310, 0, 0, angle=90, targetname="a"),
    ]
    seats = {place_of(first)[:2]: last for first, last in play(fray, things, *[rest(1)] * 3)}
    traveller, victim, bystander = seats[0, 0], seats[300, 0], seats[300, 200]
    assert (place_of(traveller), traveller["yaw"], traveller["frags"]) == ((310, 0, 27), 90, 1)
    assert (victim["health"], bystander["health"]) == (0, 100)
    assert {"kind": "teleport", "origin": traveller["origin"]} in bystander["sounds"]


@QUAKE.lane(here("trigger_hurt"))
def test_quakes_hurt_trigger_takes_5_once_a_second(player):
    assert player.figure("health", 0.1, 0.9, 1.1, 2.1) == [95, 95, 90, 85]


@QUAKE_3.lane(here("trigger_hurt", dmg=2))
def test_quake_3s_hurt_trigger_strikes_ten_times_a_second(player):
    assert player.figure("health", 1, 2) == [80, 60]


@QUAKE_3.lane(
    here("trigger_hurt", spawnflags=1 | 16, targetname="a"), after(0.5, "a"), after(1.8, "a")
)
def test_a_slow_hurt_trigger_is_switched_on_and_off(player):
    assert player.figure("health", 0.4, 0.6, 1.6, 2.4) == [100, 95, 90, 90]


@QUAKE_3.lane(here("trigger_multiple", target="a"), point("target_kill", targetname="a"))
def test_a_target_kill_kills_its_activator(player):
    assert (player.state(0.1)["health"], player.state(0.1)["frags"]) == (0, -1)


@QUAKE.lane(here("trigger_multiple", wait=1, target="t"), *tally("t"))
def test_a_multiple_trigger_fires_after_each_wait_and_its_gift_does_not_lie_about(player):
    assert player.figure("armor", 0.9, 1.1, 3.1) == [5, 10, 20]


@QUAKE_3.lane(here("trigger_multiple", target="t"), *tally("t"))
def test_quake_3s_default_wait_is_half_a_second(player):
    assert player.figure("armor", 0.4, 2.1) == [5, 25]


@QUAKE.lane(here("trigger_once", wait=1, delay=2, target="t"), *tally("t"))
def test_a_once_trigger_fires_once_after_its_delay(player):
    assert player.figure("armor", 1.9, 2.1, 4) == [0, 5, 5]


@QUAKE.lane(
    here("trigger_multiple", spawnflags=1, target="t"),
    here("trigger_multiple", angle=180, target="t"),
    here("trigger_secret", angle=360, target="t"),
    *tally("t"),
)
def test_a_trigger_can_ignore_touches_or_those_who_face_away(player):
    assert player.figure("armor", 4) == [5]


@QUAKE.lane(
    here("trigger_multiple", wait=1, target="a"),
    point("trigger_counter", count=3, targetname="a", target="t"),
    *tally("t"),
)
def test_a_counter_fires_at_its_count_and_never_again(player):
    assert player.figure("armor", 1.9, 2.1, 4) == [0, 5, 5]


@QUAKE.lane(
    here("trigger_multiple", wait=0.5, target="a"),
    point("trigger_relay", delay=2, targetname="a", target="t"),
    point("trigger_always", wait=1.2, killtarget="a"),
    *tally("t"),
)
def test_each_use_of_a_relay_has_its_own_delay_which_outlasts_the_relay(player):
    assert player.figure("armor", 1.9, 2.1, 2.6, 3.1, 4) == [0, 5, 10, 15, 15]


@QUAKE.lane(
    part("func_wall", (-64, -64, 0), (64, 64, 64), targetname="a"),
    point("trigger_always", killtarget="a"),
    start=(0, 0, 64),
)
def test_a_killtarget_removes_a_wall(player):
    assert player.track("z", 0.3, 1) == close([64, 0], 0.1)


@QUAKE.lane(
    here("trigger_once", target="timer"),
    point("func_timer", wait=0.5, targetname="timer", target="t"),
    after(1.8, "timer"),
    *tally("t"),
)
def test_a_timer_is_switched_on_and_off(player):
    assert player.figure("armor", 0.4, 0.6, 1.7, 4) == [5, 10, 20, 20]


@QUAKE.lane(
    point("func_timer", spawnflags=1, wait=0.3, random=0.2, target="a"),
    here("trigger_hurt", dmg=1, wait=0.01, targetname="a"),
)
def test_a_timer_can_start_on_and_vary_its_wait(player):
    healths = [state["health"] for state in player.states]
    pauses = [healths.count(health) for health in set(healths) if health]
    assert 2 <= max(pauses) <= 6
    assert len({pause for pause in pauses if pause > 1}) > 1


@QUAKE_3.lane(
    *[here("trigger_once", delay=delay, target="a") for delay in (0, 0.5)],
    point("target_delay", targetname="a", target="t"),
    *tally("t"),
)
def test_a_second_use_starts_a_target_delay_anew(player):
    assert player.figure("armor", 1.4, 1.6, 2.4) == [0, 5, 5]


@QUAKE_3.lane(
    here("trigger_multiple", wait=0.2, target="a"),
    point("target_relay", spawnflags=4, targetname="a", target="t"),
    point("info_notnull", targetname="t"),
    *tally("t"),
)
def test_a_random_relay_uses_one_of_its_targets(player):
    assert 0 < player.state(2.4)["armor"] < 12 * 5


@QUAKE_3.lane(
    here("trigger_once", target="give"),
    point("target_give", targetname="give", target="quad"),
    point("item_quad", targetname="quad"),
    here("trigger_once", delay=1, target="take"),
    point("target_remove_powerups", targetname="take"),
)
def test_a_power_up_is_given_and_taken_away(player):
    assert [math.ceil(power) for power in player.figure("power", 0.5, 1.1)] == [25, 0]


@QUAKE.lane(here("trigger_changelevel", map="skyway"))
def test_an_exit_does_not_end_a_deathmatch(player):
    assert player.figure("level", 4)[0].endswith("still.map")


def hurts(*modes):
    """Each takes another bit from a player's health."""
    return [here("trigger_hurt", dmg=2**bit, wait=9, **keys) for bit, keys in enumerate(modes)]


MODES = hurts(
    {"notfree": 1},
    {"notteam": 1},
    {"gametype": "ctf, ffa"},
    {"gametype": "teamarena ctf"},
    {"!gametype": "ffa dom"},
    {"gametype": "tdm", "spawnflags": 2048},
)


@QUAKE_3.lane(*MODES)
def test_a_free_for_all_has_only_its_own_entities(player):
    assert player.figure("health", 0.5) == [100 - 2 - 4]


@TEAMS.lane(*MODES)
def test_a_team_match_has_only_its_own_entities(player):
    assert player.figure("health", 0.5) == [100 - 1 - 16 - 32]


@TEAMS.lane(
    here("trigger_once", target="a"),
    point("target_relay", spawnflags=1, targetname="a", target="t"),
    *[point("target_relay", spawnflags=2, targetname="a", target="t")] * 2,
    *tally("t"),
)
def test_a_relay_can_be_for_one_team(player):
    assert player.figure("armor", 0.5) == [5 * player.state(0)["team"]]


@QUAKE.lane(*hurts({"spawnflags": 2048}, {"spawnflags": 1792}))
def test_quakes_flag_keeps_an_entity_out_of_a_deathmatch(player):
    assert player.figure("health", 1) == [98]


@QUAKE_3.lane(*[point("item_armor_shard", team=team) for team in "aab"])
def test_of_a_team_of_items_only_the_first_is_there(player):
    assert player.figure("armor", 1) == [10]
