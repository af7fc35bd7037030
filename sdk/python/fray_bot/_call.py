"""One gRPC call of `Play`, on a connection of its own. grpcio is given messages as bytes."""

from __future__ import annotations

import atexit
import os
import re
import sys
from queue import SimpleQueue

from ._server import PlayError, Server
from .messages import GAME_NAME, SCHEMA_FINGERPRINT


def _installing_advice() -> str:
    """Most systems' own Python refuses to install anything."""
    if sys.prefix != sys.base_prefix:
        return f"run `{sys.executable} -m pip install grpcio`"
    python = r".venv\Scripts\python" if os.name == "nt" else ".venv/bin/python"
    steps = f"`{sys.executable} -m venv .venv` and `{python} -m pip install grpcio`"
    return f"run {steps}, then start the bot with `{python}`"


os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # Its log would bury the one sentence that helps.
try:
    import grpc  # type: ignore[import-untyped, unused-ignore]
except ImportError:
    sys.exit(f"Playing on a server needs grpcio: {_installing_advice()}.")

_METHOD = f"/fray.{GAME_NAME.replace('-', '_')}.Game/Play"
_SILENCE_MS = 10_000  # The wait for a connection, before a ping, and for the ping's answer.
_MAX_TURN_SIZE = 64 << 20

# grpcio reports every fault below gRPC as a status, and only its words tell them apart.
_UNTRUSTED = re.compile(r"certificate|verification|peer name", re.IGNORECASE)
_UNREACHABLE = re.compile(r"refused|unreachable|no route|resolv|dns|timed out|timeout", re.I)
_FOREIGN = re.compile(r"failed to connect|http2 header|content-type", re.IGNORECASE)
_BROKEN = re.compile(r"RST_STREAM|stream removed", re.IGNORECASE)


class LinkError(PlayError):
    """A failure that may pass, and so is worth another call in mid-match."""


def _open_channel(server: Server) -> grpc.Channel:
    options: dict[str, int | str] = {
        "grpc.enable_http_proxy": int(not server.is_loopback),
        "grpc.enable_retries": 0,
        "grpc.use_local_subchannel_pool": 1,  # Else it inherits an earlier call's back-off.
        "grpc.max_receive_message_length": _MAX_TURN_SIZE,
        "grpc.min_reconnect_backoff_ms": _SILENCE_MS,
        "grpc.keepalive_time_ms": _SILENCE_MS,
        "grpc.keepalive_timeout_ms": _SILENCE_MS,
        "grpc.http2.ping_timeout_ms": _SILENCE_MS,
        "grpc.http2.max_pings_without_data": 0,
    }
    target = f"dns:///{server.address}"
    if not server.is_secure:
        return grpc.insecure_channel(target, list(options.items()))
    if server.pin and server.pin.name:
        options["grpc.ssl_target_name_override"] = server.pin.name
    roots = grpc.ssl_channel_credentials(server.pin.pem if server.pin else None)
    return grpc.secure_channel(target, roots, list(options.items()))


class Call:
    """Opening it takes the seat. Whatever goes wrong is raised by `receive`."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._actions: SimpleQueue[bytes | None] = SimpleQueue()
        self._channel = _open_channel(server)
        metadata = [
            ("authorization", f"Bearer {server.token}"),
            ("fray-schema", SCHEMA_FINGERPRINT),
            ("fray-strict", "1"),
            ("fray-match", server.match),
        ]
        play = self._channel.stream_stream(_METHOD)
        self._turns = play(iter(self._actions.get, None), metadata=metadata)
        atexit.register(self.close)

    def await_seat(self) -> tuple[str | None, bool]:
        """The number of the seat that the server has given, if any, and if its match has ended."""
        head = dict(self._turns.initial_metadata() or ())
        self._server.match = head.get("fray-match", self._server.match)
        return head.get("fray-seat"), "fray-ended" in head

    def send(self, action: bytes) -> None:
        self._actions.put(action)

    def receive(self) -> bytes:
        try:
            turn: bytes = next(self._turns)
        except (grpc.RpcError, StopIteration):
            raise self._explain(self._turns.code().name, self._turns.details() or "") from None
        return turn

    def close(self) -> None:
        atexit.unregister(self.close)
        self._channel.close()
        self._actions.put(None)

    def _explain(self, status: str, details: str) -> PlayError:
        address, words = self._server.address, details.rstrip(".")
        if status == "UNAVAILABLE" and _UNTRUSTED.search(details):
            return self._server.distrust()
        if status == "UNAVAILABLE" and _UNREACHABLE.search(details):
            return LinkError(f"Nothing answers at {address}: check SERVER_NAME and the server.")
        if status == "UNIMPLEMENTED" or _FOREIGN.search(details):
            return LinkError(f"What answers at {address} is not a Fray server: check SERVER_NAME.")
        if status in ("OK", "CANCELLED", "UNAVAILABLE") or _BROKEN.search(details):
            return LinkError(f"The server at {address} hung up: try again.")
        if status == "ABORTED":
            return PlayError(f"This bot has lost its seat: {words}.")
        refused = "FRAY_TOKEN" if status == "UNAUTHENTICATED" else "this bot"
        return PlayError(f"The server at {address} refused {refused}: {words}.")
