"""The turbine room, in blue: a generator in a pit, a great fan, and a lift to the railgun."""

from ...textures import common, industry
from ...textures.common import AMBER, ICE, WHITE
from ..brushes import Box, Skin, along_x, block, hull, octagon
from ..fittings import arrival, items, light, prize, spawn, stairs
from ..ironwork import STEPS, UPSTAIRS, ceiling_lamp, deck, doorway, railing, truss, wall_lamp
from ..plan import EAST, NORTH, SOUTH, Plan

ROOF, PIT = 448, -96


def shell(plan: Plan) -> None:
    air = Box((576, 1152), (-448, 448), (0, ROOF))
    plan.room(air, industry.panels, industry.tread, industry.roof)
    for z in (0, UPSTAIRS):
        doorway(plan, (720, -480, z), SOUTH, AMBER)
    for y in (-224, 224):
        truss(plan, (864, y, ROOF), EAST, 288)
        ceiling_lamp(plan, (864, y, ROOF - 32), WHITE, 120, 600)
    wall_lamp(plan, (768, 448, 128), SOUTH, ICE)
    wall_lamp(plan, (576, 0, 96), EAST, ICE)


def pit(plan: Plan) -> None:
    air = Box((576, 1152), (-192, 192), (PIT, 0))
    plan.room(air, industry.concrete, industry.paving, industry.concrete)
    stairs(plan, (640, 48, PIT), NORTH, (144, 128, -PIT), STEPS)
    stairs(plan, (1088, -48, PIT), SOUTH, (144, 128, -PIT), STEPS)
    railing(plan, (896, 194, 0), EAST, 256)
    railing(plan, (576, -194, 0), EAST, 256)
    with plan.at((864, 0, PIT + 56)):
        plan.add(
            along_x(octagon(56), (-96, 96), Skin(industry.gauge_ice, common.iron, ends=common.iron))
        )
        for x in ((-112, -80), (80, 112)):
            plan.add(
                along_x(octagon(64), x, Skin(industry.hazard, industry.hazard, ends=common.iron))
            )
        for y in (-128, 128):
            light(plan, (0, y, 16), ICE, 110, 320)
    arrival(plan, "turbine_pit", (640, -128, PIT), EAST)


def fan(plan: Plan) -> None:
    """It turns behind a grille, in front of a glowing wall."""
    with plan.at((1152, 0, 224)):
        plan.room(Box((0, 64), (-144, 144), (-144, 144)), common.iron, common.iron, common.iron)
        plan.add(block((60, 64), (-144, 144), (-144, 144), industry.daylight))
        plan.add(block((-8, 0), (-144, 144), (-144, 144), common.clip))
        blades = []
        for y, z in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            outline = [(16, -12), (16, 12), (128, -40), (128, 40)]
            corners = [(y * out - z * side, z * out + y * side) for out, side in outline]
            blades.append(along_x(corners, (24, 32), common.iron))
        for y, z in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corner = [(y * 144, z * 144), (y * 144, z * 64), (y * 64, z * 144)]
            plan.add(along_x(corner, (0, 60), Skin(common.iron, ends=industry.panels)))
        hub = hull(
            ((x, y, z) for x, radius in ((8, 12), (20, 28), (40, 28)) for y, z in octagon(radius)),
            common.iron,
        )
        pivot = block((20, 36), (-8, 8), (-8, 8), common.origin)
        plan.part("func_rotating", *blades, hub, pivot, spawnflags=4, speed=70)
        light(plan, (-96, 0, 0), ICE, 130, 560)


def gallery(plan: Plan) -> None:
    deck(plan, (576, 1024), (-448, -288))
    railing(plan, (768, -290, UPSTAIRS), EAST, 192)
    plan.part(
        "func_plat",
        block((1024, 1152), (-448, -320), (-8, UPSTAIRS), Skin(industry.tank, industry.lift)),
        height=UPSTAIRS - 8,
        speed=240,
        _minlight=70,
    )
    ceiling_lamp(plan, (896, -368, UPSTAIRS - 16), WHITE, 130, 380)
    wall_lamp(plan, (1088, -448, 288), NORTH, ICE, 120)


def build(plan: Plan) -> None:
    for part in (shell, pit, fan, gallery):
        part(plan)
    prize(plan, "weapon_railgun", (880, -376, UPSTAIRS))
    prize(plan, "weapon_plasmagun", (1072, 112, PIT))
    items(plan, "ammo_cells", (624, 400, 0))
    items(plan, "ammo_bullets", (896, -400, 0))
    items(plan, "item_health", (864, -144, PIT))
    items(plan, "item_armor_shard", *((x, 144, PIT) for x in (800, 864, 928)))
    spawn(plan, (1088, 320, 0), 200)
    spawn(plan, (624, -288, 0), 0)
