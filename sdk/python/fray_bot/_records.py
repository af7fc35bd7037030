"""What every record of a game can do."""

from __future__ import annotations


class Record:
    """Equal when its fields are. One without lists can also be kept in a set, or be a key."""

    __slots__: tuple[str, ...] = ()
    _fields: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        # A bot's own subclass keeps the fields of the record that it extends.
        cls._fields = cls._fields or cls.__slots__

    def _values(self) -> list[object]:
        return [getattr(self, name) for name in self._fields]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, type(self)):
            return self._values() == other._values()
        return NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self._values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._fields)
        return f"{type(self).__name__}({fields})"
