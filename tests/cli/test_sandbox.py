"""A confined bot that misbehaves harms only itself. Each one here would stop by itself in time."""

import json
import os
import socket
import textwrap

import pytest
from harness import ROOT
from sample_bots import ATTEMPT, PATIENT, play, python_bot
from sample_games import adder, column, remarks

CONFINED = (*PATIENT, "--sandbox")


def outcomes(fray, *expressions, setup="", flags=()):
    """What each expression gives in a confined bot, or the name of its error. The bot plays on."""
    attempts = ", ".join(f"attempt(lambda: {each})" for each in expressions)
    setup = textwrap.dedent(ATTEMPT) + textwrap.dedent(setup)
    bot = python_bot(fray, f"if state.tick == 1: print(json.dumps([{attempts}]))", setup)
    assert play(fray, bot, *CONFINED, *flags) == (6, {})
    return json.loads(remarks(fray, "logs")[1])


def fate(fray, turn, *flags):
    """Why a bot that does this in its second turn missed it."""
    turn = "if state.tick == 1:\n" + textwrap.indent(textwrap.dedent(turn), "    ")
    score, misses = play(fray, python_bot(fray, turn), *CONFINED, *flags)
    assert (score, list(misses)) == (1, [1, 2])
    return misses[1]


def test_it_sees_no_file_of_the_host_the_game_or_its_rival(fray):
    paths = [fray.folder / each for each in (fray.write("secret", "x"), adder(fray), "rival")]
    paths += [ROOT / "games/snake/game.lua", "/etc/passwd", "../secret", "secret"]
    assert outcomes(fray, *(f"open({str(path)!r}).read()" for path in paths)) == ["ENOENT"] * 7


def test_a_game_inside_a_shared_library_folder_is_still_hidden(fray):
    game = adder(fray, name="libraries/adder/game.lua")
    fray.write("libraries/shared.txt", "for all")
    libraries = str(fray.folder / "libraries")
    settings = fray.write("languages.json", json.dumps({"python": {"mounts": [libraries]}}))
    fray.environment["FRAY_LANGUAGES"] = str(fray.folder / settings)
    look = f"print([name for _, _, names in os.walk({libraries!r}) for name in names])"
    done = fray.run("match", game, python_bot(fray, setup=look), *CONFINED)
    assert "['shared.txt']" in done.stderr


def test_it_writes_only_in_its_own_tmp(fray):
    paths = ["/tmp/x", "/dev/shm/x", "/dev/stdout", "x", "/x", "/dev/x", "/usr/lib/x", "/sdk/x"]
    paths += ["/proc/1/mem", "/proc/self/oom_score_adj"]
    found = outcomes(fray, *(f"open({path!r}, 'w').close()" for path in paths))
    assert found == [None] * 3 + ["EROFS"] * 7


def test_two_bots_share_neither_files_nor_processes(fray):
    turn = """
        open(f"/tmp/seat{state.you}", "w").close()
        processes = sum(name.isdigit() for name in os.listdir("/proc"))
        print([name for name in os.listdir("/tmp") if "seat" in name], processes)
    """
    bot = python_bot(fray, turn)
    fray.run("match", adder(fray), bot, bot, *CONFINED, "--record", "match.replay")
    for seat in (1, 2):
        assert remarks(fray, "logs", seat)[2] == f"['seat{seat}'] 2"


def test_it_is_not_root_and_learns_nothing_from_the_environment(fray):
    fray.environment["FRAY_ADMIN_TOKEN"] = "hunter2"
    user, environments, descriptors = outcomes(
        fray,
        "os.getuid()",
        "repr(os.environ) + str(attempt(lambda: open('/proc/1/environ').read()))",
        "[n for n in range(256) if os.path.lexists(f'/proc/self/fd/{n}')]",
    )
    assert (user, descriptors) == (os.getuid() or 65534, [0, 1, 2, 3, 4])
    assert "hunter2" not in environments


def test_it_reaches_no_listener(fray):
    with socket.create_server(("127.0.0.1", 0)) as web, socket.socket(socket.AF_UNIX) as local:
        local.bind("")  # An abstract name, which needs no file.
        local.listen()
        found = outcomes(
            fray,
            f"socket.create_connection({web.getsockname()}, 2).close()",
            f"socket.socket(socket.AF_UNIX).connect({local.getsockname()})",
            "socket.socket(socket.AF_VSOCK).close()",
            setup="import socket",
        )
        assert found == ["ENOSYS", "ECONNREFUSED", "ENOSYS"]
        for listener in (web, local):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


def test_a_refused_system_call_fails_without_killing_it(fray):
    setup = """
        import ctypes, mmap
        libc = ctypes.CDLL(None, use_errno=True)
        def call(name, *arguments):
            if getattr(libc, name)(*arguments) < 0: raise OSError(ctypes.get_errno(), name)
    """
    found = outcomes(
        fray,
        "call('unshare', 0x10000000)",  # A user namespace.
        "call('syscall', 425, 1, 0)",  # io_uring_setup, on every processor.
        "call('ptrace', 0, 0, 0, 0)",
        "call('inotify_init')",
        "call('shmget', 0, 4096, 0o600)",
        "os.memfd_create('hoard')",
        "mmap.mmap(-1, 4096).close()",
        "os.setsid()",
        "os.setpriority(os.PRIO_PROCESS, 0, 19)",
        setup=setup,
    )
    assert found == ["ENOSYS"] * 9


def test_a_lock_on_a_shared_file_tells_another_bot_nothing(fray):
    setup = "import fcntl; shared = open('/usr/bin/env')"
    bot = python_bot(fray, "fcntl.flock(shared, fcntl.LOCK_EX | fcntl.LOCK_NB)", setup)
    assert column(fray.match(adder(fray), bot, bot, *CONFINED), "missed") == [0, 0]


def test_what_honest_bots_use_works(fray):
    setup = """
        import asyncio, getpass, multiprocessing, sqlite3, tempfile
        def pooled():
            with multiprocessing.get_context("fork").Pool(2) as pool:
                return pool.map(abs, [-1, -2])
    """
    found = outcomes(
        fray,
        "pooled()",
        "sqlite3.connect(tempfile.mktemp()).executescript('create table t(x)').fetchall()",
        "asyncio.run(asyncio.sleep(0.001, 7))",
        "subprocess.check_output(['echo', 'hello'], text=True)",
        "getpass.getuser()",
        setup=setup,
    )
    assert found == [[1, 2], [], 7, "hello\n", "bot"]


@pytest.mark.usefixtures("either_way")
class TestLimits:
    def test_forks_stop_at_the_limit(self, fray):
        fork = "attempt(lambda: os.fork() or (time.sleep(30), os._exit(0)))"
        count = f"sum({fork} != 'EAGAIN' for _ in range(40))"
        assert outcomes(fray, count, flags=("--processes", 10)) == [9]

    def test_a_fork_bomb_leaves_its_rival_free_to_fork(self, fray):
        bomb = """
            for _ in range(8): attempt(os.fork)
            if os.getpid() != first: time.sleep(30), os._exit(0)
        """
        bomber = python_bot(fray, bomb, ATTEMPT + "    first = os.getpid()", name="bomb.py")
        rival = python_bot(fray, "subprocess.check_call('true')")
        result = fray.match(adder(fray), bomber, rival, *CONFINED, "--processes", 8)
        assert column(result, "missed")[1] == 0

    def test_too_large_an_allocation_is_refused(self, fray):
        sizes = [f"len(bytearray({mib} << 20)) >> 20" for mib in (40, 200)]
        assert outcomes(fray, *sizes, flags=("--memory-mib", 100)) == [40, "MemoryError"]

    def test_memory_spread_over_processes_is_added_up(self, fray):
        turn = """
            os.fork(), os.fork()
            hoard = b"x" * (50 << 20)
            time.sleep(30)
        """
        assert fate(fray, turn, "--memory-mib", 100) == "the bot used more than 100 MiB of memory"

    def test_memory_mapped_as_a_stack_is_counted(self, fray):
        turn = """
            import mmap
            hoard = mmap.mmap(-1, 200 << 20, mmap.MAP_PRIVATE | 0x100)  # MAP_GROWSDOWN
            for page in range(0, len(hoard), 4096): hoard[page] = 1
            time.sleep(30)
        """
        assert fate(fray, turn, "--memory-mib", 100) == "the bot used more than 100 MiB of memory"


def test_the_disk_is_full_at_the_limit(fray):
    writes = [f"open('/tmp/{n}', 'wb').write(bytes(3 << 20)) >> 20" for n in range(2)]
    assert outcomes(fray, *writes, flags=("--disk-mib", 4)) == [3, "ENOSPC"]


def test_empty_files_are_limited_too(fray):
    turn = "for n in range(12_000): open(f'/tmp/{n}', 'w').close()\ntime.sleep(30)"
    assert fate(fray, turn) == "the bot made more than 10000 files"


def test_a_flood_of_prints_is_cut_short_and_blocks_nobody(fray):
    bot = python_bot(fray, "for _ in range(300): print('x' * 65_536)")
    assert play(fray, bot, *CONFINED) == (6, {})
    assert max(map(len, remarks(fray, "logs").values())) < 17 << 10


@pytest.mark.parametrize("stall", ["while time.process_time() < 30: pass", "time.sleep(30)"])
def test_a_bot_that_spins_or_sleeps_misses_its_turns(fray, stall):
    score, misses = play(fray, python_bot(fray, stall), "--sandbox", "--turn-ms", 20)
    assert (score, list(misses)) == (0, [0, 1, 2])
    assert "no answer within the time limit of 20 ms" in misses[0]


@pytest.mark.parametrize("ending", ["os.kill(0, signal.SIGKILL)", "os._exit(137)"])
def test_a_bot_cannot_pass_its_own_end_off_as_the_hosts_failure(fray, ending):
    assert fate(fray, ending) == "the bot crashed: Killed"
