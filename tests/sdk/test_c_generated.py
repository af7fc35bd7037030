"""Any valid declaration gives C that works, and that compilers accept at their strictest."""

import json
import re
import subprocess

import pytest
from bot_traces import actions_of
from c_bots import compile_bot, run_compiler, sdk_sources
from generated_games import FIELD_NAMES, TICKS, Game, solo_game
from harness import json_lines
from toolchains import require

SEEDS = [3, *(pytest.param(seed, marks=pytest.mark.acceptance) for seed in (0, 1, 2))]
MEMBERS = {
    **FIELD_NAMES,
    **{name: name + "_" for name in ["int", "float", "bool", "class"]},
    "from": "from",
    "lambda_": "lambda",
}
HEADERS = """assert complex ctype errno fenv float inttypes iso646 limits locale math pthread setjmp
    signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath
    threads time uchar unistd wchar wctype"""


def snake(name):
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def literal(game, value, base):
    if base in game.enums:
        return str(game.enums[base].index(value))
    if base == "string":
        encoded = value.encode().replace(b"\0", b"\xc0\x80")
        return '"' + "".join(f"\\{byte:03o}" for byte in encoded) + '"'
    return value.hex() if base == "float" else json.dumps(value).replace("-2147483648", "INT32_MIN")


def checks(game, place, value, base, lists=0):
    """Conditions that hold if a C expression has all of a value."""
    if lists:
        yield f"{place}.count == {len(value)}"
        for index, item in enumerate(value):
            yield from checks(game, f"{place}.items[{index}]", item, base, lists - 1)
    elif base in game.records:
        for field in game.records[base]:
            member, item = f"{place}.{MEMBERS[field.name]}", value[field.name]
            if item is None:
                yield f"{member} == NULL"
            else:
                yield from checks(game, target(member, field), item, field.base, field.lists)
    elif base == "string":
        yield f"strcmp({place}, {literal(game, value, base)}) == 0"
    else:
        yield f"{place} == {literal(game, value, base)}"


def target(member, field):
    return f"(*{member})" if field.optional and (field.lists or field.base != "string") else member


def assignments(game, place, value, base, lists=0):
    """Statements that build a value. What it leaves out must come from the record's function."""
    if lists:
        yield f"{place}.items = fray_allocate({len(value)}, sizeof *{place}.items)"
        yield f"{place}.count = {len(value)}"
        for index, item in enumerate(value):
            yield from assignments(game, f"{place}.items[{index}]", item, base, lists - 1)
    elif base in game.records:
        yield f"{place} = {snake(base)}_default()"
        for field in (field for field in game.records[base] if field.name in value):
            member = f"{place}.{MEMBERS[field.name]}"
            inner = target(member, field)
            if inner != member:
                yield f"{member} = fray_allocate(1, sizeof *{member})"
            yield from assignments(game, inner, value[field.name], field.base, field.lists)
    else:
        yield f"{place} = {literal(game, value, base)}"


def bot_source(game):
    """A bot that checks each state field by field, prints it, and plays the game's actions."""
    lines = ["#include <string.h>", "#include <stdio.h>", '#include "fray_bot.h"']
    lines += ['static void check(bool holds, int line) { if (!holds) printf("%d\\n", line); }']
    lines += ["int main(void) {", "FrayClient *client = fray_connect();", "PlayerAction action;"]
    for state, action in zip(game.states, game.actions, strict=True):
        found = checks(game, "(*client->state)", game.fill(state, "PlayerState"), "PlayerState")
        lines += [f"check({condition}, __LINE__);" for condition in found]
        lines += [f"{line};" for line in assignments(game, "action", action, "PlayerAction")]
        lines += ["fray_print_state(client->state);", "fray_do_action(client, action);"]
    return "\n".join([*lines, "}", ""])


def small_game(seed):
    """Every value is a line for the compiler, so each seed plays only a few of its ticks."""
    game = Game(seed)
    game.states, game.actions = game.states[:3], game.actions[:3]
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_states_and_actions_cross_the_sdk_unchanged(fray, seed):
    game = small_game(seed)
    path = fray.write("game.lua", game.source())
    fray.run("sdk", path, "c", ".")
    bot = compile_bot(fray.folder, fray.write("main.c", bot_source(game)))

    trace = fray.trace(path, f"{bot} >printed", "--turn-ms", 0, "--max-ticks", len(game.states))

    assert actions_of(trace) == [game.fill(action, "PlayerAction") for action in game.actions]
    printed = json_lines((fray.folder / "printed").read_text())  # A failed check prints its line.
    assert printed == [game.fill(state, "PlayerState") for state in game.states]


def assert_starter_plays(fray, source, ticks):
    path = fray.write("game.lua", source)
    fray.run("new", "bot", path, "c", ".")
    result = fray.match(path, compile_bot(fray.folder, "main.c"), "--turn-ms", 0)
    assert (result["ticks"], result["players"][0]["missed"]) == (ticks, 0)


@pytest.mark.parametrize("seed", [5, 6])
def test_the_starter_never_breaks_the_declaration(fray, seed):
    assert_starter_plays(fray, Game(seed).source(), TICKS)


def test_the_starter_stays_within_the_widest_and_the_narrowest_ranges(fray):
    fields = [
        "a: int -2147483648..2147483647",
        "b: int 2147483647..",
        "c: int ..-2147483648",
        "d: float -1.7e308..1.7e308",
        "e: float 0.1..0.1",
        "f: float 1e300..",
        "g: string 5000..5000",
        "h: string[..1]? 1..2",
        f"i: string = '{'long' * 2000}'",
    ]
    assert_starter_plays(fray, solo_game([], fields, ticks=50), 50)


def test_generated_code_passes_gcc_and_clang_and_the_header_is_also_cpp(fray):
    folders = []
    for seed in range(7, 15):
        fray.run("new", "bot", fray.write("game.lua", Game(seed).source()), "c", seed)
        folders.append(fray.folder / str(seed))
    for folder in folders:
        generated = ["-fsyntax-only", "main.c", "fray_bot/fray_messages.c"]
        run_compiler(folder, "cc", "-std=c11", *generated)
        run_compiler(folder, "clang", "-std=c11", *generated)
        run_compiler(folder, "clang", "-xc++", "-std=c++20", "-fsyntax-only", "fray_bot/fray_bot.h")
    last = folders[-1]
    for compiler, standard in [("clang", "c11"), ("clang", "gnu2x"), ("cc", "gnu2x")]:
        run_compiler(last, compiler, f"-std={standard}", "-fsyntax-only", *sdk_sources(last))


def test_a_bot_in_cpp_plays(fray):
    source = solo_game([], ["new: int?", "this: Point?"], records={"Point": ["x: int", "y: int"]})
    path = fray.write("game.lua", source)
    fray.run("sdk", path, "c", ".")
    fray.write(
        "main.cpp",
        """
        #include "fray_bot.h"
        int main() {
            fray_run([](const PlayerState *) {
                return PlayerAction{FRAY_NEW(int32_t, 3), FRAY_NEW(Point, {1, 2})};
            });
        }
        """,
    )
    run_compiler(fray.folder, "clang", "-std=c++11", "-fno-exceptions", "-c", "main.cpp")
    trace = fray.trace(path, compile_bot(fray.folder, "main.o", flags=[]), "--turn-ms", 0)
    assert actions_of(trace) == [{"new": 3, "this": {"x": 1, "y": 2}}]


def test_no_name_collides_with_a_macro_of_the_standard_headers(fray):
    includes = "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
    command = [require("c"), "-dM", "-E", "-"]
    defined = subprocess.run(command, input=includes, capture_output=True, text=True, check=True)
    macros = sorted(re.findall(r"^#define ([A-Za-z]\w*) ", defined.stdout, re.M))
    assert {"errno", "stdin", "EOF", "SEEK_SET"} <= set(macros)
    fields = [f"{name}: int" for name in macros if name.islower()]
    fields += [f"{name}: int" for name in ["assert", "signal", "size_t", "int32_t", "last"]]
    enums = {}
    for name in filter(str.isupper, macros):
        prefix, _, value = name.partition("_")
        enums.setdefault(prefix, []).append(value or "none")
    enums |= {"FILE": ["a"], "Fray": ["list", "kind int"], "FrayClient": ["a"]}

    names = sorted(enums)
    for start in range(0, len(names), 200):  # A game has at most 256 types.
        some = {name: enums[name] for name in names[start : start + 200]}
        action = [f"field{place}: {name}" for place, name in enumerate(some)]
        source = solo_game([*fields, "list: int[]"], action, enums=some)
        fray.run("sdk", fray.write("game.lua", source), "c", ".")
        fray.write("use.c", includes + '#include "fray_messages.c"\n')
        run_compiler(fray.folder, "cc", "-fsyntax-only", "use.c")
        run_compiler(fray.folder, "clang", "-xc++", "-fsyntax-only", "fray_bot/fray_bot.h")


def test_names_are_as_the_manual_says(fray):
    source = solo_game(
        [
            "maxHealth: ship_kind",
            "default: Side[]",
            "errno: SideNorth",
            "a: Exit",
            "b: I",
            "c: Tree",
        ],
        ["own: SideList"],
        records={
            "ship_kind": [],
            "I": [],
            "SideList": [],
            "Tree": ["forest: Forest", "parent: Tree?"],
            "Forest": ["trees: Tree[]"],
        },
        enums={
            "Side": ["north-east", "count", "-1", "+"],
            "SideNorth": ["east"],
            "Exit": ["success", "north"],
        },
    )
    fray.run("sdk", fray.write("game.lua", source), "c", ".")
    fray.write(
        "use.c",
        """
        #include "fray_bot.h"
        #define IS(value, type) _Static_assert(_Generic(value, type: 1), #value)
        extern PlayerState state;
        IS(state.max_health, ShipKind);
        IS(state.default_, SideList_2);
        IS(state.errno_, SideNorth);
        IS(state.b, I_);
        IS(state.c.forest.trees.items->parent, Tree *);
        IS(side_list_2_new(1), SideList_2);
        IS(side_list_default(), SideList);
        _Static_assert(SIDE_NORTH_EAST == 0 && SIDE_COUNT == 1 && SIDE_COUNT_2 == 4, "");
        _Static_assert(SIDE_MINUS_1 == 2 && SIDE_UNNAMED_3 == 3 && SIDE_NORTH_EAST_2 == 0, "");
        _Static_assert(EXIT_SUCCESS_ == 0 && EXIT_NORTH == 1, "");
        """,
    )
    run_compiler(fray.folder, "cc", "-std=c11", "-fsyntax-only", "use.c")


def test_comments_and_defaults_stay_text_whatever_they_hold(fray):
    comments = ["*/ #error /*", "ends with \\", "ends with ??/", "\\ \u202e", "a ??/ b ??= <c>"]
    fields = [f"field{place}: int 0..6 -- {text}" for place, text in enumerate(comments)]
    fields += ['text: string = "??/\\"\\\\\\u00001"', "side: Side"]
    path = fray.write("game.lua", solo_game([], fields, enums={"Side": ["??/", "\\ -- \\"]}))
    fray.run("new", "bot", path, "c", ".")
    run_compiler(fray.folder, "clang", "-std=c11", "-fsyntax-only", "main.c")
    starter = (fray.folder / "main.c").read_text()
    fray.write("main.c", re.sub(r"\.text = .*", ".text = player_action_default().text,", starter))

    trace = fray.trace(path, compile_bot(fray.folder, "main.c"), "--turn-ms", 0)

    assert actions_of(trace)[0]["text"] == '??/"\\\x001'
    header = (fray.folder / "fray_bot/fray_messages.h").read_text()
    assert "/// int 0..6 -- */ #error /*\n    int32_t field0;" in header
