"""Bots as people hand them in, and a game whose score is whatever number a bot has worked out."""

import json
import stat
import zipfile

from toolchains import require

GAME = """\
local fray = require("fray")
local game = fray.game {
  name = "tell", author = "Tests", version = "1.0.0", players = { min = 1, max = 4 },
  player_state = { "seat: int" }, player_action = { "number: int" },
}
function game.init(state, match) state.players = match.players end
function game.observe(_, seat) return { seat = seat } end
function game.step(state, actions)
  local scores = {}
  for seat = 1, state.players do scores[seat] = actions[seat] and actions[seat].number or -1 end
  fray.finish(scores)
end
return game
"""

PYTHON = """\
import os, sys
from fray_bot import PlayerAction, run
{setup}
run(lambda state: PlayerAction(number={number}))
"""

C = """\
#include <stdio.h>
#include "fray_bot.h"
{setup}
static PlayerAction choose(const PlayerState *state) {{
    return (PlayerAction){{.number = {number}}};
}}
int main(void) {{
    fray_run(choose);
}}
"""

TYPESCRIPT = """\
import {{ readFileSync }} from "node:fs";
import {{ run }} from "fray-bot";
{setup}
run(() => ({{ number: {number} }}));
"""

CSHARP = """\
using Fray;
{setup}
Bot.Run(state => new PlayerAction {{ Number = {number} }});
"""


def python(number=42, setup=""):
    return PYTHON.format(number=number, setup=setup)


def c(number=42, setup=""):
    return C.format(number=number, setup=setup)


def typescript(number=42, setup=""):
    return TYPESCRIPT.format(number=number, setup=setup)


def csharp(number=42, setup=""):
    return CSHARP.format(number=number, setup=setup)


# Each tells 42: a 40 from a second source file, and a 2 from its data.
WHOLE_BOTS = {
    "python": {
        "main.py": python("FORTY + int(open('data/two.txt').read())", "from lib.a import FORTY"),
        "lib/a.py": "FORTY = 40\n",
    },
    "typescript": {
        "main.ts": typescript(
            'forty + Number(readFileSync("data/two.txt", "utf8"))',
            'import { forty } from "./lib/a";',
        ),
        "lib/a.ts": "export const forty: number = 40;\n",
    },
    "csharp": {
        "main.cs": csharp('A.Forty + int.Parse(File.ReadAllText("data/two.txt"))'),
        "lib/a.cs": "static class A { public const int Forty = 40; }\n",
    },
    "c": {
        "main.c": c('forty() + getc(fopen("data/two.txt", "r")) - 48', '#include "lib/a.h"'),
        "lib/a.h": "int forty(void);\n",
        "lib/a.c": '#include "lib/a.h"\nint forty(void) { \\\n return 40; }\n',
    },
}


def whole_bot(language):
    require(language)
    return {**WHOLE_BOTS[language], "data/two.txt": "2"}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def folder_of(fray, files, name="bot"):
    for each, content in files.items():
        path = fray.folder / name / each
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
    return name


def zip_of(fray, files, name="bot.zip"):
    """The files are a dict or a list of pairs, and each name may be a ZipInfo."""
    with zipfile.ZipFile(fray.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for each, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(each, as_bytes(content))
    return name


def link(name):
    """The name of a symbolic link in a zip."""
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def write_game(fray):
    return fray.write("tell.lua", GAME)


def play(fray, *arguments, status=0):
    return fray.run("match", write_game(fray), *arguments, "--turn-ms", 0, "--json", status=status)


def scores(done):
    players = json.loads(done.stdout)["players"]
    assert not any(player["missed"] for player in players), done.stderr
    return [player["score"] for player in players]


def told(fray, *arguments):
    """The number that the one bot tells."""
    (score,) = scores(play(fray, *arguments))
    return score


def refusal(fray, *arguments, status=1):
    return play(fray, *arguments, status=status).stderr


def own_cache(fray):
    """Gives the test a cache to itself, and returns the folder that bots go into."""
    fray.environment["XDG_CACHE_HOME"] = str(fray.folder / "cache")
    return fray.folder / "cache/fray/bots"


def entries(bots):
    return sorted(path for path in bots.glob("*") if path.is_dir())


def set_languages(fray, table):
    path = fray.folder / "settings/languages.json"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(as_bytes(json.dumps(table) if isinstance(table, dict) else table))
    fray.environment["FRAY_LANGUAGES"] = str(path)
    return path
