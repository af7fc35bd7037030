"""The editor's list of arena's classes, and maps that hold every one of them."""

import json
import re

import pytest
from entity_maps import entity
from map_warnings import HERE, warnings_on
from proving_ground import ARENA, thing

CONFIGURATION = json.loads((ARENA / "trenchbroom/GameConfig.cfg").read_text())


def read_definitions():
    """Each class's kind, its heading, and its own keys with their defaults."""
    text = (ARENA / "trenchbroom" / CONFIGURATION["entities"]["definitions"][0]).read_text()
    _, *blocks = re.sub(r"(?m)^//.*", "", text).split("@")
    classes = {}
    for block in blocks:
        kind, heading, name, body = re.fullmatch(
            r'(\w+)Class ([^=]*)= (\w+)(?: : "[^"]+")?\s\[(.*)\]\s*', block, re.DOTALL
        ).groups()
        keys = re.findall(r'(?m)^\t(\w+)\(\w+\) : "[^"]+"(?: : "?([\d.]+)"?)?$', body)
        assert name not in classes
        assert all(base in classes for base in re.findall(r"base\((\w+)\)", heading))
        classes[name] = (kind, heading, dict(keys))
    return {name: each for name, each in classes.items() if each[0] != "Base"}


def read_actors():
    """Those that mappers place, each with what it inherits."""
    actors = {}
    for file in ("items", "map"):
        for name, own in json.loads((ARENA / f"actors/{file}.json").read_text()).items():
            if not re.fullmatch(r"\$.*|item|quake3_.*", name):
                actors[name] = actors.get(own.get("extends"), {}) | own
    return actors


def test_the_editor_has_every_class_with_the_games_defaults_and_models():
    definitions = read_definitions()
    in_code = re.findall(r'"((?:info|team_CTF)_\w+)"', (ARENA / "classes.c").read_text())
    assert len(in_code) > 5
    assert {*read_actors(), *in_code} <= set(definitions)
    for name, actor in read_actors().items():
        _, heading, keys = definitions[name]
        defaults = {key: float(default) for key, default in keys.items() if default}
        assert defaults == {key: actor[key] for key in keys if key in actor}, name
        assert "".join(re.findall(r'model\("(.*)"\)', heading)) == actor.get("model", ""), name


def every_class(**keys):
    definitions = read_definitions()
    del definitions["worldspawn"]
    return [
        entity(name, HERE, **keys) if kind == "Solid" else thing(name, 0, 0, 100, **keys)
        for name, (kind, _, _) in definitions.items()
    ]


def test_the_game_knows_every_class_of_the_editors(fray):
    path = thing("path_corner", 0, 0, 200, targetname="path", target="path")
    assert warnings_on(fray, path, *every_class(target="path")) == []


NUMBERS = ["speed", "wait", "delay", "dmg", "random", "lip", "height", "phase", "count", "t_width"]


@pytest.mark.parametrize(
    "keys",
    [
        dict.fromkeys(NUMBERS, "1e308") | {"movetype": "walk", "next_think": 0, "owner": "all"},
        dict.fromkeys(NUMBERS, -10000) | {"model": "no.mdl", "solid": "mesh", "killtarget": "all"},
        dict.fromkeys(NUMBERS, 0.001) | {"spawnflags": 2047, "leader": "all", "health": 1},
    ],
)
def test_no_keys_abort_a_match_in_which_everything_targets_everything(fray, keys):
    start = thing("trigger_always", 0, 0, wait=0.1, target="all")
    things = every_class(targetname="all", target="all", **keys)
    flags = ("--save", "end.save", "--record", "all.replay")
    warnings_on(fray, start, *things, flags=flags, player="random")
    assert fray.match("arena", "random", "--load", "end.save", "--max-ticks", 63)["ticks"] == 63
