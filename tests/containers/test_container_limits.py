"""What a bot can do in a container. Each one here would stop by itself in time."""

import json
import textwrap

import pytest
from engines import BASE, use_images
from harness import PROGRAM
from sample_bots import ATTEMPT, PATIENT, play, python_bot
from sample_games import adder, column, remarks

pytestmark = pytest.mark.acceptance

PROBES = (
    ATTEMPT
    + """
    import mmap, multiprocessing, resource, socket
    def write(path, mib=0):
        with open(path, "wb") as file:
            file.write(bytes(mib << 20))
    def pooled():
        with multiprocessing.get_context("fork").Pool(2) as pool:
            return pool.map(abs, [-1, -2])
    def forks():
        fork = lambda: os.fork() or (time.sleep(30), os._exit(0))
        return sum(attempt(fork) != "EAGAIN" for _ in range(40))
"""
)


def test_it_has_the_limits_of_the_other_sandbox(fray, podman):
    fray.environment["http_proxy"] = "hunter2"
    expected = {
        "os.getuid()": 65534,
        "'CapEff:\\t0000000000000000' in open('/proc/self/status').read()": True,
        "[n for n in range(256) if os.path.lexists(f'/proc/self/fd/{n}')]": [0, 1, 2, 3, 4],
        "sum(name.isdigit() for name in os.listdir('/proc'))": 2,
        "'hunter2' in repr(os.environ)": False,
        "os.environ['GREETING']": "from the image",
        f"os.path.exists({str(PROGRAM)!r})": False,
        "socket.socket().close()": "ENOSYS",
        "os.setsid()": "ENOSYS",
        "write('x')": "EROFS",
        "write('/x')": "EROFS",
        "write('/proc/self/oom_score_adj')": "EACCES",
        "write('/dev/zero')": "EACCES",
        "write('/dev/mqueue/x')": "EACCES",
        "write('/dev/null')": None,
        "write('/tmp/fits', 3)": None,
        "os.mkdir('/tmp/in') or os.rename('/tmp/fits', '/tmp/in/fits')": None,
        "write('/tmp/more', 3)": "ENOSPC",
        "len(bytearray(40 << 20)) >> 20": 40,
        "len(bytearray(300 << 20))": "MemoryError",
        "os.kill(1, signal.SIGKILL)": None,
        "os.listdir('/proc/1/fd')": "EACCES",
        "resource.prlimit(1, resource.RLIMIT_CPU, (0, 0))": "ENOSYS",
        "pooled()": [1, 2],
        "forks()": 9,
    }
    attempts = ", ".join(f"attempt(lambda: {each})" for each in expected)
    bot = python_bot(fray, f"if state.tick == 1: print(json.dumps([{attempts}]))", PROBES)
    limits = ("--memory-mib", 250, "--disk-mib", 4, "--processes", 10)
    assert play(fray, bot, *PATIENT, "--containers", podman.program, *limits) == (6, {})
    assert dict(zip(expected, json.loads(remarks(fray, "logs")[1]), strict=True)) == expected


@pytest.mark.parametrize(
    ("turn", "flags", "fate"),
    [
        ("os._exit(125)", (), "exited with status 125"),
        ("os.kill(0, signal.SIGKILL)", (), "crashed: Killed"),
        (
            "os.fork(), os.fork(); hoard = b'x' * (50 << 20); time.sleep(30)",
            ("--memory-mib", 100),
            "used more than 100 MiB of memory",
        ),
        (
            "[open(f'/dev/shm/{n}', 'w').close() for n in range(12_000)]; time.sleep(30)",
            (),
            "made more than 10000 files",
        ),
        (
            "os.fork(), os.fork(); time.sleep(30)",
            ("--processes", 2),
            "had more than 2 processes and threads",
        ),
    ],
)
def test_its_end_is_its_own_fault(fray, podman, turn, flags, fate):
    bot = python_bot(fray, f"if state.tick == 1: {turn}")
    misses = {1: f"the bot {fate}", 2: f"the bot {fate}"}
    assert play(fray, bot, *PATIENT, "--containers", podman.program, *flags) == (1, misses)


def test_memory_that_only_the_kernel_sees_is_its_own_fault_too(fray, podman):
    turn = """
        os.fork(), os.fork(), os.fork()
        pairs = [socket.socketpair() for _ in range(120)]
        for end in sum(pairs, ()):
            end.setblocking(False)
            while attempt(lambda: end.send(bytes(1 << 16))) != "EAGAIN": pass
        time.sleep(5)
    """
    flags = ("--containers", podman.program, "--memory-mib", 100, "--disk-mib", 1)
    _, misses = play(fray, python_bot(fray, turn, PROBES), *PATIENT, *flags)
    assert misses[0] == "the bot used more than 100 MiB of memory"


@pytest.mark.parametrize(
    ("stall", "cause"),
    [("while time.process_time() < 30: pass", "computing"), ("time.sleep(30)", "asleep")],
)
def test_a_bot_that_spins_or_sleeps_misses_its_turns(fray, podman, stall, cause):
    flags = ("--containers", podman.program, "--turn-ms", 50)
    score, misses = play(fray, python_bot(fray, stall), *flags)
    assert (score, list(misses)) == (0, [0, 1, 2])
    assert f"it was {cause}" in misses[0]


def test_it_does_not_think_while_its_rival_does(fray, podman):
    setup = """
        import threading
        def spin():
            while time.process_time() < 30: pass
        threading.Thread(target=spin, daemon=True).start()
    """
    eager = python_bot(fray, "print(time.process_time())", setup, name="eager.py")
    slow = python_bot(fray, "time.sleep(0.5)")
    flags = ("--containers", podman.program, "--turn-ms", 5000, "--record", "match.replay")
    assert column(fray.match(adder(fray), eager, slow, *flags), "missed") == [0, 0]
    times = remarks(fray, "logs")
    assert float(times[2]) - float(times[0]) < 0.2


def test_a_build_is_as_confined_as_play(fray, podman):
    build = """
        echo user $(id -u), $(grep -c 'Seccomp:.2' /proc/self/status) filtered
        echo $(grep -vc Iface /proc/net/route) routes, $(ulimit -d) KiB, $GREETING
        touch x /x
        exit 1
    """
    row = {"image": BASE, "build": ["sh", "-c", textwrap.dedent(build)]}
    use_images(fray)
    fray.write("languages.json", json.dumps({"c": row}))
    bot = fray.write("bot.c", "")
    done = fray.run("match", adder(fray), bot, "random", "--containers", podman.program, status=1)
    assert "user 65534, 1 filtered\n" in done.stderr
    assert f"0 routes, {2 << 20} KiB, from the image\n" in done.stderr
    assert done.stderr.count("Read-only file system") == 2
