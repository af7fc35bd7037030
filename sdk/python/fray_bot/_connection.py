"""Frames on the socket that Fray gives to a bot it starts."""

from __future__ import annotations

import io
import os
import sys
from struct import Struct

from .messages import GAME_NAME

MESSAGE = 0  # The flag of a frame that holds protobuf.
PASS = 1  # The flag of one that holds the reason for passing a turn.

_HEADER = Struct(">BI")  # The flag, and the length of what follows.
_HEADER_SIZE = _HEADER.size
_READ_SIZE = 1 << 16


class Connection:
    """Costs one system call each way for a turn of ordinary size."""

    __slots__ = ("_descriptor", "_unread")

    def __init__(self) -> None:
        try:
            self._descriptor = int(os.environ["FRAY_FD"])
            os.fstat(self._descriptor)
        except (KeyError, ValueError, OSError):
            command = f"fray match {GAME_NAME} {sys.argv[0]} house"
            sys.exit(f"This is a bot, and Fray must start it. Try:\n    {command}")
        self._unread = b""

    def send(self, flag: int, payload: bytes) -> None:
        # Prints go first, so that Fray files them under this tick.
        sys.stdout.flush()
        sys.stderr.flush()
        frame = _HEADER.pack(flag, len(payload)) + payload
        try:
            while frame:
                frame = frame[os.write(self._descriptor, frame) :]
        except ConnectionError:
            pass  # Fray has gone, as the next read will find.

    def receive(self) -> bytes | None:
        """The next frame's payload, or None once Fray has closed the connection."""
        data = self._unread or self._read()
        if len(data) < _HEADER_SIZE:
            data = self._read_up_to(data, _HEADER_SIZE)
            if not data:
                return None
        end = _HEADER_SIZE + _HEADER.unpack_from(data)[1]
        if len(data) < end:
            data = self._read_up_to(data, end)
            if not data:
                return None
        self._unread = data[end:]  # A slow bot may find the match's last turn here already.
        return data[_HEADER_SIZE:end]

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


# Output to a pipe is held back by default, and a bot that hangs would take its last prints along.
if "FRAY_FD" in os.environ and isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(line_buffering=True)
