"""Pickups, projectiles, debris and effects, each about its centre."""

from .emblems import BOLT, CHEVRON, CROSS, SHIELD, sized
from .shapes import Face, Shape, ball, beam, box, hoop, join, lathe, plate, rod


def halo(material: str, radius: float) -> Shape:
    """It stands around a plate, with four lamps."""
    lamps = box(material, 2.6, 3, 2.6).at(0, 0, radius).rolled(45).around(4)
    return (hoop("shell", radius, 1.2) + lamps).yawed(90)


def health_case(radius: float) -> Shape:
    rim, face = radius * 0.8, radius * 0.36
    case = lathe(
        8,
        (-face, rim, "dark"),
        (-face, rim + 0.6, "shell"),
        (1 - face, radius, "shell"),
        (-0.7, radius, "health_glow"),
        (0.7, radius, "shell"),
        (face - 1, radius, "shell"),
        (face, rim + 0.6, "shell"),
        (face, rim, "dark"),
    )
    return case.yawed(90) + plate("health_glow", sized(CROSS, radius * 0.62), 2 * face + 1.6)


def health() -> dict[str, Shape]:
    small = plate("health", sized(CROSS, 6), 3.6, 0.7) + plate("white_glow", sized(CROSS, 3), 4)
    tank = lathe(6, (-7, 1.6, "iron"), (-5, 2.6, "health_glow"), (5, 2.6, "iron"), (7, 1.6, "iron"))
    mega = plate("mega_glow", sized(CROSS, 10), 6, 1) + plate("white_glow", sized(CROSS, 5.5), 6.6)
    return {
        "health_small": small,
        "health": health_case(9.5),
        "health_large": health_case(11.5) + tank.raised(90).at(0, 12.5, 0).paired().yawed(90),
        "health_mega": mega + halo("mega_glow", 14),
    }


def shield(color: str, size: float, stripes: int) -> Shape:
    stripe = plate("white_glow", sized(CHEVRON, size * 0.42), 7.4)
    return join(
        [
            plate("iron", sized(SHIELD, size), 4, 1),
            plate(color, sized(SHIELD, size * 0.8), 6.6, 1.2),
            *(stripe.at(0, 0, size * 0.36 * (i - stripes / 2 + 0.6)) for i in range(stripes)),
        ]
    )


def armor() -> dict[str, Shape]:
    shard = lathe(4, (-7, 0, "armor"), (0, 4.4, "armor_glow"), (1.4, 4.4, "armor"), (7, 0, "armor"))
    feather = plate("heavy_glow", [(0, -1.6), (7, 1), (8.5, 4), (0, 1.6)], 1.6)
    wing = join(feather.at(11 - 1.2 * i, 0, 7 - 4.6 * i) for i in range(3))
    return {
        "armor_shard": shard.raised(90),
        "armor": shield("armor", 13, 1),
        "armor_heavy": shield("heavy", 15, 2) + wing + wing.yawed(180),
    }


def power() -> Shape:
    spikes = lathe(4, (15, 2, "power"), (21, 0, "power")).raised(90).around(4).yawed(90)
    bolt = plate("power_glow", sized(BOLT, 13), 4) + plate("white_glow", sized(BOLT, 6.5), 4.6)
    return bolt + halo("power_glow", 15) + spikes


def grenade() -> Shape:
    return lathe(
        8,
        (-4, 1.4, "dark"),
        (-2.6, 2.8, "grenades"),
        (-0.6, 3, "flame_glow"),
        (0.6, 3, "grenades"),
        (2.6, 2.8, "dark"),
        (4, 1.4, "dark"),
    )


def rocket() -> Shape:
    body = lathe(
        8, (-7, 1.4, "dark"), (-5.5, 2, "shell"), (2, 2, "rockets"), (5, 1.8, "rockets"), (8, 0, "")
    )
    fin = plate("rockets", [(-6, 1.5), (-2, 1.5), (-5.5, 4.4), (-7.5, 4.4)], 0.5)
    return body + fin.rolled(45).around(4)


def exhaust() -> Shape:
    return lathe(
        6,
        (-17, 0, "ember_glow"),
        (-11, 1.7, "flame_glow"),
        (-8.5, 2.1, "white_glow"),
        (-7, 1.2, "dark"),
    )


def cartridge(color: str, radius: float, tip: float) -> Shape:
    return lathe(
        6, (-4, radius, "brass"), (0, radius, color), (2.5, radius, color), (5, tip, color)
    )


def cell(color: str, radius: float) -> Shape:
    glow = f"{color}_glow"
    return lathe(
        6, (-4, radius, glow), (3, radius, "steel"), (4.4, radius, "steel"), (5, radius / 2, "dark")
    )


def ammunition(gun: str, piece: Shape, count: int) -> Shape:
    """A crate in the gun's colour, out of which its rounds stand."""
    step = 14 / count
    return join(
        [
            box(gun, 17, 11, 9, 1.2).at(0, 0, -3.5),
            box("dark", 2, 12, 10).at(-5.5, 0, -3.5).row(2, 11),
            box(f"{gun}_glow", 6, 11.6, 2.4).at(0, 0, -3.5),
            box(f"{gun}_glow", 17.6, 5, 2.4).at(0, 0, -3.5),
            piece.raised(90).at(step / 2 - 7, 0, 4).row(count, step),
        ]
    )


ROUNDS = {
    "machine_gun": (cartridge("machine_gun_glow", 1.3, 0), 5),
    "shotgun": (cartridge("shotgun_glow", 2.1, 2.1), 3),
    "grenades": (grenade(), 2),
    "rockets": (rocket().scaled(0.9), 2),
    "lightning": (cell("lightning", 3), 2),
    "rail": (cell("rail", 1.2).stretched(1.4, 1, 1), 4),
    "plasma": (ball("plasma_glow", 4.6) + hoop("dark", 4.6, 0.8, 8).yawed(90), 1),
}


def debris() -> dict[str, Shape]:
    torn = [(-5, -3), (1, -4), (5, -1), (2.5, 0.5), (4, 3.5), (-3.5, 3)]
    teeth = box("steel", 1.6, 1.6, 2).at(0, 0, 3.4).around(6)
    limb = beam("shell", 1, (-1, 4.6, 4.6, 0), (5, 3.6, 3.6, 0)) + rod("dark", -5, 0, 1.3)
    return {
        "scrap1": plate("shell", torn, 1.6, 0.4) + box("dark", 3, 2.2, 2).at(-1, 0, 0),
        "scrap2": rod("shell", -1, 1, 3, 6) + teeth + rod("dark", -1.6, 1.6, 1.1),
        "scrap3": limb + rod("white_glow", -5.4, -5, 0.9),
        "casing": lathe(6, (-1, 0.45, "brass"), (0.5, 0.45, "brass"), (1, 0.3, "dark")),
    }


def flash() -> Shape:
    """It begins at its origin, and is pale, to take a tint."""
    jet = lathe(
        5, (0, 0.5, "white_glow"), (2.5, 1.9, "white_glow"), (5, 1.3, "flame_glow"), (11, 0, "")
    )
    petal = lathe(3, (0, 0.3, "white_glow"), (2.4, 1, "flame_glow"), (6, 0, ""))
    return jet + petal.raised(58).around(5)


def fireball() -> Shape:
    heats = (
        "flame_glow",
        "ember_glow",
        "flame_glow",
        "white_glow",
        "flame_glow",
        "ember_glow",
        "flame_glow",
    )
    faces = ball("", 1, 12).faces
    return Shape([Face(heats[i * i // 3 % len(heats)], it.corners) for i, it in enumerate(faces)])


def plasma_bolt() -> Shape:
    glow = "plasma_glow"
    return lathe(
        6, (-14, 0, glow), (-2, 2.8, glow), (1, 3, "white_glow"), (3, 2, "white_glow"), (4, 0, "")
    )


def shapes() -> dict[str, Shape]:
    return {
        **health(),
        **armor(),
        "power": power(),
        **{f"ammo_{gun}": ammunition(gun, *rounds) for gun, rounds in ROUNDS.items()},
        "grenade": grenade(),
        "rocket": rocket() + exhaust(),
        "plasma_bolt": plasma_bolt(),
        **debris(),
        "flash": flash(),
        "fireball": fireball(),
    }
