"""A seat on a server, kept through broken connections. Only a bot started by hand imports this."""

from __future__ import annotations

import sys
from time import monotonic, sleep

from ._connection import PASS
from ._encode import varint
from ._server import PlayError, Server

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import TracebackType

    from ._call import Call
    from ._client import Result

_PASS_TAG = b"\xfa\x7f"  # On a server, a pass is an action with only its reason, as field 2047.
_LONGEST_REASON = 4000
_GAME_FAULT = "a fault in the game: see the match's page"  # The only abort that has no reason.
_PATIENCE_S = 30  # How long a lost server is called again.
_FIRST_PAUSE_S = 0.02
_LONGEST_PAUSE_S = 1.0


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def _as_pass(reason: bytes) -> bytes:
    text = reason[:_LONGEST_REASON].decode(errors="ignore").encode()
    return _PASS_TAG + varint(len(text)) + text


def _leave_untraced(interrupt: KeyboardInterrupt) -> None:
    """The bot may still catch it. If it does not, where the SDK was waiting is of no interest."""
    usual = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if error is not interrupt:
            usual(kind, error, trace)

    sys.excepthook = hook


class Remote:
    """Stands in for a `Connection`, for one match."""

    def __init__(self) -> None:
        try:
            self._server = Server()
        except PlayError as error:
            sys.exit(str(error))
        self._call: Call | None = None
        self._was_seated = False
        self._lost_at: float | None = None
        self._is_over = False

    def exchange(self, flag: int, payload: bytes) -> bytes | None:
        """Answers a turn, and returns the next, or None after the match. Opening a call joins."""
        if self._is_over:
            return None
        sys.stdout.flush()
        if self._call:
            self._call.send(_as_pass(payload) if flag == PASS else payload)
        try:
            return self._await_turn()
        except PlayError as error:
            sys.exit(str(error))
        except KeyboardInterrupt as interrupt:
            _leave_untraced(interrupt)
            raise

    def report_miss(self, reason: str) -> None:
        _say(f"Missed a turn: {reason}")

    def finish(self, seat: int, result: Result) -> None:
        """After the last turn."""
        self._is_over = True
        self._hang_up()
        reason = f" ({result.reason})" if result.reason else ""
        if result.end == "aborted":
            _say(f"The match was aborted ({result.reason or _GAME_FAULT}).")
        else:
            rank, score = result.ranks[seat - 1], result.scores[seat - 1]
            standing = f"ranks {rank} of {len(result.ranks)}, with a score of {score:.15g}"
            _say(f"The match is over{reason}: seat {seat} {standing}.")

    def _await_turn(self) -> bytes:
        """A new call repeats an open turn, so the answer that the old one was owed is dropped."""
        from ._call import Call, LinkError  # Late, so that a wrong setting is told before grpcio.

        pause = _FIRST_PAUSE_S
        while True:
            try:
                if not self._call:
                    self._call = Call(self._server)
                    self._greet(*self._call.await_seat())
                return self._call.receive()
            except LinkError:
                if not self._was_seated:
                    raise
            self._hang_up()
            self._bear_loss()
            sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_S)

    def _greet(self, seat: str | None, has_ended: bool) -> None:
        if has_ended and not self._was_seated:
            _say("The match of this token has ended already; another match needs another token.")
        elif seat:
            waiting = "" if self._was_seated else "; waiting for the match"
            _say(f"Connected to {self._server.address} as seat {seat}{waiting}.")
            self._was_seated, self._lost_at = True, None

    def _bear_loss(self) -> None:
        if self._lost_at is None:
            self._lost_at = monotonic()
            _say("The connection broke; trying again.")
        elif monotonic() - self._lost_at > _PATIENCE_S:
            address = self._server.address
            raise PlayError(f"The server at {address} has been gone for {_PATIENCE_S} seconds.")

    def _hang_up(self) -> None:
        if self._call:
            self._call.close()
        self._call = None
