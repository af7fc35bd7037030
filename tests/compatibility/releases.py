"""What the freezing of a release and its tests agree on."""

import json
from pathlib import Path

from exported import export
from manuals import commands_in, flags_in

RELEASES = Path(__file__).parent / "releases"

LUA_GAMES = ["battleship", "connect4", "gallery", "snake", "walk"]
NATIVE_GAMES = ["arena", "connect4-c"]
GAMES = LUA_GAMES + NATIVE_GAMES
MODS = ["ctf", "homing", "instagib", "riders"]
LANGUAGES = ["python", "typescript", "csharp", "c"]

SAVE_TICK = 6
LAST_TICK = 12


def setting_of(game):
    """The flags of each match of a game. Arena's map has a script beside it."""
    pit = ["--set", "map=pit/pit.map", "--set", "countdown=0", "--mod", "homing"]
    return pit if game == "arena" else []


def outcome_of(result):
    return {key: result[key] for key in ("ticks", "end", "hash", "players")}


def shown_by(fray, replay):
    """What its page holds, less the pictures, and the packed form that frames in 3D have."""
    page = export(fray, replay)
    return {key: value for key, value in page.items() if key not in ("assets", "packed")}


def flags_of(fray):
    """Each command, with the flags that its help lists."""
    commands = commands_in(fray.run("help").stdout)
    helps = {command: fray.run(*command.split(), "--help").stdout for command in commands}
    return {command: dict.fromkeys(flags_in(text), True) for command, text in helps.items()}


def routes_of(server):
    paths = server.get("/api/openapi.json")["paths"]
    return {path: dict.fromkeys(methods, True) for path, methods in paths.items()}


def lacks(now, then, place="$"):
    """Where JSON no longer has what it had. An object may gain members."""
    if isinstance(then, dict) and isinstance(now, dict):
        pairs = [(now.get(key, "nothing"), each, f"{place}.{key}") for key, each in then.items()]
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        pairs = [(now[i], each, f"{place}[{i}]") for i, each in enumerate(then)]
    else:
        return [] if now == then else [f"{place}: {json.dumps(then)} is now {json.dumps(now)}"]
    return [found for pair in pairs for found in lacks(*pair)]
