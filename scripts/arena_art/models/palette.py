"""The materials that all models share. Each colour is there as paint, and as NAME_glow."""

GUN_COLORS = {
    "melee": "c9d1d9",
    "machine_gun": "f5c531",
    "shotgun": "ff8a30",
    "grenades": "46c46e",
    "rockets": "e5484d",
    "lightning": "9fe8ff",
    "rail": "2fd0a0",
    "plasma": "b06bff",
}
COLORS = GUN_COLORS | {
    "health": "52f07a",
    "mega": "3d9bff",
    "armor": "ffc23d",
    "heavy": "f0453a",
    "power": "ff47c8",
    "ember": "ff7a1f",
    "flame": "ffc94d",
    "white": "ffffff",
}
PAINTS = {
    "shell": "f2f2f2",
    "steel": "a3adbd",
    "iron": "5c6473",
    "dark": "2b2f38",
    "brass": "d9a441",
}


def levels(color: str, share: float = 1) -> str:
    return " ".join(f"{level / 255 * share:.2f}" for level in bytes.fromhex(color))


def library() -> str:
    """Colours shine a little even as paint, so that they can be told apart in a dark corner."""
    finishes = [
        *((name, color, 0.9, 0.1) for name, color in PAINTS.items()),
        *((name, color, 0.75, 0.25) for name, color in COLORS.items()),
    ]
    paints = (
        f"newmtl {name}\nKd {levels(color, lit)}\nKe {levels(color, own)}\n"
        for name, color, lit, own in finishes
    )
    glows = (
        f"newmtl {name}_glow\nKd 0.14 0.14 0.14\nKe {levels(color)}\n"
        for name, color in COLORS.items()
    )
    return "".join([*paints, *glows])
