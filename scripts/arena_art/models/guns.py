"""The guns. Each has its origin at the grip, and its muzzle at x = 20, z = BORE."""

from .shapes import (
    Section,
    Shape,
    ball,
    beam,
    box,
    circle,
    hoop,
    join,
    lathe,
    loft,
    plate,
    rod,
    turn,
)

BORE = 4


def gun(*parts: Shape) -> Shape:
    """The parts are built about the line of the barrel."""
    grip = plate("dark", [(-2.6, -3.6), (0.2, -4), (1.8, 2.5), (-1.2, 2.5)], 2.2, 0.4)
    guard = [(0.6, -1.4), (3.6, -1.4), (4.6, 2), (3.9, 2), (3.1, -0.8), (0.6, -0.8)]
    return join(parts).at(0, 0, BORE) + grip + plate("iron", guard, 0.9)


def barrel(sides: int, start: float, radius: float, collar: str, inside: str = "dark") -> Shape:
    lip = radius * 1.2
    return lathe(
        sides,
        (start, radius, "steel"),
        (17.4, radius, collar),
        (17.8, lip, collar),
        (20, lip, collar),
        (20, radius * 0.8, "dark"),
        (18.5, radius * 0.7, inside),
    )


def auger(material: str, twist: float) -> Shape:
    def section(step: int) -> Section:
        square = circle(2.7 * (1 - step / 8), 4)
        return Section(9 + step * 11 / 8, [turn(*it, twist + 24 * step) for it in square], material)

    return loft([section(step) for step in range(9)])


def melee() -> Shape:
    motor = lathe(
        8,
        (-4.6, 0.8, "flame_glow"),
        (-4.6, 1.2, "dark"),
        (-3.4, 2.1, "melee"),
        (2.5, 2.3, "dark"),
        (3.3, 1.6, "flame_glow"),
        (4.3, 1.6, "dark"),
        (4.9, 2.2, "machine_gun"),
        (6.2, 2.2, "dark"),
        (6.6, 1.2, "steel"),
        (9, 1.2, "steel"),
    )
    return gun(
        motor,
        box("machine_gun", 5, 1, 0.4).at(-0.4, 0, 2.05),
        box("dark", 0.6, 0.5, 1.4).at(-2.2, 2, 0).row(4, 1.2).paired(),
        auger("shell", 0),
        auger("iron", 45),
    )


def machine_gun() -> Shape:
    drum = lathe(8, (0, 2.6, "dark"), (2, 2.6, "iron"), (2.6, 1.9, "iron"), (2.6, 1, "machine_gun"))
    return gun(
        beam("iron", 0.7, (-5, 3, 3, 0), (-3.5, 4.2, 4.4, 0), (8, 4.2, 4.4, 0)),
        beam("machine_gun", 0.8, (-3, 3.6, 2, 1.4), (-1.5, 4.8, 3, 1.4), (6.5, 4.8, 3, 1.4)),
        box("dark", 6.5, 1.7, 0.6).at(2.4, 0, 3),
        box("machine_gun_glow", 0.8, 1, 0.4).at(0.2, 0, 3.3).row(4, 1.5),
        box("machine_gun_glow", 0.3, 1.6, 0.7).at(-5, 0, 0.3),
        drum.yawed(90).at(6, 0.4, -3.2).paired(),
        rod("steel", 8, 20, 0.62).at(0, 0, 1.35).around(5),
        rod("dark", 8, 19, 0.9),
        rod("dark", 8, 10, 2.4, 10),
        rod("machine_gun", 16.5, 18.2, 2.35, 10),
        plate("dark", [(16.5, 2), (18.2, 2), (18, 3.5), (17.5, 3.5)], 0.5),
    )


def shotgun() -> Shape:
    stock = [(-7.5, -3.4), (-6, -3.4), (-2, -1.6), (-2, 1.4), (-7.5, 0.4)]
    cartridge = lathe(6, (0, 0.6, "brass"), (0.8, 0.6, "shotgun_glow"), (3, 0.6, "shotgun_glow"))
    return gun(
        plate("shotgun", stock, 2.8, 0.5),
        beam("iron", 0.8, (-3, 3.4, 3.4, 0), (-0.5, 6, 4.2, 0), (6, 6, 4.2, 0)),
        beam("shotgun", 0.4, (-1, 2, 1, 1.8), (0.5, 3.6, 1.4, 2), (6.4, 3.6, 1.4, 2)),
        barrel(8, 6, 1.45, "dark").at(0, 1.55, 0.2).paired(),
        box("shotgun", 8, 6.6, 2.8, 0.7).at(11.5, 0, -1.6),
        box("dark", 0.6, 6.8, 1.6).at(9.2, 0, -1.6).row(4, 1.5),
        box("dark", 14, 0.9, 0.8).at(12.5, 0, 1.6),
        box("shotgun_glow", 1, 0.6, 0.9).at(19, 0, 2.3),
        box("shotgun_glow", 3.6, 0.7, 0.3).at(3.2, 0, 2.7),
        cartridge.raised(90).at(1, 3.2, -1.5).row(3, 1.5).paired(),
    )


def grenades() -> Shape:
    chamber = lathe(
        6,
        (2.4, 0.9, "grenades_glow"),
        (2.4, 1.2, "dark"),
        (3, 1.6, "grenades"),
        (9, 1.6, "dark"),
        (9.8, 1.1, "dark"),
    )
    strap = [(-2, 1), (-0.4, 1), (1.6, 3.8), (10.4, 3.8), (11.4, 1), (13, 1), (11.4, 5), (0.8, 5)]
    return gun(
        beam("iron", 0.7, (-5, 2.6, 2.6, -0.4), (-3.5, 3.6, 4, 0), (3, 3.6, 4, 0)),
        box("grenades", 3.6, 4, 1.6, 0.4).at(-1.6, 0, 0.2),
        chamber.at(0, 2.8, 0).around(6).at(0, 0, -0.4),
        rod("dark", 2.8, 11.5, 2.6, 8),
        plate("iron", strap, 1.5),
        box("grenades_glow", 6, 0.6, 0.3).at(6, 0, 5),
        barrel(10, 11, 2.4, "grenades"),
        plate("dark", [(13, -5.6), (15, -5.6), (15.6, -2), (12.8, -2)], 1.8, 0.3),
    )


def rockets() -> Shape:
    tube = lathe(
        10,
        (-5.5, 1.6, "ember_glow"),
        (-5.5, 1.7, "dark"),
        (-7, 2.4, "iron"),
        (-7, 3, "iron"),
        (-4.4, 2.4, "steel"),
        (-1, 2.4, "dark"),
        (-0.4, 3.1, "rockets"),
        (9, 3.1, "dark"),
        (9.6, 2.4, "ember_glow"),
        (10.4, 2.4, "steel"),
        (14, 2.4, "rockets"),
        (16, 3.8, "shell"),
        (17, 3.8, "rockets"),
        (19.2, 3.8, "dark"),
        (20, 3.3, "dark"),
        (20, 2.6, "dark"),
        (17, 2.2, "rockets_glow"),
    )
    sight = box("dark", 4.5, 1.8, 2, 0.4) + box("rockets_glow", 0.3, 1, 1.1).at(-2.2, 0, 0)
    return gun(
        tube,
        sight.at(5, 3, 2.8),
        plate("iron", [(10, 2), (16, 2), (16, 4.6), (14.4, 4.6)], 0.7).around(3),
        box("shell", 7, 0.8, 0.3).at(4.2, 0, 2.95),
        plate("dark", [(8, -6.4), (10, -6.4), (10.6, -2), (7.6, -2)], 1.8, 0.3),
    )


def lightning() -> Shape:
    prong = [(6, 1.4), (7.6, 1.4), (10, 3.4), (16, 3.2), (20, 1.2), (17, 4.4), (9, 4.9)]
    cell = lathe(6, (-3, 1, "dark"), (-2, 1, "lightning_glow"), (3, 1, "dark"), (4, 1, "dark"))
    return gun(
        beam("shell", 1.1, (-5, 2.8, 2.8, 0), (-3, 4.4, 4.6, 0), (5, 4.4, 4.6, 0), (7, 3, 3, 0)),
        beam("mega", 0.3, (-3.4, 1.6, 1, 1.9), (-2.4, 1.8, 1, 2.2), (5.4, 1.8, 1, 2.2)),
        box("lightning_glow", 0.3, 1.2, 1.2).at(-5, 0, 0),
        cell.at(0, 2.5, 1).paired(),
        rod("dark", 6, 17, 0.8),
        join(rod("lightning_glow", x, x + 0.6, 4.1 - x / 5.5, 8) for x in (9, 11, 13, 15)),
        ball("white_glow", 1.1, 6).at(18, 0, 0),
        plate("steel", prong, 1.1).rolled(60).around(3),
    )


def rail() -> Shape:
    blade = [(4, 0.8), (20, 0.8), (20, 1.3), (17, 2.1), (4, 2.5)]
    stock = [(-8, -3), (-6.8, -3), (-5.4, -1), (-2, -1), (-2, 1.4), (-8, 1)]
    scope = lathe(
        8,
        (-1, 0.75, "rail_glow"),
        (-1, 0.8, "dark"),
        (-1.2, 1.1, "dark"),
        (0.6, 0.8, "dark"),
        (4.5, 0.8, "rail"),
        (7, 1.3, "rail_glow"),
    )
    return gun(
        plate("iron", stock, 2, 0.4),
        beam("rail", 0.9, (-3.5, 2.6, 3, 0), (-2, 3.8, 4, 0), (5, 3.8, 4, 0), (7, 2.6, 2.6, 0)),
        box("dark", 5, 4, 1.2).at(1.5, 0, -0.2),
        plate("shell", blade, 1.5, 0.25).rolled(45).around(4).stretched(1, 1.1, 1),
        rod("rail_glow", 6, 19, 0.75),
        hoop("dark", 2.6, 0.55, 8).at(9, 0, 0).row(3, 2.8),
        scope.at(0, 0, 3.4),
        box("iron", 3, 0.8, 1.2).at(2.5, 0, 2.3),
    )


def plasma() -> Shape:
    rib = [(0, 1.6), (3, 3.4), (8, 3.4), (11, 1.6), (12, 2.4), (8.4, 4.5), (2.6, 4.5), (-1, 2.4)]
    back = lathe(
        8,
        (-5, 1, "plasma_glow"),
        (-5, 1.5, "iron"),
        (-3.4, 2.6, "plasma"),
        (0, 3, "dark"),
        (2, 2, "dark"),
    )
    nozzle = lathe(
        8,
        (9, 2, "dark"),
        (11, 3.1, "shell"),
        (13, 3.1, "plasma"),
        (17, 1.7, "dark"),
        (18, 1.5, "iron"),
        (20, 2.2, "dark"),
        (19, 1.2, "plasma_glow"),
    )
    fin = plate("shell", [(12, 2.4), (17, 1.4), (18.6, 3.4), (15, 4.2)], 0.6)
    return gun(
        back,
        ball("plasma_glow", 3.7, 10).stretched(1.3, 1, 1).at(5.5, 0, 0),
        plate("dark", rib, 1.3).rolled(45).around(4),
        nozzle,
        fin.around(4),
    )


GUNS = (melee, machine_gun, shotgun, grenades, rockets, lightning, rail, plasma)


def shapes() -> dict[str, Shape]:
    return {make.__name__: make() for make in GUNS}
