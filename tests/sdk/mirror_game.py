"""A game whose state and action have the same fields, one of each kind."""

from generated_games import solo_game

FIELDS = [
    "count: int -9..9",
    "aim: float",
    "fire: bool",
    "taunt: string",
    "side: Side",
    "path: Point[]",
    "rows: int[][]",
    "from: Node?",
]
NOTHING = {
    "count": 0,
    "aim": 0,
    "fire": False,
    "taunt": "",
    "side": "left",
    "path": [],
    "rows": [],
    "from": None,
}


def write_game(fray, ticks=1, states=({},)):
    records = {"Point": ["x: int", "y: int"], "Node": ["next: Node?"]}
    enums = {"Side": ["left", "right"]}
    source = solo_game(FIELDS, FIELDS, records=records, enums=enums, states=states, ticks=ticks)
    return fray.write("game.lua", source)
