"""Writes and plays small games that take scripts."""

from pathlib import Path

from entity_games import write_entity_game, write_level
from native_games import compile_game
from scripted_maps import outcome_of, write_script


def write_flat_game(fray, script, top="", entities="", objects=(), **keywords):
    """A Lua game. Its level is from Tiled, and `script` is that level's."""
    write_level(fray, objects)
    write_entity_game(fray, top, '{ level = "first.tmj", ' + entities + " }", **keywords)
    write_script(fray, "sample/first.lua", script)


def build_game(folder, source):
    """Compiles a C file from beside this one, as the game in a new folder."""
    return compile_game(folder, Path(__file__).parent / source, "-Werror")


def run_game(fray, *flags, status=0):
    arguments = ("sample", "random", "random", "--json", *flags)
    return outcome_of(fray.run("match", *arguments, status=status))


def run_in_halves(fray, half, *flags):
    """The whole match, which must go the same way when it is saved at `half` and loaded."""
    whole = run_game(fray, "--record", "whole.replay", *flags)
    first = run_game(fray, "--max-ticks", half, "--save", "half.save", *flags)
    second = run_game(fray, "--load", "half.save")
    assert first.prints + second.prints == whole.prints
    assert second.result["hash"] == whole.result["hash"]
    return whole
