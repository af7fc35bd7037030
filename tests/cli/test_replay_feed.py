"""`fray replay feed`: a bot gets the turns that its seat had, and its crash happens again."""

import json

import pytest
from formats import Replay
from native_games import COUNTER, build_counter
from sample_bots import PATIENT, python_bot
from sample_games import BUNDLED, adder, adds, record

# Writes down all that it is told, beside itself, and then does as `choose` says.
WITNESS = """\
from fray_bot import PlayerAction, connect

def choose(state):
    return {choice}

with open("told", "w") as told:
    client = connect()
    while True:
        facts = (client.tick, client.seat, client.time_ms, client.last_miss, client.result)
        print(*facts, client.state, sep="|", file=told, flush=True)
        if client.done:
            break
        client.do_action(choose(client.state))
"""
SOMETIMES_ILLEGAL = "PlayerAction(add=100 + state.tick if state.tick % 3 == 1 else 1)"

LONG = "max_ticks = 12, turn_ms = 60000,"
TAKING_TURNS = "function game.waiting_for() return { fray.tick() % 4 == 0 and 1 or 2 } end"
CRASH = 'print("thinking at", state.tick)\nassert state.tick != 2, "lost the thread"'


def witness(fray, choice=SOMETIMES_ILLEGAL):
    return fray.write("witness.py", WITNESS.format(choice=choice))


def take_notes(fray):
    path = fray.folder / "told"
    lines = path.read_text().splitlines()
    path.unlink()
    return lines


def feed(fray, *arguments, status=0):
    return fray.run("replay", "feed", "r", *arguments, status=status)


def report(fray, *arguments, status=0):
    return json.loads(feed(fray, *arguments, "--json", status=status).stdout)


def cut(fray, chunks):
    """Keeps the replay's first chunks, and returns the tick that they reach."""
    data = (fray.folder / "r").read_bytes()
    replay = Replay(data)
    (fray.folder / "r").write_bytes(data[: replay.chunk_ends[chunks - 1] + 3])
    return replay.chunks[chunks - 1][-1].tick


def test_a_bot_is_told_all_that_its_seat_was_whatever_it_answers_now(fray):
    record(fray, adder(fray, TAKING_TURNS, LONG), "random", witness(fray))
    told = take_notes(fray)
    assert [int(line.split("|")[0]) for line in told] == [1, 2, 3, 5, 6, 7, 9, 10, 11, 12]
    assert "got 107" in told[6]
    assert "tick_limit" in told[-1]
    for choice in (SOMETIMES_ILLEGAL, "PlayerAction(add=50)", "PlayerAction(add=-1)"):
        feed(fray, witness(fray, choice))
        assert take_notes(fray) == told


def test_a_crash_happens_again_with_its_prints_its_traceback_and_its_state(fray):
    bot = python_bot(fray, CRASH)
    record(fray, adder(fray, declarations=LONG), "house", bot)
    done = feed(fray, bot, status=1)
    assert "[tick 1, seat 2] thinking at 1\n" in done.stderr
    assert "[tick 2, seat 2] AssertionError: lost the thread\n" in done.stderr
    assert "fray:" not in done.stderr
    assert done.stdout.splitlines() == [
        "bot.py failed at tick 2, as in the replay: the bot exited with status 1",
        "Of 2 turns, it missed 0 and played 0 otherwise than in the replay.",
        "At tick 2 it was given:",
        '{"tick":2,"you":2,"total":3}',
    ]
    assert report(fray, bot, status=1)["crash"] == {
        "tick": 2,
        "reason": "the bot exited with status 1",
        "state": {"tick": 2, "you": 2, "total": 3},
    }


def test_a_bot_may_be_fed_in_the_sandbox(fray):
    record(fray, adder(fray), "random")
    bot = python_bot(fray, f"open({str(fray.folder / 'r')!r})")
    feed(fray, bot)
    assert "FileNotFoundError" in feed(fray, bot, "--sandbox", status=1).stderr


def test_a_mended_bot_gets_through(fray):
    record(fray, adder(fray), python_bot(fray, CRASH), *PATIENT)
    assert feed(fray, python_bot(fray)).stdout.splitlines() == [
        "bot.py got through seat 1's match, to tick 3.",
        "Of 3 turns, it missed 0 and played 1 otherwise than in the replay, first at tick 2:",
        "  recorded  a miss: the bot exited with status 1",
        '  now       {"add":3}',
    ]


@pytest.mark.parametrize(
    ("mishap", "verdict", "state"),
    [
        ({"setup": "1 / 0"}, "0, before its first turn: the bot exited with status 1", None),
        ({"turn": "os.abort()"}, "0: the bot crashed: Aborted", 0),
        ({"turn": "state.tick and sys.exit()"}, "1: the bot exited with status 0", 1),
        ({"after": "1 / 0"}, "3, when the match was over: the bot exited with status 1", 3),
    ],
)
def test_a_bot_may_fail_at_any_stage(fray, mishap, verdict, state):
    record(fray, adder(fray), "random")
    lines = feed(fray, python_bot(fray, **mishap), status=1).stdout.splitlines()
    assert lines[0] == f"bot.py failed at tick {verdict}"
    assert (json.loads(lines[-1])["tick"] if len(lines) > 1 else None) == state


def test_differences_are_counted_and_any_two_misses_are_alike(fray):
    record(fray, adder(fray, declarations="max_ticks = 6,"), adds(fray, "a", 1, 100, 3, 4, 5, 6))
    player = adds(fray, "b", 1, 200, 9, 4, 300, 9)
    fed = report(fray, player)
    assert "got 200" in fed["first_miss"].pop("reason")
    assert fed == {
        "seat": 1,
        "turns": 6,
        "missed": 2,
        "differences": 3,
        "first_difference": {"tick": 2, "recorded": {"add": 3}, "action": {"add": 9}},
        "first_miss": {"tick": 1, "state": {"tick": 1, "you": 1, "total": 1}},
        "crash": None,
    }
    done = feed(fray, player)
    assert "[tick 4, seat 1] moves:b missed its turn: b:5: " in done.stderr
    assert "Its first miss was at tick 1: b:2: " in done.stdout
    assert done.stdout.endswith('At tick 1 it was given:\n{"tick":1,"you":1,"total":1}\n')


@pytest.mark.parametrize("game", BUNDLED)
def test_the_built_in_players_repeat_themselves_even_after_a_savegame(fray, game):
    match = (game, "house", "random")
    fray.match(*match, "--max-ticks", 3, "--save", "saved")
    lines = fray.trace(*match, "--load", "saved", "--max-ticks", 60, "--record", "r")[:-1]
    for place, player in enumerate(match[1:]):
        turns = sum(line["actions"][place] is not None for line in lines)
        fed = report(fray, player)
        assert (fed["seat"], fed["turns"], fed["differences"]) == (place + 1, turns, 0)
    assert report(fray, "random", "--seat", 1)["differences"] > 0


def test_a_house_bots_prints_are_shown_and_the_games_are_not(fray):
    chatter = """
        function game.house(seen) print("house at " .. seen.tick) return { add = 1 } end
        function game.step() print("stepping") end
    """
    record(fray, adder(fray, chatter), "house")
    said = feed(fray, "house").stderr.splitlines()
    assert said == [f"[tick {tick}, seat 1] house at {tick}" for tick in range(3)]


@pytest.mark.parametrize(
    ("call", "answer", "ticks"),
    [
        ("step", "", [0, 1, 2, 2]),
        ("allows", "true", [0, 1, 2, 2]),
        ("waiting_for", "{ 1 }", [0, 1, 2]),
        ("render", "", [0, 1, 2]),
    ],
)
def test_an_aborted_match_is_fed_up_to_its_abort(fray, call, answer, ticks):
    game = adder(fray, f"function game.{call}() assert(fray.tick() < 2) return {answer} end", LONG)
    record(fray, game, witness(fray), status=1)
    told = take_notes(fray)
    assert [int(line.split("|")[0]) for line in told] == ticks
    assert "aborted" in told[-1]
    feed(fray, "witness.py")
    assert take_notes(fray) == told


def test_a_replay_that_is_cut_short_is_fed_up_to_the_cut(fray):
    record(fray, adder(fray, declarations=LONG), witness(fray))
    told = take_notes(fray)
    last = cut(fray, chunks=3)
    assert f"the replay is cut short after tick {last}" in feed(fray, "witness.py").stderr
    *turns, final = take_notes(fray)
    assert turns == told[: last + 1]
    assert "aborted" in final


def test_a_replay_without_a_tick_is_refused(fray):
    record(fray, adder(fray), "random")
    cut(fray, chunks=1)
    assert "cut short before its first tick" in feed(fray, "random", status=1).stderr
    record(fray, adder(fray, 'function game.init() error("no board") end'), "random", status=1)
    refusal = feed(fray, "random", status=1).stderr
    assert "aborted before the first tick" in refusal
    assert "no board" in refusal


def test_the_seat_is_found_by_the_players_name_or_path(fray):
    python_bot(fray, name="my bot/main.py")
    record(fray, adder(fray, declarations=LONG), "house", "my bot", "house", "random")
    assert report(fray, "./my bot/")["seat"] == 2
    assert report(fray, "random")["seat"] == 4
    assert report(fray, "random", "--seat", 3)["seat"] == 3
    seats = "choose one with --seat: 1 was house, 2 was my bot, 3 was house, 4 was random"
    assert f"house had several seats in r; {seats}" in feed(fray, "house", status=2).stderr
    assert f"bot.py had no seat in r; {seats}" in feed(fray, python_bot(fray), status=2).stderr
    assert "from 1 to 4, got '5'" in feed(fray, "house", "--seat", 5, status=2).stderr


def test_a_bot_is_told_the_games_time_but_is_held_to_it_only_on_request(fray):
    record(fray, adder(fray, declarations="max_ticks = 1, turn_ms = 20,"), "random")
    setup = "from fray_bot import current_client"
    bot = python_bot(fray, 'print("told", current_client().time_ms)\ntime.sleep(0.5)', setup)
    for flags, told in [((), 20), (("--turn-ms", 0), 0)]:
        done = feed(fray, bot, *flags)
        assert f"told {told}\n" in done.stderr
        assert "it missed 0" in done.stdout
    assert report(fray, bot, "--turn-ms", 10, "--start-ms", 60_000)["missed"] == 1


@pytest.mark.acceptance
def test_a_long_wait_is_reported_with_its_tick(fray):
    record(fray, adder(fray), "random")
    said = feed(fray, python_bot(fray, "time.sleep(6 * (state.tick == 1))")).stderr
    assert said == "[tick 1, seat 1] still waiting for bot.py after 5 s\n"


def test_a_game_that_has_changed_or_moved_is_named_with_a_flag(fray):
    record(fray, adder(fray), "random")
    (fray.folder / "adder").rename(fray.folder / "old")
    assert "say where it is now with --game" in feed(fray, "random", status=1).stderr
    adder(fray, "function game.step() end")
    done = feed(fray, "random", status=1)
    assert "cannot feed r: the rules differ: game.lua has changed" in done.stderr
    assert done.stdout == ""
    assert report(fray, "random", "--game", "old")["turns"] == 3


def test_a_native_game_needs_trust_and_must_still_play_as_it_did(fray):
    build_counter(fray)
    record(fray, *COUNTER)
    assert "add --trust" in feed(fray, "random", status=1).stderr
    assert report(fray, "random", "--trust")["turns"] == 6
    build_counter(fray, BONUS=1)
    assert "the native game may have changed" in feed(fray, "random", "--trust", status=1).stderr
