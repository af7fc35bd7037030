"""With `act_every`, bots are asked on a beat and their commands repeated, while people act on."""

import json

import formats
from following import Follower
from match_requests import assert_verifies

# Each seat's trail has a digit for each tick: the pace that was played, or 0.
MARCH = """
    local fray = require("fray")
    local game = fray.game {
      name = "march", author = "Tests", version = "1.0.0", tick_rate = 50, max_ticks = 10,
      players = { min = 1, max = 2 }, capabilities = { "commands" },
      options = { "act_every: int 1..9 = 3" },
      player_state = { "trail: string", "seen: string" },
      player_action = { "pace: int 0..9", "word: string" },
    }
    function game.init(state)
      for seat = 1, 2 do state[seat] = { trail = "", seen = "" } end
    end
    function game.observe(state, seat) return state[seat] end
    function game.step(state, _, commands)
      for seat, own in ipairs(state) do
        local command = commands[seat] and commands[seat][1]
        own.trail = own.trail .. (command and command.action.pace or 0)
        own.seen = own.seen .. (command and command.seen_tick .. command.action.word or "-")
      end
    end
    function game.house() return { pace = fray.tick() } end
    function game.render(state, scene)
      scene:data { one = state[1].trail, two = state[2].trail }
    end
    return game
"""
MOVES = [{"pace": 1, "word": "a"}, None, {"pace": 3, "word": "b"}, {"pace": 4}]


def test_a_bots_command_is_repeated_until_its_next_question_and_a_miss_holds_nothing(fray):
    words = fray.write("march.lua", MARCH), fray.moves("moves.jsonl", MOVES)
    lines = fray.trace(*words, "--record", "a.replay")
    assert [line["tick"] for line in lines] == [0, 3, 6, 9, 10]
    assert lines[-1]["states"] == [{"trail": "1110003334", "seen": "0a0a0a---6b6b6b9"}]

    replay = formats.read_replay(fray, "a.replay")
    assert [step.tick for step in replay.records(formats.STEP) if step.value[0]] == [0, 6, 9]
    assert replay.records(formats.RESULT)[0].value["seats"] == [(0, 1)]
    fray.run("replay", "verify", "a.replay")


def test_a_match_that_is_saved_off_the_beat_goes_on_with_the_held_command(fray):
    words = fray.write("march.lua", MARCH), fray.moves("moves.jsonl", MOVES), "house"
    fray.match(*words, "--max-ticks", 7, "--save", "a.save")
    assert fray.match(*words, "--load", "a.save")["hash"] == fray.match(*words)["hash"]


def test_a_game_without_a_tick_rate_keeps_the_option_to_itself(fray):
    game = fray.write("march.lua", MARCH.replace("tick_rate = 50,", ""))
    assert fray.trace(game, "house")[-1]["states"][0]["trail"] == "0123456789"


def test_a_person_in_lock_step_is_asked_in_every_tick_beside_a_bot(fray, serve):
    fray.write("games/march/game.lua", MARCH)
    server = serve("--games", "games")
    match = server.create("march", ["human", "house"], pace_ms=0)
    with Follower(server, match) as player:
        player.start()
        player.say(type="turns", wanted=True)
        for tick in range(10):
            player.message("turn", lambda turn, tick=tick: turn["tick"] == tick)
            player.act(tick, pace=9 - tick)
        last = player.snapshot(lambda snapshot: snapshot.tick == 10)
    assert json.loads(last.item("@data")["data"]) == {"one": "9876543210", "two": "0003336669"}
    assert_verifies(server, match)
