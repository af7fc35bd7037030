"""Shapes as SVG text, and sheets of them in the form that Aseprite exports."""

import json
import math
from dataclasses import dataclass

INK, CREAM, RED, GOLD = "#2b1533", "#fff3d6", "#e8404a", "#ffc93c"
ORANGE, BROWN, CORK, STEEL = "#ff8a2b", "#8a4a2c", "#dba468", "#aab6cc"

DENSITY = 1.6  # A sprite's pixels to a unit of the scene, so that it is sharp on a large screen.
COLUMNS = 6

Value = str | float


def tag(name: str, content: str = "", **attributes: Value) -> str:
    def spell(value: Value) -> str:
        return value if isinstance(value, str) else f"{round(value, 2):g}"

    words = "".join(f' {key.replace("_", "-")}="{spell(it)}"' for key, it in attributes.items())
    return f"<{name}{words}>{content}</{name}>" if content else f"<{name}{words}/>"


def path(outline: str, fill: str = "none", **more: Value) -> str:
    return tag("path", "", d=outline, fill=fill, **more)


def circle(x: float, y: float, radius: float, fill: str, **more: Value) -> str:
    return tag("circle", "", cx=x, cy=y, r=radius, fill=fill, **more)


def rect(x: float, y: float, width: float, height: float, fill: str, **more: Value) -> str:
    return tag("rect", "", x=x, y=y, width=width, height=height, fill=fill, **more)


def star(points: int, outer: float, inner: float, fill: str, **more: Value) -> str:
    turns = [(math.pi * i / points, inner if i % 2 else outer) for i in range(2 * points)]
    corners = (f"{round(r * math.sin(turn))} {round(-r * math.cos(turn))}" for turn, r in turns)
    return path(f"M{' '.join(corners)}Z", fill, **more)


def group(*parts: str, **attributes: Value) -> str:
    return tag("g", "".join(parts), **attributes)


def flat(*parts: str, **attributes: Value) -> str:
    """Without the outline that all else has."""
    return group(*parts, stroke="none", **attributes)


def at(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0) -> str:
    return group(*parts, transform=f"translate({x:g} {y:g}) rotate({turn:g}) scale({scale:g})")


def use(name: str) -> str:
    return tag("use", href=f"#{name}")


def document(width: float, height: float, *parts: str, density: float = 1) -> str:
    return (
        tag(
            "svg",
            "\n".join(["", *parts, ""]),
            xmlns="http://www.w3.org/2000/svg",
            width=width * density,
            height=height * density,
            viewBox=f"0 0 {width:g} {height:g}",
            stroke=INK,
            stroke_width=3,
            stroke_linejoin="round",
            stroke_linecap="round",
        )
        + "\n"
    )


def json_lines(members: dict[str, object]) -> str:
    """JSON in which each member, and each object in a list, has a line."""

    def spell(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(f"    {json.dumps(each)}" for each in value) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {spell(it)}' for key, it in members.items()) + "\n}\n"


@dataclass
class Sequence:
    name: str
    milliseconds: int  # Of each frame.
    frames: list[str]  # Each is drawn about (0, 0).
    loops: bool = False


def sheet(name: str, size: int, sequences: list[Sequence], **shared: str) -> dict[str, str]:
    """A picture with square frames, and its description. A frame can `use` a shared part."""
    cells: list[str] = []
    frames: list[object] = []
    tags: list[object] = []
    pixels = round(size * DENSITY)
    for each in sequences:
        span = {"name": each.name, "from": len(cells), "to": len(cells) + len(each.frames) - 1}
        tags.append(span | ({} if each.loops else {"repeat": "1"}))
        for frame in each.frames:
            row, column = divmod(len(cells), COLUMNS)
            cells.append(at((column + 0.5) * size, (row + 0.5) * size, frame))
            place = {"x": column * pixels, "y": row * pixels, "w": pixels, "h": pixels}
            frames.append({"frame": place, "duration": each.milliseconds})

    parts = tag("defs", "".join(group(part, id=key) for key, part in shared.items()))
    width, height = min(len(cells), COLUMNS) * size, math.ceil(len(cells) / COLUMNS) * size
    meta = {"image": f"{name}.svg", "frameTags": tags}
    description = {"scale": 1 / DENSITY, "filter": "linear", "frames": frames, "meta": meta}
    return {
        f"art/{name}.svg": document(width, height, parts, *cells, density=DENSITY),
        f"art/{name}.json": json_lines(description),
    }
