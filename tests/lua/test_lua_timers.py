"""Timers and sequences: when they run, in what order, and that a save keeps them."""

from entity_games import said_by, write_level
from snippets import assert_blamed, cases, messages, play, resume, spaced_prints, write_game

NOTE = """
    local function note(word)
      return function(_, round) print(word, round, fray.tick(), ("%g"):format(fray.time())) end
    end
"""


def calls(fray, ticks, rate=10, **bodies):
    write_game(fray, NOTE, {"tick_rate": rate, "max_ticks": ticks}, **bodies)
    return spaced_prints(fray)


def test_timers_run_before_the_step_of_their_tick_at_their_own_time(fray):
    init = """
        fray.after(0.25, note("late"))
        fray.after(0.2, note("early"))
        fray.after(0, note("at once"))
    """
    assert calls(fray, 3, init=init, step="note('step')(state, 0)") == [
        "at once 1 0 0",
        "step 0 0 0",
        "step 0 1 0.1",
        "early 1 2 0.2",
        "late 1 2 0.25",
        "step 0 2 0.2",
    ]


def test_timers_of_one_moment_run_in_the_order_in_which_they_were_started(fray):
    # In floating point, three tenths come after 0.3.
    init = "fray.every(0.1, note('every')) fray.after(0.3, note('after'))"
    assert calls(fray, 4, init=init)[2:] == ["every 3 3 0.3", "after 1 3 0.3"]


def test_a_timer_faster_than_the_ticks_runs_several_times_in_one(fray):
    ticks = [line.split()[2] for line in calls(fray, 2, init="fray.every(0.03, note('x'))")]
    assert ticks == ["0", "0", "0", "1", "1", "1"]


@cases(("rate", "wait", "ticks"), {"a tenth": (60, "0.1", 6), "a thirtieth": (30, "1 / 30", 1)})
def test_a_repeated_wait_does_not_drift(fray, rate, wait, ticks):
    check = f"assert(fray.tick() == round * {ticks}) fray.set_score(1, round)"
    init = f"fray.every({wait}, function(_, round) {check} end)"
    write_game(fray, declare={"tick_rate": rate, "max_ticks": 6001}, init=init)
    assert play(fray)["players"][0]["score"] == 6000 // ticks


def test_without_a_tick_rate_a_tick_is_a_second(fray):
    assert calls(fray, 4, rate=None, init="fray.after(3, note('x'))") == ["x 1 3 3"]


def test_a_sequence_takes_its_steps_for_its_rounds(fray):
    init = "fray.sequence { note('a'), note('b'), 0.1, 0.05, note('c'), 0.25, rounds = 2 }"
    assert calls(fray, 12, init=init) == [
        *("a 1 0 0", "b 1 0 0", "c 1 1 0.15"),
        *("a 2 4 0.4", "b 2 4 0.4", "c 2 5 0.55"),
    ]


def test_a_ticket_can_be_asked_about_and_cancelled(fray):
    init = """
        state.doomed = fray.after(0.1, note("never"))
        fray.after(0.05, function()
          print(fray.time_left(state.doomed), fray.cancel(state.doomed), fray.cancel(state.doomed))
          print(fray.time_left(state.doomed), fray.pending(state.doomed), fray.cancel(nil))
        end)
        state.twice = fray.every(0.1, function(_, round)
          print(round, fray.pending(state.twice))
          if round == 2 then fray.cancel(state.twice) end
        end)
    """
    assert calls(fray, 5, init=init) == ["0.05 true false", "nil false false", "1 true", "2 true"]


@cases(
    "init",
    {
        "after 0": """
            local function again() note("x")() fray.after(0, again) end
            fray.after(0, again)
        """,
        "after an instant": """
            local function again() note("x")() fray.after(1e-9, again) end
            fray.after(0, again)
        """,
        "every 0": "fray.every(0, note('x'))",
        "an endless sequence": "fray.sequence { note('x'), rounds = math.huge }",
    },
)
def test_a_timer_that_does_not_wait_runs_once_a_tick(fray, init):
    assert [line.split()[2:] for line in calls(fray, 3, init=init)] == [
        ["0", "0"],
        ["1", "0.1"],
        ["2", "0.2"],
    ]


def test_a_flood_of_timers_ends_the_match_and_says_why(fray):
    write_game(fray, init="for _ = 1, 200 do fray.every(0.001, math.type) end")
    assert "timers came due more than 100000 times in one tick" in messages(fray, status=1)


def test_cancelled_timers_make_room_for_others(fray):
    init = "for _ = 1, 40000 do fray.cancel(fray.after(9, print)) end fray.after(0, note('x'))"
    assert calls(fray, 1, init=init) == ["x 1 0 0"]


@cases(
    ("body", "line", "phrase"),
    {
        "a negative wait": ("init", "fray.after(-1, print)", "expected a wait of 0 to"),
        "no number": ("init", "fray.every(0 / 0, print)", "expected a wait of 0 to"),
        "no function": ("init", "fray.after(1, 'go')", "function expected"),
        "no entity": ("init", "fray.after(1, print, {})", "owner"),
        "a misspelt field": ("init", "fray.sequence { print, round = 2 }", "mean 'rounds'"),
        "no rounds": ("init", "fray.sequence { print, rounds = 0 }", "a whole number from 1"),
        "a word as a step": ("init", "fray.sequence { print, 'soon' }", "[2]: expected a function"),
        "a gap": ("init", "fray.sequence { print, nil, 1 }", "[2]: expected a function"),
        "no steps": ("init", "fray.sequence {}", "expected 1 to 256 steps"),
        "too many": ("init", "for _ = 1, 20000 do fray.after(9, print) end", "16384 timers"),
        "while looking": ("render", "fray.after(1, print)", "cannot be called from render"),
        "in a timer": ("init", "fray.after(1, function() error('ouch') end)", "ouch"),
    },
)
def test_a_mistake_is_blamed_on_its_line(fray, body, line, phrase):
    write_game(fray, **{body: f"{line} -- here"})
    assert_blamed(fray, phrase)


def test_a_pending_timer_is_part_of_the_hash(fray):
    def hash_with(wait):
        write_game(fray, init=f"fray.after({wait}, print)")
        return play(fray)["hash"]

    assert hash_with(100) == hash_with(100) != hash_with(101)


def test_a_match_saved_and_loaded_at_every_tick_ends_as_a_straight_one(fray):
    top = """
        local function log(state, word) state.log = state.log .. word .. fray.time() .. " " end
        game.listeners = { bell = function(state, data) log(state, data.word) end }
    """
    init = """
        state.log = ""
        local rung = 0
        fray.every(0.07, function()
          rung = rung + math.random(9)
          fray.emit("bell", { word = "ring" .. rung })
        end)
        fray.sequence {
          function() state.ear = fray.listen("bell", function() log(state, "echo" .. rung) end) end,
          0.25,
          function() fray.cancel(state.ear) end,
          0.1,
          rounds = math.huge,
        }
    """
    step = """
        local move = actions[1] and actions[1].move or 0
        fray.after(move / 10, function() log(state, "move" .. move) end)
        fray.set_score(1, select(2, state.log:gsub("echo", "")))
    """
    write_game(fray, top, {"tick_rate": 10, "max_ticks": 10}, init=init, step=step)
    straight = play(fray)
    assert straight["players"][0]["score"] == 9  # Three rings in each of three spells.
    resumed = play(fray, "--max-ticks", 1, "--save", "match.save")
    for tick in range(2, 11):
        resumed = resume(fray, "match.save", "--save", "match.save", "--max-ticks", tick)
    assert resumed == straight
    fray.run("check", "sample")


def test_tickets_end_with_their_owner(fray):
    init = """
        local owner = fray.spawn("thing")
        state.tickets = {
          fray.every(0.1, note("every"), owner),
          fray.sequence { 0.1, note("first"), 0.1, note("second"), owner = owner },
          fray.listen("bell", note("bell"), owner),
        }
        fray.after(0.15, function()
          owner:remove()
          fray.spawn("thing")
          fray.emit("bell")
          for _, ticket in ipairs(state.tickets) do assert(not fray.pending(ticket)) end
        end)
    """
    top = NOTE + "game.classes = { thing = {} }"
    assert said_by(fray, top, init=init) == ["every 1 1 0.1", "first 1 1 0.1"]
    fray.run("check", "sample")


def test_timers_run_before_entities_and_count_from_a_thinks_own_time(fray):
    top = f"""{NOTE}
    game.classes = {{ thing = {{ next_think = 0.12, think = function()
      note("think")(nil, 0)
      fray.after(0.1, note("after"))
    end }} }}
    """
    init = 'fray.spawn("thing") fray.after(0.19, note("timer"))'
    assert said_by(fray, top, init=init) == ["timer 1 1 0.19", "think 0 1 0.12", "after 1 2 0.22"]


def test_a_change_of_level_ends_every_ticket_but_not_the_declared_listeners(fray):
    write_level(fray, name="next.tmj")
    top = NOTE + "game.listeners = { bell = note('declared') }"
    init = """
        if match.level then return fray.after(0.1, function() fray.emit("bell", 0) end) end
        fray.every(0.1, note("old"))
        fray.listen("bell", note("old listener"))
        fray.after(0.1, function() fray.change_level("next.tmj") end)
    """
    assert said_by(fray, top, init=init) == ["old 1 1 0.1", "declared 0 2 0.2"]
