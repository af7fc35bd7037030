"""Goes up to a limit of docs/limits.md, and one past it."""

from collections.abc import Callable
from dataclasses import dataclass

import pytest

LONG = pytest.mark.acceptance


@dataclass
class Limit:
    """`prepare(fray, size)` writes an input, and gives the command that takes it."""

    most: int
    prepare: Callable
    refusal: str  # Part of the message, which names the limit.
    status: int = 1  # 0 for a warning.
    cheap: bool = False  # `make test` goes past it too.


def each_side_of(limits):
    """Parametrises a test with each limit of a table, and whether to go past it."""
    rows = [
        pytest.param(limit, past, id=f"{side} {name}", marks=[] if past and limit.cheap else LONG)
        for name, limit in limits.items()
        for side, past in (("at", False), ("past", True))
    ]
    return pytest.mark.parametrize(("limit", "past"), rows)


def try_limit(fray, limit, past):
    command = limit.prepare(fray, limit.most + past)
    done = fray.run(*command, status=limit.status if past else 0)
    assert (limit.refusal in done.stderr) == past, done.stderr[:2000]


def lua_list(texts):
    return "{" + ", ".join(f'"{text}"' for text in texts) + "}"


def match(*flags):
    """Of the game that the snippets write. It is recorded, so that all of it runs."""
    return ["match", "sample", "random", "random", "--record", "match.replay", *flags]
