"""Any valid declaration gives TypeScript that works, and that the compiler accepts."""

import json

import pytest
from bot_traces import actions_of, notes
from generated_games import FIELD_NAMES, TICKS, Game, solo_game
from harness import ROOT
from toolchains import require
from typescript_bots import type_errors, write_bot

SEEDS = range(8)
PROPERTIES = {
    **{name: name for name in FIELD_NAMES},
    "class": "class_",
    "lambda_": "lambda",
    "None": "none",
    "Point": "point",
    "NPCKind": "npcKind",
    "a__b": "aB",
}
STRICTEST = [
    *["--noUncheckedIndexedAccess", "--noPropertyAccessFromIndexSignature", "--noUnusedLocals"],
    *["--noUnusedParameters", "--noImplicitOverride", "--noImplicitReturns"],
    *["--verbatimModuleSyntax", "--erasableSyntaxOnly"],
]
WITH_NODE_TYPES = ["--types", "node", "--typeRoots", str(ROOT / "node_modules/@types")]


def with_properties(value):
    if isinstance(value, dict):
        return {PROPERTIES[name]: with_properties(item) for name, item in value.items()}
    return [with_properties(item) for item in value] if isinstance(value, list) else value


def actions_constant(game):
    return f"const actions: PlayerAction[] = {json.dumps(with_properties(game.actions))};\n"


def as_text(value):
    """Where 1 is 1.0, as in JavaScript, but is not true."""
    return json.dumps(json.loads(json.dumps(value), parse_int=float))


@pytest.mark.parametrize("seed", SEEDS)
def test_states_and_actions_cross_the_sdk_unchanged(fray, seed):
    game = Game(seed)
    bot = write_bot(fray, actions_constant(game) + "run((state) => note(state) ?? actions.shift())")

    trace = fray.trace(fray.write("game.lua", game.source()), bot)

    assert actions_of(trace) == [game.fill(action, "PlayerAction") for action in game.actions]
    states = [with_properties(game.fill(state, "PlayerState")) for state in game.states]
    assert as_text(notes(fray)) == as_text(states)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_the_starter_never_breaks_the_declaration_or_its_types(fray, seed):
    path = fray.write("game.lua", Game(seed).source())
    fray.run("new", "bot", path, "typescript", "bot")
    result = fray.match(path, "bot")
    assert (result["ticks"], result["players"][0]["missed"]) == (TICKS, 0)
    assert type_errors(fray.folder / "bot") == []


def test_generated_code_passes_the_strictest_settings(fray):
    fray.run("sdk", fray.write("game.lua", solo_game([], [])), "typescript", ".")
    for seed in SEEDS:
        game = Game(seed)
        fray.run("sdk", fray.write("game.lua", game.source()), "typescript", f"game{seed}")
        imports = 'import type { PlayerAction } from "./fray-bot/index.js";\n'
        fray.write(f"game{seed}/usage.ts", f"{imports}export {actions_constant(game)}")
    assert type_errors(fray.folder, *STRICTEST) == []


def test_the_compiler_finds_a_bots_mistakes_and_nothing_else(fray):
    fray.run("new", "bot", "snake", "typescript", ".")
    fray.write(
        "other.ts",
        """
        import { connect, Direction, pass, run } from "fray-bot";
        run(() => ({ direction: "north" }));
        run((state) => ({ direction: state.fod }));
        run(() => ({ directon: "up" }));
        run(() => ({ direction: undefined }));
        connect().tick = 3;
        Direction.sort();
        run(async (state) => (state.turn > 9 ? pass() : { direction: "up" }));
        console.log(await connect().doAction({ direction: "left" }), performance.now());
        """,
    )
    places = [error.split(",")[0] for error in type_errors(fray.folder)]
    assert places == [f"other.ts({line}" for line in range(2, 8)]


def test_a_bot_checks_with_nodes_own_types_too(fray):
    fray.run("new", "bot", "snake", "typescript", ".")
    fray.write("data.ts", 'import fs from "node:fs";\nconsole.log(fs.readFileSync(process.cwd()));')
    assert type_errors(fray.folder, *WITH_NODE_TYPES) == []


def test_the_starter_needs_only_its_types_stripped(fray):
    require("typescript")
    fray.run("new", "bot", "snake", "typescript", ".")
    erasable = ["--erasableSyntaxOnly", "--verbatimModuleSyntax"]
    as_node = ["--module", "nodenext", "--moduleResolution", "nodenext", "--paths", "null"]
    assert type_errors(fray.folder, *erasable, *as_node) == []


def test_a_users_tsconfig_is_never_replaced(fray):
    fray.write("bot/tsconfig.json", "{ /* mine */ }")
    fray.run("new", "bot", "snake", "typescript", "bot")
    fray.run("sdk", "connect4", "typescript", "bot")
    assert (fray.folder / "bot/tsconfig.json").read_text() == "{ /* mine */ }"


def test_names_that_javascript_has_a_use_for_are_ordinary_names(fray):
    names = {
        **{name: f"{name}_" for name in ["constructor", "toString", "default", "await", "this"]},
        **{name: name for name in ["then", "length", "prototype", "undefined", "input", "record"]},
        "value_of": "valueOf_",
    }
    fields = [f"{name}: int = 7" for name in names] + ["kind: Object", "sum: Math", "it: Pass"]
    source = solo_game(
        fields,
        fields,
        records={"Math": ["hasOwnProperty: bool"], "Pass": []},
        enums={"Object": ["length", "__proto__", "constructor"]},
        states=[{"constructor": 0, "kind": "__proto__"}],
        ticks=2,
    )
    game = fray.write("game.lua", source)
    body = """
        const client = await connect();
        note(await client.doAction({}));
        client.doAction(client.state);
    """

    left_out, echoed = actions_of(fray.trace(game, write_bot(fray, body)))

    rest = {"kind": "__proto__", "sum": {"hasOwnProperty": False}, "it": {}}
    assert left_out == {**dict.fromkeys(names, 7), **rest, "kind": "length"}
    assert echoed == {**dict.fromkeys(names, 7), **rest, "constructor": 0}
    assert list(notes(fray)[0]) == [*names.values(), *rest]
    fray.run("new", "bot", game, "typescript", "starter")
    fray.write("starter/empty.ts", 'import { run } from "fray-bot";\nrun(() => ({ sum: {} }));')
    assert type_errors(fray.folder / "starter") == []
    assert fray.match(game, "starter")["players"][0]["missed"] == 0


def test_comments_become_documentation_whatever_they_hold(fray):
    comment = "*/ throw 1; \u2028 throw 2; @deprecated <b> x < 3"
    source = solo_game(
        [f"cells: int[..9]? 0..2 -- {comment}"], ["side: Side"], enums={"Side": ["*/ -- x - 1"]}
    )
    game = fray.write("game.lua", source)
    fray.run("new", "bot", game, "typescript", "bot")
    messages = (fray.folder / "bot/fray-bot/messages.ts").read_text()
    harmless = r"*\/ throw 1;   throw 2; \@deprecated \<b> x < 3"
    assert f"  /** int[..9]? 0..2 -- {harmless} */\n  cells?: number[] | undefined;" in messages
    assert ' * - "*\\/": x - 1\n' in messages
    assert (
        f"//   cells: int[..9]? 0..2 -- {harmless}\n" in (fray.folder / "bot/main.ts").read_text()
    )
    assert fray.match(game, "bot")["players"][0]["missed"] == 0
