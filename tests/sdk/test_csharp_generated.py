"""Any valid declaration gives C# that works, and that the compiler has nothing to say about."""

import json
import re

import pytest
from bot_traces import traced_actions
from csharp_bots import notes, play, run_dotnet, write_bot
from generated_games import COMMENTS, TICKS, Game, solo_game
from harness import Fray
from scripted_turns import send_turns, start_by_hand
from toolchains import require

SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.acceptance) for seed in (0, *range(2, 20)))]

# What differs from the declared name with its first letter in upper case.
PROPERTIES = {"lambda_": "Lambda", "a__b": "AB"}
TYPES = {
    "Client": "Client_",
    "Result": "Result_",
    "Enum": "Enum_",
    "double": "Double_",
    "ship_kind": "ShipKind",
}


@pytest.fixture(autouse=True)
def _toolchain():
    require("csharp")


def type_name(name):
    return TYPES.get(name, name[0].upper() + name[1:])


def property_name(record, name):
    spelled = PROPERTIES.get(name, name[0].upper() + name[1:])
    return spelled + "_" * (spelled == type_name(record))


def expression(game, value, base, lists=0):
    """C# source that builds a value."""
    if lists:
        return f"[{', '.join(expression(game, item, base, lists - 1) for item in value)}]"
    if base in game.records:
        fields = [
            f"{property_name(base, it.name)} = "
            + expression(game, value[it.name], it.base, it.lists)
            for it in game.records[base]
            if it.name in value
        ]
        return f"new {type_name(base)} {{ {', '.join(fields)} }}"
    if base in game.enums:
        return f"({type_name(base)}){game.enums[base].index(value)}"
    return json.dumps(value)


def as_noted(game, value, base, lists=0):
    if value is None:
        return None
    if lists:
        return [as_noted(game, item, base, lists - 1) for item in value]
    if base in game.records:
        return {
            property_name(base, it.name): as_noted(game, value[it.name], it.base, it.lists)
            for it in game.records[base]
        }
    return game.enums[base].index(value) if base in game.enums else value


@pytest.mark.parametrize("seed", SEEDS)
def test_states_and_actions_cross_the_sdk_unchanged(fray, seed):
    game = Game(seed)
    actions = ",\n".join(expression(game, action, "PlayerAction") for action in game.actions)
    body = f"""
        PlayerAction[] actions = [{actions}];
        Bot.Run(state => {{ Note(state); return actions[Bot.CurrentClient.Tick]; }});
    """

    path = fray.write("game.lua", game.source())
    printed = play(fray, path, write_bot(fray, body), "--trace", "trace.jsonl")

    assert traced_actions(fray) == [game.fill(action, "PlayerAction") for action in game.actions]
    states = [game.fill(state, "PlayerState") for state in game.states]
    assert notes(printed) == [[as_noted(game, state, "PlayerState")] for state in states]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_starter_never_breaks_the_declaration(fray, seed):
    path = fray.write("game.lua", Game(seed).source())
    fray.run("new", "bot", path, "csharp", "bot")
    result = fray.match(path, "bot", "--start-ms", 60000)
    assert (result["ticks"], result["players"][0]["missed"]) == (TICKS, 0)


# Declared names, and how C# should spell them as types.
AWKWARD_TYPES = {
    **{name: f"{name}_" for name in ["Bot", "Action", "System", "Task", "Math", "Fray", "Random"]},
    **{name: f"{name}_" for name in ["Internal", "Program", "Equals", "Path", "Exception"]},
    **{name: name for name in ["List", "Func", "Reader", "Writer", "Codec", "Values", "Frame"]},
    **{name: name for name in ["Encoding", "Stopwatch", "Assembly", "Utf8", "Int", "Level"]},
    **{name: name for name in ["Clone", "GetType", "Lifetime", "Diagnostics", "Text"]},
    "object": "Object_",
}
AWKWARD_FIELDS = ["equals", "GetType", "to_string", "clone", "finalize", "deconstruct", "system"]
AWKWARD_FIELDS += ["print_members", "equality_contract", "hash_code", "fray", "side", "this"]
AWKWARD_VALUES = {
    "north-east": "NorthEast",
    "X": "X",
    "x": "X2",
    "é": "Unnamed3",
    "1": "Value1",
    "-1": "Minus1",
    "turnLeft": "TurnLeft",
    "side": "Side",
    "to_string": "ToString",
    'a"<b>\\': "AB",
}
HOSTILE_COMMENTS = [*COMMENTS, "</summary> a < b && c > d", "&amp; ]]> \x85 \ufffe", "\r#error x"]
EXTREMES = [
    "widest: int -2147483648..2147483647",
    "highest: int 2147483647..",
    "far: float -1e308..1e308",
    "low: float ..-2.5",
    "word: string 2..3",
    "least: int = -2147483648",
    "tiny: float = 5e-324",
    'motto: string = "\\u2028\\u0000\\\\{x}"',
    "leaning: Side = side",
]


def awkward_game():
    records = {name: [f"{name}: {name}?"] for name in AWKWARD_TYPES}
    fields = [f"{name}: {name}[]" for name in AWKWARD_TYPES if name.lower() not in AWKWARD_FIELDS]
    fields = [field for field in fields if not field.startswith("GetType")]
    fields += [f"{name}: Equals[]" for name in AWKWARD_FIELDS]
    fields += [f"all{place}: {name}" for place, name in enumerate(AWKWARD_TYPES)]
    fields += [f"note{place}: bool -- {text}" for place, text in enumerate(HOSTILE_COMMENTS)]
    fields += EXTREMES
    enums = {"Side": list(AWKWARD_VALUES)}
    states = [{"highest": 2**31 - 1, "low": -3.0, "word": "ab"}]
    return solo_game(fields, fields, records=records, enums=enums, states=states, ticks=20)


@pytest.fixture(scope="module")
def project(tmp_path_factory, cache):
    """Fray, in a folder where `dotnet build` has been as strict as it can with the awkward game."""
    fray = Fray(tmp_path_factory.mktemp("project"), cache)
    game = fray.write("game.lua", awkward_game())
    fray.run("new", "bot", game, "csharp", "my bot")
    types = ", ".join(f"new {name}()" for name in AWKWARD_TYPES.values())
    values = " && ".join(
        f"Side.{name}.DeclaredName() == {json.dumps(text)}" for text, name in AWKWARD_VALUES.items()
    )
    usage = f"""
        using System.Runtime.CompilerServices;
        using Fray;

        internal static class Usage
        {{
            [ModuleInitializer]
            public static void Check()
            {{
                object[] all = [{types}, new List<Task>(), Math.Abs(-1), new Equals_().Equals__!];
                var action = new PlayerAction {{ Equals_ = [], GetType_ = [], ToString_ = [] }};
                Console.WriteLine($"usage {{{values} && action.Motto == "\\u2028\\0\\\\{{x}}"}}");
            }}
        }}
    """
    fray.write("my bot/Usage.cs", usage)
    starter = fray.folder / "my bot/main.cs"
    hook = 'onEnd: it => Console.WriteLine($"tick {it.Tick}, ended {it.Result?.End}")'
    starter.write_text(starter.read_text().replace("Run(Choose)", f"Run(Choose, {hook})"))
    settings = [
        "LangVersion=12",
        "WarningLevel=9999",
        "AnalysisLevel=latest-recommended",
        "GenerateDocumentationFile=true",
        "CheckForOverflowUnderflow=true",
        "TreatWarningsAsErrors=true",
    ]
    built = run_dotnet(fray.folder / "my bot", "build", "-o=bin", *(f"-p:{it}" for it in settings))
    assert built.returncode == 0, built.stdout
    return fray


def command_of(project):
    return [require("csharp"), project.folder / "my bot/bin/bot.dll"]


@pytest.mark.parametrize("builder", ["fray", "dotnet"])
def test_awkward_names_and_comments_compile_without_a_warning_and_play(project, builder):
    command = f"cmd:'{require('csharp')}' 'my bot/bin/bot.dll'"
    printed = play(project, "game.lua", "my bot" if builder == "fray" else command)
    assert "usage True" in printed
    assert not re.search("missed|warning", printed)


@pytest.mark.parametrize("descriptor", ["", 987], ids=["no variable", "no socket"])
def test_a_bot_started_by_hand_says_how_to_play_it(project, descriptor):
    done = start_by_hand(command_of(project), descriptor)
    assert done.returncode == 1
    assert done.stderr.endswith("    fray match probe . house\n")


def test_fields_that_a_later_fray_adds_are_skipped(project):
    later = "5001" + "5a02ffff" + "a50600000000"  # Fields 10, 11 and 100.
    turns = ["1200" + "2001" + later, "0801" + "1801" + "2001" + "3a0f" + "0a0178" + later + later]
    done = send_turns(command_of(project), *map(bytes.fromhex, turns))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("tick 1, ended x\n")


def test_comments_and_ranges_become_documentation(fray):
    source = solo_game(["cells: int[..9]? 0..2 -- a < b & c"], [])
    fray.run("sdk", fray.write("game.lua", source), "csharp", ".")
    assert (
        "    /// <summary>int[..9]? 0..2 -- a &lt; b &amp; c</summary>\n"
        "    public List<int>? Cells { get; set; }\n"
    ) in (fray.folder / "Fray/Messages.cs").read_text()


def test_a_users_project_file_is_left_alone(fray):
    fray.write("bot/bot.csproj", "mine")
    fray.run("new", "bot", "snake", "csharp", "bot")
    fray.run("sdk", "connect4", "csharp", "bot")
    assert (fray.folder / "bot/bot.csproj").read_text() == "mine"
