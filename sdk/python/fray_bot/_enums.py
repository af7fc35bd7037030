"""Enums. They are kept apart because `enum` is slow to import, and many games have none."""

from __future__ import annotations

import enum

from . import _decode, _encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    Member = TypeVar("Member", bound="Enum")


class Enum(str, enum.Enum):
    """A value is equal to its declared string, and prints as that."""

    def __str__(self) -> str:
        return str.__str__(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"


def adopt(kind: type[Enum], value: object) -> Any:
    """Turns strings into members, in lists too. What fits no member is left for the writer."""
    if isinstance(value, (list, tuple)):
        return [adopt(kind, item) for item in value]
    if type(value) is str:
        return kind._value2member_map_.get(value, value)
    return value


def reader(kind: type[Member]) -> Callable[[bytes, int], tuple[Member, int]]:
    members = list(kind)

    def read(data: bytes, at: int) -> tuple[Member, int]:
        place, at = _decode.read_int(data, at)
        return members[place], at

    return read


def writer(kind: type[Enum]) -> Callable[[object], bytes]:
    places = {member.value: _encode.varint(place) for place, member in enumerate(kind)}

    def write(value: object) -> bytes:
        if isinstance(value, str) and value in places:
            return places[value]
        choices = _encode.shorten(", ".join(map(repr, places)))
        raise _encode.mismatch(f"{kind.__name__} ({choices})", value)

    return write
