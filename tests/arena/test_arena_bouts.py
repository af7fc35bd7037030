"""Arena's matches between bots: limits, teams, maps in turn, spawn points, and savegames."""

import json
import math

import pytest
from entity_maps import box, entity, map_of
from proving_ground import BLUE, RED, ROCKETS, flags_of, place_of, play, rest, run, spawn, thing
from sample_games import column

SHOOTING = rest(200, fire=True)  # Eastward. The machine gun kills in 90 ticks.


def result_of(fray, things, *scripts, **options):
    fray.write("ground.map", map_of(*things))
    players = [fray.moves(f"seat{seat}.jsonl", script) for seat, script in enumerate(scripts)]
    settings = flags_of({"map": "ground.map", "act_every": 1, **options})
    return fray.match("arena", *players, "--max-ticks", 200, *settings)


def test_a_teams_frags_reach_the_limit_together_and_rank_its_seats_as_one(fray):
    things = [thing(RED, 0, 0), thing(RED, 0, 200), thing(BLUE, 100, 0), thing(BLUE, 100, 200)]
    result = result_of(fray, things, SHOOTING, [], SHOOTING, [], teams=2, frag_limit=2)
    assert (result["end"], result["reason"]) == ("finished", "the frag limit was reached")
    assert column(result, "team") == [1, 2, 1, 2]
    assert (column(result, "score"), column(result, "rank")) == ([2, 0, 2, 0], [1, 3, 1, 3])


def test_a_team_mate_is_harmed_only_by_friendly_fire_which_costs_a_frag(fray):
    things = [thing(RED, 0, 0), thing(RED, 100, 0), thing(BLUE, 0, 500)]
    crossfire = rest(100, fire=True) + rest(100, fire=True, yaw=180)
    for friendly_fire, scores in [("false", [0, 0, 0]), ("true", [-1, 0, -1])]:
        result = result_of(fray, things, crossfire, [], [], teams=2, friendly_fire=friendly_fire)
        assert column(result, "score") == scores


def test_players_spawn_far_from_their_enemies(fray):
    near = [spawn(x, y) for x in (-900, -800, -700) for y in (-900, -800, -700)]
    fray.write("ground.map", map_of(*near, spawn(900, 900)))
    flags = ("--players", 2, "--matches", 12, "--max-ticks", 0, "--set", "map=ground.map")
    lines = fray.trace("arena", *flags)
    assert len(lines) == 12
    for line in lines:
        assert math.dist(*map(place_of, line["states"])) > 2000


def test_a_player_who_falls_out_of_the_world_is_back_with_a_frag_less(fray):
    (states,) = play(fray, [spawn(2000, 0)], rest(220) + rest(20, fire=True))
    heights = [state["origin"]["z"] for state in states]
    assert min(heights) < -1000
    assert 24 in map(round, heights[heights.index(min(heights)) :])
    result = fray.match("arena", "random", "--set", "map=ground.map", "--max-ticks", 150)
    assert result["players"][0]["score"] == -1


def test_other_spawn_classes_serve_where_a_map_has_no_deathmatch_point(fray):
    (states,) = play(fray, [thing("team_CTF_bluespawn", 300, 300)], rest(1))
    assert place_of(states[0])[:2] == (300, 300)


def test_bots_go_through_a_rotation_at_once_and_skip_its_bad_names(fray):
    fray.write("mount/maps/pit.map", map_of(spawn(2000, 0)))
    fray.write("mount/maps/torn.map", map_of()[:-40])
    options = {"map": "pit", "time_limit": 2 / 60, "rotation": "ptI, torn  pit ../pit.map"}
    flags = ("--mount", "mount", "--record", "pits.replay", "--json", *flags_of(options))
    done = fray.run("match", "arena", fray.moves("idle.jsonl", rest(80)), *flags)
    result = json.loads(done.stdout)
    assert (result["ticks"], result["reason"]) == (240, "time is up")
    assert column(result, "score") == [-2]  # A fall on each.
    for name in ("ptI", "torn", "../pit.map"):
        assert done.stderr.count(f"warning: the map '{name}' is skipped") == 1
    fray.run("replay", "verify", "pits.replay")


def test_an_exit_counts_only_by_option_and_carries_the_kit_to_its_map(fray):
    def states_with(target, **options):
        way_out = entity("trigger_changelevel", box((90, -50, 0), (130, 50, 90)), map=target)
        things = [spawn(0, 0), thing("weapon_rocketlauncher", 40, 0), way_out]
        return play(fray, things, run(40), flags=("--mount", "mount"), **options)[0]

    fray.write("mount/maps/beyond.map", map_of(spawn(0, 0)))
    assert states_with("beyond")[-1]["level"].endswith("ground.map")
    last = states_with("beyond", exits="true")[-1]
    assert (last["level"], last["weapon"]) == ("maps/beyond.map", ROCKETS)
    assert len(states_with("nowhere", exits="true")) < 40


def test_a_savegame_restores_a_rocket_in_flight_and_a_half_open_door(fray):
    door = entity("func_door", box((80, 100, 0), (96, 400, 128)), angle=90, speed=100, wait=-1)
    wall = box((900, -1024, 0), (916, 1024, 128))
    things = [thing(RED, 0, 0), thing(BLUE, 50, 150), thing("weapon_rocketlauncher", 0, 0), door]
    things.append(thing(BLUE, 860, 0))
    fray.write("ground.map", map_of(*things, brushes=[wall]))
    scripts = [rest(20) + rest(1, fire=True) + rest(99), rest(120), rest(120, yaw=90), rest(120)]
    settings = flags_of({"map": "ground.map", "act_every": 1, "teams": 2})

    def states(*flags):
        players = [fray.moves(f"seat{seat}.jsonl", script) for seat, script in enumerate(scripts)]
        return [line["states"] for line in fray.trace("arena", *players, *flags)]

    def seen_from(place, states):
        return next(state for state in states if place_of(state)[:2] == place)

    whole = states("--max-ticks", 120, *settings)
    saved = states("--max-ticks", 30, "--save", "half.save", *settings)[-1]
    assert states("--max-ticks", 120, "--load", "half.save") == whole[30:]
    # The door slides from before its watcher only after the save, and then the rocket strikes.
    assert (
        len(seen_from((860, 0), saved)["projectiles"])
        + len(seen_from((50, 150), saved)["projectiles"])
        > 0
    )
    doors = [seen_from((50, 150), line)["distances"][0] for line in (whole[0], saved, whole[-1])]
    assert doors == [30, 30, 512]
    assert sorted(state["health"] for state in saved) == [100] * 4
    assert min(state["health"] for state in whole[-1]) < 100


@pytest.mark.acceptance
def test_a_ten_minute_match_verifies_and_is_the_same_when_saved_and_loaded_half_way(fray):
    flags = ("arena", "--players", 8)
    whole = fray.match(*flags, "--set", "frag_limit=0", "--record", "ten.replay")
    assert (whole["ticks"], whole["reason"]) == (36000, "time is up")
    assert sum(column(whole, "score")) > 80
    fray.run("replay", "verify", "ten.replay")
    fray.match(*flags, "--set", "frag_limit=0", "--max-ticks", 18000, "--save", "half.save")
    assert fray.match(*flags, "--load", "half.save") == whole
