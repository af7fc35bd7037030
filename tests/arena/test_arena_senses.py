"""What a bot is told, and what it is not."""

from entity_maps import box
from proving_ground import NORTH, WEST, duel, place_of, play, rest, run, spawn, thing

WALL = box((100, -200, 0), (116, 200, 200))


def test_an_enemy_is_seen_only_in_front_and_in_plain_sight(fray):
    viewer, other = duel(fray, 300, rest(2) + rest(2, yaw=WEST))
    assert [place_of(enemy) for enemy in viewer[2]["enemies"]] == [place_of(other[2])]
    assert viewer[2]["enemies"][0]["seat"] == other[2]["seat"]
    assert viewer[4]["enemies"] == []
    viewer, _ = duel(fray, 300, rest(2), brushes=[WALL])
    assert viewer[2]["enemies"] == []


def test_a_runner_is_heard_through_a_wall_and_one_who_creeps_is_not(fray):
    script = run(45, NORTH, crouch=True) + run(45, NORTH + 180)
    _, listener = duel(fray, 200, script, brushes=[WALL])
    heard = [
        (tick, each["kind"]) for tick, state in enumerate(listener) for each in state["sounds"]
    ]
    assert {kind for _, kind in heard} == {"step"}
    assert min(heard)[0] > 45


def test_a_target_sees_a_rocket_come_and_feels_where_a_shot_came_from(fray):
    script = (
        rest(16) + rest(1, fire=True, yaw=20) + rest(60, weapon=2) + rest(1, fire=True) + rest(2)
    )
    things = [thing("weapon_rocketlauncher", 0, 0)]
    shooter, target = duel(fray, 300, script, rest(80, yaw=WEST), things=things)
    (rocket,) = target[20]["projectiles"]
    assert (rocket["weapon"], round(rocket["velocity"]["x"])) == (5, 846)
    assert shooter[20]["projectiles"] == []
    (felt,) = [state["hurt_from"] for state in target if state["hurt_from"]]
    assert felt == shooter[-1]["origin"]


def test_hidden_items_are_not_seen_but_landmarks_are_known(fray):
    things = [thing("ammo_slugs", 60, 0), thing("ammo_cells", 200, 0), thing("item_quad", -300, 0)]
    things += [spawn(0, 0), thing("weapon_railgun", 200, 50)]
    (states,) = play(fray, things, rest(2), brushes=[WALL])
    assert [(each["name"], each["kind"]) for each in states[-1]["items"]] == [
        ("ammo_slugs", "ammo")
    ]
    assert [each["kind"] for each in states[-1]["landmarks"]] == ["weapon", "power"]


def test_the_fan_turns_with_the_player(fray):
    (states,) = play(fray, [spawn(0, 0)], rest(1) + rest(1, yaw=NORTH), brushes=[WALL])
    assert states[1]["distances"] == [100, 141, 512, 512, 512, 512, 512, 141]
    assert states[2]["distances"] == [512, 512, 512, 512, 512, 141, 100, 141]
