"""The TypeScript SDK on a socket whose other end is the test, doing what Fray seldom does."""

import contextlib
import os
import select
import signal
import socket
import struct
import subprocess

from bot_traces import notes
from generated_games import solo_game
from scripted_turns import frame
from typescript_bots import bundle, write_bot

PATIENCE = 60  # Seconds.


def turn(tick, rest=b""):
    return frame(bytes([0x08, tick, 0x12, 2, 0x08, tick]) + rest)  # Its state's count is the tick.


def answer(link):
    _, size = struct.unpack(">BI", link.recv(5, socket.MSG_WAITALL))
    return link.recv(size, socket.MSG_WAITALL)


def read_some(pipe):
    assert select.select([pipe], [], [], PATIENCE)[0]
    size = len(pipe.read(1 << 16))
    assert size > 0
    return size


@contextlib.contextmanager
def joined(fray, body):
    """The test's end of the socket, and a bot that has asked to join."""
    game = fray.write("game.lua", solo_game(["count: int"], ["count: int"]))
    fray.run("sdk", game, "typescript", ".")
    command = bundle(fray.folder, write_bot(fray, body))
    link, theirs = socket.socketpair()
    link.settimeout(PATIENCE)
    environment = {"PATH": os.environ["PATH"], "FRAY_FD": str(theirs.fileno())}
    with theirs:
        bot = subprocess.Popen(
            command, env=environment, pass_fds=[theirs.fileno()], stdout=subprocess.PIPE, bufsize=0
        )
    with bot, link:
        try:
            answer(link)
            yield link, bot
        finally:
            bot.kill()


def test_turns_may_come_together_or_in_pieces_and_end_without_warning(fray):
    with joined(fray, "run((state) => state)") as (link, bot):
        link.sendall(turn(1) + turn(2) + turn(3)[:3])
        assert [answer(link), answer(link)] == [b"\x08\x01", b"\x08\x02"]
        link.sendall(turn(3)[3:] + turn(4)[:-1])
        assert answer(link) == b"\x08\x03"
        link.close()
        assert bot.wait(PATIENCE) == 0


def test_the_clock_is_read_and_the_fields_of_a_later_fray_are_skipped(fray):
    later = b"\x50\x07" + b"\x5a\x02hi"
    result = b"\x0a\x08finished" + b"\x22\x01\x01" + b"\x28\x05"
    ending = b"\x18\x01" + bytes([0x3A, len(result)]) + result + b"\x48\x09"
    body = """
        const look = (client) => note([client.bankMs, client.usedMs, client.result?.ranks]);
        run((state, client) => look(client) ?? state, { onEnd: look });
    """
    with joined(fray, body) as (link, _):
        link.sendall(turn(1, b"\x40\xe8\x07" + b"\x48\x0c" + later) + turn(2, ending + later))
        answer(link)
        answer(link)  # It asks for the next match.
    assert notes(fray) == [[1000, 12, None], [0, 9, [1]]]


def test_a_print_larger_than_a_pipe_is_out_before_the_answer_though_the_bot_is_stopped(fray):
    size = 1 << 20
    body = f"run((state) => console.log('x'.repeat({size - 1})) ?? state)"
    with joined(fray, body) as (link, bot):
        for tick in (1, 2):
            link.sendall(turn(tick))
            printed = 0
            while printed < size // 2:  # Each stop cuts a write short.
                printed += read_some(bot.stdout)
                bot.send_signal(signal.SIGSTOP)
                os.waitpid(bot.pid, os.WUNTRACED)
                bot.send_signal(signal.SIGCONT)
            while printed < size:
                printed += read_some(bot.stdout)
            assert answer(link) == bytes([0x08, tick])
