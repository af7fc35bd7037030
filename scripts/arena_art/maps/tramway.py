"""Tramway, the map of the mod riders: two islands, a bridge, and a line on each side of that.

        ..ferry.. goes to and fro, and can be shot down
west      bridge      east
        ..freight>    goes one way, past the islands
"""

from ..textures import marble
from ..textures.marble import BLUE, GOLD, RED, Livery
from .brushes import Point, Skin, block, column, loft, octagon, rectangle
from .fittings import items, light, prize, spawn
from .masonry import bridge, cypress, gate, island, obelisk, parapet, screen
from .plan import EAST, WEST, Plan
from .skyway import DAYLIGHT, heavens

LINE = 208  # From the bridge to each line.
LEAST_CORNER = (-112, -64, -64)  # Of a car. A train is steered by that.


def station(plan: Plan, livery: Livery) -> None:
    with plan.at((768, 0, 0)):
        island(plan, (256, 320), 32, marble.flagstones, livery)
        plan.add(column(octagon(96), (0, 4), Skin(marble.coping, marble.compass)))
        gate(plan, (-232, 0, 0), EAST, 64, livery)
        screen(plan, (176, 0, 0), EAST, livery)
        parapet(plan, (240, 256), (-288, 288))
        light(plan, (0, 0, 112), livery.color, 70, 400)
        prize(plan, "weapon_shotgun", (0, 0, 4))
        for side in (-1, 1):
            parapet(plan, (-224, 224), (side * 304, side * 320))
            cypress(plan, (184, side * 248, 0), 224)
            obelisk(plan, (0, side * 264, 0), 128, livery)
            spawn(plan, (96, side * 160, 0), WEST)


def car(plan: Plan, at: Point, livery: Livery, **keys: object) -> None:
    deck = rectangle((-112, 112), (-64, 64), 16)
    with plan.at(at):
        plan.part(
            "func_train",
            column(deck, (-16, 0), Skin(livery.beacon, marble.planks)),
            loft({-16: deck, -64: rectangle((-72, 72), (-16, 16))}, marble.brass),
            *(block((-96, 96), (y, y + 8), (0, 12), marble.cornice) for y in (-64, 56)),
            **keys,
        )


def stop(plan: Plan, name: str, at: Point, **keys: object) -> None:
    with plan.at(at):
        plan.point("path_corner", LEAST_CORNER, targetname=name, **keys)


def ferry(plan: Plan) -> None:
    car(plan, (-392, LINE, 0), BLUE, target="ferry_west", speed=160, health=150)
    items(plan, "weapon_rocketlauncher", (-440, LINE, 0))
    items(plan, "item_armor_combat", (-344, LINE, 0))
    stop(plan, "ferry_west", (-392, LINE, 0), target="ferry_east", wait=2)
    stop(plan, "ferry_east", (392, LINE, 0), target="ferry_west", wait=2)


def freight(plan: Plan) -> None:
    """It is built away from its line, as mappers often do with trains."""
    car(plan, (0, -2 * LINE, 0), GOLD, target="freight_start", speed=120)
    items(plan, "weapon_railgun", (-48, -2 * LINE, 0))
    items(plan, "item_health_mega", (48, -2 * LINE, 0))
    stop(plan, "freight_start", (-392, -LINE, 0), target="freight_end")
    stop(plan, "freight_end", (392, -LINE, 0), wait=2)


def build() -> Plan:
    plan = Plan(message="Tramway", **DAYLIGHT)
    plan.layer("Heavens")
    heavens(plan)
    plan.layer("Islands")
    bridge(plan, (-512, 0, 0), (512, 0, 0), (0, 64))
    for livery, yaw in ((RED, EAST), (BLUE, WEST)):
        with plan.at((0, 0, 0), yaw):
            station(plan, livery)
    for line in (ferry, freight):
        plan.layer(line.__name__.capitalize())
        line(plan)
    return plan
