"""The yard, at sunset. A pad, or a rocket jump from the dock, leads to the armour on its crane."""

from ...textures import common, industry
from ...textures.common import AMBER
from ..brushes import Box, Skin, along_x, around, block, loft, octagon
from ..fittings import items, jump_pad, prize, spawn
from ..ironwork import UPSTAIRS, ceiling_lamp, crate, deck, pillar, railing, wall_lamp, windows
from ..plan import EAST, NORTH, SOUTH, WEST, Plan

EAVES, SKY, CRANE = 400, 832, 336


def shell(plan: Plan) -> None:
    x, y = (-832, 832), (-1152, -512)
    plan.room(Box(x, y, (0, EAVES)), industry.brick, industry.paving, industry.sky_dusk)
    plan.room(Box(x, y, (EAVES, SKY)), industry.sky_dusk, industry.sky_dusk, industry.sky_dusk)
    for middle, yaw, half, piers in (
        ((0, -512, 0), SOUTH, 832, (-576, 576)),
        ((0, -1152, 0), NORTH, 832, (-576, -192, 192, 576)),
        ((-832, -832, 0), EAST, 304, (-128, 128)),
        ((832, -832, 0), WEST, 304, ()),
    ):
        with plan.at(middle, yaw):
            plan.add(block((0, 16), around(0, half), (EAVES - 16, EAVES + 16), industry.girder))
            plan.add(block((0, 16), around(0, half), (EAVES + 16, SKY), common.clip))
            for offset in piers:
                plan.add(block((0, 16), around(offset, 24), (0, EAVES - 16), industry.concrete))
    windows(plan, (0, -1152, 224), NORTH, -432, -336, 336, 432)
    windows(plan, (-832, -832, 224), EAST, 0)
    windows(plan, (-384, -512, 224), SOUTH, -96, 0, 96)
    for x_lamp in (-192, 192):
        wall_lamp(plan, (x_lamp, -1136, 128), NORTH, AMBER, 120)
    wall_lamp(plan, (-816, -704, 128), EAST, AMBER, 120)


def dock(plan: Plan) -> None:
    deck(plan, (128, 832), (-672, -512))
    plan.add(
        along_x(
            [(-1056, 0), (-672, 0), (-672, UPSTAIRS)],
            (704, 832),
            Skin(industry.concrete, industry.tread),
        )
    )
    railing(plan, (448, -670, UPSTAIRS), EAST, 256)
    for x in (160, 432):
        pillar(plan, x, -648, (0, UPSTAIRS - 16))
    for x in (288, 576):
        ceiling_lamp(plan, (x, -592, UPSTAIRS - 16), AMBER, 130, 360)


def crane(plan: Plan) -> None:
    y = (-1152, -512)
    deck(plan, (-64, 64), y, CRANE)
    for side in (-1, 1):
        plan.add(block((side * 64, side * 96), y, (CRANE - 48, CRANE), industry.crane))
    for end in ((-1152, -1120), (-544, -512)):
        plan.add(block((-24, 24), end, (0, CRANE - 16), industry.crane))
    with plan.at((0, -832, 0)):
        plan.add(block((-4, 4), (-4, 4), (224, CRANE - 16), common.trim))
        magnet = {176: octagon(56), 200: octagon(56), 224: octagon(16)}
        plan.add(loft(magnet, Skin(industry.hazard, common.iron, common.iron)))
    jump_pad(plan, "crane", (-352, -832, 0), (0, -832, CRANE), 96)


def cargo(plan: Plan) -> None:
    plan.add(block((-816, -560), (-1136, -1008), (0, 128), industry.container_blue))
    plan.add(block((-816, -688), (-1136, -880), (128, 256), industry.container_red))
    plan.add(block((-608, -480), (-832, -640), (0, 128), industry.container_red))
    plan.add(block((256, 384), (-1024, -768), (0, 128), industry.container_blue))
    for x, y, z, size in (
        (-816, -944, 0, 64),
        (-816, -944, 64, 64),
        (384, -896, 0, 64),
        (384, -832, 0, 32),
        (384, -896, 64, 32),
        (-448, -576, 0, 64),
        (-384, -560, 0, 48),
    ):
        crate(plan, x, y, z, size)


def build(plan: Plan) -> None:
    for part in (shell, dock, crane, cargo):
        part(plan)
    prize(plan, "item_armor_body", (0, -1024, CRANE))
    prize(plan, "weapon_rocketlauncher", (64, -928, 0))
    items(plan, "ammo_rockets", (-720, -960, 0))
    items(plan, "ammo_shells", (288, -576, 0))
    items(plan, "ammo_grenades", (512, -576, UPSTAIRS))
    items(plan, "item_health", (-416, -1088, 0), (560, -1088, 0))
    spawn(plan, (-688, -816, 0), 70)
    spawn(plan, (576, -864, 0), 110)
    spawn(plan, (608, -592, UPSTAIRS), WEST)
    spawn(plan, (-256, -1072, 0), 60)
