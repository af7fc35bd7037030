"""A file, a folder or a zip becomes a bot, in each language."""

import os

import pytest
from harness import FREE_OR_CONFINED
from parcels import (
    WHOLE_BOTS,
    c,
    csharp,
    folder_of,
    own_cache,
    play,
    python,
    refusal,
    scores,
    told,
    typescript,
    whole_bot,
    zip_of,
)
from toolchains import require


@FREE_OR_CONFINED
@pytest.mark.parametrize("language", WHOLE_BOTS)
def test_a_bot_of_many_files_reads_its_data_from_a_folder_or_a_zip(fray, language, flags):
    files = whole_bot(language)
    players = folder_of(fray, files, "my bot: é $HOME"), zip_of(fray, files)
    assert scores(play(fray, *players, *flags)) == [42, 42]


@FREE_OR_CONFINED
def test_a_lone_file_plays_under_any_name(fray, flags):
    files = {"-a $(b).py": python(1), "-o 'x'.c": c(2), "--help.TS": typescript(3), "@d.c": c(4)}
    folder_of(fray, {**files, "d.c": "--no-such-option"})
    assert scores(play(fray, *(f"bot/{name}" for name in files), *flags)) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("language", "files"),
    [
        (
            "c",
            {
                "main.c": c("a() + b()", "int a(void), b(void);"),
                "-a.c": "int a(void) { return 40; }",
                "@main.c": "int b(void) { return 2; }",
            },
        ),
        (
            "csharp",
            {
                "main.cs": csharp("A.N + B.N + C.N"),
                "-a.cs": "class A { public const int N = 39; }",
                "@main.cs": "class B { public const int N = 2; }",
                "c, d; 'e'.cs": "class C { public const int N = 1; }",
            },
        ),
    ],
    ids=["c", "csharp"],
)
def test_no_name_of_a_file_is_an_option_to_the_compiler(fray, language, files):
    require(language)
    assert told(fray, zip_of(fray, files)) == 42


@FREE_OR_CONFINED
@pytest.mark.parametrize(
    ("language", "files", "complaint"),
    [
        ("c", {"main.c": c(), "lib/a.c": "\nint a = nothing;"}, "\nlib/a.c:2:9: error: "),
        ("typescript", {"main.ts": 'import "./lib/a";', "lib/a.ts": "\nlet = ;"}, " lib/a.ts:2:6:"),
        ("csharp", {"main.cs": csharp(), "lib/a.cs": "\nclass {}"}, "\nlib/a.cs(2,7): error CS"),
    ],
    ids=["c", "typescript", "csharp"],
)
def test_a_compilers_error_names_the_file_within_the_bot(fray, language, files, complaint, flags):
    require(language)
    errors = "\n" + refusal(fray, zip_of(fray, files), *flags)
    assert complaint in errors
    assert errors.endswith("fray: cannot build bot.zip: the compiler exited with status 1\n")


def test_a_header_named_like_the_systems_serves_only_the_bot(fray):
    files = {
        "main.c": c("forty() + TWO", '#include "lib/a.h"\n#include "math.h"'),
        "math.h": "#define TWO 2",
        "search.h": "#define FORTY 40",
        "lib/a.h": "int forty(void);",
        "lib/a.c": '#include "search.h"\nint forty(void) { return FORTY; }',
    }
    assert told(fray, folder_of(fray, files)) == 42


def test_a_long_complaint_comes_back_whole(fray):
    mistakes = "".join(f"#error mistake number {number}\n" for number in range(100))
    errors = refusal(fray, fray.write("bad.c", mistakes))
    assert all(f"bad.c:{number + 1}:2: error: " in errors for number in range(100))


def test_a_warning_is_shown_and_the_bot_plays(fray):
    done = play(fray, fray.write("warned.c", c(setup="#warning mind the gap")))
    assert scores(done) == [42]
    assert "warned.c:3:2: warning: " in done.stderr


def test_a_lone_file_is_built_without_its_neighbours(fray):
    folder_of(fray, whole_bot("typescript") | {"other.ts": typescript(7)})
    assert "name the folder that holds its main.ts" in refusal(fray, "bot/main.ts")
    assert told(fray, "bot/other.ts") == 7


def test_a_program_in_a_folder_below_is_not_linked_in(fray):
    files = whole_bot("c")
    others = {f"old/{name}": text for name, text in files.items()}
    hidden = {".history/main_1.c": c(1), "build/CMakeFiles/id.c": "int main(void) {}"}
    assert told(fray, folder_of(fray, files | others | hidden)) == 42


def test_an_unconfined_python_bot_runs_in_place(fray):
    bots = own_cache(fray)
    folder_of(fray, {"main.py": python(setup="print(__file__, os.getcwd())")})
    (fray.folder / "bot/huge.bin").touch()
    os.truncate(fray.folder / "bot/huge.bin", 1 << 30)
    assert f"{fray.folder}/bot/main.py {fray.folder}/bot\n" in play(fray, "bot").stderr
    assert not bots.exists()


def test_an_unconfined_compiled_bot_works_in_its_own_folder(fray):
    folder_of(fray, {"main.c": c('fputs("learnt", fopen("notes.txt", "w")) >= 0')})
    assert told(fray, "bot") == 1
    assert (fray.folder / "bot/notes.txt").read_text() == "learnt"


@FREE_OR_CONFINED
def test_a_compiled_bot_finds_its_data_beside_its_program(fray, flags):
    number = 'Number(readFileSync(new URL("data/n.txt", import.meta.url), "utf8"))'
    files = {"main.ts": typescript(number), "data/n.txt": "42", "bot.mjs": "not the product"}
    assert told(fray, zip_of(fray, files), *flags) == 42


@FREE_OR_CONFINED
def test_a_bot_may_run_a_program_that_it_brings(fray, flags):
    bot = python("int(subprocess.check_output('./helper'))", "import subprocess")
    assert told(fray, zip_of(fray, {"main.py": bot, "helper": "#!/bin/sh\necho 42"}), *flags) == 42


@FREE_OR_CONFINED
def test_a_typescript_crash_names_its_source_line(fray, flags):
    files = {"main.ts": 'import "./a";', "a.ts": "type A = 1;\n\nthrow new Error('oh');"}
    assert "/bot/a.ts:3:7" in play(fray, zip_of(fray, files), *flags).stderr


@pytest.mark.parametrize("failure", ["throw new Error('oh')", "Promise.reject(new Error('oh'))"])
def test_a_typescript_crash_names_the_authors_file_and_not_its_copy(fray, failure):
    bots = own_cache(fray)
    folder_of(fray, {"main.ts": 'import "./lib/a";', "lib/a.ts": f"\n{failure};"}, "my böt $&")
    errors = play(fray, "my böt $&").stderr
    assert f"{fray.folder}/my böt $&/lib/a.ts:2:" in errors
    assert str(bots) not in errors
    assert "exited with status 1" in errors


def test_a_typescript_bot_may_handle_its_own_uncaught_errors(fray):
    setup = """
        await new Promise((go) => {
          process.on("uncaughtException", go);
          setTimeout(() => JSON.parse("oh"));
        });
    """
    assert told(fray, fray.write("a.ts", typescript(setup=setup))) == 42


def test_an_unconfined_folder_may_hold_links_and_pipes(fray):
    files = whole_bot("c")
    folder_of(fray, {name: files.pop(name) for name in ("lib/a.c", "lib/a.h")}, "common")
    bot = fray.folder / folder_of(fray, files)
    (bot / "lib").symlink_to("../common/lib")
    (bot / "loop").symlink_to(".")
    (bot / ".#main.c").symlink_to("nowhere")
    os.mkfifo(bot / "pipe.c")
    assert told(fray, "bot") == 42


def test_a_confined_bot_plays_whatever_the_umask(fray):
    own_cache(fray)
    before = os.umask(0o077)
    try:
        assert told(fray, folder_of(fray, whole_bot("typescript")), "--sandbox") == 42
    finally:
        os.umask(before)


def test_a_command_cannot_be_confined(fray):
    errors = refusal(fray, "cmd:true", "--sandbox", status=2)
    assert "cmd:true cannot play with --sandbox" in errors


def test_a_file_of_no_language_is_told_which_there_are(fray):
    errors = refusal(fray, fray.write("bot.rb", "puts 1"), status=2)
    assert "cannot tell how to run bot.rb: expected a .py, .ts, .cs or .c file" in errors
