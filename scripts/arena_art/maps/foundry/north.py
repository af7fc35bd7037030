"""The northern way: up a violet stairwell, through the green control room, down to red boilers."""

from ...textures import common, industry
from ...textures.common import AMBER, EMBER, ICE, LIME, VIOLET
from ..brushes import Box, Skin, along_x, along_y, around, block, octagon
from ..fittings import items, light, prize, spawn, stairs, teleporter
from ..ironwork import (
    STEPS,
    UPSTAIRS,
    ceiling_lamp,
    crate,
    deck,
    doorway,
    railing,
    truss,
    vessel,
    wall_lamp,
    windows,
)
from ..plan import EAST, NORTH, SOUTH, WEST, Plan

ROOF = 384


def stairwell(plan: Plan) -> None:
    air = Box((-1088, -576), (512, 832), (0, ROOF))
    plan.room(air, industry.brick, industry.paving, industry.roof)
    stairs(plan, (-976, 752, 0), EAST, (288, 160, UPSTAIRS), STEPS)
    plan.add(
        block((-688, -576), (672, 832), (0, UPSTAIRS), Skin(industry.concrete, industry.tread))
    )
    deck(plan, (-688, -576), (512, 672))
    teleporter(plan, "turbine_pit", (-624, 592, 0), WEST)
    truss(plan, (-832, 672, ROOF), NORTH, 160)
    wall_lamp(plan, (-1088, 672, 112), EAST, VIOLET)
    windows(plan, (-832, 832, 232), SOUTH, -128, 128)
    light(plan, (-800, 720, 300), ICE, 130, 480)
    prize(plan, "weapon_machinegun", (-800, 592, 0))
    items(plan, "item_health_large", (-632, 560, UPSTAIRS))
    spawn(plan, (-1040, 768, 0), 290)


def control_room(plan: Plan) -> None:
    """Its windows look down on the hall, and the hammer's button is beside one."""
    air = Box((-512, 256), (512, 832), (UPSTAIRS, ROOF))
    plan.room(air, industry.panels, industry.tread, industry.roof)
    doorway(plan, (-544, 752, UPSTAIRS), WEST, VIOLET)
    doorway(plan, (288, 736, UPSTAIRS), EAST, EMBER)
    for window in ((-288, -144), (128, 240)):
        plan.room(
            Box(window, (448, 512), (UPSTAIRS + 32, 320)), common.iron, industry.hazard, common.iron
        )
    with plan.at((-96, 512, UPSTAIRS), NORTH):
        knob = block((0, 12), (-16, 16), (32, 64), Skin(common.iron, ends=industry.button))
        plan.part("func_button", knob, target="hammer", angle=SOUTH, wait=4)
        light(plan, (40, 0, 56), EMBER, 90, 120)
    with plan.at((-128, 832, UPSTAIRS), SOUTH):
        for y in range(-128, 128, 64):
            plan.add(
                block((0, 16), (y, y + 64), (40, 104), Skin(common.iron, ends=industry.console))
            )
        plan.add(along_y([(0, 0), (24, 0), (40, 32), (16, 40), (0, 40)], (-128, 128), common.iron))
        light(plan, (72, 0, 72), LIME, 130, 360)
    plan.add(
        block(
            around(-128, 64),
            (640, 672),
            (UPSTAIRS, ROOF),
            Skin(industry.panels, ends=industry.gauge_aqua),
        )
    )
    for x in (-352, 96):
        ceiling_lamp(plan, (x, 656, ROOF), LIME, 140, 420)
    prize(plan, "weapon_grenadelauncher", (16, 592, UPSTAIRS))
    items(plan, "ammo_grenades", (-320, 784, UPSTAIRS))
    items(plan, "ammo_cells", (96, 784, UPSTAIRS))
    spawn(plan, (-128, 736, UPSTAIRS), EAST)


def boiler_room(plan: Plan) -> None:
    air = Box((320, 1088), (512, 960), (0, ROOF))
    plan.room(air, industry.brick, industry.tread, industry.roof)
    doorway(plan, (960, 480, 0), SOUTH, ICE)
    deck(plan, (320, 448), (640, 960))
    railing(plan, (446, 704, UPSTAIRS), NORTH, 128)
    stairs(plan, (832, 896, 0), WEST, (384, 128, UPSTAIRS), STEPS)
    gauge = Skin(industry.gauge_ember, common.iron, common.iron)
    vessel(plan, (704, 656, 0), 64, (96, 224, ROOF), gauge)
    with plan.at((1088, 768, 0), WEST):
        plan.add(block((0, 48), (-64, 64), (0, 128), Skin(common.iron, ends=industry.furnace)))
        plan.add(along_y([(0, 128), (48, 128), (0, 208)], (-64, 64), industry.tank))
        light(plan, (104, 0, 64), EMBER, 210, 560)
    for y in (656, 768):
        plan.add(along_x(octagon(20, y, 344), (320, 1088), industry.pipe))
    for x, z in ((448, 296), (768, 176)):
        wall_lamp(plan, (x, 960, z), SOUTH, AMBER)
    wall_lamp(plan, (704, 512, 176), NORTH, EMBER, 120)
    ceiling_lamp(plan, (384, 800, UPSTAIRS - 16), AMBER, 140, 360)
    crate(plan, 1024, 896)
    prize(plan, "item_armor_combat", (384, 880, 0))
    prize(plan, "weapon_shotgun", (896, 736, 0))
    items(plan, "item_health", (576, 560, 0), (832, 560, 0))
    items(plan, "ammo_rockets", (384, 912, UPSTAIRS))
    spawn(plan, (944, 896, 0), 235)
    spawn(plan, (544, 768, 0), 250)
