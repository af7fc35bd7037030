"""Foundry: a sunlit court with a pool, a gallery to its north, and a dark hall to its south."""

from .brushes import Box, block, pillar, ramp
from .plan import Plan

UPSTAIRS = 192
WARM, COLD, DEEP = (255, 200, 140), (170, 215, 255), (90, 220, 210)


def lamp(plan: Plan, x: int, y: int, ceiling: int, color: tuple[int, ...], light: int) -> None:
    plan.add(block(Box((x - 16, x + 16), (y - 16, y + 16), (ceiling - 4, ceiling)), "trim", "lamp"))
    plan.place("light", origin=(x, y, ceiling - 32), light=light, _color=color, wait=0.55)


def court(plan: Plan) -> None:
    plan.room(Box((-576, 576), (-448, 448), (0, 448)), "brick", "paving", "sky")
    plan.room(Box((-576, 576), (-448, 448), (448, 640)), "sky", "sky", "sky")
    for x in (-576, 560):
        plan.add(block(Box((x, x + 16), (-448, 448), (416, 448)), "trim"))
        for y in (-256, -32):
            plan.add(block(Box((x, x + 16), (y - 32, y + 32), (0, 416)), "concrete"))
    for y in (-448, 432):
        plan.add(block(Box((-560, 560), (y, y + 16), (416, 448)), "trim"))
    for step in range(12):
        tread = Box((-576, -448), (64 + 32 * step, 96 + 32 * step), (0, 16 + 16 * step))
        plan.add(block(tread, "concrete", "plate"))
    plan.add(block(Box((-64, 64), (-448, 448), (UPSTAIRS - 16, UPSTAIRS)), "hazard", "plate"))
    for y in (-272, 272):
        plan.add(pillar(0, y, 32, (0, UPSTAIRS - 16), "panel"))
    for x, y, z in ((448, -128, 0), (448, -192, 0), (384, -160, 0), (448, -160, 32)):
        plan.add(block(Box((x, x + 64), (y, y + 64), (z, z + 32)), "crate"))
    plan.place("func_plat", block(Box((448, 576), (320, 448), (0, UPSTAIRS)), "hazard", "plate"))


def pool(plan: Plan) -> None:
    """A tunnel leads under the wall, to a well in the hall."""
    basin = Box((-256, 256), (-160, 160), (-160, 0))
    tunnel = Box((-64, 64), (-736, -160), (-160, -48))
    well = Box((-96, 96), (-864, -736), (-160, 0))
    for air in (basin, tunnel, well):
        plan.room(air, "tile", "tile", "tile")
        plan.add(block(air.with_span(2, (-160, min(air.z[1], -8))), "*water"))
    for step in range(4):
        tread = Box((-256 + 24 * step, -232 + 24 * step), (-160, 160), (-160, -16 - 16 * step))
        plan.add(block(tread, "tile"))
    for x, y in ((-96, 0), (144, 0), (0, -320), (0, -576), (0, -800)):
        plan.place("light", origin=(x, y, -96), light=150, _color=DEEP)


def gallery(plan: Plan) -> None:
    plan.room(Box((-576, 576), (448, 704), (UPSTAIRS, 384)), "concrete", "plate", "panel")
    plan.room(Box((-576, 576), (480, 704), (0, 160)), "panel", "paving", "concrete")
    for x in (-256, 256):
        plan.room(Box((x - 80, x + 80), (448, 480), (0, 128)), "trim", "plate", "trim")
    for x in (-384, -160, 160, 384):
        plan.add(pillar(x, 480, 24, (UPSTAIRS, 384), "concrete"))
    for x in (-448, 0, 448):
        lamp(plan, x, 608, 384, WARM, 190)
        lamp(plan, x, 592, 160, COLD, 170)


def hall(plan: Plan) -> None:
    plan.room(Box((-448, 448), (-1088, -480), (0, 384)), "panel", "plate", "concrete")
    plan.room(Box((-64, 64), (-480, -448), (UPSTAIRS, 320)), "trim", "plate", "trim")
    for x in (-256, 256):
        plan.room(Box((x - 64, x + 64), (-480, -448), (0, 128)), "trim", "plate", "trim")
        door = block(Box((x - 64, x + 64), (-472, -456), (0, 128)), "door")
        plan.place("func_door", door, angle=-1, speed=320)
        plan.add(pillar(x * 3 // 4, -928, 40, (0, 384), "concrete"))
        lamp(plan, x, -544, UPSTAIRS - 16, COLD, 140)
        lamp(plan, x, -736, 384, WARM, 250)
    plan.add(block(Box((-448, 448), (-608, -480), (UPSTAIRS - 16, UPSTAIRS)), "hazard", "plate"))
    plan.add(ramp(Box((320, 448), (-992, -608), (0, UPSTAIRS)), "concrete", "plate"))
    plan.add(block(Box((-416, -352), (-616, -608), (0, UPSTAIRS)), "ladder", "trim"))
    plan.add(block(Box((-96, 96), (-1088, -1072), (32, 128)), "furnace", "trim"))
    plan.place("light", origin=(0, -1024, 80), light=240, _color=(255, 110, 40))
    plan.place(
        "func_rotating",
        block(Box((-112, 112), (-816, -784), (344, 352)), "hazard"),
        block(Box((-16, 16), (-912, -688), (336, 344)), "hazard"),
        pillar(0, -800, 8, (352, 384), "trim"),
        block(Box((-8, 8), (-808, -792), (336, 352)), "origin"),
        speed=90,
    )


SPAWNS = [
    (-400, -320, 0, 45),
    (368, 224, 0, 200),
    (352, -336, 0, 135),
    (-352, 256, 0, 325),
    (-272, 608, UPSTAIRS, 300),
    (272, 608, UPSTAIRS, 240),
    (-320, -1008, 0, 45),
    (224, -544, UPSTAIRS, 225),
    (-480, 592, 0, 0),
    (480, 592, 0, 180),
]


def build() -> Plan:
    plan = Plan(
        message="Foundry",
        _tb_textures="textures",
        wateralpha=0.7,
        _minlight=30,
        _sunlight=110,
        _sunlight_color=(255, 232, 196),
        _sun_mangle=(55, -52, 0),
        _sunlight2=80,
        _sunlight2_color=(176, 200, 255),
    )
    for part in (court, gallery, hall, pool):
        part(plan)
    for x, y, floor, angle in SPAWNS:
        plan.place("info_player_deathmatch", origin=(x, y, floor + 24), angle=angle)
    return plan
