"""Items: what they give, where they lie, and when they return."""

from bsp_files import Bsp
from entity_maps import box, entity
from proving_ground import ammo_of, place_of, play, rest, run, spawn, thing


def test_a_runner_gathers_what_lies_in_a_row_under_both_games_names(fray):
    names = ["item_armor_shard", "item_armor1", "weapon_supershotgun", "ammo_shells"]
    names += ["weapon_rocketlauncher", "item_health_small", "item_health_large"]
    row = [thing(name, 60 + 20 * place, 0) for place, name in enumerate(names)]
    (states,) = play(fray, [spawn(0, 0), *row], run(50))
    last = states[-1]
    assert (last["health"], last["armor"], last["weapon"]) == (105, 55, 5)
    assert ammo_of(last) == {1: 0, 2: 100, 3: 20, 5: 10}


def test_quakes_flags_choose_the_size_of_health_and_what_is_over_100_wears_off(fray):
    (states,) = play(
        fray, [spawn(0, 0), thing("item_health", -16, -16, 0, spawnflags=2)], rest(125)
    )
    assert [states[tick]["health"] for tick in (0, 5, 65, 125)] == [100, 200, 199, 198]


def test_a_mapper_can_name_and_change_quakes_sizes_of_health(fray):
    figures = f'{{"health": 50, "sound": "{"a" * 300}"}}'.replace('"', r"\"")
    things = [
        spawn(0, 0, target="giver"),
        entity("target_give", targetname="giver", target="gift"),
        thing("item_health", 500, 0, spawnflags=2, targetname="gift", supply=figures),
    ]
    (states,) = play(fray, things, rest(2))
    assert (states[-1]["health"], states[-1]["items"]) == (150, [])


def test_a_weapon_is_back_after_five_seconds_and_health_waits_for_the_wounded(fray):
    things = [spawn(0, 0), thing("weapon_railgun", 0, 0), thing("item_health_large", 10, 0)]
    (states,) = play(fray, things, rest(12), act_every=30, ticks=360)
    assert [ammo_of(state).get(7) for state in states] == [None] + [10] * 10 + [20] * 2
    assert [(item["name"], item["useful"]) for item in states[5]["items"]] == [
        ("item_health_large", False)
    ]


def test_items_drop_to_the_floor_unless_quake_3_suspends_them(fray):
    things = [spawn(0, 0), thing("ammo_slugs", 200, 0, 300, spawnflags=1)]
    (states,) = play(fray, things, rest(2), brushes=[box((150, -50, 0), (250, 50, 20))])
    assert [round(item["origin"]["z"]) for item in states[-1]["items"]] == [20 + 18]

    level = Bsp()
    level.brush((-512, -512, -16), (512, 512, 0), level.shader("stone"))
    level.entity("info_player_deathmatch", origin="0 0 24")
    level.entity("ammo_slugs", origin="200 0 100", spawnflags="1")
    level.entity("item_health", origin="300 0 100")
    level.save(fray.folder)
    (states,) = play(fray, [], rest(2), map="maps/test.bsp")
    places = [tuple(map(round, place_of(item))) for item in states[-1]["items"]]
    assert places == [(200, 0, 100), (300, 0, 18)]


def test_things_that_no_map_should_hold_do_no_harm(fray):
    names = ["item", "projectile", "rocket", "grenade", "rail", "missile"]
    things = [thing(name, 0, 0, next_think=0, weapon=5, velocity="0 0 -90") for name in names[:2]]
    things += [thing(name, 500, 0, next_think=0) for name in names[2:]]
    (states,) = play(fray, [spawn(-500, 0), *things], rest(30))
    assert states[-1]["health"] == 100
