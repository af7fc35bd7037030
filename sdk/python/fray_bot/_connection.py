"""Frames on the socket that Fray gives to a bot it starts."""

from __future__ import annotations

import io
import os
import sys
from stat import S_ISFIFO
from struct import Struct

from .messages import GAME_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._client import Result
    from ._remote import Remote

MESSAGE = 0  # The flag of a frame that holds protobuf.
PASS = 1  # The flag of one that holds the reason for passing a turn.

_HEADER = Struct(">BI")  # The flag, and the length of what follows.
_HEADER_SIZE = _HEADER.size
_pack_header = _HEADER.pack
_READ_SIZE = 1 << 16
_FIRST_READ_SIZE = 448  # Python allocates what is asked for, and is quickest below 512 bytes.


def _is_unbuffered(stream: object) -> bool:
    through = isinstance(stream, io.TextIOWrapper) and stream.write_through
    return through and isinstance(getattr(stream, "buffer", None), io.FileIO)


def _find_answer_pipe() -> int | None:
    """It is quicker than the socket, but a wrapper around the bot may not have passed it on."""
    try:
        descriptor = int(os.environ["FRAY_ANSWER_FD"])
        return descriptor if S_ISFIFO(os.fstat(descriptor).st_mode) else None
    except (KeyError, ValueError, OSError):
        return None


class Connection:
    """Costs one system call each way for a turn of ordinary size."""

    __slots__ = ("_answers", "_descriptor", "_expected", "_unbuffered", "_unread")

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._answers = _find_answer_pipe() or self._descriptor
        self._unread = b""
        self._expected = _FIRST_READ_SIZE
        streams = sys.stdout, sys.stderr
        direct = all(_is_unbuffered(stream) for stream in streams)
        self._unbuffered = streams if direct else None  # As under `python -u`.

    def exchange(self, flag: int, payload: bytes) -> bytes | None:
        """Sends a frame, and returns the next one's payload, or None once Fray has hung up."""
        if (sys.stdout, sys.stderr) != self._unbuffered:
            sys.stdout.flush()  # Prints go first, so that Fray files them under this tick.
            sys.stderr.flush()
        frame = _pack_header(flag, len(payload)) + payload
        try:
            while (sent := os.write(self._answers, frame)) < len(frame):
                frame = frame[sent:]
            data = self._unread or os.read(self._descriptor, self._expected)
        except ConnectionError:
            data = self._unread  # Fray has gone, but may have left the last turn.
        self._unread = b""
        payload = data[_HEADER_SIZE:]
        if data.startswith(_pack_header(MESSAGE, len(payload))):
            return payload
        return self._reassemble(data)

    def report_miss(self, reason: str) -> None:
        """For a miss whose reason is not that of the turn before. Fray itself shows it."""

    def finish(self, seat: int, result: Result) -> None:
        """After a match's last turn. Fray itself tells how it ended."""

    def _reassemble(self, start: bytes) -> bytes | None:
        """For what is not one whole frame: a long turn, or two that a slow bot finds together."""
        data = self._read_up_to(start, _HEADER_SIZE)
        end = _HEADER_SIZE + _HEADER.unpack_from(data)[1] if data else 0
        data = self._read_up_to(data, end)
        self._unread = data[end:]
        self._expected = max(self._expected, 2 * end)
        return data[_HEADER_SIZE:end] if data else None

    def _read(self) -> bytes:
        try:
            return os.read(self._descriptor, _READ_SIZE)
        except ConnectionError:
            return b""

    def _read_up_to(self, start: bytes, size: int) -> bytes:
        """At least `size` bytes, or none if the connection ends first."""
        data = bytearray(start)
        while len(data) < size:
            more = self._read()
            if not more:
                return b""
            data += more
        return bytes(data)


def open_connection() -> Connection | Remote:
    """The socket if Fray has started this bot, and else the server that the environment names."""
    try:
        descriptor = int(os.environ["FRAY_FD"])
        os.fstat(descriptor)
    except (KeyError, ValueError, OSError):
        pass
    else:
        return Connection(descriptor)
    if not os.environ.get("SERVER_NAME", "").strip():
        sys.exit(
            "This is a bot: set SERVER_NAME and FRAY_TOKEN to play on a server, or try:\n"
            f"    fray match {GAME_NAME} {sys.argv[0]} house"
        )
    from ._remote import Remote

    return Remote()


# Output to a pipe is held back by default, and a bot that hangs would take its last prints along.
if "FRAY_FD" in os.environ and isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(line_buffering=True)
