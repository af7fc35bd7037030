"""What Skyway's islands are built with."""

from ..textures import marble
from ..textures.canvas import Texture
from ..textures.marble import Livery
from .brushes import Brush, Pair, Point, Skin, around, block, column, hull, loft, octagon, rectangle
from .fittings import above, arch
from .plan import Plan

WALL = Skin(marble.cornice, marble.coping, marble.ashlar)


def diamond(radius: int) -> list[Pair]:
    return [(radius, 0), (0, radius), (-radius, 0), (0, -radius)]


def crystal(z: int, radius: int, livery: Livery) -> Brush:
    tips = {z + side * 2 * radius: [(0, 0)] for side in (-1, 1)}
    return loft({z: diamond(radius), **tips}, livery.crystal)


def island(plan: Plan, half: Pair, chamfer: int, floor: Texture, livery: Livery) -> None:
    """Its floor is at zero. A crystal hangs under its keel."""

    def outline(inset: int) -> list[Pair]:
        return rectangle(
            around(0, half[0] - inset), around(0, half[1] - inset), chamfer - inset // 2
        )

    tip = -64 - min(half)
    plan.add(
        column(outline(0), (-32, 0), Skin(marble.cornice, floor, marble.ashlar)),
        column(outline(16), (-48, -32), livery.beacon),
        loft({-48: outline(16), tip: octagon(48)}, marble.keel),
        crystal(tip - 32, 48, livery),
    )


def bridge(plan: Plan, start: Point, end: Point, left: Pair) -> None:
    """`left` leads from its middle line to its edge, which has a kerb too high to step over."""

    def strip(shares: Pair, z: Pair, skin: Skin) -> Brush:
        return hull(
            (
                (x + left[0] * share // 8, y + left[1] * share // 8, floor + height)
                for x, y, floor in (start, end)
                for share in shares
                for height in z
            ),
            skin,
        )

    plan.add(strip((-7, 7), (-16, 0), Skin(marble.ashlar, marble.slates)))
    plan.add(*(strip((side * 7, side * 8), (-8, 24), WALL) for side in (-1, 1)))


def parapet(plan: Plan, x: Pair, y: Pair, floor: int = 0) -> None:
    plan.add(block(x, y, (floor, floor + 32), WALL))


def screen(plan: Plan, at: Point, yaw: int, livery: Livery) -> None:
    """A wall to hide behind, with a banner on each side."""
    with plan.at(at, yaw):
        plan.add(block((-12, 12), (-64, 64), (0, 104), marble.ashlar))
        plan.add(block((-16, 16), (-72, 72), (104, 120), marble.coping))
        plan.add(block((-14, 14), (-20, 20), (24, 104), Skin(marble.brass, ends=livery.banner)))


def pillar(plan: Plan, at: Point, height: int) -> None:
    with plan.at(at):
        plan.add(column(octagon(28), (0, 16), Skin(marble.coping, marble.ashlar)))
        plan.add(column(octagon(20), (16, height - 24), marble.fluting))
        plan.add(loft({height - 24: octagon(20), height: octagon(32)}, marble.brass))


def obelisk(plan: Plan, at: Point, height: int, livery: Livery) -> None:
    with plan.at(at):
        foot, top = (rectangle(around(0, half), around(0, half)) for half in (28, 16))
        plan.add(loft({0: foot, height: top, height + 16: [(0, 0)]}, marble.ashlar))
        plan.add(crystal(height + 56, 16, livery))


def gate(plan: Plan, at: Point, yaw: int, half_span: int, livery: Livery) -> None:
    with plan.at(at, yaw):
        for side in (-1, 1):
            y = (side * (half_span - 8), side * (half_span + 40))
            plan.add(block((-24, 24), y, (0, 112), marble.ashlar))
    with plan.at(above(at, 112), yaw):
        plan.add(
            *arch((-16, 16), half_span, half_span, 32, Skin(livery.beacon, ends=marble.cornice))
        )


def cypress(plan: Plan, at: Point, height: int) -> None:
    with plan.at(at):
        plan.add(column(octagon(28), (0, 24), Skin(marble.coping, marble.lawn)))
        crown = {24: octagon(16), 72: octagon(32), height: [(0, 0)]}
        plan.add(loft(crown, marble.leaves))
