"""Reads protobuf as Fray writes it.

A reader takes the bytes and the place after a tag, and returns a value and the place after that.
"""

from __future__ import annotations

from struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Item = TypeVar("Item")
    Reader = Callable[[bytes, int], tuple[Item, int]]

_unpack_double = Struct("<d").unpack_from


def read_int(data: bytes, at: int) -> tuple[int, int]:
    byte = data[at]
    if byte < 0x80:
        return byte, at + 1
    number = byte & 0x7F
    shift = 0
    while byte >= 0x80:
        at += 1
        shift += 7
        byte = data[at]
        number |= (byte & 0x7F) << shift
    return number - (number >> 63 << 64), at + 1  # Negative numbers take all 64 bits.


def read_extent(data: bytes, at: int) -> tuple[int, int]:
    """Reads a length, and returns where the bytes that it counts start and end."""
    size = data[at]
    if size < 0x80:
        return at + 1, at + 1 + size
    size, at = read_int(data, at)
    return at, at + size


def read_bool(data: bytes, at: int) -> tuple[bool, int]:
    return data[at] != 0, at + 1


def read_float(data: bytes, at: int) -> tuple[float, int]:
    return _unpack_double(data, at)[0], at + 8


def read_string(data: bytes, at: int) -> tuple[str, int]:
    at, end = read_extent(data, at)
    return data[at:end].decode(errors="replace"), end


def read_packed(data: bytes, at: int, read: Reader[Item]) -> tuple[list[Item], int]:
    at, end = read_extent(data, at)
    items = []
    while at < end:
        item, at = read(data, at)
        items.append(item)
    return items, end


def read_ints(data: bytes, at: int) -> tuple[list[int], int]:
    size = data[at]
    start, end = (at + 1, at + 1 + size) if size < 0x80 else read_extent(data, at)
    packed = data[start:end]
    if packed.isascii():  # Every number is below 128, and is its own byte.
        return list(packed), end
    return read_packed(data, at, read_int)


def read_repeated(
    data: bytes, at: int, end: int, tag: bytes, read: Reader[Item]
) -> tuple[list[Item], int]:
    """Reads items that each have their own tag, starting before the first."""
    items = []
    while data.startswith(tag, at, end):
        item, at = read(data, at + len(tag))
        items.append(item)
    return items, at
