"""Vault: three rooms in a row, each with a riddle. maps/vault.lua gives them their rules.

hall of stones > weighing room > well
"""

from ..textures import common, industry, marble
from ..textures.common import AMBER, ICE, VIOLET
from ..textures.marble import BLUE, GOLD, JADE, RED, Livery
from .brushes import Box, Point, Skin, around, block, column, loft, octagon
from .fittings import arch, light, spawn
from .masonry import crystal, cypress, gate, obelisk, pillar
from .plan import EAST, NORTH, SOUTH, WEST, Plan
from .skyway import DAYLIGHT

# From left to right, with each one's turn. The height of its obelisk gives that away.
STONES = ((RED, 3), (JADE, 1), (BLUE, 4), (GOLD, 2))
LEDGE = 128  # Nearly three jumps high.
MEDALLION = Skin(marble.coping, marble.compass)


def chamber(plan: Plan, half: tuple[int, int], height: int) -> None:
    """It is open to the sky, and has a frieze and a skirting."""
    x, y = (around(0, each) for each in half)
    plan.room(Box(x, y, (0, height)), marble.ashlar, marble.flagstones, marble.sky_plain)
    for yaw in (EAST, NORTH, WEST, SOUTH):
        reach, width = half if yaw in (EAST, WEST) else half[::-1]
        with plan.at((0, 0, 0), yaw):
            plan.add(
                block((reach - 16, reach), (-width, width), (height - 32, height), marble.cornice)
            )
            for side in (-1, 1):
                span = (side * 104, side * width)
                plan.add(block((reach - 4, reach), span, (0, 16), marble.coping))


def banner(plan: Plan, at: Point, yaw: int, livery: Livery) -> None:
    with plan.at(at, yaw):
        plan.add(block((0, 4), (-32, 32), (0, 128), Skin(marble.brass, ends=livery.banner)))
        light(plan, (56, 0, 48), AMBER, 90, 320)


def portal(plan: Plan, name: str, x: int, **keys: object) -> None:
    """It leads east through a wall 64 thick, over a sill that no crate passes."""
    with plan.at((x, 0, 0)):
        plan.room(Box((-32, 32), (-64, 64), (0, 176)), marble.ashlar, marble.slates, marble.ashlar)
        plan.add(block((-56, 56), (-56, 56), (0, 8), Skin(marble.coping, marble.slates)))
        for side in (-1, 1):
            gate(plan, (side * 32, 0, 0), EAST, 64, GOLD)
            leaf = block((-6, 6), (0, side * 64), (8, 176), marble.brass)
            stud = block((-8, 8), (side * 8, side * 24), (24, 152), GOLD.beacon)
            plan.part("func_door", leaf, stud, targetname=name, angle=side * 90 % 360, **keys)
            light(plan, (side * 96, 0, 128), AMBER, 90, 280)


def hall_of_stones(plan: Plan) -> None:
    chamber(plan, (448, 384), 352)
    plan.add(column(octagon(128), (0, 4), MEDALLION))
    for y, (livery, turn) in zip((288, 160, -160, -288), STONES, strict=True):
        obelisk(plan, (368, y, 0), 48 + 40 * turn, livery)
        light(plan, (304, y, 104 + 40 * turn), livery.color, 110, 280)
        with plan.at((224, y, 0)):
            plan.add(column(octagon(32), (0, 4), Skin(marble.coping, marble.slates)))
            stone = loft({4: octagon(20), 28: octagon(24), 44: octagon(12)}, livery.crystal)
            plan.part(
                "func_button",
                stone,
                angle=-2,
                lip=28,
                wait=0.5,
                count=turn,
                color="#{:02x}{:02x}{:02x}".format(*livery.color),
            )
    for side, yaw in ((-1, NORTH), (1, SOUTH)):
        cypress(plan, (-392, side * 328, 0), 240)
        for x in (-256, -64, 128):
            pillar(plan, (x, side * 344, 0), 320)
        for x in (-160, 32):
            banner(plan, (x, side * 384, 112), yaw, GOLD)
        for x in (-320, -224):
            spawn(plan, (x, side * 64, 0), EAST)
    banner(plan, (-448, 0, 112), EAST, GOLD)
    plan.point("info_intermission", (-320, -224, 200), mangle=(12, 24, 0))


def weighing_room(plan: Plan) -> None:
    """The crate moves by its own width, so all lies on a grid of 64."""
    chamber(plan, (352, 288), 288)
    plan.part("func_crate", block((-96, -32), (-96, -32), (0, 64), industry.crate))
    plan.part(
        "func_wall",
        block((-228, -156), (156, 228), (0, 2), Skin(marble.brass, common.plinth)),
        script="vault_plate.lua",
        target="second_gate",
    )
    plan.add(block((-96, -32), (32, 96), (0, 48), Skin(marble.cornice, marble.lawn)))
    cypress(plan, (-64, 64, 48), 176)
    for side, yaw in ((-1, NORTH), (1, SOUTH)):
        for x in (64, 192):
            pillar(plan, (x, side * 256, 0), 256)
        banner(plan, (-192, side * 288, 96), yaw, BLUE)
    light(plan, (0, 0, 200), ICE, 70, 560)
    light(plan, (-192, 192, 64), AMBER, 120, 200)


def well(plan: Plan) -> None:
    """Its ledges climb round the walls, to the treasure over the way in."""
    chamber(plan, (256, 256), 5 * LEDGE + 32)
    plan.add(column(octagon(96), (0, 4), MEDALLION))
    plan.point("feather_stone", (0, 0, 48))
    light(plan, (0, 0, 96), AMBER, 130, 520)
    light(plan, (-112, 0, 4 * LEDGE), AMBER, 150, 480)
    banner(plan, (0, -256, 2 * LEDGE), NORTH, JADE)
    for number, yaw in enumerate((EAST, NORTH, WEST), start=1):
        with plan.at((0, 0, number * LEDGE), yaw):
            top = Skin(JADE.beacon, marble.slates, marble.keel)
            plan.add(block((128, 256), (-128, 128), (-16, 0), top))
            light(plan, (160, 0, -56), JADE.color, 70, 260)
            light(plan, (160, 0, 72), VIOLET if number < 3 else AMBER, 90, 320)
    for yaw in (EAST, NORTH, WEST, SOUTH):
        with plan.at((0, 0, 0), yaw):
            pillar(plan, (224, 224, 0), 5 * LEDGE)
    with plan.at((-208, 0, 3 * LEDGE)):
        plan.add(*arch((-48, -24), 80, 144, 24, Skin(GOLD.beacon, ends=marble.cornice)))
        pivot = block((-4, 4), (-4, 4), (92, 100), common.origin)
        plan.part("func_rotating", crystal(96, 14, GOLD), pivot, speed=60)
        plan.add(column(octagon(40), (0, 4), MEDALLION))
        plan.part("trigger_treasure", block((-32, 32), (-32, 32), (4, 96), common.trigger))


def build() -> Plan:
    courtyard = {"_minlight": 36, "_sunlight": 90, "_sun_mangle": (20, -52, 0)}
    plan = Plan(message="Vault", **DAYLIGHT | courtyard)
    plan.layer("Gates")
    portal(plan, "first_gate", 480, speed=60, wait=-1)
    portal(plan, "second_gate", 1248, speed=240, wait=0.3)
    for name, fill, x in (
        ("Hall of stones", hall_of_stones, 0),
        ("Weighing room", weighing_room, 864),
        ("Well", well, 1536),
    ):
        plan.layer(name)
        with plan.at((x, 0, 0)):
            fill(plan)
    return plan
