"""Plays arena on small maps that a test writes, with scripted players."""

import json
import shutil

from entity_maps import box, entity, map_of
from harness import PROGRAM, ROOT

ARENA = ROOT / "games/arena"
BUILT_ARENA = PROGRAM.parent / "share/games/arena"

RED, BLUE = "team_CTF_redspawn", "team_CTF_bluespawn"
EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
MELEE, MACHINE_GUN, SHOTGUN, GRENADES, ROCKETS, LIGHTNING, RAIL, PLASMA = range(1, 9)
ASKED_A_SECOND = 20  # A bot, unless `act_every` is set.


def run(ticks, yaw=EAST, **more):
    return [{"forward": 1, "yaw": yaw, **more}] * ticks


def rest(ticks, **more):
    return [more] * ticks


def thing(class_name, x, y, z=24, **keys):
    return entity(class_name, origin=f"{x} {y} {z}", **keys)


def spawn(x, y, floor=0, **keys):
    return thing("info_player_deathmatch", x, y, floor + 24, **keys)


def walls(x, y):
    """They fill the floor but for a yard that reaches so far from the middle."""
    return [
        box((-1024, -1024, 0), (-x, 1024, 512)),
        box((x, -1024, 0), (1024, 1024, 512)),
        box((-x, -1024, 0), (x, -y, 512)),
        box((-x, y, 0), (x, 1024, 512)),
    ]


def place_of(state):
    return tuple(state["origin"].values())


def ammo_of(state):
    """By the number of each weapon that is held."""
    return {each["number"]: each["ammo"] for each in state["weapons"]}


def seats_of(lines):
    """Each seat's states, from the lines of a trace."""
    return list(zip(*(line["states"] for line in lines), strict=True))


def flags_of(options):
    return [word for name, value in options.items() for word in ("--set", f"{name}={value}")]


def walled_yard(fray, things, brushes=(), **options):
    """Returns the flags for a match without a frag limit, on a map of 1,024 by 640 units."""
    fray.write("own/maps/yard.map", map_of(*things, brushes=[*walls(512, 320), *brushes]))
    return ["--mount", "own", *flags_of({"map": "yard", "frag_limit": 0, **options})]


def lay_over(under, over):
    for key, value in over.items():
        under[key] = lay_over(under[key], value) if isinstance(value, dict) else value
    return under


def retuned(fray, **files):
    """A copy of the game with other figures in these files of actors, as keywords of `play`."""
    shutil.copytree(BUILT_ARENA, fray.folder / "retuned")
    for name, actors in files.items():
        path = fray.folder / f"retuned/actors/{name}.json"
        path.write_text(json.dumps(lay_over(json.loads(path.read_text()), actors)))
    return {"game": "retuned", "flags": ["--trust"]}


def play(fray, things, *scripts, brushes=(), ground="", game="arena", flags=(), ticks=0, **options):
    """Each seat's states, one for each question and a last, on a floor of 2,048 units square.

    A script is a seat's actions, by default one a tick. It rests once they have run out.
    `ground` is the text of a map to use in place of the floor.
    """
    ticks = ticks or max(map(len, scripts))
    fray.write(
        "ground.map", "".join([ground, *things]) if ground else map_of(*things, brushes=brushes)
    )
    players = [
        fray.moves(f"seat{seat}.jsonl", script + rest(ticks - len(script)))
        for seat, script in enumerate(scripts, start=1)
    ]
    settings = flags_of({"map": "ground.map", "act_every": 1, **options})
    lines = fray.trace(game, *players, "--max-ticks", ticks, *settings, *flags)
    return seats_of(lines)


def stage(fray, roles, things=(), **keywords):
    """As `play`, where `roles` gives the script for each spawn point: x, y and perhaps z."""
    things = [*(spawn(*point) for point in roles), *things]
    points = {point[:2]: point for point in roles}
    cast = list(roles)
    for _ in range(2):  # The first try shows which seat the seed puts where.
        seats = play(fray, things, *(roles[point] for point in cast), **keywords)
        tried, cast = cast, [points[place_of(states[0])[:2]] for states in seats]
        if cast == tried:
            break
    return [seats[cast.index(point)] for point in roles]


def duel(fray, place, script, reply=(), **keywords):
    """One player at the origin, and one at a place, or at a distance to the east."""
    point = place if isinstance(place, tuple) else (place, 0)
    return stage(fray, {(0, 0): script, point: list(reply)}, **keywords)
