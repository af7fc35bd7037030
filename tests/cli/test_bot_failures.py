"""Bots that crash or talk nonsense miss their turns, and the match goes on."""

import pytest
from sample_bots import PATIENT, play, python_bot, raw_bot
from sample_games import adder, column, remarks


@pytest.mark.parametrize(
    ("ending", "reason"),
    [
        ("os._exit(7)", "the bot exited with status 7"),
        ("os._exit(0)", "the bot exited with status 0"),
        ("os.kill(os.getpid(), signal.SIGKILL)", "the bot crashed: Killed"),
        ("os.close(int(os.environ['FRAY_FD'])); time.sleep(30)", "the bot closed its connection"),
    ],
)
def test_a_bot_that_dies_misses_the_rest(fray, ending, reason):
    bot = python_bot(fray, f"if state.tick == 1: {ending}")
    assert play(fray, bot) == (1, {1: reason, 2: reason})


def test_a_bot_that_forgets_to_call_run_is_told_so(fray):
    misses = play(fray, fray.write("bot.py", "def choose(state): pass"))[1]
    assert misses[0] == "the bot exited with status 0, and never called run() or connect()"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("link.sendall(b'GET / HTTP/1.1')", "not a frame"),
        ("link.sendall(b'\\0\\xff\\xff\\xff\\xff')", "not a frame of at most 1 MiB"),
        ("send(b'\\xff\\xff')", "not a JoinRequest"),
        ("send(b'\\n\\x10' + b'0123456789abcdef')", "write a new one with `fray sdk`"),
        ("link.sendall(bytes(10))", "when none was asked for"),
        ("send(); receive(); link.sendall(b'garbage')", "not a frame"),
        ("send(); receive(); link.sendall(b'\\0\\0\\0\\0\\2\\x08'); os._exit(0)", "exited"),
    ],
)
def test_a_bot_that_breaks_the_protocol_is_stopped(fray, script, reason):
    score, misses = play(fray, raw_bot(fray, script))
    assert (score, list(misses)) == (0, [0, 1, 2])
    assert all(reason in each for each in misses.values()), misses


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("send(b'\\x08')", "PlayerAction"),
        ("send(b'\\x08\\x64')", "PlayerAction.add: expected int 0..99, got 100"),
        ("send(b'no idea', flag=1)", "no idea"),
        ("send(b'\\xff' * 500_000, flag=1)", "?" * 1000),
    ],
    ids=["cut short", "out of range", "a pass", "a long pass that is not text"],
)
def test_a_bad_answer_or_a_pass_costs_one_turn(fray, answer, reason):
    score, misses = play(fray, raw_bot(fray, f"send(); add(1); receive(); {answer}; add(20)"))
    assert (score, list(misses)) == (21, [1])
    assert reason in misses[1]


def test_a_bot_is_told_why_it_missed(fray):
    play(fray, raw_bot(fray, "send(); add(100); print(receive(), flush=True); send(); add(1)"))
    assert "expected int 0..99, got 100" in remarks(fray, "logs")[1]


@pytest.fixture
def large_game(fray):
    functions = "function game.observe() return { text = ('x'):rep(900000) } end"
    return adder(fray, functions, 'max_ticks = 1, player_state = { "tick: int", "text: string" },')


def test_a_state_larger_than_the_socket_holds_arrives_whole(fray, large_game):
    bot = raw_bot(fray, "send(); send(bytes([8, receive().count(b'x') // 100_000]))")
    assert column(fray.match(large_game, bot, *PATIENT), "score") == [9]


def test_a_large_last_state_is_followed_by_the_end(fray, large_game):
    bot = python_bot(fray, after="print('goodbye')")
    assert "goodbye" in fray.run("match", large_game, bot, *PATIENT).stderr
