"""What arena warns of in the first second on a map."""

from entity_maps import box, map_of
from proving_ground import rest, spawn

HERE = box((-32, -32, 0), (32, 32, 64))  # A brush around the spawn point.


def warnings_of(fray, *flags, player=None):
    """By default the player rests, and so asks for no graph of the map's ways."""
    player = player or fray.moves("rest.jsonl", rest(60))
    done = fray.run("match", "arena", player, "--max-ticks", 60, *flags)
    return [line.split("warning: ")[1] for line in done.stderr.splitlines() if "warning: " in line]


def warnings_on(fray, *things, flags=(), player=None):
    fray.write("test.map", map_of(spawn(0, 0), *things))
    said = warnings_of(fray, "--set", "map=test.map", *flags, player=player)
    return [line for line in said if "texture" not in line]
