"""Seeded schemas and values, and Lua games that show those values to one seat.

A value is plain data, as in JSON. A record may leave fields out, until `Game.fill` has seen it.
"""

import json
import random
from dataclasses import dataclass

# The bundled games, beside which these are tried.

# Awkward names as a game declares them, and as Python should spell them.
FIELD_NAMES = {
    **{name: name for name in ["x", "l", "self", "int", "float", "bool", "str", "list", "object"]},
    **{name: name for name in ["data", "at", "end", "value", "optional", "message", "match"]},
    "from": "from_",
    "class": "class_",
    "lambda_": "lambda_",
    "None": "none",
    "Point": "point",
    "maxHealth": "max_health",
    "NPCKind": "npc_kind",
    "a__b": "a_b",
    "x2Y": "x2_y",
}
TYPE_NAMES = {
    **{name: name for name in ["Point", "PointList", "IntList", "Turn", "Game", "JoinRequest"]},
    **{name: name for name in ["Enum", "Record", "Sequence", "I", "DESCRIPTOR"]},
    "Client": "Client_",
    "Result": "Result_",
    "None": "None_",
    "Warning": "Warning_",
    "true": "True_",
    "Int": "Int",
    "list": "List",
    "run": "Run",
    "double": "Double",
    "ship_kind": "ShipKind",
}
ENUM_VALUES = [
    *["up", "north-east", "north_east", "north east", "X", "x", "x2", "X_2", "1", "-1", "é", "è"],
    *["+", "_", "None", "name", "value", "mro", "class", "back\\", 'a"b"', "unnamed 1", "日本"],
]
COMMENTS = [
    *["", "", "plain words", 'a "quote"', '""" """', "ends with \\", "*/ /* //", "\\N{x} \\u12"],
    *["type: ignore", "mypy: ignore-errors", "two\nlines", "%s %n GAME_NAME", "é \u2028 😀"],
]
SCALARS = {
    "bool": [False, True],
    "int": [0, 1, 7, 127, 128, 300, 16384, -1, -128, 2**31 - 1, -(2**31)],
    "float": [0.0, 1.0, -2.5, 0.1, 1e-5, 1e22, 5e-324, 1.7976931348623157e308],
    "string": ["", "a", "é😀", 'say "hi"\\', "\0", "line\nbreak", "--", "long" * 60],
}
TICKS = 12


@dataclass
class Field:
    name: str
    base: str
    lists: int = 0
    optional: bool = False
    default: object = None
    comment: str = ""

    def declaration(self):
        text = f"{self.name}: {self.base}{'[]' * self.lists}{'?' * self.optional}"
        if self.default is not None:
            text += f" = {json.dumps(self.default, ensure_ascii=False)}"
        return f"{text} -- {self.comment}" if self.comment else text


def lua(value):
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return value.hex()
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03}" for byte in value.encode()) + '"'
    if isinstance(value, list):
        return "{" + ", ".join(map(lua, value)) + "}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{lua(key)}] = {lua(item)}" for key, item in value.items()) + "}"
    return str(value)


def solo_game(state, action, *, records=None, enums=None, states=({},), ticks=1, name="probe"):
    """The source of a game whose one seat sees `states` in turn, and may do anything.

    The states are plain values, or else the Lua of a whole list of them.
    """
    types = [f"[{lua(key)}] = {lua(fields)}" for key, fields in (records or {}).items()]
    types += [f"[{lua(key)}] = fray.enum {lua(values)}" for key, values in (enums or {}).items()]
    return f"""
        local fray = require("fray")
        local game = fray.game {{
          name = "{name}", author = "Tests", version = "1.0.0", turn_ms = 20000,
          players = {{ min = 1, max = 1 }}, types = {{ {", ".join(types)} }},
          player_state = {lua(list(state))}, player_action = {lua(list(action))},
        }}
        local states = {states if isinstance(states, str) else lua(list(states))}
        function game.init(state) state.tick = 0 end
        function game.observe(state) return states[state.tick % #states + 1] end
        function game.step(state)
          state.tick = state.tick + 1
          if state.tick == {ticks} then fray.finish({{ 2.5 }}, "all shown") end
        end
        function game.render() end
        return game
    """


class Game:
    """A schema, with states to show and actions to play."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        names = self.random.sample(sorted(TYPE_NAMES), 9)
        self.enums = {
            name: self.random.sample(ENUM_VALUES, self.random.randint(1, 16)) for name in names[:3]
        }
        self.named = names
        self.records = {}
        for name, size in zip(names[3:], [0, 1, 2, 3, 4, 6], strict=True):
            self.records[name] = self.draw_fields(size)
        for name in ["PlayerState", "PlayerAction"]:
            self.records[name] = self.draw_fields(22)  # From 16 on, a tag has two bytes.
        self.states = [self.draw("PlayerState") for _ in range(TICKS)]
        self.actions = [self.draw("PlayerAction") for _ in range(TICKS)]

    def draw_fields(self, count):
        return [self.draw_field(name) for name in self.random.sample(sorted(FIELD_NAMES), count)]

    def draw_field(self, name):
        choice = self.random.choice
        base = choice(choice([list(SCALARS), self.named]))
        field = Field(name, base, choice([0, 0, 0, 0, 1, 1, 2, 4]), choice([False, False, True]))
        field.comment = choice(COMMENTS)
        if field.lists or field.optional:
            return field
        if base in SCALARS or base in self.enums:
            field.default = choice([None, choice(SCALARS.get(base) or self.enums[base])])
        elif base not in self.records:
            field.optional = True  # It is this record or a later one, and may lead back here.
        return field

    def draw(self, base, lists=0, depth=0):
        if lists:
            count = self.random.choice([0, 1, 2, 3]) if depth < 5 else 0
            return [self.draw(base, lists - 1, depth + 1) for _ in range(count)]
        if base in self.records:
            given = [f for f in self.records[base] if depth < 5 and self.random.random() < 0.8]
            return {field.name: self.draw(field.base, field.lists, depth + 1) for field in given}
        if self.random.random() < 0.3 and base in ("int", "float"):
            whole = self.random.randint(-(2**31), 2**31 - 1)
            return whole if base == "int" else whole / 1021
        return self.random.choice(SCALARS.get(base) or self.enums[base])

    def fill(self, value, base, lists=0):
        """The value with every field, as the manual says that they are filled in."""
        if lists:
            return [self.fill(item, base, lists - 1) for item in value or []]
        if base in self.records:
            return {
                f.name: self.fill_field(f, (value or {}).get(f.name)) for f in self.records[base]
            }
        return (SCALARS.get(base) or self.enums[base])[0] if value is None else value

    def fill_field(self, field, value):
        if value is None and (field.optional or field.default is not None):
            return field.default
        return self.fill(value, field.base, field.lists)

    def source(self):
        records = {
            name: [field.declaration() for field in fields] for name, fields in self.records.items()
        }
        enums = {
            name: [f"{value} -- {COMMENTS[-1 - len(value)]}" for value in values]
            for name, values in self.enums.items()
        }
        state, action = records.pop("PlayerState"), records.pop("PlayerAction")
        return solo_game(
            state, action, records=records, enums=enums, states=self.states, ticks=TICKS
        )
