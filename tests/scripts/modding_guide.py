"""Follows docs/modding.md as its reader would, from a bare folder."""

import re
import shlex

from entity_maps import box, entity, map_of
from harness import ROOT
from proving_ground import spawn, thing

GUIDE = (ROOT / "docs/modding.md").read_text()
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", GUIDE, re.DOTALL)
DOOR = 800


def trigger(x):
    return entity("trigger_multiple", box((x, -64, 0), (x + 8, 64, 64)), target="vault", wait=9)


# What the guide has its reader place. From the spawn point eastward: a trigger for the door, two
# gems, another trigger, and the door. The turret fires north, far from them.
KEEP = map_of(
    spawn(0, 0),
    trigger(100),
    thing("misc_gem", 250, 0),
    thing("misc_gem", 400, 0),
    trigger(550),
    entity("func_door", box((DOOR, -64, 0), (DOOR + 16, 64, 96)), targetname="vault", angle=-1),
    thing("info_notnull", -500, 500, script="turret", angle=90, pause=3),
)


def commands_in(block):
    for line in block.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        assert program == "fray"
        yield arguments


def follow_guide(fray):
    """Types in each file, and runs each command but the servers', whose flags it returns.

    A piece of Lua begins the file that its first line names, or else goes on with the last.
    """
    fray.write("maps/keep.map", KEEP)
    name, source, served = None, "", []
    for language, text in BLOCKS:
        if language == "lua":
            named = re.match(r"-- (\S+\.lua)\n", text)
            name, source = (named[1], text) if named else (name, f"{source}\n{text}")
            fray.write(name, source)
        elif language == "json":
            fray.write("vampire/mod.json", text)
        for arguments in commands_in(text if language == "sh" else ""):
            if arguments[0] == "serve":
                served.append(arguments[1:])
            else:
                assert "warning" not in fray.run(*arguments).stderr
    return served
