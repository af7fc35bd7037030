"""Arena's matches: limits, teams, maps in turn, spawn points, stages, and savegames."""

import contextlib
import json
import math
import time

import pytest
from entity_maps import box, entity, map_of
from harness import Fray
from porches import assert_verifies, command, drop_in, give_up, kinds_of, token_of
from proving_ground import EAST, ROCKETS, flags_of, place_of, play, rest, run, spawn, thing
from seating import Person, scores_of
from serving import Server, wait_for

RED, BLUE = "team_CTF_redspawn", "team_CTF_bluespawn"
SHOOTING = rest(200, fire=True)  # Eastward. The machine gun kills in 90 ticks.
VIEW = (100, 200, 300)

# It tells red a digit for each stage, and ends play with the first death.
STAGE_COUNTER = """
local fray = require("fray")
local DIGITS, digits = { waiting = 1, countdown = 2, play = 3, intermission = 4 }, 0
fray.on_stage(function(news)
  digits = 10 * digits + DIGITS[news.stage]
  fray.player(1).objective = { digits, 0 }
end)
fray.on_die(function() fray.finish_map() end)
"""


def result_of(fray, things, *scripts, **options):
    fray.write("ground.map", map_of(*things))
    players = [fray.moves(f"seat{seat}.jsonl", script) for seat, script in enumerate(scripts)]
    settings = flags_of({"map": "ground.map", "act_every": 1, **options})
    return fray.match("arena", *players, "--max-ticks", 200, *settings)


def column(result, key):
    return [player[key] for player in result["players"]]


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


@pytest.fixture(scope="module")
def hall(tmp_path_factory, cache):
    """A server with two maps, on which red faces blue, with a rocket launcher to its left."""
    fray = Fray(tmp_path_factory.mktemp("hall"), cache)
    things = [thing(RED, 0, 0), thing(BLUE, 100, 0), thing("weapon_rocketlauncher", 0, 60)]
    things.append(thing("info_intermission", *VIEW, mangle="20 90 0"))
    for name in ("first", "second"):
        fray.write(f"mount/maps/{name}.map", map_of(*things))
    prize = thing("item_quad", 0, 0, supply='{"wait": 0.5}'.replace('"', '\\"'))
    fray.write("mount/maps/prize.map", map_of(*things, prize))
    fray.write("mount/maps/prize.lua", STAGE_COUNTER)
    with Server(fray, "--mount", "mount") as server:
        yield server


class Table:
    """People in a match in lock-step, where red is the host."""

    def __init__(self, server, stack, **options):
        options = {"map": "first", "teams": 2, "countdown": 0.25, "intermission": 0.25, **options}
        self.server = server
        self.match = server.create("arena", ["human"] * 2, pace_ms=0, options=options)
        self.people = [stack.enter_context(Person(server, self.match, seat)) for seat in (1, 2)]
        self.listen()

    def listen(self):
        self.red, self.blue = (person.next_turn()["state"] for person in self.people)

    def send(self, **action):
        if self.people[0].turn["tick"] > 300:  # A socket takes 400 messages, then 200 a second.
            time.sleep(1 / 200)
        for person, own in zip(self.people, (action, {}), strict=True):
            person.say(type="action", tick=person.turn["tick"], action=own)

    def play(self, ticks=1, **action):
        """Only red acts."""
        for _ in range(ticks):
            self.send(**action)
            self.listen()

    def type(self, line, seat=1):
        command(self.server, self.match, line, token_of(self.match, seat))
        self.play()

    def load(self, *seats):
        for seat in seats:
            self.people[seat - 1].say(type="ready")


@pytest.fixture
def table(hall):
    with contextlib.ExitStack() as stack:
        yield lambda **options: Table(hall, stack, **options)


COUNTDOWN = 2 + 15  # Ticks: for the news of loading to come and be seen, and a quarter second.


def test_people_wait_count_down_play_see_the_scores_and_go_on_to_the_next_map(table):
    game = table(frag_limit=1, rotation="second")
    game.play(COUNTDOWN - 1, fire=True, side=-1)
    assert game.red["origin"]["y"] > 40
    assert (game.blue["health"], len(game.red["weapons"])) == (100, 2)
    game.play(fire=True)
    assert (place_of(game.red)[:2], game.red["weapons"][1]["ammo"]) == ((0, 0), 100)

    while not game.red["frags"]:
        game.play(fire=True)
    game.play(14, forward=1, fire=True)
    for state in (game.red, game.blue):
        assert (place_of(state), state["pitch"], state["yaw"]) == (VIEW, 20, 90)
    game.play()
    assert (game.red["level"], game.red["frags"]) == ("maps/second.map", 0)
    assert game.red["weapons"][1]["ammo"] == 100

    game.load(1)
    game.play(2 * COUNTDOWN, fire=True)
    game.load(2)
    game.play(COUNTDOWN - 1, fire=True)
    assert game.blue["health"] == 100
    while not game.red["frags"]:
        game.play(fire=True)
    game.play(14)
    game.send()
    assert scores_of(game.server.wait_until_ended(game.match["id"])) == [2, 0]
    assert_verifies(game.server, game.match)


def test_a_newcomer_does_not_inherit_a_seats_frags(hall):
    def idle(person):
        turn = person.next_turn()
        person.say(type="action", tick=turn["tick"], action={})
        return turn

    match = hall.create(
        "arena", ["open"], drop_in=True, pace_ms=0, options={"map": "first"}, max_ticks=20
    )
    with drop_in(hall, match) as first:
        idle(first)
        command(hall, match, "kill", token_of(match))
        while idle(first)["state"]["frags"] != -1:
            pass
        give_up(hall, match)
    wait_for(lambda: kinds_of(hall, match) == ["open"])
    with drop_in(hall, match) as second:
        while (turn := idle(second))["tick"] < 19:
            assert turn["state"]["frags"] == 0
        assert scores_of(hall.wait_until_ended(match["id"])) == [0]


def test_a_spectator_comes_back_no_sooner_than_the_dead_and_no_healthier(table):
    game = table()
    game.play(COUNTDOWN)
    game.play(13, fire=True)
    game.play(5 * 60)  # Any sooner, and fleeing would kill it.
    wounded = game.blue["health"]
    game.type("spectate", seat=2)
    game.type("join", seat=2)
    game.play(140)
    assert game.blue["health"] == 0
    game.play(10)
    assert (game.blue["health"], game.blue["frags"], wounded) == (wounded, 0, 100 - 3 * 7)


def test_scripts_hear_of_each_stage_and_an_items_first_wait_counts_from_play(table):
    game = table(map="prize", countdown=1)
    game.play(2 + 60 + 28)
    assert game.red["power"] == 0
    game.play(4)
    assert game.red["power"] > 0
    game.type("kill")
    game.play()
    assert game.red["objective"]["x"] == 1234


@pytest.mark.acceptance
def test_one_who_was_dropped_for_absence_comes_back_with_their_frags(fray):
    fray.write("mount/maps/first.map", map_of(spawn(0, 0), spawn(500, 0)))
    fray.write(
        "mount/maps/first.lua",
        """local fray = require("fray")
        fray.on_join(function(join)
          if not fray.returning(join.player.seat) then fray.add_score(join.player, 3) end
        end)
        fray.on_leave(function(leave)
          if leave.player.seat == 2 then fray.add_score(fray.player(1), 3) end
        end)
        """,
    )

    def idle(person):
        turn = person.next_turn()
        person.say(type="action", tick=turn["tick"], action={})
        return turn["state"]

    with Server(fray, "--mount", "mount", "--patience", 0.5) as server:
        options = {"map": "first", "countdown": 0}
        match = server.create("arena", ["human"] * 2, pace_ms=0, options=options, max_ticks=60)
        with Person(server, match) as stayer:
            with Person(server, match, 2) as leaver:
                leaver.next_turn()
            while idle(stayer)["frags"] != 6:
                pass
            with Person(server, match, 2) as back:
                back.socket.ping().wait()
                idle(stayer)
                assert idle(back)["frags"] == 3
                give_up(server, match, 1)
                while not back.turn.get("done") and back.turn["tick"] < 59:
                    idle(back)
                assert scores_of(server.wait_until_ended(match["id"])) == [6, 3]
        assert_verifies(server, match)


def test_the_consoles_commands(table):
    game = table()
    game.play(COUNTDOWN)
    game.play(20, side=-1)
    game.type("kill", seat=2)
    assert (game.red["weapon"], game.blue["health"], game.blue["frags"]) == (ROCKETS, 0, -1)

    game.type("changelevel second")
    game.load(1, 2)
    game.play(COUNTDOWN + 1)
    assert (game.red["level"], game.red["weapon"]) == ("maps/second.map", ROCKETS)
    assert (game.blue["health"], game.blue["frags"]) == (100, 0)

    game.type("spectate")
    game.play(160, forward=1, pitch=45, yaw=EAST, fire=True)
    assert (game.red["health"], game.red["frags"], game.blue["health"]) == (0, 0, 100)
    assert game.red["origin"]["z"] < -100
    game.type("join")
    assert (game.red["health"], place_of(game.red)[:2]) == (100, (0, 0))

    game.play(20, side=-1)
    assert game.red["weapon"] == ROCKETS
    game.type("restart")
    assert (game.red["level"], len(game.red["weapons"])) == ("maps/second.map", 2)


def test_a_newcomer_is_shielded_and_a_leavers_rocket_goes_with_it(hall):
    options = {"map": "first", "teams": 2, "countdown": 0}
    match = hall.create("arena", ["human"] * 2, pace_ms=0, drop_in=True, options=options)

    def turns(count, *people, **action):
        """Only the first acts. Returns the state of the last."""
        for _ in range(count):
            for person, own in zip(people, (action, {}), strict=False):
                if person.turn:
                    person.say(type="action", tick=person.turn["tick"], action=own)
            states = [person.next_turn()["state"] for person in people]
        return states[-1]

    with Person(hall, match, 1) as red:
        turns(10, red)
        with Person(hall, match, 2) as blue:
            blue.socket.ping().wait()  # The server has now heard that it is ready.
            assert turns(55, red, blue, fire=True)["health"] == 100
            assert turns(15, red, blue, fire=True)["health"] < 100

            turns(20, red, blue, side=-1)
            target = turns(25, red, blue)
            east, north = (target["origin"][at] - red.turn["state"]["origin"][at] for at in "xy")
            turns(1, red, blue, fire=True, yaw=math.degrees(math.atan2(north, east)))
            assert red.turn["state"]["weapons"][-1] == {"number": ROCKETS, "ammo": 9}
            give_up(hall, match)
            assert turns(15, blue)["health"] == target["health"]


@pytest.mark.acceptance
def test_a_ten_minute_match_verifies_and_is_the_same_when_saved_and_loaded_half_way(fray):
    flags = ("arena", "--players", 8)
    whole = fray.match(*flags, "--set", "frag_limit=0", "--record", "ten.replay")
    assert (whole["ticks"], whole["reason"]) == (36000, "time is up")
    assert sum(column(whole, "score")) > 80
    fray.run("replay", "verify", "ten.replay")
    fray.match(*flags, "--set", "frag_limit=0", "--max-ticks", 18000, "--save", "half.save")
    assert fray.match(*flags, "--load", "half.save") == whole
