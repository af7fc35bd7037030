"""The cistern, in teal. Mega health lies on the pool's floor, under the lightning gun's catwalk."""

from ...textures import common, industry
from ...textures.common import AMBER, AQUA, VIOLET, WHITE
from ..brushes import Box, Skin, along_x, around, block, octagon
from ..fittings import arch, items, light, prize, spawn
from ..ironwork import UPSTAIRS, ceiling_lamp, deck, doorway, railing, vessel, wall_lamp
from ..plan import EAST, NORTH, SOUTH, WEST, Plan

MIDDLE, ROOF, BED = -864, 480, -128


def shell(plan: Plan) -> None:
    air = Box((-1152, -576), (-448, 448), (0, ROOF))
    plan.room(air, industry.tiles, industry.paving, industry.concrete)
    doorway(plan, (-704, -480, 0), SOUTH, AMBER)
    doorway(plan, (-992, 480, 0), NORTH, VIOLET)
    for y in (-352, -64, 288):
        with plan.at((MIDDLE, y, 304), NORTH):
            plan.add(*arch((-16, 16), 272, 152, 48, industry.concrete))
        for x, yaw in ((-1152, EAST), (-576, WEST)):
            with plan.at((x, y, 0), yaw):
                plan.add(block((0, 16), (-16, 16), (0, 304), industry.concrete))
                if y != -64:
                    wall_lamp(plan, (16, 0, 112), EAST, AQUA, 120)
    for y in (-208, 112):
        ceiling_lamp(plan, (MIDDLE, y, ROOF), WHITE, 170, 640)
    for z in (240, 288):
        plan.add(along_x(octagon(16, 432, z), (-1152, -576), industry.pipe))


def pool(plan: Plan) -> None:
    x, y = around(MIDDLE, 160), (-256, 256)
    plan.room(Box(x, y, (BED, 0)), industry.mosaic, industry.mosaic, industry.mosaic)
    plan.add(block(x, y, (BED, -8), industry.star_water))
    plan.add(along_x([(48, BED), (256, BED), (256, 0)], x, industry.mosaic))
    vessel(
        plan,
        (MIDDLE, -160, BED),
        64,
        (224, 384, ROOF - BED),
        Skin(industry.gauge_aqua, common.iron, common.iron),
    )
    for side in (-1, 1):
        light(plan, (MIDDLE + side * 96, -32, -48), AQUA, 130, 480)


def catwalk(plan: Plan) -> None:
    deck(plan, (-1024, -576), (64, 192))
    deck(plan, (-1152, -1024), (-192, 192))
    railing(plan, (-1152, 190, UPSTAIRS), EAST, 384)
    with plan.at((-1088, -192, 0), SOUTH):
        plan.add(
            block((0, 8), (0, 64), (0, UPSTAIRS), Skin(common.trim, ends=industry.ladder_rungs))
        )
    ceiling_lamp(plan, (-1088, 0, UPSTAIRS - 16), WHITE, 110, 320)


def build(plan: Plan) -> None:
    for part in (shell, pool, catwalk):
        part(plan)
    prize(plan, "item_health_mega", (MIDDLE, -16, BED))
    prize(plan, "weapon_lightning", (-1072, 120, UPSTAIRS))
    items(plan, "ammo_lightning", (-640, 384, 0), (-1088, -96, 0))
    items(plan, "ammo_slugs", (-928, -400, 0))
    items(plan, "item_health_small", *((-640, y, 0) for y in (0, 64, 128)))
    spawn(plan, (-1072, -384, 0), 30)
    spawn(plan, (-768, 368, 0), 250)
