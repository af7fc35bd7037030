"""Any valid declaration gives Python that works, and that the linters accept."""

import ast
import json

import pytest
from bot_traces import actions_of, notes
from generated_games import FIELD_NAMES, TICKS, TYPE_NAMES, Game, solo_game
from python_bots import assert_passes, assert_passes_ruff, run_python, write_bot

SEEDS = range(30)


def expression(game, value, base, lists=0):
    """Python source that builds a value. Every other enum value is a plain string."""
    if lists:
        return f"[{', '.join(expression(game, item, base, lists - 1) for item in value)}]"
    if base in game.records:
        arguments = [
            f"{FIELD_NAMES[it.name]}={expression(game, value[it.name], it.base, it.lists)}"
            for it in game.records[base]
            if it.name in value
        ]
        return f"{TYPE_NAMES.get(base, base)}({', '.join(arguments)})"
    if base in game.enums and len(value) % 2:
        return f"{TYPE_NAMES[base]}({value!r})"
    return repr(value)


def with_python_names(value):
    if isinstance(value, dict):
        return {FIELD_NAMES[name]: with_python_names(item) for name, item in value.items()}
    return [with_python_names(item) for item in value] if isinstance(value, list) else value


def bot_body(game):
    actions = ", ".join(expression(game, action, "PlayerAction") for action in game.actions)
    return f"actions: list[PlayerAction] = [{actions}]\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_states_and_actions_cross_the_sdk_unchanged(fray, seed):
    game = Game(seed)
    bot = write_bot(fray, bot_body(game) + "run(lambda state: note(state) or actions.pop(0))")

    trace = fray.trace(fray.write("game.lua", game.source()), bot)

    assert actions_of(trace) == [game.fill(action, "PlayerAction") for action in game.actions]
    states = [with_python_names(game.fill(state, "PlayerState")) for state in game.states]
    assert json.dumps(notes(fray)) == json.dumps(states)  # As text, where 1 is not 1.0 or true.


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_the_starter_never_breaks_the_declaration(fray, seed):
    path = fray.write("game.lua", Game(seed).source())
    fray.run("new", "bot", path, "python", "bot")
    result = fray.match(path, "bot")
    assert (result["ticks"], result["players"][0]["missed"]) == (TICKS, 0)


def test_generated_code_passes_ruff_and_strict_mypy(fray):
    packages = []
    for seed in SEEDS[:10]:
        game, package = Game(seed), f"game{seed}"
        fray.run("sdk", fray.write("game.lua", game.source()), "python", package)
        fray.write(f"{package}/__init__.py", "")
        fray.write(f"{package}/usage.py", "from .fray_bot import *\n" + bot_body(game))
        packages.append(package)
    assert_passes_ruff(fray.folder, *[f"{package}/fray_bot" for package in packages])
    assert_passes(fray.folder, "mypy", "--strict", *packages)


def test_mypy_finds_a_bots_mistakes_and_nothing_in_the_starter(fray):
    fray.run("new", "bot", "snake", "python", ".")
    fray.write(
        "wrong.py",
        """
        from fray_bot import PlayerAction, run
        run(lambda state: PlayerAction(direction=state.snakes[0].body[0].x))
        run(lambda state: PlayerAction(direction=state.fod))
        """,
    )
    report = run_python(fray.folder, "-m", "mypy", "--strict", "main.py", "wrong.py").stdout
    errors = [line for line in report.splitlines() if ": error: " in line]
    assert [line.split(": ")[0] for line in errors] == ["wrong.py:2", "wrong.py:3"]


def test_the_sdk_has_only_syntax_that_python_3_9_knows(fray):
    fray.run("new", "bot", fray.write("game.lua", Game(0).source()), "python", "bot")
    files = list((fray.folder / "bot").rglob("*.py"))
    assert len(files) > 2
    for file in files:
        ast.parse(file.read_text(), feature_version=(3, 9))


def test_comments_and_ranges_become_docstrings_whatever_they_hold(fray):
    comment = '"""; raise SystemExit # \\N \\'
    source = solo_game(
        [f"cells: int[..9]? 0..2 -- {comment}", "aim: float ..1.5 = 0.25", "side: Side"],
        [],
        enums={"Side": ["left -- x - 1"]},
    )
    fray.run("sdk", fray.write("game.lua", source), "python", ".")
    tree = ast.parse((fray.folder / "fray_bot/messages.py").read_text())
    texts = {node.value.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    assert {f"int[..9]? 0..2 -- {comment}", "float ..1.5 = 0.25", "x - 1"} <= texts


def test_any_enum_value_gets_a_name(fray):
    names = {
        "north-east": "NORTH_EAST",
        "X": "X",
        "x": "X_2",
        "é": "UNNAMED_3",
        "1": "VALUE_1",
        "-1": "MINUS_1",
        "turnLeft": "TURN_LEFT",
    }
    source = solo_game(["side: Side"], [], enums={"Side": list(names)})
    bot = write_bot(fray, "note({side.value: side.name for side in Side}); run(PlayerAction)")
    fray.match(fray.write("game.lua", source), bot)
    assert notes(fray) == [names]
