"""Builds small Lua games from snippets. A line that ends in `-- here` is the one to blame."""

import re
import textwrap

import pytest

DECLARATION = {
    "name": '"sample"',
    "author": '"Tests"',
    "version": '"1"',
    "players": "{ min = 2, max = 2 }",
    "max_ticks": "4",
    "player_state": '{ "count: int" }',
    "player_action": '{ "move: int 0..3" }',
}

PARAMETERS = {
    "init": "state, match",
    "join": "state, seat",
    "waiting_for": "state",
    "observe": "state, seat",
    "legal": "state, seat",
    "allows": "state, seat, action",
    "step": "state, actions",
    "render": "state, scene, seat",
    "house": "view, memory",
}

# Where a mistake aborts the match. In the house bot, it only costs a turn.
PLACES = ["top", *(name for name in PARAMETERS if name != "house")]

REQUIRED_BODIES = {"init": "", "observe": "return {}", "step": ""}


def lines_of(snippet):
    return textwrap.dedent(snippet).strip("\n").split("\n")


def lua_string(text):
    return '"' + "".join(f"\\{byte:03}" for byte in text.encode()) + '"'


def source(top="", declare=None, **bodies):
    """A game with `top` above its functions. A field or a body that is None is left out."""
    lines = ['local fray = require("fray")', "local game = fray.game {"]
    for name, value in {**DECLARATION, **(declare or {})}.items():
        if value is not None:
            lines.append(re.sub(r"( -- here)?$", r",\1", f"{name} = {value}", count=1))
    lines += ["}", *lines_of(top)]
    for name, body in {**REQUIRED_BODIES, **bodies}.items():
        if body is not None:
            lines += [f"function game.{name}({PARAMETERS[name]})", *lines_of(body), "end"]
    return "\n".join([*lines, "return game", ""])


def write_game(fray, top="", declare=None, **bodies):
    """Writes a game, and returns the name of its folder."""
    fray.write("sample/game.lua", source(top, declare, **bodies))
    return "sample"


def marked_place(fray, name="game.lua"):
    """The file and line of `-- here`, as a message gives them."""
    lines = (fray.folder / "sample" / name).read_text().split("\n")
    (number,) = [number for number, line in enumerate(lines, 1) if line.endswith("-- here")]
    return f"{name}:{number}:"


def play(fray, *flags, player="random", **keywords):
    """The result of a match of the game that was written."""
    return fray.match("sample", player, player, "--seed", "1", *flags, **keywords)


def resume(fray, savegame, *flags, player="random"):
    """The result of a match of that game which goes on from a savegame."""
    return fray.match("sample", player, player, "--load", savegame, *flags)


def messages(fray, *flags, player="random", status=0):
    """What a match writes to standard error. It is recorded, so that `render` runs too."""
    arguments = ["sample", player, "random", "--seed", "1", "--record", "match.replay", *flags]
    return fray.run("match", *arguments, status=status).stderr


def assert_blamed(fray, *phrases, name="game.lua"):
    """The match must fail, with a message that starts at the marked line and has these phrases."""
    said = messages(fray, status=1)
    assert re.search(rf"^(fray: )?{re.escape(marked_place(fray, name))} ", said, re.MULTILINE), said
    for phrase in phrases:
        assert phrase in said


def logged(text):
    """The lines of a match's log, each without its prefix."""
    return re.findall(r"^\[[^\]]*\] (.*)$", text, re.MULTILINE)


def printed(text):
    """What the game printed, a list of values for each line."""
    return [line.split("\t") for line in logged(text)]


def spaced_prints(fray):
    """What a match prints, a line for each call, with spaces between its values."""
    return [" ".join(values) for values in printed(messages(fray))]


def prints_of(fray, body, top=""):
    """What a snippet prints when it runs as `init`."""
    write_game(fray, top, init=body)
    return printed(messages(fray))


def cases(names, table):
    """Parametrises a test with a table whose keys name the cases."""
    return pytest.mark.parametrize(names, table.values(), ids=list(table))
