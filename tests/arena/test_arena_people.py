"""People in arena on a server: its stages, its console, and those who come and go."""

import contextlib
import math
import time

import pytest
from entity_maps import map_of
from harness import Fray
from match_requests import assert_verifies, command, drop_in, give_up, kinds_of, token_of
from proving_ground import BLUE, EAST, RED, ROCKETS, place_of, spawn, thing
from seating import Person, scores_of
from serving import Server, wait_for

VIEW = (100, 200, 300)
COUNTDOWN = 2 + 15  # Ticks: for the news of loading to come and be seen, and a quarter second.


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


def test_scripts_hear_of_each_stage_and_an_items_first_wait_counts_from_play(table):
    game = table(map="prize", countdown=1)
    game.play(2 + 60 + 28)
    assert game.red["power"] == 0
    game.play(4)
    assert game.red["power"] > 0
    game.type("kill")
    game.play()
    assert game.red["objective"]["x"] == 1234


def test_the_console_kills_changes_the_level_spectates_joins_and_restarts(table):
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


def idle(person):
    """Does nothing in the next turn, and returns that."""
    turn = person.next_turn()
    person.say(type="action", tick=turn["tick"], action={})
    return turn


def test_a_newcomer_does_not_inherit_a_seats_frags(hall):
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

    with Server(fray, "--mount", "mount", "--patience", 0.5) as server:
        options = {"map": "first", "countdown": 0}
        match = server.create("arena", ["human"] * 2, pace_ms=0, options=options, max_ticks=60)
        with Person(server, match) as stayer:
            with Person(server, match, 2) as leaver:
                leaver.next_turn()
            while idle(stayer)["state"]["frags"] != 6:
                pass
            with Person(server, match, 2) as back:
                back.socket.ping().wait()
                idle(stayer)
                assert idle(back)["state"]["frags"] == 3
                give_up(server, match, 1)
                while not back.turn.get("done") and back.turn["tick"] < 59:
                    idle(back)
                assert scores_of(server.wait_until_ended(match["id"])) == [6, 3]
        assert_verifies(server, match)
