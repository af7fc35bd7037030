"""The processes in which the server loads games: their limits, and how they end."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from authoring import build_native, listed, lua_game
from harness import PROGRAM, children, is_running, write_file
from serving import wait_for

HANG = "for (;;) pause();"


@pytest.fixture
def hung(serve, fray):
    """A server, and the process that is stuck in loading one of its games."""
    build_native(
        fray.folder / "stuck", f'fprintf(fopen("pid", "w"), "%d", getpid()); fflush(0); {HANG}'
    )
    server = serve("--games", "stuck", "--trust", start_new_session=True)
    mark = fray.folder / "pid"
    return server, int(wait_for(lambda: mark.exists() and mark.read_text()))


def test_a_native_game_that_ends_its_process_or_prints_harms_nothing(serve, fray):
    games = fray.folder / "games"
    build_native(games / "crashes", "raise(SIGABRT);")
    build_native(games / "exits", "_Exit(0);")
    build_native(games / "prints", 'for (int i = 0; i < 100000; i++) puts("hello");')
    write_file(games / "prints/table.dat", "any kind of file")
    server = serve("--games", "games", "--trust")
    found = listed(server)
    assert "crashed" in found["crashes"]["error"]
    assert "ended as it loaded" in found["exits"]["error"]
    assert found["prints"]["error"] is None
    assert (server.data / "games" / found["prints"]["version"] / "table.dat").exists()
    assert children(server.process.pid) == []


def test_a_hung_load_holds_up_no_other_game_and_ends_with_the_server(hung):
    server, pid = hung
    assert server.get("/api/games/snake/preview")["changes"]
    assert os.getpgid(pid) != os.getpgid(server.process.pid)  # A terminal signals only its group.
    assert server.admin not in Path(f"/proc/{pid}/environ").read_text()
    waiting = server.connect()
    waiting.request("GET", "/api/games")
    server.get("/healthz")
    server.stop(signal.SIGINT)
    assert waiting.getresponse().status == 503
    assert not is_running(pid)
    waiting.close()


def test_a_chore_dies_with_a_server_that_is_killed(hung):
    server, pid = hung
    server.kill()
    assert wait_for(lambda: not is_running(pid))


@pytest.mark.acceptance
def test_a_hung_load_is_stopped_and_nobody_waits_for_it_again(hung):
    server, pid = hung
    assert "limit of 5 s" in listed(server)["stuck"]["error"]
    wait_for(lambda: not is_running(pid))
    wait_for(lambda: listed(server) and children(server.process.pid))  # The second try has begun.
    assert "limit of 5 s" in listed(server)["stuck"]["error"]
    assert children(server.process.pid)


@pytest.mark.acceptance
def test_a_load_cannot_take_all_of_the_memory(serve, fray):
    greed = """for (int i = 0; i < 2000; i++) {
        char *volatile block = malloc(1 << 20);
        block ? (void)memset(block, 1, 1 << 20) : abort();
    }"""
    build_native(fray.folder / "greedy", greed)
    assert listed(serve("--games", "greedy", "--trust"))["greedy"]["error"]


def test_chores_go_on_after_the_program_has_been_replaced(serve, fray):
    program = fray.folder / "installed/fray"
    program.parent.mkdir()
    shutil.copy(PROGRAM, program)
    (program.parent / "share").symlink_to(PROGRAM.parent / "share")
    (fray.folder / "games").mkdir()
    server = serve("--games", "games", program=program)
    program.unlink()
    program.write_text("half written")
    write_file(fray.folder / "games/pebble.lua", lua_game())
    assert server.request("GET", "/api/clients/python?game=pebble", server.admin).status == 200


def test_the_commands_of_chores_are_hidden(fray):
    assert "internal" not in fray.run("--help").stdout
    assert "describe" not in fray.run("internal", status=2).stderr
    assert "internal" not in fray.run("internl describe", status=2).stderr
