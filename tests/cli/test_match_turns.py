"""Who is asked when, what counts as a miss, and what `--trace` shows of it."""

import pytest
from sample_games import adder, adds, column, remarks


def state(tick, you, total):
    return {"tick": tick, "you": you, "total": total}


def test_a_trace_has_the_states_before_each_step_and_then_the_final_ones(fray):
    players = adds(fray, "a", 1, 0), adds(fray, "b", 3)
    assert fray.trace(adder(fray), *players, "--max-ticks", 2) == [
        {
            "tick": 0,
            "states": [state(0, 1, 0), state(0, 2, 0)],
            "actions": [{"add": 1}, {"add": 3}],
        },
        {"tick": 1, "states": [state(1, 1, 1), state(1, 2, 3)], "actions": [{"add": 0}, None]},
        {"tick": 2, "states": [state(2, 1, 1), state(2, 2, 3)]},
    ]


def test_a_trace_replaces_its_file_and_holds_a_series_in_order(fray):
    fray.write("trace.jsonl", "left over\n")
    series = (adder(fray), "random", "--seed", 1, "--matches", 3, "--jobs", 2)
    lines = fray.trace(*series)
    assert [line["tick"] for line in lines] == [0, 1, 2, 3] * 3
    totals = [line["states"][0]["total"] for line in lines[3::4]]
    assert totals == [column(result, "score")[0] for result in fray.matches(*series)]


def test_a_seat_that_is_not_asked_neither_moves_nor_misses(fray):
    game = adder(fray, "function game.waiting_for() return { fray.tick() % 2 + 1 } end")
    match = (game, adds(fray, "a", 1, 2), adds(fray, "b", 3))
    actions = [line["actions"] for line in fray.trace(*match)[:-1]]
    assert actions == [[{"add": 1}, None], [None, {"add": 3}], [{"add": 2}, None]]
    assert column(fray.match(*match), "missed") == [0, 0]


def test_an_empty_waiting_for_steps_with_no_actions_and_leaves_no_trace_line(fray):
    game = adder(fray, "function game.waiting_for() return fray.tick() == 1 and { 1 } or {} end")
    assert [line["tick"] for line in fray.trace(game, adds(fray, "a", 5, 5))] == [1, 3]
    result = fray.match(game, adds(fray, "a", 5, 5))
    assert (result["ticks"], column(result, "score"), column(result, "missed")) == (3, [5], [0])


def test_every_seat_joins_after_init_and_is_dealt_to_a_team_in_turn(fray):
    functions = """
        function game.init(state, match) state.totals, state.teams = {}, match.teams end
        function game.join(state, seat)
          state.totals[#state.totals + 1] = seat * 100 + state.teams[seat] * 10 + fray.team(seat)
        end
    """
    match = (adder(fray, functions, "teams = 2,"), "--players", 3, "--max-ticks", 0)
    assert [each["total"] for each in fray.trace(*match)[0]["states"]] == [111, 222, 311]
    assert column(fray.match(*match), "team") == [1, 2, 1]


def test_a_game_with_the_commands_capability_is_given_them(fray):
    functions = """
        function game.step(_, _, commands)
          for _, each in ipairs(commands[1]) do print(each.seen_tick, each.action.add) end
        end
    """
    game = adder(fray, functions, 'capabilities = { "commands" }, max_ticks = 3,')
    fray.run("match", game, adds(fray, "a", 7, 8), "--record", "match.replay")
    assert remarks(fray, "logs", seat=0) == {0: "0\t7", 1: "1\t8"}


@pytest.mark.parametrize(
    ("functions", "action", "reason"),
    [
        ("", {"add": 100}, "PlayerAction.add: expected int 0..99, got 100"),
        ("", {"add": "one"}, "PlayerAction.add: expected int 0..99"),
        ("", {"add": 1.5}, "PlayerAction.add: expected int 0..99"),
        ("", {"ad": 1}, "did you mean 'add'?"),
        ("function game.legal() return { { add = 2 } } end", {"add": 1}, "not a legal action"),
        ("function game.allows(_, _, a) return a.add == 2, 'too shy' end", {"add": 1}, "too shy"),
    ],
)
def test_a_refused_action_is_a_miss_with_its_reason(fray, functions, action, reason):
    match = (adder(fray, functions), fray.moves("a", [{"add": 2}, action, {"add": 2}]))
    assert fray.trace(*match)[1]["actions"] == [None]
    result = fray.match(*match)
    assert (column(result, "score"), column(result, "missed")) == ([4], [1])
    messages = fray.run("match", *match, "--record", "match.replay").stderr
    assert messages.startswith("[tick 1, seat 1] moves:a missed its turn")
    assert reason in messages
    assert reason in remarks(fray, "misses")[1]


def test_a_repeated_miss_is_shown_once_but_counted_and_recorded_each_time(fray):
    done = fray.run("match", adder(fray), adds(fray, "a"), "--record", "match.replay", "--json")
    assert done.stderr.count("missed its turn") == 1
    assert '"missed":3' in done.stdout
    assert list(remarks(fray, "misses")) == [0, 1, 2]


def test_a_mistake_in_the_game_aborts_the_match_with_its_place(fray):
    game = adder(fray, "function game.step(state) if fray.tick() == 2 then state.a.b = 1 end end")
    done = fray.run("match", game, "random", "--json", status=1)
    assert '"ticks":2,"end":"aborted"' in done.stdout
    assert "game.lua:22:" in done.stderr
