"""A seat in a match, and the two ways to play it."""

from __future__ import annotations

import sys
from time import monotonic

from ._connection import MESSAGE, PASS, Connection, open_connection
from ._decode import read_extent, read_float, read_int, read_ints, read_packed, read_string
from ._encode import ActionError, field, write_string
from ._records import Record
from .messages import (
    SCHEMA_FINGERPRINT,
    PlayerAction,
    PlayerState,
    _read_PlayerState,
    _write_PlayerAction,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._remote import Remote

# The tags of a Turn's fields, and of a Result's.
_TICK, _STATE, _DONE, _SEAT, _TIME_MS, _LAST_MISS, _RESULT = b"\x08\x12\x18\x20\x28\x32\x3a"
_BANK_MS, _USED_MS = b"\x40\x48"
_END, _REASON, _SCORES, _RANKS = b"\x0a\x12\x1a\x22"

_JOIN_REQUEST = field(b"\x0a", write_string, SCHEMA_FINGERPRINT, ".schema")


class Result(Record):
    """How a match ended."""

    __slots__ = ("end", "reason", "scores", "ranks")  # noqa: RUF023

    end: str
    """One of "finished", "tick_limit" and "aborted"."""
    reason: str
    """The game's own words, if it gave any."""
    scores: list[float]
    """In seat order: a bot's own is `scores[client.seat - 1]`."""
    ranks: list[int]
    """In seat order, from 1. Equal scores share a rank."""


def _read_result(data: bytes, at: int) -> tuple[Result, int]:
    at, end = read_extent(data, at)
    result = Result()
    result.end, result.reason, result.scores, result.ranks = "", "", [], []
    while at < end:
        tag = data[at]
        if tag == _END:
            result.end, at = read_string(data, at + 1)
        elif tag == _REASON:
            result.reason, at = read_string(data, at + 1)
        elif tag == _SCORES:
            result.scores, at = read_packed(data, at + 1, read_float)
        elif tag == _RANKS:
            result.ranks, at = read_ints(data, at + 1)
        else:
            break  # The rest is from a later Fray.
    return result, end


class Client:
    """One seat in one match. Get it from `connect`."""

    state: PlayerState
    """What the seat sees now. After an aborted match, what it saw last."""
    done: bool
    """Whether the match is over."""
    tick: int
    seat: int
    """From 1."""
    time_ms: int
    """The time allowed for this turn; 0 is no limit."""
    bank_ms: int
    """What the seat may still run over by, in all of this match."""
    used_ms: int
    """What the seat's previous turn was charged."""
    last_miss: str
    """Why the seat's previous turn was a miss; empty if it was not."""
    result: Result | None
    """Comes with `done`."""

    def __init__(self, connection: Connection | Remote, first_turn: bytes) -> None:
        self._connection = connection
        self.state = PlayerState()
        self.done = False
        self.seat = 0
        self.last_miss = ""
        self.result = None
        self._rest = b""
        self._take_turn(first_turn)

    def time_left_ms(self) -> float:
        """What remains of `time_ms` since the bot read this turn; infinite without a limit."""
        if not self.time_ms:
            return float("inf")
        return max(0.0, self.time_ms - 1000 * (monotonic() - self._asked_at))

    def do_action(self, action: PlayerAction) -> PlayerState:
        """Plays an action, and waits until the seat is asked again or the match is over.

        An action that breaks its declaration is a miss, whose reason comes in `last_miss`.
        """
        try:
            payload = _write_PlayerAction(action)
        except ActionError as error:
            return self.pass_turn(f"PlayerAction{error.path}: {error}")
        except RecursionError:
            return self.pass_turn("PlayerAction: it holds itself, or is nested too deeply")
        return self._answer(MESSAGE, payload)

    def pass_turn(self, reason: str = "the bot passed") -> PlayerState:
        """Misses this turn on purpose, and waits as `do_action` does."""
        return self._answer(PASS, reason.encode(errors="replace"))

    def _answer(self, flag: int, payload: bytes) -> PlayerState:
        if self.done:
            raise RuntimeError("the match is over: check client.done before each action")
        turn = self._connection.exchange(flag, payload)
        if turn is None:
            sys.exit()  # Fray stopped in mid-match, and has said why itself.
        self._take_turn(turn)
        return self.state

    def _take_turn(self, data: bytes) -> None:
        self._asked_at = monotonic()
        if data[0] != _TICK:
            self.tick = at = 0
        else:
            self.tick, at = (data[1], 2) if data[1] < 0x80 else read_int(data, 1)
        if data[at] == _STATE:
            self.state, at = _read_PlayerState(data, at + 1)
        rest = data[at:]
        if rest != self._rest:  # It seldom changes from one turn to the next.
            self._rest = rest
            earlier_miss = self.last_miss
            self._take_rest(rest)
            if self.last_miss and self.last_miss != earlier_miss:
                self._connection.report_miss(self.last_miss)
            if self.result:
                self._connection.finish(self.seat, self.result)

    def _take_rest(self, data: bytes) -> None:
        self.time_ms = self.bank_ms = self.used_ms = 0
        self.last_miss = ""
        at, end = 0, len(data)
        while at < end:
            tag = data[at]
            if tag == _SEAT:
                self.seat, at = read_int(data, at + 1)
            elif tag == _TIME_MS:
                self.time_ms, at = read_int(data, at + 1)
            elif tag == _BANK_MS:
                self.bank_ms, at = read_int(data, at + 1)
            elif tag == _USED_MS:
                self.used_ms, at = read_int(data, at + 1)
            elif tag == _DONE:
                self.done, at = data[at + 1] != 0, at + 2
            elif tag == _LAST_MISS:
                self.last_miss, at = read_string(data, at + 1)
            elif tag == _RESULT:
                self.result, at = _read_result(data, at + 1)
            else:
                break  # The rest is from a later Fray.


_latest: Client | None = None


def _join() -> Client | None:
    global _latest  # noqa: PLW0603 - a process has one socket.
    if _latest and not _latest.done:
        raise RuntimeError("this bot is in a match already: use current_client()")
    connection = _latest._connection if _latest else open_connection()
    first_turn = connection.exchange(MESSAGE, _JOIN_REQUEST)
    if first_turn is None:
        return None
    _latest = Client(connection, first_turn)
    return _latest


def connect() -> Client:
    """Joins the next match, and waits for the first turn. If no match follows, the bot exits."""
    return _join() or sys.exit()


def current_client() -> Client:
    """The client of the match being played, for a function given to `run`."""
    if not _latest:
        raise RuntimeError("there is no match yet: call run() or connect() first")
    return _latest


def run(
    choose: Callable[[PlayerState], PlayerAction | None],
    *,
    on_start: Callable[[Client], object] | None = None,
    on_end: Callable[[Client], object] | None = None,
) -> None:
    """Plays each turn with `choose`, and returns when no match follows.

    `on_start` is called before a match's first turn, on that turn's time; `on_end` after its last.
    If `choose` answers through `current_client()`, as with `pass_turn`, what it returns is ignored.
    """
    while client := _join():
        if on_start:
            on_start(client)
        while not client.done:
            state = client.state
            action = choose(state)
            if client.state is state and not client.done:  # Else `choose` has answered by itself.
                client.do_action(action)  # type: ignore[arg-type]  # None is a miss.
        if on_end:
            on_end(client)
