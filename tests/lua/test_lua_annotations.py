"""The editor's annotations describe the API that a game really has."""

import re

import pytest
from harness import ROOT
from snippets import PARAMETERS, messages, printed, prints_of, write_game

ANNOTATIONS = "".join(
    (ROOT / "templates/annotations" / name).read_text() for name in ("fray.lua", "game.lua")
)

ENTITY_HOOKS = {
    "client_fields",
    "prepare",
    "remove",
    "populated",
    "start_frame",
    "pre_think",
    "move",
    "post_think",
    "prepare_player",
    "connect",
    "put_in_server",
    "begin",
    "kill",
    "fall",
    "disconnect",
    "shutdown",
}


def fields_of(name):
    block = re.search(rf"^---@class {re.escape(name)}\n((?:---.*\n)*)", ANNOTATIONS, re.MULTILINE)
    return set(re.findall(r"@field (\w+)", block[1]))


def test_every_name_in_the_fray_module_is_annotated(fray):
    names = {name for (name,) in prints_of(fray, "for name in pairs(fray) do print(name) end")}
    assert names == fields_of("fray") | set(re.findall(r"function fray\.(\w+)", ANNOTATIONS))


def test_every_method_of_the_scene_is_annotated(fray):
    write_game(fray, render="for name in pairs(scene) do print(name) end error('seen')")
    names = {name for (name,) in printed(messages(fray, status=1))}
    assert names == set(re.findall(r"function Scene:(\w+)", ANNOTATIONS))


def test_every_field_of_the_match_is_annotated(fray):
    write_game(fray, declare={"teams": "2"}, init="for name in pairs(match) do print(name) end")
    assert {name for (name,) in printed(messages(fray))} == fields_of("fray.Match") - {
        "level",
        "server_flags",
    }


def test_every_function_of_a_game_is_annotated():
    assert fields_of("fray.Game") == {
        *PARAMETERS,
        "leave",
        "command",
        "listeners",
        "functions",
        "classes",
        *ENTITY_HOOKS,
    }


@pytest.mark.parametrize("field", sorted(fields_of("fray.Item")))
def test_an_annotated_field_of_an_item_exists(fray, field):
    write_game(fray, render=f"scene:draw {{ {field}_ = 1 }}")
    assert f"did you mean '{field}'" in messages(fray, status=1)
