"""What a bot can do with the Python SDK."""

import shlex
import sys

import pytest
from bot_traces import actions_of, notes
from generated_games import solo_game
from manuals import examples
from mirror_game import NOTHING, write_game
from python_bots import run_python, write_bot

CALLBACK_FORM = """
    def choose(state):
        look(current_client())
        return PlayerAction(count=state.count + 1)
    run(choose, on_end=look)
"""
LOOP_FORM = """
    while True:
        client = connect()
        state = client.state
        while not client.done:
            look(client)
            state = client.do_action(PlayerAction(count=state.count + 1))
        look(client)
"""
both_forms = pytest.mark.parametrize("form", [CALLBACK_FORM, LOOP_FORM], ids=["callback", "loop"])


@both_forms
def test_a_bot_knows_the_tick_the_seat_its_misses_and_the_result(fray, form):
    look = "\n    look = lambda c: note([c.tick, c.seat, c.done, c.last_miss, c.result])"
    game = write_game(fray, ticks=3, states=[{"count": 9}, {"count": 4}])

    trace = fray.trace(game, write_bot(fray, look + form))

    assert actions_of(trace) == [None, {**NOTHING, "count": 5}, None]
    miss = "PlayerAction.count: expected int -9..9, got 10"
    result = {"end": "finished", "reason": "all shown", "scores": [2.5], "ranks": [1]}
    assert notes(fray) == [
        [0, 1, False, "", None],
        [1, 1, False, miss, None],
        [2, 1, False, "", None],
        [3, 1, True, miss, result],
    ]


@both_forms
@pytest.mark.parametrize(("options", "processes"), [((), 3), (("--reuse",), 1)])
def test_one_process_plays_every_match_only_with_reuse(fray, form, options, processes):
    look = "\n    import os\n    look = lambda client: client.done and note(os.getpid())"
    results = fray.matches(write_game(fray), write_bot(fray, look + form), "--matches", 3, *options)
    assert [result["players"][0]["missed"] for result in results] == [0, 0, 0]
    assert (len(notes(fray)), len(set(notes(fray)))) == (3, processes)


def test_run_calls_its_hooks_around_each_match_and_then_returns(fray):
    body = """
        run(
            lambda state: note("turn") or PlayerAction(),
            on_start=lambda client: note("start"),
            on_end=lambda client: note("end"),
        )
        note("returned")
    """
    fray.matches(write_game(fray), write_bot(fray, body), "--matches", 2, "--reuse")
    assert notes(fray) == ["start", "turn", "end", "start", "turn", "end", "returned"]


def test_a_bot_knows_its_time(fray):
    body = """
        client = connect()
        note([client.time_ms, client.time_left_ms()])
        client.do_action(PlayerAction())
    """
    game, bot = write_game(fray), write_bot(fray, body)
    fray.match(game, bot, "--turn-ms", 60000)
    fray.match(game, bot, "--turn-ms", 0)
    (limit, left), unlimited = notes(fray)
    assert 0 < left < limit == 60000
    assert unlimited == [0, float("inf")]


def test_an_aborted_match_leaves_the_last_state_and_a_result(fray):
    game = write_game(fray, ticks=2, states=[{"count": 3}, {"count": 99}])
    body = "run(lambda _: PlayerAction(), on_end=lambda c: note([c.state.count, c.result.end]))"
    fray.match(game, write_bot(fray, body), status=1)
    assert notes(fray) == [[3, "aborted"]]


MISTAKES = {
    "None": "PlayerAction: expected PlayerAction, got None",
    "3": "PlayerAction: expected PlayerAction, got 3",
    "PlayerAction(count='3')": "PlayerAction.count: expected int, got '3'",
    "PlayerAction(count=None)": "PlayerAction.count: expected int, got None",
    "PlayerAction(count=float('nan'))": "PlayerAction.count: expected int, got nan",
    "PlayerAction(count=2**32 - 1)": "PlayerAction.count: expected int of 32 bits, got 4294967295",
    "PlayerAction(aim=10**9999)": "PlayerAction.aim: expected float, got ",
    "PlayerAction(aim=1j)": "PlayerAction.aim: expected float, got 1j",
    "PlayerAction(fire=2)": "PlayerAction.fire: expected bool, got 2",
    "PlayerAction(taunt=b'hi')": "PlayerAction.taunt: expected string, got b'hi'",
    "PlayerAction(taunt='\\ud800')": "PlayerAction.taunt: expected valid Unicode, got '\\ud800'",
    "PlayerAction(side='up')": "PlayerAction.side: expected Side ('left', 'right'), got 'up'",
    "PlayerAction(side=[])": "PlayerAction.side: expected Side ('left', 'right'), got []",
    "PlayerAction(path=Point())": "PlayerAction.path: expected a list, got Point(x=0, y=0)",
    "PlayerAction(path=[(1, 2)])": "PlayerAction.path[0]: expected Point, got (1, 2)",
    "PlayerAction(path=[Point(), Point(y=2.5)])": "PlayerAction.path[1].y: expected int, got 2.5",
    "PlayerAction(rows=[[], [1, '']])": "PlayerAction.rows[1][1]: expected int, got ''",
    "PlayerAction(from_=Node(7))": "PlayerAction.from_.next: expected Node, got 7",
    "PlayerAction(from_=ring)": "PlayerAction: it holds itself",
}


def test_an_action_that_cannot_be_sent_is_a_miss_that_names_the_field(fray):
    body = f"""
        ring = Node()
        ring.next = ring
        client = connect()
        for action in [{", ".join(MISTAKES)}]:
            client.do_action(action)
            note(client.last_miss)
        client.do_action(PlayerAction(count=1))
    """
    trace = fray.trace(write_game(fray, ticks=len(MISTAKES) + 1), write_bot(fray, body))
    for reason, expected in zip(notes(fray), MISTAKES.values(), strict=True):
        assert expected in reason
    assert actions_of(trace) == [None] * len(MISTAKES) + [{**NOTHING, "count": 1}]


def test_a_bot_can_pass_with_its_own_reason(fray):
    body = "client = connect(); client.pass_turn('nothing to do'); note(client.last_miss)"
    result = fray.match(write_game(fray), write_bot(fray, body))
    assert result["players"][0]["missed"] == 1
    assert "nothing to do" in notes(fray)[0]


def test_choose_may_answer_through_the_client(fray):
    body = """
        def choose(state):
            client = current_client()
            if client.tick == 1:
                return PlayerAction(count=1)
            return client.pass_turn() if client.tick == 0 else client.do_action(PlayerAction())
        run(choose, on_end=lambda client: note(client.tick))
    """
    trace = fray.trace(write_game(fray, ticks=3), write_bot(fray, body))
    assert actions_of(trace) == [None, {**NOTHING, "count": 1}, NOTHING]
    assert notes(fray) == [3]


def test_an_action_takes_whatever_acts_as_a_number_or_a_list(fray):
    body = """
        class Integer:
            def __index__(self): return -7
        class Real:
            def __init__(self, value): self.value = value
            def __float__(self): return self.value
        run(lambda state: PlayerAction(
            count=Integer(), aim=Real(0.25), fire=Real(1.0), side="right",
            path=(Point(3.0, Real(-4.0)),), rows=(range(n) for n in (2, 0)),
        ))
    """
    (action,) = actions_of(fray.trace(write_game(fray), write_bot(fray, body)))
    numbers = {"count": -7, "aim": 0.25, "fire": True, "side": "right"}
    assert action == {**NOTHING, **numbers, "path": [{"x": 3, "y": -4}], "rows": [[0, 1], []]}


FACTS = {
    "repr(state.path)": "[Point(x=1, y=2)]",
    "state.path == [Point(x=1, y=2)] != [Point(x=2, y=1)]": True,
    "Point(1, 2) in set(state.path)": True,
    "state.path[0] == (1, 2)": False,
    "hasattr(state, '__dict__')": False,
    "state.side is Side.RIGHT is PlayerAction(side='right').side": True,
    "{'right': 1}[state.side]": 1,
    "[str(state.side), f'{state.side}', repr(state.side)]": ["right", "right", "Side.RIGHT"],
    "PlayerAction().path is PlayerAction().path": False,
    "copy.deepcopy(state) == pickle.loads(pickle.dumps(state)) == state": True,
    "repr(type('Cell', (Point,), {'__slots__': ()})(1, 2))": "Cell(x=1, y=2)",
}


def test_records_and_enums_behave_as_values(fray):
    game = write_game(fray, states=[{"side": "right", "path": [{"x": 1, "y": 2}]}])
    body = f"import copy, pickle\nrun(lambda state: note([{', '.join(FACTS)}]) or PlayerAction())"
    fray.match(game, write_bot(fray, body))
    assert dict(zip(FACTS, notes(fray)[0], strict=True)) == FACTS


def test_messages_larger_than_the_socket_holds_arrive_whole(fray):
    states = "{{ text = ('é!'):rep(200000) }}"
    source = solo_game(["text: string"], ["text: string"], states=states, ticks=2)
    bot = write_bot(fray, "run(lambda state: PlayerAction(text=state.text))")
    trace = fray.trace(fray.write("game.lua", source), bot)
    assert actions_of(trace) == [{"text": "é!" * 200000}] * 2


def test_an_exception_ends_the_bot_with_its_traceback(fray):
    bot = fray.write("bot.py", "from fray_bot import run\nrun(lambda state: 1 / 0)")
    errors = fray.run("match", write_game(fray, ticks=2), bot).stderr
    assert 'bot.py", line 2, in <lambda>' in errors
    assert errors.count("ZeroDivisionError: division by zero\n") == 1


def test_acting_after_the_end_is_an_error_that_says_so(fray):
    bot = write_bot(fray, "client = connect()\nwhile True: client.do_action(PlayerAction())")
    assert "the match is over" in fray.run("match", write_game(fray), bot).stderr


@pytest.mark.parametrize(
    "ending",
    ["print('last words')", "print('last words', end=''); client.do_action(PlayerAction())"],
    ids=["at the end of a line", "with the answer"],
)
def test_prints_are_not_held_back(fray, ending):
    bot = write_bot(fray, f"import os; client = connect(); {ending}; os._exit(0)")
    fray.environment.pop("PYTHONUNBUFFERED", None)
    # Unlike a source file, a command is not run unbuffered.
    player = f"cmd:{shlex.quote(sys.executable)} {bot}"
    assert "last words" in fray.run("match", write_game(fray, ticks=2), player).stderr


def test_a_bot_started_by_hand_says_how_to_run_it(fray):
    fray.run("new", "bot", "connect4", "python", "mybot")
    done = run_python(fray.folder, "mybot/main.py")
    assert done.returncode == 1
    assert "fray match connect4 mybot/main.py house" in done.stderr
    assert "Traceback" not in done.stderr


def test_importing_the_sdk_loads_no_slow_module(fray):
    fray.run("sdk", "connect4", "python", ".")
    done = run_python(fray.folder, "-S", "-c", "import sys, fray_bot; print(*sys.modules)")
    loaded = set(done.stdout.split())
    assert "fray_bot.messages" in loaded
    assert not loaded & {"dataclasses", "typing", "socket", "enum", "re", "collections"}


def test_the_manuals_bots_play_without_a_miss(fray):
    first, second = examples("sdk-python.md", "python", "fray_bot")
    bots = fray.write("first.py", first), fray.write("second.py", second)
    result = fray.match("connect4", *bots, "--turn-ms", 0)
    assert result["end"] == "finished"
    assert [player["missed"] for player in result["players"]] == [0, 0]
