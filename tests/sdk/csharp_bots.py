"""Writes bots that use the C# SDK, and runs .NET's own tools on them."""

import json
import os
import re
import subprocess
import textwrap

from dotnet_sdk import BRIEF, QUIET
from toolchains import require

# `Note` prints a value for the test. A record becomes an object, and an enum's value its place.
NOTES = """
    global using static Notes;
    using System.Text.Json;
    using System.Text.Json.Serialization;

    internal static class Notes
    {
        private static readonly JsonSerializerOptions Options = new()
        {
            NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
        };

        public static void Note(params object?[] values) =>
            Console.WriteLine($"NOTE {JsonSerializer.Serialize(values, Options)}");
    }
"""


def write_bot(fray, body):
    """Returns the bot's folder. Its line 1 is the `using`, and line 2 the body's first."""
    fray.write("bot/Notes.cs", NOTES)
    fray.write("bot/main.cs", "using Fray;\n" + textwrap.dedent(body).lstrip("\n"))
    return "bot"


def play(fray, game, bot, *options, status=0):
    """Returns what was printed."""
    return fray.run("match", game, bot, "--start-ms", 60000, *options, status=status).stderr


def notes(printed):
    return [json.loads(text) for text in re.findall(r"\] NOTE (.*)", printed)]


def run_dotnet(folder, *arguments):
    home = {"DOTNET_CLI_HOME": str(folder), "NUGET_PACKAGES": str(folder / "packages")}
    return subprocess.run(
        [require("csharp"), *arguments],
        cwd=folder,
        env={**os.environ, **QUIET, **BRIEF, **home},
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
