"""The rules of gallery, in lock-step. Its rewinding is in tests/server/test_gallery_shots.py."""

import itertools
import json

import pytest
from exported import record, scene
from harness import ROOT
from proving_ground import flags_of

RATE = 20
IDLE = {"x": 0, "y": 0}
FOLDER = ROOT / "games/gallery"


def play(fray, *scripts, ticks, **options):
    """The states of each tick, as seat 1 sees them. A script maps ticks to actions."""
    players = [
        fray.moves(f"seat{seat}.jsonl", [script.get(tick, IDLE) for tick in range(ticks)])
        for seat, script in enumerate(scripts)
    ]
    trace = fray.trace("gallery", *players, "--max-ticks", ticks, *flags_of(options))
    return [line["states"][0] for line in trace]


def sightings(states, *kinds):
    """Each target of these kinds, as it first appears: (tick, target)."""
    seen = {}
    for tick, state in enumerate(states):
        for target in state["targets"]:
            if target["kind"] in kinds:
                seen.setdefault(target["id"], (tick, target))
    return list(seen.values())


def shot(target, **changes):
    return {"x": target["x"], "y": target["y"], "fire": True, **changes}


def later(states, tick, target):
    return next((each for each in states[tick]["targets"] if each["id"] == target["id"]), None)


def test_at_first_a_duck_appears_every_three_seconds_at_a_free_spot(fray):
    ducks = sightings(play(fray, {}, ticks=300, hearts=10), "bandit")
    ticks = [tick for tick, _ in ducks]
    assert [after - before for before, after in itertools.pairwise(ticks)] == [3 * RATE] * 4

    level = json.loads((FOLDER / "booth.tmj").read_text())
    spots = {(it["x"], it["y"]) for layer in level["layers"] for it in layer.get("objects", [])}
    places = {(duck["x"], duck["y"]) for _, duck in ducks}
    assert len(places) == 5
    assert places <= spots


def test_a_later_wave_is_quicker_and_has_every_kind_and_no_two_share_a_spot(fray):
    states = play(fray, {}, ticks=160, hearts=10, first_wave=9)
    ducks = [duck for _, duck in sightings(states, "bandit", "paddler", "aviator", "ironclad")]
    assert {duck["kind"] for duck in ducks} == {"bandit", "paddler", "aviator", "ironclad"}
    standing = [(duck["x"], duck["y"]) for duck in ducks if not duck["velocity_x"]]
    assert len(set(standing)) == len(standing) < len(ducks)
    assert len(ducks) >= 10


def test_ducks_that_are_left_alone_shoot_back_until_the_game_is_over(fray):
    states = play(fray, {}, ticks=600, hearts=2)
    assert [hearts for hearts, _ in itertools.groupby(s["hearts"] for s in states)] == [2, 1, 0]
    assert len(states) < 600
    assert fray.match("gallery", fray.moves("none.jsonl", []))["end"] == "finished"


def test_a_shot_scores_inside_the_box_and_not_beside_it(fray):
    tick, duck = sightings(play(fray, {}, ticks=60), "bandit")[0]
    edge = duck["x"] + duck["width"] / 2
    states = play(fray, {tick: shot(duck, x=edge + 1), tick + 5: shot(duck, x=edge - 1)}, ticks=60)
    assert (states[tick + 1]["you"]["score"], states[tick + 1]["you"]["ammo"]) == (0, 5)
    assert (states[tick + 6]["you"]["score"], states[tick + 6]["you"]["ammo"]) == (100, 4)
    assert later(states, tick + 6, duck) is None


def test_a_duck_that_aims_is_worth_double_and_its_cork_can_be_shot_down(fray):
    watched = play(fray, {}, ticks=150)
    tick, duck = next((n, it) for n, s in enumerate(watched) for it in s["targets"] if it["aiming"])
    assert play(fray, {tick: shot(duck)}, ticks=150)[-1]["you"]["score"] == duck["points"] == 200

    tick, cork = sightings(watched, "cork")[0]
    end = play(fray, {tick: shot(cork)}, ticks=150)[-1]
    assert (watched[-1]["hearts"], end["hearts"], end["you"]["score"]) == (4, 5, 50)


def test_a_held_trigger_fires_four_a_second_and_then_waits_for_the_reload(fray):
    states = play(fray, {n: {**IDLE, "fire": True} for n in range(60)}, ticks=60)
    ammo = [state["you"]["ammo"] for state in states]
    fired = [tick for tick in range(60) if ammo[tick] > ammo[tick + 1]]
    assert fired == [0, 5, 10, 15, 20, 25, 49, 54, 59]
    assert [tick for tick in range(60) if states[tick]["you"]["ready_in"] == 0] == fired


def test_reloading_early_takes_as_long_and_cannot_be_hurried(fray):
    script = {0: {**IDLE, "fire": True}} | {n: {**IDLE, "reload": True} for n in range(1, 20)}
    script[10] = {**IDLE, "fire": True}
    ammo = [state["you"]["ammo"] for state in play(fray, script, ticks=26)]
    assert ammo == [6] + [5] * 24 + [6, 6]


@pytest.mark.parametrize("claim", [{"hit": True}, {"score": 1000}, {"x": 1e308}, {"y": -1}])
def test_an_action_that_claims_too_much_gains_nothing(fray, claim):
    tick, duck = sightings(play(fray, {}, ticks=60), "bandit")[0]
    you = play(fray, {tick: shot(duck, **claim)}, ticks=60)[-1]["you"]
    assert (you["score"], you["ammo"]) == (0, 6)


def test_seats_that_hit_together_both_score_and_a_later_one_does_not(fray):
    tick, duck = sightings(play(fray, {}, {}, {}, ticks=60), "bandit")[0]
    end = play(fray, {tick + 1: shot(duck)}, {tick: shot(duck)}, {tick: shot(duck)}, ticks=60)[-1]
    assert [each["score"] for each in [end["you"], *end["others"]]] == [0, 100, 100]


def test_an_ironclad_takes_three_hits(fray):
    options = {"ticks": 150, "first_wave": 9, "hearts": 10}
    tick, duck = sightings(play(fray, {}, **options), "ironclad")[0]
    states = play(fray, {tick + 5 * n: shot(duck) for n in range(3)}, **options)
    assert [later(states, tick + n, duck)["health"] for n in (0, 1, 6)] == [3, 2, 1]
    assert [states[tick + n]["you"]["score"] for n in (10, 11)] == [0, 400]


def test_a_duckling_costs_points_and_the_streak(fray):
    tick, duck = sightings(play(fray, {}, ticks=70), "bandit")[0]
    script = {tick: shot(duck)}
    before = play(fray, script, ticks=70)[65]
    script[65] = shot(next(each for each in before["targets"] if each["kind"] == "duckling"))
    after = play(fray, script, ticks=70)[66]
    assert [(s["you"]["score"], s["you"]["streak"]) for s in (before, after)] == [(100, 1), (0, 0)]


SHARPSHOOTER = """
    from fray_bot import PlayerAction, run

    def play(state):
        for target in state.targets:
            if target.points > 0:
                return PlayerAction(x=target.x, y=target.y, fire=True)
        return PlayerAction()

    run(play)
"""


def test_a_bot_that_never_misses_wins_with_a_rising_multiplier(fray):
    bot = fray.write("sharp.py", SHARPSHOOTER)
    end = fray.trace("gallery", bot, "--set", "waves=1")[-1]["states"][0]
    assert (end["hearts"], end["you"]["streak"], end["you"]["multiplier"]) == (5, 5, 2)
    assert end["you"]["score"] == 5 * 100


def test_the_house_bot_lasts_for_some_waves_but_misses_and_loses(fray):
    states = [line["states"][0] for line in fray.trace("gallery", "house")]
    assert 4 <= states[-1]["wave"] <= 10
    assert states[-1]["hearts"] == 0
    streaks = [state["you"]["streak"] for state in states]
    assert any(before > after for before, after in itertools.pairwise(streaks))


def test_a_balloon_comes_when_a_heart_is_missing_and_gives_it_back(fray):
    bot = SHARPSHOOTER.replace("target.points > 0", "target.points > 0 and waited(state)")
    waited = "    def waited(state):\n        return state.hearts < 5 or state.wave > 1\n"
    trace = fray.trace("gallery", fray.write("late.py", waited + bot), "--set", "waves=2")
    hearts = [
        count for count, _ in itertools.groupby(line["states"][0]["hearts"] for line in trace)
    ]
    assert hearts == [5, 4, 5]


def test_without_the_module_the_picture_has_every_crosshair_and_score(fray):
    page = record(fray, "gallery", "house", "house", "--max-ticks", 200)
    end = fray.trace("gallery", "house", "house", "--max-ticks", 200)[-1]["states"]
    items = scene(page, 0, 200).values()
    crosshairs = [item["position"] for item in items if item.get("asset") == "art/crosshair.svg"]
    assert crosshairs == [pytest.approx([s["you"]["x"], s["you"]["y"]], abs=0.01) for s in end]
    assert {str(state["you"]["score"]) for state in end} <= {item.get("text") for item in items}


def test_a_match_that_is_saved_in_the_thick_of_it_goes_on_the_same(fray):
    players = ("gallery", "house", "house")
    fray.match(*players, "--set", "first_wave=8", "--max-ticks", 170, "--save", "half.save")
    resumed = fray.match(*players, "--load", "half.save", "--max-ticks", 300)
    straight = fray.match(*players, "--set", "first_wave=8", "--max-ticks", 300)
    assert (resumed["hash"], resumed["players"]) == (straight["hash"], straight["players"])
