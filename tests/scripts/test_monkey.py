"""A script that does anything at random aborts no match, and spoils no savegame or replay."""

import json
import re
import shutil
from pathlib import Path

import pytest
from entity_games import thing, write_level
from entity_maps import box, entity, map_of
from harness import ROOT
from scripted_maps import outcome_of, write_map

HERE = Path(__file__).parent
PARDON = "the game has failed"

GATE = box((0, 60, 0), (64, 70, 64))

GAMES = {
    "2D": ("sample", "first.tmj", ["random", "random"]),
    "3D": ("sample", "first.map", ["random", "random"]),
    "arena": ("arena", "yard/test.map", ["random", "random"]),
    "foundry": ("arena", "maps/foundry.map", ["random", "house", "house"]),
}


def write_zoo(fray):
    animals = [thing(1, "wolf", x=20, y=20), thing(2, "cage", x=30, y=0)]
    write_level(fray, animals, ["........#"] * 8)
    fray.write("sample/first.map", map_of(entity("wolf", origin="20 20 20"), entity("cage", GATE)))
    shutil.copy(HERE / "zoo/game.lua", fray.folder / "sample")


def write_monkey(fray, game, level):
    """Its words come from the annotations, so that it meets whatever a game adds."""
    shutil.copytree(HERE / "monkey", fray.folder / "monkey")
    fray.run("sdk", game, "lua", "annotated")
    text = "".join(path.read_text() for path in sorted(fray.folder.glob("annotated/.fray/*.lua")))
    entities = "".join(re.findall(r"@class fray\.Entity\b.*\n((?:---.*\n)*)", text))
    actors = [json.loads(path.read_text()) for path in ROOT.glob(f"games/{game}/actors/*.json")]
    words = {
        "fields": re.findall(r"@(?:field|param) (\w+)", text),
        "settable": re.findall(r"@field (\w+)", entities),
        "classes": [name for each in actors for name in each] or ["wolf", "cage", "player"],
        "levels": [level],
    }
    assert {"origin", "model", "health"} <= set(words["settable"])
    listed = json.dumps({name: sorted(set(each)) for name, each in words.items()})
    fray.write("monkey/words.lua", f"return require('fray').parse_json [==[{listed}]==]")


def maltreat(fray, kind, seeds, ticks):
    game, level, players = GAMES[kind]
    write_zoo(fray)
    write_map(fray, None, entity("item_quad", origin="64 0 24"), entity("func_door", GATE))
    write_monkey(fray, game, level)

    def play(*flags):
        return outcome_of(fray.run("match", game, *players, "--json", *flags))

    for seed in seeds:
        start = ("--seed", seed, "--mod", "monkey", "--set", f"map={level}")
        whole = play(*start, "--max-ticks", ticks, "--record", "whole.replay")
        worked, refused = map(int, whole.prints[-1].split("\t"))
        assert min(worked, refused) > 100
        assert [
            line for line in whole.warnings if "switched off" in line or "savegame" in line
        ] == []
        assert [line for line in whole.warnings if line.startswith("monkey/")] == []
        if game == "sample":
            assert [line for line in whole.warnings if PARDON in line] == []
        fray.run("replay", "verify", "whole.replay")
        play(*start, "--max-ticks", whole.result["ticks"] // 2, "--save", "half.save")
        second = play("--load", "half.save", "--max-ticks", ticks)
        assert second.result["hash"] == whole.result["hash"], seed


@pytest.mark.parametrize("kind", ["2D", "3D", "arena"])
def test_a_monkey_harms_no_match(fray, kind):
    maltreat(fray, kind, [1], 20)


@pytest.mark.acceptance
@pytest.mark.parametrize("kind", GAMES)
def test_no_monkey_harms_a_long_match(fray, kind):
    maltreat(fray, kind, [2] if kind == "foundry" else range(2, 6), 200)
