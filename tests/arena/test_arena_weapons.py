"""Weapons and damage. The figures are those of docs/arena.md."""

from itertools import pairwise

import pytest
from entity_maps import box, entity
from proving_ground import (
    EAST,
    GRENADES,
    LIGHTNING,
    MACHINE_GUN,
    MELEE,
    PLASMA,
    RAIL,
    ROCKETS,
    SHOTGUN,
    WEST,
    ammo_of,
    duel,
    play,
    rest,
    retuned,
    run,
    spawn,
    stage,
    thing,
)

PICKUPS = {
    SHOTGUN: "weapon_shotgun",
    GRENADES: "weapon_grenadelauncher",
    ROCKETS: "weapon_rocketlauncher",
    LIGHTNING: "weapon_lightning",
    RAIL: "weapon_railgun",
    PLASMA: "weapon_plasmagun",
}
DRAWN = 16  # Ticks in which a weapon is picked up and drawn.


def armed(weapon):
    return [thing(PICKUPS[weapon], 0, 0)] if weapon in PICKUPS else []


def shoot(weapon, ticks=1, **aim):
    return rest(DRAWN, weapon=weapon) + rest(ticks, fire=True, **aim)


def lost(states):
    return states[0]["health"] - min(state["health"] for state in states)


@pytest.mark.parametrize(
    ("weapon", "distance", "ticks", "damage", "ammo"),
    [
        (MELEE, 60, 24, 50, 0),
        (MELEE, 90, 24, 0, 0),
        (MACHINE_GUN, 100, 13, 3 * 7, 97),
        (SHOTGUN, 60, 1, 100, 9),
        (LIGHTNING, 700, 7, 3 * 7, 97),
        (LIGHTNING, 800, 7, 0, 97),
        (RAIL, 600, 90, 90, 9),
        (PLASMA, 300, 7, 2 * 20, 58),
        (ROCKETS, 300, 1, 100, 9),
    ],
)
def test_each_weapon_has_its_damage_reach_and_rate(fray, weapon, distance, ticks, damage, ammo):
    shooter, target = duel(fray, distance, shoot(weapon, ticks) + rest(25), things=armed(weapon))
    assert (lost(target), ammo_of(shooter[-1])[weapon]) == (damage, ammo)
    assert shooter[-1]["frags"] == (damage == 100)


def test_a_rocket_takes_time_and_a_grenade_waits_for_its_fuse(fray):
    _, target = duel(fray, 930, shoot(ROCKETS) + rest(70), things=armed(ROCKETS))
    assert [state["health"] for state in target].index(0) == pytest.approx(DRAWN + 61, abs=1)

    script = shoot(GRENADES, yaw=WEST, pitch=45) + rest(160)
    _, listener = duel(fray, 100, script, things=armed(GRENADES))
    kinds = [[sound["kind"] for sound in state["sounds"]] for state in listener]
    assert kinds.index(["blast"]) - kinds.index(["shot"]) == 150


def test_a_blast_fades_with_distance_and_a_wall_shelters(fray):
    """The rocket strikes a pillar at x = 300, 60 units to the side of the target's box."""
    pillar, screen = box((300, -8, 0), (340, 8, 128)), box((200, 30, 0), (400, 34, 128))
    script = shoot(ROCKETS) + rest(30)
    _, target = duel(fray, (290, 76), script, things=armed(ROCKETS), brushes=[pillar])
    assert lost(target) == 50
    assert max(state["velocity"]["y"] for state in target) > 200
    _, target = duel(fray, (290, 76), script, things=armed(ROCKETS), brushes=[pillar, screen])
    assert lost(target) == 0


def test_a_rocket_jump_goes_far_higher_than_a_jump_for_under_half_of_a_life(fray):
    script = shoot(ROCKETS, pitch=89, jump=True) + rest(70)
    (states,) = play(fray, [spawn(0, 0), *armed(ROCKETS)], script)
    assert 250 < max(state["origin"]["z"] for state in states) - 24 < 400
    assert 35 < lost(states) <= 50


def test_a_rail_goes_through_one_player_to_the_next(fray):
    roles = {(0, 0): shoot(RAIL) + rest(1), (200, 0): [], (400, 0): []}
    assert [lost(states) for states in stage(fray, roles, armed(RAIL))] == [0, 90, 90]


def test_armour_takes_two_thirds_and_the_power_up_triples(fray):
    things = [*armed(RAIL), thing("item_armor_body", 300, 0)]
    _, target = duel(fray, 300, shoot(RAIL) + rest(1), things=things)
    assert (target[-1]["health"], target[-1]["armor"]) == (70, 40)

    game = retuned(fray, items={"item_quad": {"supply": {"wait": 0}}})
    script = shoot(MACHINE_GUN) + rest(1)
    shooter, target = duel(fray, 100, script, things=[thing("item_quad", 0, 0)], **game)
    assert (lost(target), shooter[-1]["power"]) == (21, pytest.approx(24.7, abs=0.05))


def test_the_dead_leave_their_weapon_and_return_shielded_for_a_second(fray):
    """The one free spawn point is where the victim died, in the line of fire."""
    things = [*armed(SHOTGUN), thing("weapon_railgun", 60, 0)]
    script = shoot(SHOTGUN) + rest(220, weapon=MACHINE_GUN, fire=True)
    _, victim = duel(fray, 60, script, things=things)
    healths = [state["health"] for state in victim[DRAWN + 1 :]]
    assert healths.count(0) == pytest.approx(150, abs=1)
    assert 60 <= healths.count(100) <= 66
    assert ammo_of(victim[-1])[RAIL] == 10


def test_a_weapon_that_runs_dry_gives_way_to_the_best_that_is_left(fray):
    game = retuned(fray, items={"weapon_lightning": {"supply": {"ammo": {"lightning": 2}}}})
    (states,) = play(fray, [spawn(0, 0), *armed(LIGHTNING)], shoot(LIGHTNING, 6), **game)
    assert [state["weapon"] for state in states[DRAWN::3]] == [LIGHTNING, LIGHTNING, MACHINE_GUN]


@pytest.mark.parametrize(("liquid", "damage"), [("*lava", 90), ("*slime", 18)])
def test_lava_and_slime_burn_by_depth(fray, liquid, damage):
    pool = box((-64, -64, 0), (64, 64, 100), liquid)
    (states,) = play(fray, [spawn(0, 0, angle=EAST)], rest(31), brushes=[pool])
    assert lost(states) == damage


def test_the_lava_of_a_grave_is_left_behind(fray):
    pool = box((40, -64, 0), (900, 64, 100), "*lava")
    (states,) = play(fray, [spawn(0, 0)], run(20), brushes=[pool], ticks=240)
    reborn = next(now for then, now in pairwise(states) if now["health"] > then["health"])
    assert reborn["water_level"] == 0


def test_one_who_drifts_off_without_gravity_dies(fray):
    pad = entity("trigger_push", box((-32, -32, 0), (32, 32, 8)), angle=-1)
    options = {"sv_gravity": 0, "sv_maxvelocity": 10000, "act_every": 30}
    (states,) = play(fray, [spawn(0, 0), pad], rest(1), ticks=3060, **options)
    assert (states[99]["frags"], states[-1]["frags"]) == (0, -1)


def test_a_gun_that_names_the_wrong_class_is_refused_at_once(fray):
    game = retuned(fray, weapons={"rail": {"gun": {"pickup": "weapon_rail"}}})
    done = fray.run("match", game["game"], "house", *game["flags"], "--max-ticks", 0, status=1)
    assert "rail.gun.pickup: 'weapon_rail' is no actor that extends 'item'" in done.stderr


def test_a_missile_that_is_a_trigger_still_strikes(fray):
    game = retuned(fray, weapons={"rocket": {"solid": "trigger"}})
    script = shoot(ROCKETS, 15)
    things = [*armed(ROCKETS), entity("trigger_multiple", box((40, -9, 0), (50, 9, 90)))]
    _, victim = duel(fray, 100, script, things=things, **game)
    assert lost(victim) == 100


def test_a_diver_drowns_after_twelve_seconds(fray):
    pool = box((-64, -64, 0), (64, 64, 100), "*water")
    (states,) = play(fray, [spawn(0, 0)], rest(27), brushes=[pool], act_every=30, ticks=800)
    assert [state["health"] for state in states[24:]] == [100, 90, 90, 80]
