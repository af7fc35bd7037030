"""Writes small 3D levels, as the text of a .map, and Lua games that are played in them."""

from entity_games import write_entity_game
from snippets import messages, printed

GAP = 1 / 32  # How far short of a surface a move stops.


def brush(faces, texture, placing="0 0 0 1 1", top=None):
    """Each face is three points, clockwise as seen from outside. `top` is the last's texture."""
    textures = [texture] * (len(faces) - 1) + [top or texture]
    lines = [
        " ".join(f"( {x} {y} {z} )" for x, y, z in face) + f" {name} {placing}"
        for face, name in zip(faces, textures, strict=True)
    ]
    return "\n".join(["{", *lines, "}"])


def box_faces(mins, maxs):
    (x0, y0, z0), (x1, y1, z1) = mins, maxs
    return [
        [(x0, y0, z0), (x0, y1, z0), (x0, y0, z1)],
        [(x0, y0, z0), (x0, y0, z1), (x1, y0, z0)],
        [(x0, y0, z0), (x1, y0, z0), (x0, y1, z0)],
        [(x1, y1, z1), (x0, y1, z1), (x1, y1, z0)],
        [(x1, y1, z1), (x1, y1, z0), (x1, y0, z1)],
        [(x1, y1, z1), (x1, y0, z1), (x0, y1, z1)],
    ]


def box(mins, maxs, texture="stone", placing="0 0 0 1 1", top=None):
    """Eight lines."""
    return brush(box_faces(mins, maxs), texture, placing, top)


def wedge(mins, maxs, texture="stone"):
    """Half of a box: its top rises from nothing at the least x to the full height."""
    (x0, y0, z0), (x1, y1, z1) = mins, maxs
    slope = [(x1, y1, z1), (x1, y0, z1), (x0, y1, z0)]
    return brush([*box_faces(mins, maxs)[1:5], slope], texture)


def entity(class_name, *brushes, **keys):
    pairs = [f'"{key}" "{value}"' for key, value in {"classname": class_name, **keys}.items()]
    return "\n".join(["{", *pairs, *brushes, "}", ""])


FLOOR = box((-1024, -1024, -16), (1024, 1024, 0))


def map_of(*entities, brushes=(), **world_keys):
    """A floor whose top is at 0, with more of the fixed world, and entities."""
    return "".join([entity("worldspawn", FLOOR, *brushes, **world_keys), *entities])


SHARED = """
local function show(...)
  local words = table.pack(...)
  for i = 1, words.n do
    local word = words[i]
    words[i] = type(word) == "table" and ("%.17g %.17g %.17g"):format(word.x, word.y, word.z)
      or type(word) == "number" and ("%.17g"):format(word) or tostring(word)
  end
  print(table.concat(words, " "))
end
local function named(name) return fray.find({ field = "name", value = name })[1] end
"""


def write_3d_game(fray, level, top="", fields="", rate=20, declare=None, **keywords):
    """Its snippets have `show`, which prints numbers and vectors exactly, and `named`."""
    fray.write("sample/test.map", level)
    entities = '{ level = "test.map", ' + fields + " }"
    declared = {"tick_rate": str(rate), **(declare or {})}
    write_entity_game(fray, SHARED + top, entities, declare=declared, **keywords)


def parsed(word):
    try:
        return float(word)
    except ValueError:
        return word


def shown_by(fray, *arguments, **keywords):
    """What such a game shows: for each line, its words and numbers."""
    write_3d_game(fray, *arguments, **keywords)
    lines = [line for (line,) in printed(messages(fray)) if not line.startswith("warning:")]
    return [[parsed(word) for word in line.split()] for line in lines]
