"""Skyway: islands above the clouds. Red's half is built twice, the second time turned and in blue.

          lookout
   dock  ..ferry..  garden
BLUE       plaza        RED
 garden  ..ferry..  dock
          lookout
"""

from ..textures import common, marble, skybox
from ..textures.marble import BLUE, GOLD, RED, Livery
from .brushes import Box, Skin, block, column, loft, octagon, rectangle
from .fittings import arch, arrival, items, jump_pad, light, prize, spawn, stairs, teleporter
from .masonry import bridge, crystal, cypress, gate, island, obelisk, parapet, pillar, screen
from .plan import EAST, NORTH, SOUTH, WEST, Plan

# The heights of floors. The plaza's and the gardens' is zero.
BASE, DOCK, LOOKOUT, TERRACE, CROWN = 64, 160, 192, 256, 320
FLOOR = Skin(marble.cornice, marble.flagstones, marble.ashlar)
MEDALLION = Skin(marble.cornice, marble.compass, marble.ashlar)
DAYLIGHT: dict[str, object] = {
    "sky": skybox.NAME,
    "_minlight": 20,
    "_sunlight": 150,
    "_sunlight_color": (255, 216, 160),
    "_sun_mangle": (skybox.SUN_YAW + 180, -skybox.SUN_HEIGHT, 0),
    "_sunlight2": 115,
    "_sunlight2_color": (170, 196, 255),
    "_sunlight3": 100,
    "_sunlight3_color": (240, 214, 220),
}


def heavens(plan: Plan) -> None:
    air = Box((-2560, 2560), (-2304, 2304), (-1024, 1280))
    plan.room(air, marble.sky_plain, marble.sky_plain, marble.sky_plain)
    plan.part("trigger_hurt", block(air.x, air.y, (-1024, -704), common.trigger), dmg=1000)
    plan.point("info_intermission", (-760, -900, 440), mangle=(8, 52, 0))


def plaza(plan: Plan) -> None:
    """The power-up lies on its roof, the crown, to which only the docks' pads lead."""
    island(plan, (448, 448), 256, marble.flagstones, GOLD)
    plan.add(column(octagon(192), (0, 8), Skin(marble.coping, marble.compass)))
    plan.add(column(octagon(224), (CROWN - 32, CROWN), MEDALLION))
    for yaw in (EAST, NORTH, WEST, SOUTH):
        with plan.at((0, 0, 0), yaw):
            pillar(plan, (128, 128, 0), CROWN - 32)
    with plan.at((0, 0, CROWN)):
        for yaw in (EAST, NORTH):
            with plan.at((0, 0, 0), yaw):
                plan.add(*arch((-12, 12), 192, 224, 24, Skin(GOLD.beacon, ends=marble.coping)))
        pivot = block((-8, 8), (-8, 8), (360, 376), common.origin)
        plan.part("func_rotating", crystal(368, 56, GOLD), pivot, speed=40)
    light(plan, (0, 0, 200), GOLD.color, 110, 420)
    prize(plan, "item_quad", (0, 0, CROWN))
    prize(plan, "item_armor_body", (0, 0, 8))


def approach(plan: Plan, team: str, livery: Livery) -> None:
    """Half of the plaza, and the causeway from there to a base."""
    screen(plan, (288, 0, 0), EAST, livery)
    for side in (-1, 1):
        obelisk(plan, (408, side * 136, 0), 128, livery)
    parapet(plan, (-192, 192), (432, 448))
    jump_pad(plan, f"{team}_dock", (264, -264, 0), (784, -688, DOCK), 112)
    prize(plan, "weapon_plasmagun", (-112, 368, 0))
    items(plan, "item_health", (128, 384, 0))
    bridge(plan, (448, 0, 0), (624, 0, 32), (0, 96))
    bridge(plan, (912, 0, 32), (1088, 0, BASE), (0, 96))
    with plan.at((768, 0, 32)):
        island(plan, (144, 160), 48, marble.flagstones, livery)
        for side in (-1, 1):
            parapet(plan, (-96, 96), (side * 144, side * 160))
        prize(plan, "weapon_rocketlauncher", (0, 0, 0))


def base(plan: Plan, team: str, livery: Livery) -> None:
    upper = TERRACE - BASE
    with plan.at((1472, 0, BASE)):
        island(plan, (384, 384), 128, marble.flagstones, livery)
        gate(plan, (-360, 0, 0), EAST, 96, livery)
        roof = [(128, -384), (256, -384), (384, -256), (384, 256), (256, 384), (128, 384)]
        plan.add(column(roof, (upper - 32, upper), FLOOR))
        back = [(256, -384), (384, -256), (384, 256), (256, 384)]
        plan.add(column(back, (0, upper - 32), marble.ashlar))
        steps = Skin(marble.ashlar, marble.slates, ends=marble.stone_riser)
        for side in (-1, 1):
            stairs(plan, (-160, side * 320, 0), EAST, (288, 128, upper), steps)
            plan.add(block((128, 256), (side * 256, side * 384), (0, upper - 32), marble.ashlar))
            parapet(plan, (-384, -368), (side * 136, side * 256))
            parapet(plan, (128, 144), (side * 96, side * 256), upper)
            obelisk(plan, (272, side * 304, upper), 224, livery)
            spawn(plan, (48, side * 176, 0), WEST)
            for place in ((-64, side * 176, 0), (200, side * 176, 0), (224, side * 192, upper)):
                spawn(plan, place, WEST, f"team_CTF_{team}spawn")
        teleporter(plan, f"{team}_lookout", (232, 0, 0), WEST)
        screen(plan, (-128, 0, 0), EAST, livery)
        light(plan, (0, 0, 112), livery.color, 90, 480)
        prize(plan, "weapon_shotgun", (0, 0, 0))
        items(plan, "ammo_bullets", (-320, 192, 0))
        items(plan, "ammo_cells", (-320, -192, 0))
        with plan.at((0, 0, upper)):
            terrace(plan, team, livery)


def terrace(plan: Plan, team: str, livery: Livery) -> None:
    gate(plan, (360, 0, 0), EAST, 128, livery)
    plan.add(block((356, 364), (-48, 48), (40, 232), Skin(marble.brass, ends=livery.banner)))
    parapet(plan, (368, 384), (-256, 256))
    with plan.at((288, 0, 0)):
        plan.add(column(octagon(48), (0, 8), Skin(livery.beacon, marble.compass)))
        plan.point(f"team_CTF_{team}flag", (0, 0, 32))
    prize(plan, "item_armor_combat", (176, 0, 0))
    prize(plan, "weapon_grenadelauncher", (304, -200, 0))
    items(plan, "ammo_rockets", (320, 208, 0))
    spawn(plan, (192, 320, 0), WEST)


def garden(plan: Plan, team: str, livery: Livery) -> None:
    bridge(plan, (1152, 320, BASE), (928, 544, 0), (-64, -64))
    jump_pad(plan, f"{team}_plaza", (608, 608, 0), (208, 272, 0), 128)
    with plan.at((736, 736, 0)):
        island(plan, (256, 256), 128, marble.lawn, livery)
        plan.add(column(octagon(96), (0, 8), Skin(marble.coping, marble.compass)))
        for x, y, height in ((208, 96, 256), (96, 208, 208), (0, -208, 224)):
            cypress(plan, (x, y, 0), height)
        parapet(plan, (240, 256), (-128, 128))
        parapet(plan, (-128, 128), (240, 256))
        parapet(plan, (-128, 128), (-256, -240))
        prize(plan, "item_health_mega", (0, 0, 8))
        prize(plan, "weapon_machinegun", (-32, 176, 0))
        items(plan, "ammo_lightning", (104, 104, 0))
        items(plan, "ammo_grenades", (-176, 80, 0))
        spawn(plan, (176, -16, 0), WEST)


def dock(plan: Plan, team: str, livery: Livery) -> None:
    bridge(plan, (1152, -320, BASE), (928, -544, DOCK), (64, -64))
    jump_pad(plan, f"{team}_crown", (608, -832, DOCK), (64, -88, CROWN), 160)
    with plan.at((736, -736, DOCK)):
        island(plan, (256, 256), 128, marble.planks, livery)
        screen(plan, (64, -112, 0), NORTH, livery)
        obelisk(plan, (-96, 216, 0), 128, livery)
        parapet(plan, (240, 256), (-128, 128))
        parapet(plan, (-128, 128), (-256, -240))
        prize(plan, "weapon_lightning", (-48, 32, 0))
        items(plan, "ammo_shells", (192, -64, 0))
        items(plan, "ammo_slugs", (64, -184, 0))
        items(plan, "item_armor_shard", *((x, y, 0) for x, y in ((192, 0), (192, 56), (192, 112))))
        spawn(plan, (-24, -184, 0), 120)


def lookout(plan: Plan, team: str, livery: Livery) -> None:
    """The railgun's. A base's teleporter leads here, and so do bobbing stones from a garden."""
    jump_pad(plan, f"{team}_return", (0, 1248, LOOKOUT), (0, 336, 0), 128)
    with plan.at((0, 1344, LOOKOUT)):
        island(plan, (224, 176), 64, marble.slates, livery)
        for side in (-1, 1):
            plan.add(block((side * 88, side * 160), (-176, -152), (0, 80), marble.ashlar))
        gate(plan, (0, 152, 0), NORTH, 96, livery)
        parapet(plan, (-88, 88), (160, 176))
        arrival(plan, f"{team}_lookout", (0, 104, 0), SOUTH)
        prize(plan, "weapon_railgun", (-128, -48, 0))
        items(plan, "item_health", (128, -48, 0))
        spawn(plan, (-128, 64, 0), 300)
    for number, place in enumerate(((576, 1088, 32), (464, 1232, 96), (320, 1344, 160))):
        with plan.at(place):
            top = column(octagon(56), (-16, 0), Skin(livery.beacon, marble.compass))
            keel = loft({-16: octagon(56), -80: [(0, 0)]}, marble.keel)
            plan.part("func_bobbing", top, keel, height=24, speed=4, phase=number / 2 % 1)


def ferry(plan: Plan, team: str, livery: Livery) -> None:
    """It plies between a garden and the other team's dock."""
    stops = {f"{team}_garden_stop": (392, 736, 0), f"{team}_dock_stop": (-392, 736, DOCK)}
    first, second = stops
    deck = rectangle((-80, 80), (-80, 80), 16)
    with plan.at(stops[first]):
        plan.part(
            "func_train",
            column(deck, (-16, 0), Skin(livery.beacon, marble.planks)),
            loft({-16: deck, -64: rectangle((-48, 48), (-16, 16))}, marble.brass),
            *(block((-64, 64), (y, y + 8), (0, 32), marble.cornice) for y in (-80, 72)),
            target=first,
            speed=220,
        )
    for name, following in ((first, second), (second, first)):
        x, y, z = plan.frame.locate(stops[name])
        corner = (x - 80, y - 80, z - 64)  # A train is steered by its least corner.
        plan.part("path_corner", origin=corner, targetname=name, target=following, wait=2)


def build() -> Plan:
    plan = Plan(message="Skyway", **DAYLIGHT)
    for shared in (heavens, plaza):
        plan.layer(shared.__name__.capitalize())
        shared(plan)
    for team, livery, yaw in (("red", RED, EAST), ("blue", BLUE, WEST)):
        for part in (approach, base, garden, dock, lookout, ferry):
            plan.layer(f"{team.capitalize()} {part.__name__}")
            with plan.at((0, 0, 0), yaw):
                part(plan, team, livery)
    return plan
