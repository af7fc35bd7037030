"""What a bot prints is kept, and shown without harm."""

import json

from sample_bots import PATIENT, python_bot
from sample_games import adder, column, remarks


def play(fray, *players):
    done = fray.run("match", adder(fray), *players, *PATIENT, "--json", "--record", "match.replay")
    return json.loads(done.stdout), done.stderr


def test_prints_are_kept_with_their_seat_and_tick(fray):
    turn = """
        print("seat", state.you, "tick", state.tick)
        print("é", end="", file=sys.stderr)
    """
    bot = python_bot(fray, turn, setup="print('hello')", after="print('goodbye')")
    result, messages = play(fray, bot, bot)
    assert column(result, "score") == [6, 6]
    for seat in (1, 2):
        assert f"[tick 1, seat {seat}] seat {seat} tick 1\n" in messages
        assert remarks(fray, "logs", seat) == {
            0: f"hello\nseat {seat} tick 0\né",
            1: f"seat {seat} tick 1\né",
            2: f"seat {seat} tick 2\né",
            3: "goodbye",
        }


def test_a_traceback_is_kept_with_its_tick(fray):
    result, messages = play(fray, python_bot(fray, "if state.tick == 1: 1 / 0"))
    logs = remarks(fray, "logs")
    assert 'bot.py", line 5' in logs[1]
    assert "ZeroDivisionError" in logs[1]
    assert "[tick 1, seat 1] ZeroDivisionError" in messages
    assert (result["end"], min(remarks(fray, "misses"))) == ("tick_limit", 1)


def test_a_bot_that_cannot_start_shows_why_and_misses_every_turn(fray):
    result, messages = play(fray, fray.write("bot.py", "def broken(:"), "random")
    assert column(result, "missed") == [3, 0]
    assert "SyntaxError" in messages
    assert "the bot exited with status 1" in messages


def test_a_flood_is_cut_short_and_disturbs_nothing(fray):
    quiet, _ = play(fray, python_bot(fray), "--seed", 1)
    loud, messages = play(fray, python_bot(fray, "print(('x' * 99 + '\\n') * 50_000)"), "--seed", 1)
    assert loud == quiet
    assert len(messages) < 100_000
    logs = remarks(fray, "logs")
    assert all(logs[tick].endswith("the rest is dropped]") for tick in range(3))


def test_prints_cannot_command_the_terminal_or_break_the_page(fray):
    turn = r"os.write(1, b'\x1b[2J\r\xff\0</script><!-- {{replay}} end')"
    _, messages = play(fray, python_bot(fray, turn))
    assert not set(messages) & set("\x1b\0")
    assert remarks(fray, "logs")[2].endswith("</script><!-- {{replay}} end")
    assert "</script><!--" not in (fray.folder / "page.html").read_text()
