"""Makes the data that `fray replay export` would embed in the page."""

import base64
from typing import Any

Json = dict[str, Any]

BLACK, WHITE, RED, GREEN, BLUE = "#000000", "#ffffff", "#ff0000", "#00ff00", "#0000ff"


def item(name: str, kind: str, x: float, y: float, **fields: Any) -> Json:
    return {"id": name, "type": kind, "position": [x, y], "size": [1, 1], "layer": 0, **fields}


def rect(name: str, x: float, y: float, color: str = RED, **fields: Any) -> Json:
    return item(name, "shape", x, y, shape="rect", color=color, **fields)


def line(name: str, points: list[tuple[float, float]], color: str = RED) -> Json:
    return item(name, "shape", 0, 0, shape="line", points=points, stroke=0.4, color=color)


def removed(name: str) -> Json:
    return {"id": name, "removed": True}


def address(content: bytes, media_type: str = "application/octet-stream") -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def svg(attributes: str, body: str) -> str:
    source = f'<svg xmlns="http://www.w3.org/2000/svg" {attributes}>{body}</svg>'
    return address(source.encode(), "image/svg+xml")


def stream(changes_by_frame: list[list[Json]], grid: tuple[int, int] = (4, 4)) -> list[Json]:
    updates: list[Json] = [
        {"index": index, "changes": changes} for index, changes in enumerate(changes_by_frame)
    ]
    if updates:
        updates[0].update(grid=grid, background=BLACK)
    return updates


def replay(
    changes_by_frame: list[list[Json]],
    *,
    grid: tuple[int, int] = (4, 4),
    names: tuple[str, ...] = ("ada", "bob"),
    first_tick: int = 0,
    tick_rate: int = 0,
    **fields: Any,
) -> Json:
    """Every seat sees the same stream, and nobody acts."""
    ticks = range(first_tick, first_tick + len(changes_by_frame))
    game = {"name": "test", "author": "Fray", "version": "1", "tickRate": tick_rate, "colors": []}
    return {
        "game": game,
        "seed": "7",
        "options": {},
        "players": [{"name": name, "team": 0} for name in names],
        "assets": {},
        "frames": [
            {"tick": tick, "scores": [0] * len(names), "actions": [], "misses": [], "logs": []}
            for tick in ticks
        ],
        "streams": [stream(changes_by_frame, grid)],
        "streamOf": [0] * (len(names) + 1),
        "result": None,
        "damage": None,
        **fields,
    }


def still_replay(frame_count: int, **fields: Any) -> Json:
    return replay([[] for _ in range(frame_count)], **fields)


def result(*outcomes: str, end: str = "finished", reason: str = "") -> Json:
    standings = {"win": (3, 1), "draw": (1, 1), "loss": (0, 2)}
    players = [
        {"score": standings[each][0], "rank": standings[each][1], "missed": 0, "outcome": each}
        for each in outcomes
    ]
    return {"end": end, "reason": reason, "ticks": 2, "hash": "9f2c", "players": players}
