"""The casting hall, in orange. The power-up lies amid lava, under a hammer that a button drops."""

from ...textures import common, industry
from ...textures.common import AMBER, AQUA, EMBER, ICE, LIME
from ..brushes import Box, Skin, block, column, loft, octagon, rectangle
from ..fittings import items, light, prize, spawn, stairs
from ..ironwork import (
    STEPS,
    UPSTAIRS,
    ceiling_lamp,
    deck,
    doorway,
    pillar,
    railing,
    truss,
    wall_lamp,
    windows,
)
from ..plan import EAST, NORTH, SOUTH, WEST, Plan

ROOF = 576
GLOW = (255, 128, 48)


def shell(plan: Plan) -> None:
    air = Box((-512, 512), (-448, 448), (0, ROOF))
    plan.room(air, industry.brick, industry.paving, industry.roof)
    doorway(plan, (-544, -224, 0), WEST, AQUA)
    doorway(plan, (-544, 128, UPSTAIRS), WEST, AQUA)
    doorway(plan, (544, 288, 0), EAST, ICE)
    doorway(plan, (-192, -480, 0), SOUTH, AMBER, has_doors=True)
    doorway(plan, (256, -480, UPSTAIRS), SOUTH, AMBER)
    doorway(plan, (-432, 480, UPSTAIRS), NORTH, LIME)
    doorway(plan, (416, 480, 0), NORTH, EMBER, has_doors=True)
    for y in (-272, 272):
        truss(plan, (0, y, ROOF), EAST, 512)
        for x in (-336, 336):
            pillar(plan, x, y, (0, ROOF - 32))
    windows(plan, (-512, 0, 400), EAST, -128, 0, 128)
    windows(plan, (512, 0, 400), WEST, -128, 0, 128)
    windows(plan, (0, -448, 400), NORTH, -192, -64, 64, 192)
    for x, y in ((-400, 0), (400, 0), (0, -340)):
        light(plan, (x, y, 440), ICE, 110, 520)


def balconies(plan: Plan) -> None:
    deck(plan, (-512, 512), (-448, -288))
    deck(plan, (-512, -352), (-288, 448))
    stairs(plan, (448, 96, 0), SOUTH, (384, 128, UPSTAIRS), STEPS)
    for x in (-320, 128):
        railing(plan, (x, -290, UPSTAIRS), EAST, 192)
    railing(plan, (-354, -256, UPSTAIRS), NORTH, 256)
    for x, y in ((64, -368), (384, -368), (-432, 0), (-432, 320)):
        ceiling_lamp(plan, (x, y, UPSTAIRS - 16), AMBER, 130, 380)
    for x, y, yaw in ((-320, -448, NORTH), (0, -448, NORTH), (-512, -96, EAST), (512, -192, WEST)):
        wall_lamp(plan, (x, y, UPSTAIRS + 104), yaw, AMBER, 130)


def pit(plan: Plan) -> None:
    """Its lava is shallow enough to jump out of."""
    for outline in (((-240, 240), (-176, 176)), ((-48, 48), (176, 352))):
        plan.room(Box(*outline, (-32, 0)), common.iron, common.iron, common.iron)
    kerb = Skin(common.iron, industry.hazard)
    for side in (-1, 1):
        plan.add(block((side * 224, side * 240), (-160, 160), (-32, 0), kerb))
        plan.add(block((-240, 240), (side * 160, side * 176), (-32, 0), kerb))
        deck(plan, (side * 80, side * 224), (-32, 32), 0)
        for x in (-150, 150):
            light(plan, (x, side * 100, 40), GLOW, 130, 620)
    plan.add(block((-224, 224), (-160, 160), (-32, -12), industry.star_lava))
    plan.add(block((-48, 48), (176, 352), (-32, -12), industry.star_lava))
    plan.add(block((-48, 48), (176, 352), (-2, 0), industry.grate))
    plan.add(column(octagon(80), (-32, 0), Skin(industry.hazard, common.iron)))
    prize(plan, "item_quad", (0, 0, 0))


def hammer(plan: Plan) -> None:
    plan.add(column(octagon(72), (384, ROOF), industry.tank))
    plan.add(column(octagon(80), (352, 384), Skin(industry.gauge_ember, common.iron, common.iron)))
    plan.part(
        "func_door",
        column(octagon(72), (208, 240), Skin(industry.hazard, common.iron, common.iron)),
        loft({240: octagon(72), 272: octagon(40)}, common.iron),
        column(octagon(28), (272, 544), industry.blade),
        targetname="hammer",
        angle=-2,
        lip=152,
        speed=500,
        wait=1,
        dmg=1000,
    )


def furnace(plan: Plan) -> None:
    mouth = Skin(common.iron, ends=industry.furnace)
    with plan.at((0, 448, 0), SOUTH):
        plan.add(block((0, 96), (-80, 80), (0, 160), mouth))
        for side in (-1, 1):
            foot = rectangle((0, 112), (side * 80, side * 128))
            plan.add(
                loft(
                    {0: foot, 160: rectangle((0, 104), (side * 80, side * 112))}, industry.concrete
                )
            )
        plan.add(block((0, 112), (-120, 120), (160, 192), industry.gauge_ember))
        flue = rectangle((0, 64), (-56, 56))
        plan.add(loft({192: rectangle((0, 104), (-112, 112)), 320: flue}, industry.tank))
        plan.add(column(flue, (320, ROOF), industry.tank))
        light(plan, (160, 0, 72), GLOW, 190, 460)


def ladles(plan: Plan) -> None:
    """Each hangs from the roof, and pours into the pit."""
    for side in (-1, 1):
        with plan.at((side * 168, side * 104, 0)):
            pot = {288: octagon(28), 312: octagon(48), 384: octagon(56)}
            plan.add(loft(pot, industry.tank))
            plan.add(block((-8, 8), (-8, 8), (384, ROOF), common.trim))
            plan.part("func_illusionary", column(octagon(8), (-12, 288), industry.star_lava_stream))
            light(plan, (0, 0, 220), GLOW, 110, 520)


def build(plan: Plan) -> None:
    for part in (shell, balconies, pit, hammer, furnace, ladles):
        part(plan)
    prize(plan, "weapon_shotgun", (128, -368, 0))
    prize(plan, "weapon_rocketlauncher", (-416, -352, UPSTAIRS))
    items(plan, "ammo_shells", (448, -384, 0))
    items(plan, "ammo_bullets", (-224, 400, 0))
    items(plan, "item_health", (-464, 16, 0), (-464, 80, 0))
    items(plan, "item_armor_shard", *((x, -384, UPSTAIRS) for x in (-128, -64, 0, 64)))
    spawn(plan, (-432, 368, 0), 315)
    spawn(plan, (448, -384, UPSTAIRS), 150)
    spawn(plan, (-432, -384, 0), 45)
    plan.point("info_intermission", (150, -272, 150), mangle=(-2, 108, 0))
