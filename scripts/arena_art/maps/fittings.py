"""What the maps are furnished with. Each thing is placed by its feet."""

import math
from collections.abc import Iterator

from ..textures import common
from ..textures.canvas import Color
from .brushes import Brush, Cover, Pair, Point, Skin, along_x, around, block, column, octagon
from .plan import Plan

GRAVITY = 800
STEP = 16
WAIST = 24  # From a player's feet to its origin, and from the floor to an item's.


def above(point: Point, height: int) -> Point:
    return point[0], point[1], point[2] + height


def light(plan: Plan, at: Point, color: Color, power: int, reach: int) -> None:
    plan.point("light", at, light=power, _color=color, wait=round(power / reach, 2))


def spawn(plan: Plan, at: Point, yaw: int, class_name: str = "info_player_deathmatch") -> None:
    plan.point(class_name, above(at, WAIST), angle=plan.heading(yaw))


def items(plan: Plan, class_name: str, *places: Point) -> None:
    shift = 16 if class_name == "item_health" else 0  # Its origin is its corner.
    for x, y, z in map(plan.frame.locate, places):
        plan.part(class_name, origin=(x - shift, y - shift, z + WAIST))


def prize(plan: Plan, class_name: str, at: Point) -> None:
    """An item on a plinth, which marks its place while it is away."""
    with plan.at(at):
        plan.add(column(octagon(32), (0, 4), Skin(common.trim, common.plinth)))
        items(plan, class_name, (0, 0, 4))


def stairs(plan: Plan, foot: Point, yaw: int, size: Point, skin: Skin) -> None:
    """`foot` is the middle of their lowest edge, and `size` their length, width and height."""
    length, width, height = size
    run = length * STEP // height
    with plan.at(foot, yaw):
        for step in range(height // STEP):
            plan.add(
                block(
                    (step * run, (step + 1) * run),
                    around(0, width // 2),
                    (0, (step + 1) * STEP),
                    skin,
                )
            )


def arch(x: Pair, half_span: int, rise: int, depth: int, cover: Cover) -> Iterator[Brush]:
    """Five stones that spring from z = 0, and span the y axis."""

    def curve(growth: int) -> list[Pair]:
        angles = (math.radians(36 * joint) for joint in range(6))
        return [
            (
                4 * round((half_span + growth) * math.cos(angle) / 4),
                4 * round((rise + growth) * math.sin(angle) / 4),
            )
            for angle in angles
        ]

    inner, outer = curve(0), curve(depth)
    for stone in range(5):
        yield along_x([*inner[stone : stone + 2], *outer[stone : stone + 2]], x, cover)


def jump_pad(plan: Plan, name: str, at: Point, landing: Point, clearance: int) -> None:
    """It throws a player so much higher than the higher of its two ends."""
    top = max(at[2], landing[2]) + clearance
    rising, falling = (math.sqrt(2 * (top - end[2]) / GRAVITY) for end in (at, landing))
    x, y = (
        8 * round((at[i] + (landing[i] - at[i]) * rising / (rising + falling)) / 8) for i in (0, 1)
    )
    plan.point("target_position", (x, y, top + 16), targetname=name)
    with plan.at(at):
        plan.add(column(octagon(48), (0, 8), Skin(common.trim, common.jump_pad)))
        plan.part("trigger_push", block((-24, 24), (-24, 24), (8, 24), common.trigger), target=name)
        light(plan, (0, 0, 40), (70, 200, 255), 130, 200)


def teleporter(plan: Plan, name: str, at: Point, yaw: int) -> None:
    """A gate that faces `yaw`, and leads to the `arrival` of that name."""
    frame = Skin(common.iron, ends=common.LAMPS[common.VIOLET])
    with plan.at(at, yaw):
        for side in (-1, 1):
            jamb = [(side * 48, 0), (side * 64, 0), (side * 64, 104), (side * 48, 96)]
            haunch = [(side * 48, 96), (side * 64, 104), (side * 32, 144), (side * 24, 128)]
            plan.add(along_x(jamb, (-16, 16), frame), along_x(haunch, (-16, 16), frame))
        plan.add(along_x([(-24, 128), (24, 128), (32, 144), (-32, 144)], (-16, 16), frame))
        veil = [(side * y, z) for side in (-1, 1) for y, z in ((48, 0), (48, 96), (24, 128))]
        plan.part("func_illusionary", along_x(veil, (-2, 2), common.star_teleport))
        plan.part(
            "trigger_teleport", block((-8, 8), (-48, 48), (0, 96), common.trigger), target=name
        )
        light(plan, (48, 0, 64), common.VIOLET, 170, 280)


def arrival(plan: Plan, name: str, at: Point, yaw: int) -> None:
    plan.point("info_teleport_destination", at, targetname=name, angle=plan.heading(yaw))
