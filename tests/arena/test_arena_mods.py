"""The bundled mods instagib and homing: their effects, and their replays."""

import pytest
from entity_maps import box
from proving_ground import BLUE, RAIL, RED, flags_of, place_of, play, rest, thing


def test_in_instagib_one_shot_of_an_endless_rail_kills_and_nothing_lies_about(fray):
    fray.write(
        "ground.lua",
        'require("fray").on_respawn(function(life) life.player.armor = 200 end)',
    )
    things = [thing(RED, 0, 0), thing(BLUE, 500, 0), thing("weapon_shotgun", 0, 0)]
    things += [thing("item_health_mega", 500, 0), thing("ammo_slugs", 100, 0)]
    flags = ("--mod", "instagib", "--record", "gib.replay")
    red, blue = play(fray, things, rest(2) + rest(75, fire=True), [], flags=flags, teams=2)
    assert [state["health"] for state in blue[:4]] == [100, 100, 100, 0]
    assert sum(state["reload"] > 1.17 for state in red) == 2
    for state in red[1:]:
        assert (state["weapon"], state["weapons"]) == (RAIL, [{"number": RAIL, "ammo": 0}])
        assert state["items"] == state["landmarks"] == []
    fray.run("replay", "verify", "gib.replay")


def flight_of(fray, *flags, brushes=(), **options):
    """Red fires a rocket eastward, past its mate and two blues. Gives everybody's health."""
    things = [thing(RED, 0, 0), thing(BLUE, 800, 200), thing(RED, 600, -60), thing(BLUE, 500, -400)]
    things += [thing("weapon_rocketlauncher", 0, 0)]
    script = rest(15) + rest(1, fire=True) + rest(70)
    seats = play(
        fray, things, script, [], script, [], flags=flags, brushes=brushes, teams=2, **options
    )
    return {place_of(states[0])[:2]: states[-1]["health"] for states in seats}


def test_a_homing_rocket_turns_to_the_enemy_nearest_its_line_that_it_can_see(fray):
    unhurt = {(0, 0): 100, (800, 200): 100, (600, -60): 100, (500, -400): 100}
    homing = ("--mod", "homing")
    assert flight_of(fray, *homing, "--record", "homing.replay") == {**unhurt, (800, 200): 0}
    fray.run("replay", "verify", "homing.replay")
    assert flight_of(fray, *homing, turn_rate=5) == unhurt
    screen = box((700, 40, 0), (720, 400, 200))
    assert flight_of(fray, *homing, brushes=[screen], turn_rate=360) == {**unhurt, (500, -400): 0}


@pytest.mark.acceptance
@pytest.mark.parametrize("mod", ["instagib", "homing"])
def test_house_bots_play_a_mod_to_the_frag_limit_and_the_same_after_a_save(fray, mod):
    flags = ("arena", "--players", 4, "--mod", mod)
    options = flags_of({"frag_limit": 10, "time_limit": 4})
    whole = fray.match(*flags, *options, "--record", "whole.replay")
    assert whole["reason"] == "the frag limit was reached"
    assert [player["missed"] for player in whole["players"]] == [0] * 4
    fray.run("replay", "verify", "whole.replay")
    fray.match(*flags, *options, "--max-ticks", whole["ticks"] // 2, "--save", "half.save")
    assert fray.match(*flags, "--load", "half.save") == whole
