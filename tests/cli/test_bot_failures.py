"""Bots that crash, dawdle, hang or talk nonsense miss their turns, and the match goes on."""

import pytest
from sample_bots import PATIENT, python_bot, raw_bot
from sample_games import adder, adds, column, remarks


def play(fray, bot, *flags, ticks=3):
    """The bot's score, and its misses by tick. Its rival must be undisturbed."""
    rival = adds(fray, "rival", *[1] * ticks)
    flags = (*(flags or PATIENT), "--max-ticks", ticks, "--record", "match.replay")
    result = fray.match(adder(fray), bot, rival, *flags)
    misses = remarks(fray, "misses")
    assert (column(result, "missed"), column(result, "score")[1]) == ([len(misses), 0], ticks)
    fray.run("replay", "verify", "match.replay")
    return column(result, "score")[0], misses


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
        ("send(b'\\xff' * 500_000, flag=1)", ""),
    ],
)
def test_a_bad_answer_or_a_pass_costs_one_turn(fray, answer, reason):
    score, misses = play(fray, raw_bot(fray, f"send(); add(1); receive(); {answer}; add(20)"))
    assert (score, list(misses)) == (21, [1])
    assert reason in misses[1]


def test_a_bot_is_told_why_it_missed(fray):
    play(fray, raw_bot(fray, "send(); add(100); print(receive(), flush=True); send(); add(1)"))
    assert "expected int 0..99, got 100" in remarks(fray, "logs")[1]


def test_a_state_larger_than_the_socket_holds_arrives_whole(fray):
    functions = "function game.observe() return { text = ('x'):rep(900000) } end"
    game = adder(fray, functions, 'max_ticks = 1, player_state = { "text: string" },')
    bot = raw_bot(fray, "send(); send(bytes([8, receive().count(b'x') // 100_000]))")
    assert column(fray.match(game, bot, *PATIENT), "score") == [9]


@pytest.mark.acceptance
class TestTheClock:
    def test_a_late_answer_is_never_taken_for_a_later_turn(self, fray):
        bot = python_bot(fray, "if state.tick == 1: time.sleep(0.75)")
        score, misses = play(fray, bot, "--turn-ms", 500, ticks=4)
        assert (score, misses) == (1 + 3 + 4, {1: "no answer within the time limit of 500 ms"})

    def test_a_bot_that_is_turns_late_rejoins_at_the_present(self, fray):
        bot = python_bot(fray, "if state.tick == 1: time.sleep(1.05)")
        score, misses = play(fray, bot, "--turn-ms", 300, ticks=6)
        assert (score, list(misses)) == (1 + 5 + 6, [1, 2, 3])
        assert misses[3] == "still no answer to tick 1"

    @pytest.mark.parametrize("hang", ["time.sleep(60)", "[print('spam') for _ in range(10**7)]"])
    def test_a_hung_bot_is_stopped_and_no_longer_waited_for(self, fray, hang):
        bot = python_bot(fray, f"if state.tick == 1: {hang}")
        score, misses = play(fray, bot, "--turn-ms", 300, ticks=2000)
        assert (score, misses[1999]) == (1, "the bot hung at tick 1, and was stopped")

    def test_a_bot_that_is_never_ready_misses_every_turn(self, fray):
        score, misses = play(fray, "cmd:sleep 60")
        assert (score, misses[2]) == (0, "the bot was not ready within 5 s of starting")

    def test_starting_is_charged_to_no_turn(self, fray):
        assert play(fray, python_bot(fray, setup="time.sleep(1.5)"), "--turn-ms", 300) == (6, {})

    def test_a_limit_of_zero_is_no_limit(self, fray):
        assert play(fray, python_bot(fray, "time.sleep(0.7)"), "--turn-ms", 0) == (6, {})

    def test_bots_think_at_the_same_time(self, fray):
        turn = """
            open(f"{state.tick}-{state.you}", "w").close()
            while not os.path.exists(f"{state.tick}-{3 - state.you}"): time.sleep(0.01)
        """
        bot = python_bot(fray, turn)
        assert column(fray.match(adder(fray), bot, bot, "--turn-ms", 2000), "missed") == [0, 0]
