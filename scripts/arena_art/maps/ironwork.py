"""What Foundry's rooms are built with."""

from ..textures import common, industry
from ..textures.canvas import Color
from .brushes import Pair, Point, Skin, along_x, along_y, around, block, column, loft, octagon
from .fittings import light
from .plan import Plan

UPSTAIRS = industry.STOREY
DECK = Skin(common.trim, industry.tread, common.iron)
STEPS = Skin(industry.concrete, industry.tread, ends=industry.riser)


def doorway(plan: Plan, at: Point, yaw: int, color: Color, has_doors: bool = False) -> None:
    """It leads toward `yaw` through a wall 64 thick, whose middle is `at`."""
    through = (-40, 40)
    with plan.at(at, yaw):
        plan.hollow((-32, 32), (-80, 80), (-16, 144))
        plan.add(block((-32, 32), (-80, 80), (-16, 0), common.iron))
        lintel = Skin(common.iron, ends=common.LAMPS[color])
        plan.add(block(through, (-64, 64), (128, 144), lintel))
        for side in (-1, 1):
            jamb = Skin(common.iron, ends=industry.hazard if has_doors else common.trim)
            plan.add(block(through, (side * 64, side * 80), (0, 144), jamb))
            plan.add(
                along_x(
                    [(side * 64, 96), (side * 64, 128), (side * 32, 128)], (-32, 32), common.iron
                )
            )
            light(plan, (side * 72, 0, 120), color, 110, 240)
            if has_doors:
                leaf = block(
                    (-8, 8), (0, side * 64), (0, 128), Skin(common.trim, ends=industry.door)
                )
                plan.part("func_door", leaf, angle=plan.heading(side * 90), speed=320, lip=4)


def deck(plan: Plan, x: Pair, y: Pair, top: int = UPSTAIRS) -> None:
    plan.add(block(x, y, (top - 16, top), DECK))


def railing(plan: Plan, start: Point, yaw: int, length: int) -> None:
    with plan.at(start, yaw):
        plan.add(block((0, length), (-1, 1), (0, 32), industry.railing))


def wall_lamp(plan: Plan, at: Point, yaw: int, color: Color, power: int = 150) -> None:
    with plan.at(at, yaw):
        plan.add(block((0, 8), (-8, 8), (-32, 32), Skin(common.iron, ends=common.LAMPS[color])))
        light(plan, (40, 0, 0), color, power, 400)


def ceiling_lamp(plan: Plan, at: Point, color: Color, power: int = 150, reach: int = 440) -> None:
    with plan.at(at):
        plan.add(block((-32, 32), (-8, 8), (-6, 0), Skin(common.iron, bottom=common.LAMPS[color])))
        light(plan, (0, 0, -48), color, power, reach)


def windows(plan: Plan, at: Point, yaw: int, *offsets: int) -> None:
    with plan.at(at, yaw):
        for y in offsets:
            plan.add(
                block((0, 4), around(y, 32), (0, 128), Skin(common.iron, ends=industry.window))
            )


def pillar(plan: Plan, x: int, y: int, z: Pair) -> None:
    """A steel one, on a concrete foot."""
    with plan.at((x, y, z[0])):
        foot = {0: octagon(32), 48: octagon(28)}
        plan.add(loft(foot, industry.concrete))
        plan.add(block((-16, 16), (-16, 16), (48, z[1] - z[0]), industry.girder))


def truss(plan: Plan, at: Point, yaw: int, half_span: int) -> None:
    """A roof beam along `yaw`, with a brace at each wall. `at` is the middle of its top."""
    with plan.at(at, yaw):
        plan.add(block(around(0, half_span), (-16, 16), (-32, 0), industry.girder))
        for side in (-1, 1):
            brace = ((0, -160), (0, -120), (88, -32), (128, -32))
            outline = [(side * (half_span - inward), z) for inward, z in brace]
            plan.add(along_y(outline, (-8, 8), industry.girder))


def vessel(plan: Plan, at: Point, radius: int, heights: Point, gauge: Skin) -> None:
    """A tank with a belt of gauges, and a pipe on top. The heights are those of their tops."""
    belt, shoulder, ceiling = heights
    with plan.at(at):
        body = {0: octagon(radius), shoulder: octagon(radius), shoulder + 32: octagon(radius - 32)}
        plan.add(loft(body, industry.tank))
        plan.add(column(octagon(radius + 4), (belt - 32, belt), gauge))
        plan.add(column(octagon(20), (shoulder + 32, ceiling), industry.pipe))


def crate(plan: Plan, x: int, y: int, z: int = 0, size: int = 64) -> None:
    plan.add(block((x, x + size), (y, y + size), (z, z + size), industry.crate))
