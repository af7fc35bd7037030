"""A bot is charged for its own computing and sleeping, and for nothing else."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest
from sample_bots import PATIENT, eventually, play, python_bot, start_match
from sample_games import adder, column, remarks

TOOLS = """
    import threading
    from fray_bot import current_client
    def compute(seconds):
        end = time.thread_time() + seconds
        while time.thread_time() < end: pass
"""
SHARP = ("--bank-ms", 0)
LATE = "no answer within the time limit of {} ms: it was {}"

confined_or_not = pytest.mark.parametrize("sandbox", [(), ("--sandbox",)], ids=["free", "confined"])


def told(fray):
    """The numbers that the bot printed, by tick."""
    return {tick: [float(x) for x in text.split()] for tick, text in remarks(fray, "logs").items()}


@contextlib.contextmanager
def hogs(count, cores):
    """Busy processes, each in a session of its own, so that the kernel gives it a full share."""
    spin = [sys.executable, "-c", "import time\nwhile time.process_time() < 60: pass"]
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            hog = stack.enter_context(subprocess.Popen(spin, start_new_session=True))
            stack.callback(hog.kill)
            os.sched_setaffinity(hog.pid, cores)
        yield


def test_a_bot_is_told_its_time_its_bank_and_its_last_charge(fray):
    turn = """
        client = current_client()
        print(client.time_ms, client.bank_ms, client.used_ms)
        if state.tick == 0: compute(0.05)
    """
    play(fray, python_bot(fray, turn, TOOLS), "--turn-ms", 60_000, "--bank-ms", 7, ticks=2)
    first, second = told(fray).values()
    assert (first, second[:2]) == ([60_000, 7, 0], [60_000, 7])
    assert second[2] >= 40


@pytest.mark.usefixtures("either_way")
@confined_or_not
def test_a_bot_cannot_think_on_its_opponents_time(fray, sandbox):
    setup = """
        import threading
        def ponder():
            while True: pass
        threading.Thread(target=ponder, daemon=True).start()
    """
    functions = "function game.waiting_for() return { fray.tick() % 2 + 1 } end"
    ponderer = python_bot(fray, "print(time.process_time())", setup)
    slow = python_bot(fray, "time.sleep(1)", name="slow.py")
    flags = (*PATIENT, *sandbox, "--record", "match.replay")
    fray.run("match", adder(fray, functions), ponderer, slow, *flags)
    (before,), (after,) = told(fray).values()
    assert after - before < 0.15


def test_a_kept_bot_cannot_think_during_the_matches_of_others(fray):
    setup = """
        import threading
        def watch():
            while not os.path.exists("playing"): time.sleep(0.01)
            time.sleep(0.05)
            if os.path.exists("playing"): open("thought", "w").close()
        threading.Thread(target=watch, daemon=True).start()
    """
    turn = """
        matches.append(state.tick)
        if len(matches) == 1 and os.path.exists("met"):
            open("playing", "w").close(), time.sleep(0.3), os.remove("playing")
    """
    watcher = python_bot(fray, "open('met', 'w').close()", setup)
    other = python_bot(fray, turn, "matches = []", name="other.py")
    flags = ("--players", 1, "--matches", 1, "--jobs", 1, "--reuse", "--max-ticks", 1, *PATIENT)
    fray.run("tournament", adder(fray), watcher, other, *flags)
    assert (fray.folder / "met").exists()
    assert not (fray.folder / "thought").exists()


@pytest.mark.acceptance
@pytest.mark.usefixtures("either_way")
@confined_or_not
class TestCharges:
    def test_a_bot_at_two_fifths_of_its_limit_misses_nothing_on_a_busy_machine(self, fray, sandbox):
        bot = python_bot(fray, "compute(0.02); state.tick = 0", TOOLS)
        with hogs(5, os.sched_getaffinity(0)):
            assert play(fray, bot, "--turn-ms", 50, *SHARP, *sandbox, ticks=200) == (200, {})

    @pytest.mark.parametrize(
        ("delay", "cause"),
        [
            ("compute(0.3)", "computing"),
            ("time.sleep(0.3)", "asleep or blocked"),
            ("[(compute(0.002), time.sleep(0.01)) for _ in range(28)]", "asleep or blocked"),
            ("os.wait() if os.fork() else (compute(0.3), os._exit(0))", "computing"),
        ],
        ids=["computing", "sleeping", "dozing", "in a child"],
    )
    def test_a_late_answer_is_a_miss_and_never_the_next_turns(self, fray, sandbox, delay, cause):
        bot = python_bot(fray, f"if state.tick == 1: {delay}", TOOLS)
        score, misses = play(fray, bot, "--turn-ms", 200, *SHARP, *sandbox, ticks=4)
        assert (score, misses) == (1 + 3 + 4, {1: LATE.format(200, cause)})

    def test_work_on_several_cores_is_added_up(self, fray, sandbox):
        turn = """
            if state.tick == 1:
                for _ in range(2): os.fork() or (compute(0.15), os._exit(0))
                os.wait(), os.wait()
        """
        bot = python_bot(fray, turn, TOOLS)
        assert list(play(fray, bot, "--turn-ms", 200, *SHARP, *sandbox)[1]) == [1]

    def test_children_that_nobody_waits_for_are_charged(self, fray, sandbox):
        turn = """
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            for _ in range(150):
                os.fork() or (compute(0.003), os._exit(0))
                with contextlib.suppress(ChildProcessError): os.wait()
        """
        bot = python_bot(fray, turn, TOOLS + "    import contextlib")
        assert list(play(fray, bot, "--turn-ms", 300, *SHARP, *sandbox, ticks=1)[1]) == [0]

    def test_a_bot_that_stops_itself_is_asleep(self, fray, sandbox):
        bot = python_bot(fray, "if state.tick == 1: os.kill(0, signal.SIGSTOP)")
        misses = play(fray, bot, "--turn-ms", 100, *SHARP, *sandbox, ticks=2)[1]
        assert misses == {1: LATE.format(100, "asleep or blocked")}


@pytest.mark.acceptance
class TestAllowances:
    def test_the_bank_pays_for_overruns_until_it_is_empty(self, fray):
        bot = python_bot(fray, "print(current_client().bank_ms); compute(0.18)", TOOLS)
        score, misses = play(fray, bot, "--turn-ms", 100, ticks=4)
        assert (score, list(misses)) == (1 + 2, [2, 3])
        assert "of 100 ms, and its bank is spent" in misses[2]
        assert [bank for (bank,) in told(fray).values()] == pytest.approx([200, 120, 40, 0], abs=15)

    def test_the_bank_is_full_again_in_each_match(self, fray):
        bot = python_bot(fray, "if state.tick == 0: compute(0.25)", TOOLS)
        results = fray.matches(adder(fray), bot, "--turn-ms", 100, "--reuse", "--matches", 3)
        assert [column(result, "missed") for result in results] == [[0]] * 3

    def test_a_bot_that_is_turns_late_rejoins_at_the_present(self, fray):
        bot = python_bot(fray, "if state.tick == 1: compute(1.05)", TOOLS)
        score, misses = play(fray, bot, "--turn-ms", 300, *SHARP, ticks=6)
        assert (score, list(misses)) == (1 + 5 + 6, [1, 2, 3])
        assert misses[3] == "still no answer to tick 1"

    @pytest.mark.parametrize("hang", ["time.sleep(60)", "[print('spam') for _ in range(10**7)]"])
    def test_a_hung_bot_is_stopped_and_no_longer_waited_for(self, fray, hang):
        bot = python_bot(fray, f"if state.tick == 1: {hang}")
        score, misses = play(fray, bot, "--turn-ms", 300, ticks=2000)
        assert (score, misses[1999]) == (1, "the bot hung at tick 1, and was stopped")

    @pytest.mark.parametrize(("flags", "seconds"), [(PATIENT, 5), (("--start-ms", 200), 0.2)])
    def test_a_bot_that_is_never_ready_misses_every_turn(self, fray, flags, seconds):
        score, misses = play(fray, "cmd:sleep 60", *flags)
        assert (score, misses[2]) == (0, f"the bot was not ready within {seconds} s of starting")

    def test_a_bot_that_shuns_the_processor_cannot_void_its_match(self, fray):
        core = {min(os.sched_getaffinity(0))}
        turn = f"""
            os.sched_setaffinity(0, {core})
            if os.system("echo 19 > /proc/self/autogroup"): os.nice(19)
            compute(9)
        """
        with hogs(3, core):
            misses = play(fray, python_bot(fray, turn, TOOLS), "--turn-ms", 200, *SHARP, ticks=1)[1]
        assert list(misses) == [0]

    def test_starting_is_charged_to_no_turn(self, fray):
        bot = python_bot(fray, setup=TOOLS + "    time.sleep(1); compute(1)")
        assert play(fray, bot, "--turn-ms", 100, *SHARP) == (6, {})

    def test_a_limit_of_zero_is_no_limit(self, fray):
        assert play(fray, python_bot(fray, "time.sleep(0.7)"), "--turn-ms", 0) == (6, {})

    def test_bots_think_at_the_same_time(self, fray):
        turn = """
            open(f"{state.tick}-{state.you}", "w").close()
            while not os.path.exists(f"{state.tick}-{3 - state.you}"): time.sleep(0.01)
        """
        bot = python_bot(fray, turn)
        assert column(fray.match(adder(fray), bot, bot, "--turn-ms", 2000), "missed") == [0, 0]

    def test_a_pause_of_fray_itself_costs_the_bot_nothing(self, fray):
        bot = python_bot(fray, "open('asked', 'w').close(); time.sleep(0.1)")
        flags = ("--turn-ms", 200, *SHARP, "--json")
        with start_match(fray, bot, *flags, stdout=subprocess.PIPE, process_group=0) as process:
            assert eventually((fray.folder / "asked").exists)
            os.killpg(process.pid, signal.SIGSTOP)
            time.sleep(1)
            os.killpg(process.pid, signal.SIGCONT)
            assert b'"missed":0' in process.stdout.read()
