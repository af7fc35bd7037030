"""Writes an action as protobuf. Its types are checked here, and its ranges by Fray.

A writer takes whatever the bot put in a field, and returns the bytes without a tag or a length.
"""

from __future__ import annotations

from struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Writer = Callable[[object], bytes]

_LONGEST_QUOTE = 120
_SIZED = 2  # The wire type of what has a length.
_ONE_BYTE = [bytes([number]) for number in range(0x80)]
_pack_double = Struct("<d").pack


class ActionError(Exception):
    """A value does not fit its field."""

    path = ""  # Such as ".moves[2].x". It grows from the right, as the error rises.


def shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def mismatch(expected: str, value: object) -> ActionError:
    try:
        got = shorten(repr(value))
    except ValueError:  # Python refuses to print an int of thousands of digits.
        got = f"a huge {type(value).__name__}"
    return ActionError(f"expected {expected}, got {got}")


def varint(number: int) -> bytes:
    if number < 0x80:
        return _ONE_BYTE[number]
    data = bytearray()
    while number >= 0x80:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    data.append(number)
    return bytes(data)


def _number(value: Any, expected: str) -> float:
    """Takes anything that acts as a number, as NumPy's do. A float holds any 32-bit int."""
    if not isinstance(value, (str, bytes, bytearray)):
        try:
            return float(value)
        except (TypeError, ValueError, OverflowError):
            pass
    raise mismatch(expected, value)


def write_int(value: object) -> bytes:
    if type(value) is int and 0 <= value < 0x80:
        return _ONE_BYTE[value]
    number = _number(value, "int")
    if not number.is_integer():
        raise mismatch("int", value)
    if not -(2**31) <= number < 2**31:
        raise mismatch("int of 32 bits", value)
    return varint(int(number) % 2**64)


def write_bool(value: object) -> bytes:
    number = _number(value, "bool")
    if number not in (0, 1):
        raise mismatch("bool", value)
    return _ONE_BYTE[int(number)]


def write_float(value: object) -> bytes:
    return _pack_double(_number(value, "float"))


def write_string(value: object) -> bytes:
    if not isinstance(value, str):
        raise mismatch("string", value)
    try:
        return value.encode()
    except UnicodeEncodeError:
        raise mismatch("valid Unicode", value) from None


def field(tag: bytes, write: Writer, value: object, step: str) -> bytes:
    """Writes a zero too, so that Fray never takes it for a field left out."""
    try:
        data = write(value)
    except ActionError as error:
        error.path = step + error.path
        raise
    return tag + varint(len(data)) + data if tag[0] & 7 == _SIZED else tag + data


def int_field(tag: bytes, value: object, step: str) -> bytes:
    """The commonest field of all, in one call."""
    if type(value) is int and 0 <= value < 0x80:
        return tag + _ONE_BYTE[value]
    return field(tag, write_int, value, step)


def optional(tag: bytes, write: Writer, value: object, step: str) -> bytes:
    return b"" if value is None else field(tag, write, value, step)


def _items(value: Any) -> list[object]:
    """Takes whatever has items, such as a tuple or a NumPy array."""
    if not isinstance(value, (str, dict)):
        try:
            iterator = iter(value)
        except TypeError:
            pass
        else:
            return list(iterator)
    raise mismatch("a list", value)


def repeated(tag: bytes, write: Writer, value: object, step: str) -> bytes:
    try:
        items = enumerate(_items(value))
        return b"".join([field(tag, write, item, f"[{place}]") for place, item in items])
    except ActionError as error:
        error.path = step + error.path
        raise
