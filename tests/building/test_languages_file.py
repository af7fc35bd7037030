"""An organiser adds languages and libraries, and hears of mistakes."""

import json
import sys
from pathlib import Path

import pytest
from harness import FREE_OR_CONFINED, ROOT, write_shell_script
from manuals import examples
from parcels import (
    c,
    folder_of,
    play,
    python,
    refusal,
    scores,
    set_languages,
    told,
    typescript,
    zip_of,
)

NUMPY_BOT = python("numpy.linalg.solve([[2.0]], [84.0])[0]", "import numpy; print(sys.prefix)")

PERL_BOT = r"""
open(my $link, "+<&=", $ENV{FRAY_FD}) or die;
sub exchange {
    syswrite($link, pack("CN/a", 0, shift));
    read($link, my $head, 5) or exit;
    read($link, my $turn, unpack("xN", $head));
}
exchange("");
exchange(pack("CC", 8, require "./number.pl"));
"""

CPP_BOT = """
#include <numeric>
#include <vector>
#include "fray_bot.h"
std::vector<int> numbers();
int main() {
    fray_run([](const PlayerState *) {
        auto all = numbers();
        return PlayerAction{std::accumulate(all.begin(), all.end(), 0)};
    });
}
"""


def documented(language):
    """The manual's own example for a language."""
    tables = map(json.loads, examples("building.md", "json"))
    return next(table for table in tables if language in table)


@FREE_OR_CONFINED
def test_a_virtual_environment_gives_bots_numpy(fray, flags):
    set_languages(fray, {"python": {"tools": {"python": sys.executable}}})
    fray.environment["FRAY_PYTHON"] = "overruled"
    done = play(fray, zip_of(fray, {"main.py": NUMPY_BOT}), *flags)
    assert scores(done) == [42]
    assert f"{sys.prefix}\n" in done.stderr


def test_a_confined_bot_sees_nothing_else_of_a_project_that_is_its_own_venv(fray):
    home = Path(sys.executable).resolve()
    folder_of(fray, {"pyvenv.cfg": f"home = {home.parent}\n", "secret.txt": "", "bin/a": ""}, "env")
    (fray.folder / "env/bin/python").symlink_to(home)
    fray.environment["FRAY_PYTHON"] = "env/bin/python"
    fray.write("a.py", python(setup="print(sys.prefix, sorted(os.listdir(sys.prefix)))"))
    assert f"{fray.folder}/env ['bin', 'pyvenv.cfg']" in play(fray, "a.py", "--sandbox").stderr


def test_a_confined_bot_starts_lean_on_the_machines_python_and_can_still_exit(fray):
    fray.environment["FRAY_PYTHON"] = str(Path(sys.executable).resolve())
    look = """import fray_bot
print(sys.flags.no_site, os.path.exists(fray_bot.__cached__), callable(exit))
print("packages", any(path.endswith("-packages") for path in sys.path))"""
    said = play(fray, fray.write("a.py", python(setup=look)), "--sandbox").stderr
    assert "1 True True" in said
    assert "packages True" in said


@FREE_OR_CONFINED
def test_a_folder_of_libraries_serves_python_and_typescript(fray, flags):
    folder_of(fray, {"pip/answer.py": "N = 1", "npm/answer/index.js": "exports.N = 2"}, "settings")
    set_languages(
        fray,
        {
            "python": {"variables": {"libraries": "{settings}/pip"}},
            "typescript": {"variables": {"libraries": "{settings}/npm"}},
        },
    )
    fray.write("a.py", python("N", "from answer import N"))
    fray.write("a.ts", typescript("N", 'import { N } from "answer";'))
    assert scores(play(fray, "a.py", "a.ts", *flags)) == [1, 2]


@FREE_OR_CONFINED
def test_c_takes_flags_and_libraries(fray, flags):
    set_languages(fray, {"c": {"variables": {"flags": ['-DTEXT="a b;"'], "libraries": "-lzstd"}}})
    bot = c("ZSTD_isError(-1) + sizeof TEXT", "#include <zstd.h>")
    assert told(fray, fray.write("a.c", bot), *flags) == 1 + 5


@FREE_OR_CONFINED
def test_an_interpreted_language_is_one_row(fray, flags):
    set_languages(fray, documented("perl"))
    assert told(fray, zip_of(fray, {"x/Main.pl": PERL_BOT, "x/number.pl": "42;"}), *flags) == 42


@FREE_OR_CONFINED
def test_a_compiled_language_may_borrow_an_sdk(fray, flags):
    set_languages(fray, documented("c++"))
    numbers = "#include <vector>\nstd::vector<int> numbers() { return {40, 2}; }"
    assert told(fray, folder_of(fray, {"main.cpp": CPP_BOT, "a.cpp": numbers}), *flags) == 42


def test_the_file_is_found_among_the_users_settings(fray):
    table = {"python": {"environment": {"GREETING": ["{{hello}", "~/x"]}}}
    folder_of(fray, {"fray/languages.json": json.dumps(table, indent=1).encode("utf-16")}, "config")
    fray.environment["XDG_CONFIG_HOME"] = str(fray.folder / "config")
    fray.write("a.py", python(setup="print(os.environ['GREETING'], sys.flags.utf8_mode)"))
    assert f"{{hello}}:{Path.home()}/x 1\n" in play(fray, "a.py").stderr


def test_null_removes_a_language_or_a_member(fray):
    set_languages(fray, {"c": None, "python": {"environment": {"PYTHONFAULTHANDLER": None}}})
    assert "expected a .py, .ts or .cs file" in refusal(fray, fray.write("a.c", c()), status=2)
    assert told(fray, fray.write("a.py", python("+('PYTHONFAULTHANDLER' in os.environ)"))) == 0


def test_a_toolchain_is_found_once_and_only_if_it_is_used(fray):
    shim = f'echo called >>"{fray.folder}/calls"\nexec "{sys.executable}" "$@"'
    write_shell_script(fray.folder / "settings/bin/shim", shim)
    set_languages(fray, {"python": {"tools": {"python": "bin/shim"}}})
    play(fray, "random", fray.write("a.ts", typescript()))
    assert not (fray.folder / "calls").exists()
    play(fray, fray.write("a.py", python()), zip_of(fray, {"main.py": python()}), "--matches", 2)
    assert (fray.folder / "calls").read_text() == "called\n"


def test_the_python_on_path_is_the_default(fray):
    del fray.environment["FRAY_PYTHON"]
    asked = fray.run("-c", "import sys; print(sys.prefix)", program="python3").stdout
    assert asked in play(fray, fray.write("a.py", python(setup="print(sys.prefix)"))).stderr


def test_a_missing_toolchain_says_how_to_get_one(fray):
    fray.environment["FRAY_PYTHON"] = "python9"
    errors = refusal(fray, fray.write("a.py", python()))
    assert "cannot find python9; install Python 3.9 or later, or set FRAY_PYTHON" in errors


def test_a_broken_toolchain_is_quoted(fray):
    write_shell_script(fray.folder / "shim", "echo no such version; exit 3")
    fray.environment["FRAY_PYTHON"] = "./shim"
    assert "exited with status 3: no such version" in refusal(fray, fray.write("a.py", python()))


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ('{\n"c": {},\n}', ":3: string or '}' expected"),
        ('{"c": {}, "c": {}}', ":1: duplicate object key"),
        ("[]", ": expected an object of languages"),
        ({"c": "gcc"}, ": c: expected an object"),
        ({"c": {"tool": {}}}, ": c.tool: a language has no such member; did you mean 'tools'?"),
        ({"c": {"tools": "gcc"}}, ": c.tools: expected an object"),
        ({"c": {"hint": []}}, ": c.hint: expected a string"),
        ({"c": {"variables": {"flags": [3]}}}, ": c.variables.flags: expected a string or a list"),
        ({"c": {"product": "../a"}}, ": c.product: expected the name of the file"),
        ({"c": {"sdk": "pyton"}}, ": c.sdk: there is no SDK for 'pyton'; did you mean 'python'?"),
        ({"Python": {}}, ': Python.entry: a new language needs one, such as "main.rb"; did you'),
        ({"ruby": {"entry": "main"}}, ": ruby.entry: expected a file's name with its ending"),
        ({"ruby": {"entry": "main.rb"}}, ": ruby.run: expected the command"),
        ({"pypy": {"entry": "Main.py", "run": "a"}}, ": pypy.entry: Main.py is taken by python"),
        ({"python": {"run": "{pyhton}"}}, ": python.run: {pyhton} stands for nothing here; did"),
        ({"python": {"run": "python3 a.py"}}, ": python.run: cannot find the program 'python3 a"),
        ({"python": {"tools": {"python": "/nowhere"}}}, ": python.tools.python"),
    ],
    ids=lambda value: value if str(value).startswith(":") else "",
)
def test_a_mistake_is_told_with_its_file_and_key(fray, table, complaint):
    path = set_languages(fray, table)
    assert f"{path}{complaint}" in refusal(fray, fray.write("a.py", python()))


def test_a_file_that_is_named_must_exist(fray):
    fray.environment["FRAY_LANGUAGES"] = "missing.json"
    assert "cannot read missing.json" in refusal(fray, fray.write("a.py", python()))


@pytest.mark.parametrize(
    ("mount", "complaint"),
    [
        ("/", "/ would show bots all of "),
        ("~/", "would show bots all of "),
        ("/usr/lib/../..", "would show bots all of "),
        (str(ROOT), "would show bots all of "),
        ("/nowhere", "cannot show /nowhere in the sandbox: No such file"),
        ("libs", "expected a whole path, such as {settings}/libs"),
    ],
    ids=["root", "home", "dots", "checkout", "missing", "relative"],
)
def test_a_mount_may_not_show_the_host(fray, mount, complaint):
    path = set_languages(fray, {"python": {"mounts": [mount]}})
    errors = refusal(fray, fray.write("a.py", python()), "--sandbox")
    assert f"{path}: python.mounts: " in errors
    assert complaint in errors
