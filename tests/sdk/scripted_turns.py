"""Stands in for Fray on a bot's socket, with turns that the test has spelled out."""

import os
import socket
import struct
import subprocess


def frame(payload):
    return struct.pack(">BI", 0, len(payload)) + payload


def start_by_hand(command, descriptor, pass_fds=()):
    """Runs a bot to its end, with `descriptor` as its FRAY_FD."""
    return subprocess.run(
        command,
        env={**os.environ, "FRAY_FD": str(descriptor)},
        pass_fds=pass_fds,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


def send_turns(command, *turns):
    """The same, on a socket that holds all of its turns before it has started."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(b"".join(map(frame, turns)))
        ours.shutdown(socket.SHUT_WR)
        return start_by_hand(command, theirs.fileno(), [theirs.fileno()])
